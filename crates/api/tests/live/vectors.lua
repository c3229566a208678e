-- Answers vectors with the overlay's own model. `cases`, `rules`, `battle` and `field`
-- are defined before this text. Prints how many cases agreed, or fails at the first that does not.
local STATUS = {
  zombie = 0x02, petrify = 0x40, dead = 0x80, condemned = 0x0100, sleep = 0x8000,
  slow = 0x040000, haste = 0x080000, stop = 0x100000,
}
local INCREMENTS = { field = { 112, 64, 352, 512 }, world = { 192, 96, 384, 0 } }

local function with_bits(list)
  for _, who in ipairs(list or {}) do
    for _, key in ipairs({ "status", "immune" }) do
      local bits = 0
      for _, name in ipairs(who[key] or {}) do bits = bits | STATUS[name] end
      who[key] = bits
    end
  end
  return list or {}
end

local function from_one(list)
  local shifted = {}
  for index, value in pairs(list) do shifted[index + 1] = value end
  return shifted
end

local function start_up(input)
  local party, lineups = with_bits(input.party), {}
  for i, formation in ipairs(input.variants or { input.formation }) do
    formation.monsters = with_bits(formation.monsters)
    formation.types = formation.types or { "front", "back", "pincer", "side" }
    lineups[i] = battle.lineup(party, formation)
  end
  local start = battle.start(rules, lineups, input.battle_speed or 3, input.frame)
  for _, key in ipairs({ "timers", "vigor", "condemned", "atb", "atb_rate", "full_tick" }) do
    start[key] = from_one(start[key])
  end
  if table.concat(start.condemned) == "0000" then start.condemned = nil end
  start.first, start.lineup = nil, nil
  return start
end

local function counters(given, default)
  local state = { danger = given.danger or 0 }
  for _, key in ipairs({ "step_index", "step_salt", "pack_index", "pack_salt", "veldt_index" }) do
    state[key] = given[key] or default
  end
  return state
end

-- The overlay has no use for loads and scripted battles, so those legs are played here.
local function walk(input)
  local state, encounters, veldt = counters(input.state or {}, 0), {}, {}
  for group = 0, 63 do veldt[group] = 0 end
  for _, id in ipairs(input.veldt_formations or {}) do veldt[id // 8] = veldt[id // 8] | 1 << id % 8 end
  for number, leg in ipairs(input.legs or {}) do
    local function meet(step, formation, slot)
      local variant = leg.random_variant or nil
      table.insert(encounters,
        { leg = number - 1, step = step, slot = slot, formation = formation, random_variant = variant })
    end
    if leg.kind == "load" then
      state = counters(leg, (leg.sram_seed + 14) % 256)
    elseif leg.kind == "event" then
      local slot = field.pack_roll(rules, state) // 192
      meet(nil, leg.pack[slot + 1], slot)
    else
      local increment = INCREMENTS[leg.kind][(leg.rate or 0) + 1] // (leg.charm_bangle and 2 or 1)
      local place = { increment = leg.moogle_charm and 0 or increment, pack = leg.pack }
      place.veldt = leg.veldt and veldt
      for step = 1, leg.steps do
        local formation, slot = field.step(rules, state, place)
        if formation then meet(step, formation, slot) end
      end
    end
  end
  return { state = state, encounters = encounters }
end

local function compare(got, wanted, path)
  if type(got) ~= "table" or type(wanted) ~= "table" then
    return got == wanted or error(("%s is %s, not %s"):format(path, got, wanted))
  end
  for _, side in ipairs({ got, wanted }) do
    for key in pairs(side) do compare(got[key], wanted[key], path .. "." .. key) end
  end
end

for line, case in ipairs(cases) do
  case.expect.trace = nil
  compare((case.input.frame and start_up or walk)(case.input), case.expect, "line " .. line)
end
print(#cases)
