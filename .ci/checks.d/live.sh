# The Lua overlay, and the stand-ins that test it.
for folder in crates/ff6/src/live/lua crates/api/tests/live crates/cli/tests/live; do
  (cd "$folder" && luacheck --quiet .)
done
