-- Random encounters (C0/C32D on field maps, C0/C176 on the world map).
local field = {}

local function roll(rules, state, index, salt, salt_step)
  state[index] = (state[index] + 1) & 0xFF
  if state[index] == 0 then state[salt] = (state[salt] + salt_step) & 0xFF end
  return (rules.random[state[index]] + state[salt]) & 0xFF
end

function field.pack_roll(rules, state) return roll(rules, state, "pack_index", "pack_salt", 23) end

-- C0/C2DF. `groups` holds the 64 bytes of the list of formations met, from 0.
local function veldt_formation(rules, state, groups)
  for _ = 1, 64 do
    state.veldt_index = (state.veldt_index + 1) % 64
    local group = groups[state.veldt_index]
    if group ~= 0 then
      local bit = field.pack_roll(rules, state) % 8
      while group >> bit & 1 == 0 do bit = (bit + 1) % 8 end
      return 8 * state.veldt_index + bit
    end
  end
  error("the Veldt has no formations", 0)
end

-- Moves `state` on by one step. If a battle starts, gives its formation word and its slot in the
-- pack. `place` has an `increment`, and a `pack` of four words or a `veldt` list.
function field.step(rules, state, place)
  if place.increment == 0 then return nil end
  state.danger = state.danger + place.increment
  if state.danger > 0xFFFF then state.danger = 0xFF00 end
  if roll(rules, state, "step_index", "step_salt", 17) >= state.danger >> 8 then return nil end
  state.danger = 0
  if place.veldt then return veldt_formation(rules, state, place.veldt) end
  local slot = field.pack_roll(rules, state) // 80
  return place.pack[slot + 1], slot
end

return field
