-- Stand-ins for BizHawk (from its _docs_luacats) and Mesen 2 (from its LuaDocumentation.json). Each
-- has only the calls that read and draw, and checks their arguments. The script gets no os,
-- and io only in BizHawk, since Mesen withholds it by default.
-- Usage: lua emulators.lua HOST SCRIPT ROM RAM   The RAM file has 16 KiB for each frame.
local function slurp(path)
  local file = assert(io.open(path, "rb"))
  return file:read("a"), file:close()
end

local rom, ram, on_frame = slurp(arg[3]), nil, nil

local function read(memories, name, address)
  assert(math.type(address) == "integer" and address >= 0)
  return assert(assert(memories[name], "no such memory"):byte(address + 1), "past the end")
end

local function draw(x, y, text, colour, background, alpha)
  assert(math.type(x) == "integer" and math.type(y) == "integer" and type(text) == "string")
  assert(x >= 0 and x + 6 * #text <= 256 and y >= 0 and y + 9 <= 224, "off the screen")
  assert(colour >> 24 == alpha and background >> 24 == alpha, "not opaque")
  print((background & 0xFFFFFF ~= 0 and ">" or "") .. text)
end

-- Mesen's picture starts this far down its screen.
local HIDDEN_ROWS = 7

local hosts = {
  bizhawk = {
    io = { open = io.open },
    memory = { read_u8 = function(address, domain) return read({ WRAM = ram, CARTROM = rom }, domain, address) end },
    gui = { pixelText = function(x, y, text, colour, back) draw(x, y, text, colour, back, 0xFF) end },
    event = { onframeend = function(callback) on_frame = callback end },
  },
  mesen = {
    emu = {
      memType = { snesWorkRam = 1, snesPrgRom = 2 },
      eventType = { endFrame = 3 },
      read = function(address, kind, signed) return read(signed or { ram, rom }, kind, address) end,
      drawString = function(x, y, text, colour, back) draw(x, y - HIDDEN_ROWS, text, colour, back, 0) end,
      addEventCallback = function(callback, event) on_frame = event == 3 and callback end,
    },
  },
}

local globals = hosts[arg[1]]
for name in ("error ipairs math pairs pcall select string table tostring"):gmatch("%a+") do
  globals[name] = _G[name]
end
setmetatable(globals, { __newindex = function(_, name) error("the script sets " .. name) end })
assert(load(slurp(arg[2]), "script", "t", globals))()
for frame in io.lines(arg[4], 0x4000) do
  ram = frame
  on_frame()
  print()
end
