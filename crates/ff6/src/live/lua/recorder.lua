-- Writes a line for each frame, with the bytes of work RAM that changed: {"021E":"31","1FA1":"1C1B"}.
local ram, wanted_path = ...

-- The first and last address of each span that a recording holds.
local SPANS = {
  { 0x0026 }, { 0x0047 }, { 0x004A }, { 0x0056, 0x0059 }, { 0x0082, 0x0084 }, { 0x00AF, 0x00B0 },
  { 0x00BE }, { 0x00DF, 0x00E2 }, { 0x00E5, 0x00E8 }, { 0x0200 }, { 0x0205 }, { 0x021B, 0x021E },
  { 0x0224 }, { 0x0525 }, { 0x078B, 0x078E }, { 0x11DF, 0x11E4 }, { 0x11F9 }, { 0x1501, 0x1503 },
  { 0x1600, 0x1FFF }, { 0x2001, 0x200C }, { 0x201F }, { 0x3218, 0x322B }, { 0x3A3E, 0x3A3F },
  { 0x3B34, 0x3B3F }, { 0x3EBC },
}

-- The script may be started again, and must not then replace what it recorded before.
local function free_path()
  local stem, extension = wanted_path:match("^(.*)(%.[^./\\]*)$")
  local path, number = wanted_path, 1
  while true do
    local taken = io.open(path, "rb")
    if not taken then return path end
    taken:close()
    number = number + 1
    path = ("%s-%d%s"):format(stem or wanted_path, number, extension or "")
  end
end

if not io then return function() return "to record, allow scripts I/O access", false end end
local path = free_path()
local file = io.open(path, "wb")
local name, recorded = path:match("[^/\\]*$"), {}

local function changes()
  local runs = {}
  for _, span in ipairs(SPANS) do
    local run
    for address = span[1], span[#span] do
      local byte = ram(address)
      if byte == (recorded[address] or 0) then
        run = nil
      else
        if not run then
          run = { ('"%04X":"'):format(address) }
          table.insert(runs, run)
        end
        table.insert(run, ("%02X"):format(byte))
        recorded[address] = byte
      end
    end
  end
  for i, run in ipairs(runs) do runs[i] = table.concat(run) .. '"' end
  return "{" .. table.concat(runs, ",") .. "}\n"
end

-- Call it on each frame. It gives a line to show, and whether all is well. Each frame is flushed, so
-- that a crash loses nothing.
return function(is_new_frame)
  if file and is_new_frame and not (file:write(changes()) and file:flush()) then file = nil end
  if not file then return "NOT recording: cannot write " .. name, false end
  return "recording to " .. name, true
end
