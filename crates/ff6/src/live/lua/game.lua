-- The game's state and tables, read from the emulator. `ram` and `rom` each give one byte.
local ram, rom = ...
local game = {}

local WORLD_BANK = 0xEE
local VELDT_PACK, NO_MONSTER, GAU_RECORD = 255, 511, 10
local RANDOM_VARIANT = 0x8000
local CURED = 0xC2 -- dead, petrify and zombie
-- The game's characters from code $80 on. The emulators' fonts have no ellipsis.
local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789!?/:\"'-.,.;#+()%~"

local function word(read, address) return read(address) | read(address + 1) << 8 end

local function is_set(byte, bit) return byte >> bit & 1 == 1 end

local function name(read, address, length)
  local letters = {}
  for i = 1, length do
    local code = read(address + i - 1)
    local known = code >= 0x80 and code - 0x7F <= #LETTERS
    letters[i] = known and LETTERS:sub(code - 0x7F, code - 0x7F) or " "
  end
  return table.concat(letters):match("^ *(.-) *$")
end

-- Tables that a hack built from source may shift: where each usually is, and how it starts.
local RANDOM = { 0xFD00, "\x07\xB6\xF0\x1F\x55\x5B\x37\xE3" }
local WEIGHTS = { 0x025279, "\x1E\x07\x07\xCF" }
local TERRAIN = { 0xC28F, "\3\2\1\2\3\0\3\3" }
local WORLD_RATES = { 0xC29F, "\xC0\0\x60\0\x80\1" }
local FIELD_RATES = { 0xC2BF, "\x70\0\x40\0\x60\1" }
local MAX_SHIFT = 0x1000

-- How far a table has moved; false if a hack has changed how it starts. It is sought only once.
local function shift(sought)
  local usual, start = sought[1], sought[2]
  local function starts_at(address)
    if (address + #start) >> 16 ~= usual >> 16 then return false end
    for i = 1, #start do
      if rom(address + i - 1) ~= start:byte(i) then return false end
    end
    return true
  end
  -- The emulator may have loaded another ROM.
  if sought.shift and not starts_at(usual + sought.shift) then sought.shift, sought.tried = nil, 0 end
  while not sought.shift and (sought.tried or 0) <= MAX_SHIFT do
    local by = sought.tried or 0
    sought.shift, sought.tried = starts_at(usual + by) and by or starts_at(usual - by) and -by, by + 1
  end
  return sought.shift
end

-- The three encounter tables lie in a row, so a changed one has moved as far as the others.
local function encounter_table(sought)
  return sought[1] + (shift(sought) or shift(TERRAIN) or shift(WORLD_RATES) or shift(FIELD_RATES) or 0)
end

-- The ROM's random table and battle-type weights; nil unless the table holds each byte once.
-- Weights that cannot be right are left out.
function game.rules()
  local random, seen, weights = {}, {}, {}
  local random_at = RANDOM[1] + (shift(RANDOM) or 0)
  for index = 0, 255 do
    random[index] = rom(random_at + index)
    if seen[random[index]] then return nil end
    seen[random[index]] = true
  end
  local weights_at = WEIGHTS[1] + (shift(WEIGHTS) or 0)
  for i, kind in ipairs({ "side", "pincer", "back", "front" }) do
    weights[kind] = rom(weights_at + i - 1) + 1
  end
  if weights.side + weights.pincer + weights.back + weights.front > 255 then weights = nil end
  return { random = random, type_weights = weights }
end

function game.counters()
  return {
    danger = word(ram, 0x1F6E),
    step_index = ram(0x1FA1),
    pack_index = ram(0x1FA2),
    pack_salt = ram(0x1FA3),
    step_salt = ram(0x1FA4),
    veldt_index = ram(0x1FA5),
  }
end

function game.battle_speed() return (ram(0x1D4D) & 7) + 1 end

local function place(increments, rate, pack_number)
  local pack = {}
  for slot = 0, 3 do pack[slot + 1] = word(rom, 0x0F4800 + 8 * pack_number + 2 * slot) end
  return { increment = word(rom, increments + 2 * (4 * (ram(0x11DF) & 3) + rate)), pack = pack }
end

local function world_place(world)
  local zone, terrain = 64 * world + 8 * (ram(0x1F61) >> 5) + (ram(0x1F60) >> 5), ram(0x11F9) & 7
  local terrain_at = encounter_table(TERRAIN) + terrain
  local pack_number = rom(0x0F5400 + 4 * zone + (rom(terrain_at + 8) & 3))
  local rate = rom(0x0F5800 + zone) >> 2 * rom(terrain_at) & 3
  local here = place(encounter_table(WORLD_RATES), rate, pack_number)
  if pack_number == VELDT_PACK then
    here.veldt = {}
    for group = 0, 63 do here.veldt[group] = ram(0x1DDD + group) end
  end
  return here
end

-- Where the party stands, as `field.step` takes it; nil where there are no random battles.
function game.place()
  local map = word(ram, 0x1F64) & 0x1FF
  if map < 2 then return world_place(map) end
  if ram(0x1503) == WORLD_BANK or map >= 415 or is_set(ram(0x1EB9), 5) then return nil end
  if not is_set(rom(0x2D8F00 + 33 * map + 5), 7) then return nil end
  local rate = rom(0x0F5880 + map // 4) >> 2 * (map % 4) & 3
  return place(encounter_table(FIELD_RATES), rate, rom(0x0F5600 + map))
end

local function character(number)
  local record = 0x1600 + 37 * number
  local speed, status, immune, relics = ram(record + 27), ram(record + 20), 0, 0
  for address = record + 31, record + 36 do
    local item = 0x185000 + 30 * ram(address)
    local change = rom(item + 16) >> 4
    speed = speed + (change < 8 and change or 8 - change)
    -- A weapon keeps something else in the byte that holds other items' statuses.
    status = status | (rom(item) & 7 == 1 and 0 or rom(item + 25)) << 8 | rom(item + 8) << 16
    immune, relics = immune | word(rom, item + 6), relics | rom(item + 10)
  end
  return {
    name = name(ram, record + 2, 6),
    actor = ram(record),
    speed = math.max(0, math.min(255, speed)),
    status = status,
    immune = immune,
    gale_hairpin = is_set(relics, 0),
    back_guard = is_set(relics, 1),
  }
end

-- A guest takes their own slot, or else the lowest empty one.
local function seat(slots, entry)
  local actor, own, empty = entry & 0x3F, nil, nil
  for slot = 3, 0, -1 do
    if not slots[slot] then empty = slot elseif slots[slot].actor == actor then own = slot end
  end
  if not (own or empty) then return end
  for number = 0, 15 do
    if ram(0x1600 + 37 * number) == actor then
      local guest = character(number)
      guest.status, guest.enemy, guest.hidden = guest.status & ~CURED, is_set(entry, 6), is_set(entry, 7)
      slots[own or empty] = guest
      return
    end
  end
  error("a guest's record is not loaded", 0)
end

local function guest_record(id, on_veldt, party_size)
  local gau_waits = on_veldt and not is_set(ram(0x1EDF), 3) and party_size < 4
  if gau_waits and rom(0x0F6200 + 15 * id + 7) == 0xFF then return GAU_RECORD end
  return is_set(rom(0x0F5901 + 4 * id), 7) and rom(0x0F5902 + 4 * id)
end

-- Who would face formation `id`, guests included.
function game.party(id, on_veldt)
  local slots, size, party = {}, 0, {}
  for number = 0, 15 do
    local where = ram(0x1850 + number)
    if where & 7 ~= 0 and where & 7 == ram(0x1A6D) then
      slots[where >> 3 & 3], size = character(number), size + 1
    end
  end
  local guests = guest_record(id, on_veldt, size)
  if guests then
    local record = 0x10FD00 + 24 * guests
    if is_set(rom(record), 7) then slots = {} end
    for entry = record + 4, record + 19, 5 do
      if rom(entry) ~= 0xFF then seat(slots, rom(entry)) end
    end
  end
  for slot, member in pairs(slots) do member.slot, party[#party + 1] = slot, member end
  return party
end

local function monster(number)
  if number >= 384 then error("a monster is past the table's end", 0) end
  local record = 0x0F0000 + 32 * number
  return {
    name = name(rom, 0x0FC050 + 10 * number, 10),
    speed = rom(record),
    first_strike = is_set(rom(record + 19), 1),
    immune = word(rom, record + 20) | rom(record + 22) << 16,
    status = word(rom, record + 27) | rom(record + 29) << 16,
  }
end

function game.formation(id)
  if id >= 576 then error("a formation is past the table's end", 0) end
  local record, flags = 0x0F6200 + 15 * id, 0x0F5900 + 4 * id
  local formation = { monsters = {}, types = {}, hide_start_messages = is_set(rom(flags + 3), 2) }
  for slot = 0, 5 do
    local number = rom(record + 2 + slot) | (rom(record + 14) >> slot & 1) << 8
    if number ~= NO_MONSTER then
      local one = monster(number)
      one.slot, one.hidden = slot, not is_set(rom(record + 1), slot)
      table.insert(formation.monsters, one)
    end
  end
  for i, kind in ipairs({ "front", "back", "pincer", "side" }) do
    if not is_set(rom(flags), 3 + i) then table.insert(formation.types, kind) end
  end
  return formation
end

-- The formations that a pack's word may turn out to be, after the swaps in force.
function game.formation_ids(asked)
  for swap = 7, 0, -1 do
    local record = 0x0F3780 + 4 * swap
    if is_set(ram(0x1DCF), swap) and asked == word(rom, record) then asked = word(rom, record + 2) end
  end
  local id = asked & ~RANDOM_VARIANT
  return id == asked and { id } or { id, id + 1, id + 2, id + 3 }
end

return game
