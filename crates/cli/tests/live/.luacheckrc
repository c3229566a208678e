std = "lua53"
read_globals = { "manager" }
