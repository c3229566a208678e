-- What is drawn. Positions are in the SNES's own pixels, and colours are 0xRRGGBB.
local host, battle, field, open_game, open_timing, open_recorder, settings = ...

local LEFT, TOP, BOTTOM, LINE_HEIGHT, LINE_CHARS = 4, 4, 212, 9, 42
-- A cell of the table is one counter on the world map, and four on a field map.
local GRIDS = { [1] = { columns = 10, width = 25 }, [4] = { columns = 5, width = 50 } }
local BATTLES_AHEAD, MAX_STEPS = 3, 10000
local PLAIN, FAINT, GOOD, BAD, SIDE = 0xFFFFFF, 0xB0B0B0, 0x70FF90, 0xFF8070, 0x70E0FF
local BACKGROUND, NOW_BACKGROUND = 0x000000, 0x3040C0

-- Every byte of work RAM that the last forecast read. It holds until one of them changes.
local inputs, forecast = {}, nil
local game = open_game(function(address)
  inputs[address] = host.ram(address)
  return inputs[address]
end, host.rom)
local timing = open_timing(host.ram, settings.offset)
local record = settings.record and open_recorder(host.ram, settings.record)

local NOT_IN_PLAY = {
  title = "no game has been loaded",
  menu = "the menu is open",
  loading = "the map is changing",
  cutscene = "a cutscene is playing",
  unknown = "FF6's clock is not running",
}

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

local function opening(start) return start.battle_type .. (start.preemptive and ", preemptive" or "") end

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
      first, result.rolls = first or ids, result.rolls or steps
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

local function describe(row, label, frame, start)
  local variant = start.variant and " v" .. start.variant or ""
  local first = start.first and ", " .. start.lineup[start.first].name .. " 1st" or ""
  write(row, ("%s %d: %s%s%s"):format(label, frame, opening(start), variant, first), select(2, mark(start)))
  local gauges = { "ATB" }
  for e = 0, 9 do
    if e == 4 then table.insert(gauges, "/") end
    if start.lineup[e].present then table.insert(gauges, start.atb[e]) end
  end
  write(row + 1, table.concat(gauges, " "), PLAIN)
end

local function counters(press)
  if press.first == press.last then return ("%02d"):format(press.first) end
  return ("%02d-%02d"):format(press.first, press.last)
end

local function advice(walk, starts)
  local press, late = timing.soonest(walk, function(frame) return settings.want[opening(starts[frame])] end)
  if not press then return "no frame gives what is wanted", FAINT end
  local what = opening(starts[press.frame])
  if late > 0 then return ("close menu %d late, press %s"):format(late, counters(press)), SIDE end
  return ("press %s, in %d: %s"):format(counters(press), press.wait, what), GOOD
end

-- By counter and not by wait, so that the cells stand still and only the highlight moves.
local function draw_presses(row, walk, starts)
  local presses, grid = timing.presses(walk), GRIDS[walk.press_frames]
  table.sort(presses, function(a, b) return a.first < b.first end)
  for i, press in ipairs(presses) do
    local letter, colour = mark(starts[press.frame])
    local x = LEFT + grid.width * ((i - 1) % grid.columns)
    local y = TOP + LINE_HEIGHT * (row + (i - 1) // grid.columns)
    host.text(x, y, counters(press) .. letter, colour, press.wait == 0 and NOW_BACKGROUND or BACKGROUND)
  end
end

local function draw_starts(row, starts, rolls)
  local walk = timing.walk(rolls)
  local frame = timing.frame_after(walk, 0)
  describe(row, walk.label, frame, starts[frame])
  if walk.steps == 0 then return end
  write(row + 2, advice(walk, starts))
  draw_presses(row + 3, walk, starts)
end

-- The outcomes were worked out as the script was written, and are only looked up here.
local function draw_action(row, action, index)
  write(row, action.title, PLAIN)
  write(row + 1, "confirm now: " .. action[index].words, action[index].wanted and GOOD or FAINT)
  for delay = 0, 255 do
    local later = (index + delay) & 0xFF
    if action[later].wanted then
      return write(row + 2, ("at %d, in %d: %s"):format(later, delay, action[later].words), GOOD)
    end
  end
end

host.each_frame(function(is_new_frame)
  if record then
    local status, is_well = record(is_new_frame)
    host.text(LEFT, BOTTOM, status:sub(1, LINE_CHARS), is_well and FAINT or BAD, BACKGROUND)
  end
  local screen = timing.follow()
  write(0, timing.summary(), PLAIN)
  if NOT_IN_PLAY[screen] then return write(1, NOT_IN_PLAY[screen], FAINT) end
  if screen == "battle" and settings.action then return draw_action(1, settings.action, host.ram(0xBE)) end
  if not is_current() then refresh() end
  for row, line in ipairs(forecast.lines) do write(row, line, PLAIN) end
  if forecast.starts and timing.is_free_to_walk() then
    draw_starts(#forecast.lines + 1, forecast.starts, forecast.rolls)
  end
end)
