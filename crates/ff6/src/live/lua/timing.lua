-- What the game is showing, and from a press of the pad to the frame that a battle starts on.
local ram, measured_offset = ...
local timing = {}

local BANKS = { [0xC0] = "field", [0xC1] = "battle", [0xC3] = "menu", [0xEE] = "world" }
local TITLE_MAP, LOAD_MENU = 3, 2

local function word(address) return ram(address) | ram(address + 1) << 8 end

local function after(counter, frames) return (counter - 1 + frames) % 60 + 1 end

-- A reset keeps the old game in memory, and the save and load screens copy each slot over it.
local function read_screen()
  local screen, counter, map = BANKS[ram(0x1503)] or "cutscene", ram(0x021E), word(0x1F64) & 0x1FF
  if screen == "menu" then return ram(0x0200) == LOAD_MENU and "title" or "menu" end
  if map == TITLE_MAP and word(0x021B) == 0 then return "title" end
  if counter == 0 and word(0x1501) == 0x0182 then return "title" end
  if counter < 1 or counter > 60 then return "unknown" end
  if screen == "field" and (map < 2 or map ~= word(0x82) & 0x1FF) then return "loading" end
  return screen
end

-- Sprint Shoes do nothing on the world map, nor while bit 1 of $1EB8 is set.
local function step_frames(screen)
  return screen == "field" and ram(0x11DF) & 0x20 ~= 0 and ram(0x1EB8) & 2 == 0 and 8 or 16
end

local function offset(screen)
  return measured_offset or step_frames(screen) + (screen == "field" and 41 or 34)
end

-- `now.set_off` is the counter on which the step under way set off; a step rolls as it arrives.
local now = {}

-- Call it on each frame. It gives the screen.
function timing.follow()
  local last = now
  now = { screen = read_screen(), counter = ram(0x021E), steps = word(0x1866) }
  now.step_index, now.pack_index = ram(0x1FA1), ram(0x1FA2)
  if now.screen ~= last.screen then return now.screen end
  local has_rolled = now.step_index ~= last.step_index
  if now.steps == last.steps + 1 then
    now.set_off = now.counter
  elseif last.set_off and now.steps == last.steps and not has_rolled then
    now.set_off = (now.counter - last.set_off) % 60 < step_frames(now.screen) and last.set_off or nil
  end
  if has_rolled then
    now.has_battle = now.pack_index == (last.pack_index + 1) & 0xFF and word(0x1F6E) == 0
  else
    now.has_battle = last.has_battle
  end
  return now.screen
end

function timing.is_free_to_walk()
  return (now.screen == "field" or now.screen == "world") and not now.has_battle
end

function timing.summary()
  local counter = "counter " .. now.counter
  if now.screen == "battle" then return counter .. ", index " .. ram(0xBE) end
  if now.screen == "field" then counter = counter .. ", phase " .. ram(0x47) % 4 end
  if now.screen ~= "field" and now.screen ~= "world" then return counter end
  return counter .. ", offset " .. offset(now.screen)
end

-- The walk to a battle that is so many rolls away. A field map reads the pad every fourth frame.
function timing.walk(rolls)
  local walk = { now = now.counter, phase = ram(0x47) % 4, steps = rolls, busy_frames = 0, label = "now" }
  walk.press_frames = now.screen == "field" and 4 or 1
  walk.step_frames, walk.offset = step_frames(now.screen), offset(now.screen)
  if now.set_off then
    walk.steps, walk.set_off, walk.label = rolls - 1, now.set_off, "walk on"
    walk.busy_frames = walk.step_frames - (now.counter - now.set_off) % 60 - 1
  end
  return walk
end

local function frames_to_battle(walk, phase)
  return walk.press_frames - phase % walk.press_frames + walk.step_frames * (walk.steps - 1) + walk.offset
end

-- The frame that the battle starts on, for a press after that wait.
function timing.frame_after(walk, wait)
  if walk.steps == 0 then return after(walk.set_off, walk.offset) end
  wait = math.max(wait, walk.busy_frames)
  return after(walk.now, wait + frames_to_battle(walk, walk.phase + wait))
end

-- The frames in reach, soonest first, each with the first and last counter that give it.
function timing.presses(walk)
  local presses, wait = {}, 0
  while #presses < 60 // walk.press_frames do
    local frame = timing.frame_after(walk, wait)
    if wait == 0 or frame ~= presses[#presses].frame then
      local first = after(frame, -frames_to_battle(walk, 0))
      local last = after(first, walk.press_frames - 1)
      table.insert(presses, { wait = wait, frame = frame, first = first, last = last })
    end
    wait = wait + 1
  end
  return presses
end

-- The soonest press whose frame `is_wanted`, and by how many frames to close the menu late for it.
function timing.soonest(walk, is_wanted)
  local counter, best, best_late = walk.now, nil, nil
  for late = 0, walk.press_frames - 1 do
    walk.now = after(counter, late)
    for _, press in ipairs(timing.presses(walk)) do
      if is_wanted(press.frame) and (not best or late + press.wait < best_late + best.wait) then
        best, best_late = press, late
      end
    end
    if best_late == 0 then break end
  end
  walk.now = counter
  return best, best_late
end

return timing
