-- Mesen 2: Debug > Script Window > File > Open, then Run.
local host = {}

-- Mesen's SNES screen is 239 rows high, and the picture starts this far down.
local HIDDEN_ROWS = 7

function host.ram(address) return emu.read(address, emu.memType.snesWorkRam, false) end

function host.rom(offset) return emu.read(offset, emu.memType.snesPrgRom, false) end

-- In Mesen's colours an alpha of 0 is opaque.
function host.text(x, y, text, colour, background)
  emu.drawString(x, y + HIDDEN_ROWS, text, colour, background)
end

function host.each_frame(draw) emu.addEventCallback(function() draw(true) end, emu.eventType.endFrame) end

return host
