-- MAME: mame snes -cart GAME -autoboot_script THIS_FILE
local OPAQUE = 0xFF000000
local bus = manager.machine.devices[":maincpu"].spaces["program"]
local screen = manager.machine.screens[":screen"]
local host = {}

function host.ram(address) return bus:read_u8(0x7E0000 + address) end

function host.rom(offset) return bus:read_u8(0xC00000 + offset) end

-- MAME's SNES screen is 512 pixels wide, and twice as high when interlaced.
function host.text(x, y, text, colour, background)
  local across, down = screen.width / 256, screen.height / 224
  screen:draw_text(x * across, y * down, text, OPAQUE | colour, OPAQUE | background)
end

-- MAME goes on drawing while it is paused, so `draw` is told whether the game has moved.
function host.each_frame(draw)
  local drawn
  emu.register_frame_done(function()
    local number = screen:frame_number()
    draw(number ~= drawn)
    drawn = number
  end)
end

return host
