-- Runs overlay.lua in MAME, and prints what it draws as well as drawing it.
local screen = manager.machine.screens[":screen"]
local spy = setmetatable({}, { __index = screen })

function spy.frame_number() return screen:frame_number() end

function spy.draw_text(_, x, y, text, ...)
  assert(x < screen.width and y < screen.height)
  screen:draw_text(x, y, text, ...)
  print(text)
end

local machine = { devices = manager.machine.devices, screens = { [":screen"] = spy } }
local globals = setmetatable({ manager = { machine = machine } }, { __index = _G })
assert(loadfile("overlay.lua", "t", globals))()
