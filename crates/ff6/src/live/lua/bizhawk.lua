-- BizHawk 2.9 or later: Tools > Lua Console > Script > Open Script.
local OPAQUE = 0xFF000000
local host = {}

function host.ram(address) return memory.read_u8(address, "WRAM") end

function host.rom(offset) return memory.read_u8(offset, "CARTROM") end

function host.text(x, y, text, colour, background)
  gui.pixelText(x, y, text, OPAQUE | colour, OPAQUE | background)
end

function host.each_frame(draw) event.onframeend(function() draw(true) end) end

return host
