-- The start of a battle (C2/23ED). Entities 0-3 are the party and 4-9 the monsters; lists are
-- indexed by entity, from 0. Statuses are the game's three status bytes, first byte lowest.
local battle = {}

local ZOMBIE, PETRIFY, DEAD, CONDEMNED, SLEEP = 0x02, 0x40, 0x80, 0x0100, 0x8000
local SLOW, HASTE, STOP = 0x040000, 0x080000, 0x100000
local DRAW_ORDER = { "side", "pincer", "back", "front" }
local PREEMPTIVE_BELOW = { front = 32, side = 56 }

local function effective(status, immune)
  local left = status & ~(immune & ~DEAD)
  if left & (DEAD | PETRIFY) ~= 0 then left = left & ~(HASTE | SLOW | STOP) end
  if left & HASTE ~= 0 and left & SLOW ~= 0 then left = left & ~(HASTE | SLOW) end
  return left
end

local function loaded(who, enemy_side)
  return {
    name = who.name,
    occupied = true,
    present = not who.hidden,
    enemy_side = enemy_side,
    speed = who.speed,
    status = who.hidden and 0 or effective(who.status, who.immune),
    first_strike = who.first_strike and not who.hidden,
  }
end

-- C2/2E3A. A removal that would leave no type is skipped.
local function allowed_types(formation, back_guard, fighters)
  local allowed, count = {}, #formation.types
  for _, kind in ipairs(formation.types) do allowed[kind] = true end
  local function remove(kind)
    if allowed[kind] and count > 1 then allowed[kind], count = nil, count - 1 end
  end
  if back_guard then
    remove("pincer")
    remove("back")
  end
  if fighters < 3 then remove("side") end
  return allowed
end

-- A party and a formation, reduced to what start-up reads.
function battle.lineup(party, formation)
  local lineup = { crowd = 0, can_surprise = not formation.hide_start_messages }
  local back_guard, fighters = false, 0
  for e = 0, 9 do lineup[e] = { enemy_side = e >= 4, speed = 0, status = 0 } end
  for _, member in ipairs(party) do
    local entity = loaded(member, member.enemy)
    -- Death clears Condemned, and with it the count, unless immunity kept the status off.
    local loses_count = member.status & DEAD ~= 0 and member.immune & CONDEMNED == 0
    entity.keeps_count = member.status & CONDEMNED ~= 0 and not loses_count
    lineup[member.slot] = entity
    lineup.gale_hairpin = lineup.gale_hairpin or member.gale_hairpin
    back_guard = back_guard or member.back_guard
    if entity.present and not member.enemy and entity.status & (DEAD | PETRIFY | ZOMBIE) == 0 then
      fighters = fighters + 1
    end
  end
  for _, monster in ipairs(formation.monsters) do lineup[4 + monster.slot] = loaded(monster, true) end
  for e = 0, 9 do
    if not lineup[e].present then lineup.crowd = lineup.crowd + 16 end
    if lineup[e].first_strike then lineup.can_surprise = false end
  end
  lineup.allowed = allowed_types(formation, back_guard, fighters)
  return lineup
end

local function generator(random, index)
  local dice = { index = index, calls = 0 }
  function dice.byte()
    dice.index, dice.calls = (dice.index + 1) & 0xFF, dice.calls + 1
    return random[dice.index]
  end
  function dice.below(n) return dice.byte() * n >> 8 end
  return dice
end

-- C2/5247. It draws even when only one type is allowed.
local function draw_type(dice, weights, allowed)
  local total = 0
  for _, kind in ipairs(DRAW_ORDER) do
    if allowed[kind] then total = total + weights[kind] end
  end
  local roll = dice.below(total)
  for _, kind in ipairs(DRAW_ORDER) do
    if allowed[kind] then roll = roll - weights[kind] end
    if roll < 0 then return kind end
  end
  error("the formation allows no type of battle", 0)
end

-- C2/2575. Empty and hidden slots take a bonus and spend draws like anyone else.
local function draw_gauges(dice, lineup, start)
  local advantage = start.preemptive or start.battle_type == "side"
  local ambush = start.battle_type == "back" or start.battle_type == "pincer"
  local pool, atb = { 0, 8, 16, 24, 32, 40, 48, 56, 64, 72 }, {}
  for e = 9, 0, -1 do
    local entity, bonus = lineup[e], table.remove(pool, dice.below(#pool) + 1)
    if entity.status & DEAD ~= 0 then
      atb[e] = 1
    elseif entity.first_strike and entity.status & (SLEEP | PETRIFY) == 0 then
      atb[e] = 0
    elseif advantage then
      atb[e] = entity.enemy_side and 2 or 255
    elseif ambush and not entity.enemy_side then
      atb[e] = bonus + 1
    else
      atb[e] = math.min(255, dice.below(entity.speed) + entity.speed + bonus + lineup.crowd + 1)
    end
  end
  return atb
end

-- C2/09D2. The sum is 8-bit, and the menu's battle speed slows only the monsters' slots.
local function rate(entity, e, battle_speed)
  local multiplier = entity.status & SLOW ~= 0 and 48 or entity.status & HASTE ~= 0 and 126 or 96
  local speed = (entity.speed + 20) & 0xFF
  if e >= 4 then speed = speed * (255 - 24 * (battle_speed - 1)) >> 8 end
  return speed * multiplier >> 4
end

-- C2/111B. A tie for `first` goes to the higher entity.
local function fill_gauges(lineup, start, battle_speed)
  for e = 9, 0, -1 do
    local entity, atb, tick = lineup[e], start.atb[e], nil
    if entity.present then
      local gain = rate(entity, e, battle_speed)
      if atb == 0 then
        tick = 0
      elseif gain > 0 and entity.status & (DEAD | PETRIFY | SLEEP | STOP) == 0 then
        tick = (255 - atb) * 256 // gain + 1
      end
      start.atb_rate[e], start.full_tick[e] = gain, tick
    end
    if tick and (not start.first or tick < start.full_tick[start.first]) then start.first = e end
  end
end

-- What happens if the game samples the frame counter at `frame`. `lineups` lists one lineup, or
-- four of which the first draw picks one.
function battle.start(rules, lineups, battle_speed, frame)
  local dice = generator(rules.random, 4 * frame)
  local start = { timers = {}, vigor = {}, condemned = {}, atb_rate = {}, full_tick = {} }
  if #lineups == 4 then start.variant = dice.byte() % 4 end
  local lineup = lineups[(start.variant or 0) + 1]
  for e = 9, 0, -1 do start.timers[e] = dice.byte() end
  for e = 9, 4, -1 do
    if lineup[e].occupied then start.vigor[e - 4] = 56 + dice.byte() % 8 end
  end
  for e = 9, 0, -1 do
    local count = lineup[e].present and 61 - dice.below(20)
    if e < 4 then start.condemned[e] = lineup[e].keeps_count and count or 0 end
  end
  if not rules.type_weights then error("this ROM's battle-type weights were not found", 0) end
  start.battle_type = draw_type(dice, rules.type_weights, lineup.allowed)
  local threshold = lineup.can_surprise and PREEMPTIVE_BELOW[start.battle_type]
  start.preemptive = threshold and dice.byte() < threshold * (lineup.gale_hairpin and 2 or 1) or false
  start.atb = draw_gauges(dice, lineup, start)
  fill_gauges(lineup, start, battle_speed)
  start.lineup, start.rng_index, start.rng_calls = lineup, dice.index, dice.calls
  return start
end

return battle
