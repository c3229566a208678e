-- What is drawn. Positions are in the SNES's own pixels, and colours are 0xRRGGBB.
local host, battle, field, open_game, offset = ...

local LEFT, TOP, LINE_HEIGHT, CELL_WIDTH, LINE_CHARS = 4, 4, 9, 25, 42
local BATTLES_AHEAD, MAX_STEPS = 3, 10000
local PLAIN, FAINT, GOOD, BAD, SIDE = 0xFFFFFF, 0xB0B0B0, 0x70FF90, 0xFF8070, 0x70E0FF
local BACKGROUND, NOW_BACKGROUND = 0x000000, 0x3040C0

-- Every byte of work RAM that the last forecast read. It holds until one of them changes.
local inputs, forecast = {}, nil
local game = open_game(function(address)
  inputs[address] = host.ram(address)
  return inputs[address]
end, host.rom)

local function title(formation)
  local names, counts = {}, {}
  for _, monster in ipairs(formation.monsters) do
    if not counts[monster.name] then table.insert(names, monster.name) end
    counts[monster.name] = (counts[monster.name] or 0) + 1
  end
  for i, name in ipairs(names) do
    if counts[name] > 1 then names[i] = name .. " x" .. counts[name] end
  end
  return table.concat(names, ", ")
end

local function sixty_starts(rules, ids, on_veldt)
  local lineups, starts = {}, {}
  for i, id in ipairs(ids) do lineups[i] = battle.lineup(game.party(id, on_veldt), game.formation(id)) end
  for frame = 1, 60 do starts[frame] = battle.start(rules, lineups, game.battle_speed(), frame) end
  return starts
end

-- Fills in `lines`, and `starts` for the first battle. What is there stands if it then fails.
local function look_ahead(result)
  local state, rules, lines = game.counters(), game.rules(), result.lines
  lines[1] = ("danger %d  step %d+%d  pack %d+%d"):format(
    state.danger, state.step_index, state.step_salt, state.pack_index, state.pack_salt)
  if not rules then error("this ROM does not look like FF6", 0) end
  local place, first = game.place(), nil
  for steps = 1, place and MAX_STEPS or 0 do
    local word = field.step(rules, state, place)
    if word then
      local ids = game.formation_ids(word)
      local monsters = #ids > 1 and "or the next 3" or title(game.formation(ids[1]))
      table.insert(lines, ("in %d: #%d %s"):format(steps, ids[1], monsters))
      first = first or ids
    end
    if #lines > BATTLES_AHEAD then break end
  end
  if not first then error("no random battles here", 0) end
  result.starts = sixty_starts(rules, first, place.veldt)
end

local function is_current()
  for address, byte in pairs(inputs) do
    if host.ram(address) ~= byte then return false end
  end
  return forecast ~= nil
end

local function refresh()
  inputs, forecast = {}, { lines = {} }
  local fine, reason = pcall(look_ahead, forecast)
  if not fine then table.insert(forecast.lines, tostring(reason)) end
end

-- A letter for the opening, so that colour is never the only sign.
local function mark(start)
  if start.battle_type == "side" then return "S", SIDE end
  if start.battle_type == "back" then return "B", BAD end
  if start.battle_type == "pincer" then return "X", BAD end
  if start.preemptive then return "P", GOOD end
  return ".", FAINT
end

local function write(row, text, colour)
  host.text(LEFT, TOP + LINE_HEIGHT * row, text:sub(1, LINE_CHARS), colour, BACKGROUND)
end

local function describe(row, frame, start)
  local variant = start.variant and " v" .. start.variant or ""
  local opening = start.battle_type .. (start.preemptive and ", preemptive" or "") .. variant
  local first = start.first and ", " .. start.lineup[start.first].name .. " 1st" or ""
  write(row, ("%d: %s%s"):format(frame, opening, first), select(2, mark(start)))
  local gauges = { "ATB" }
  for e = 0, 9 do
    if e == 4 then table.insert(gauges, "/") end
    if start.lineup[e].present then table.insert(gauges, start.atb[e]) end
  end
  write(row + 1, table.concat(gauges, " "), PLAIN)
end

local function draw_starts(row, starts, counter)
  local now = (counter - 1 + (offset or 0)) % 60 + 1
  describe(row, now, starts[now])
  for frame, start in ipairs(starts) do
    local letter, colour = mark(start)
    local x = LEFT + CELL_WIDTH * ((frame - 1) % 10)
    local y = TOP + LINE_HEIGHT * (row + 2 + (frame - 1) // 10)
    host.text(x, y, ("%02d%s"):format(frame, letter), colour, frame == now and NOW_BACKGROUND or BACKGROUND)
  end
end

host.each_frame(function()
  if not is_current() then refresh() end
  local counter = host.ram(0x021E)
  write(0, ("counter %d, offset %s"):format(counter, offset or "unknown, 0 assumed"), PLAIN)
  for row, line in ipairs(forecast.lines) do write(row, line, PLAIN) end
  if counter < 1 or counter > 60 then
    write(#forecast.lines + 1, "FF6's clock is not running", BAD)
  elseif forecast.starts then
    draw_starts(#forecast.lines + 1, forecast.starts, counter)
  end
end)
