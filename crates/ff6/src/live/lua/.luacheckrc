std = "lua53"
max_line_length = 110
files["bizhawk.lua"] = { read_globals = { "event", "gui", "memory" } }
files["mesen.lua"] = { read_globals = { "emu" } }
files["mame.lua"] = { read_globals = { "emu", "manager" } }
