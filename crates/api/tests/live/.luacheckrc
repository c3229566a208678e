std = "lua53"
max_line_length = 120
files["vectors.lua"] = { read_globals = { "battle", "cases", "field", "rules" } }
