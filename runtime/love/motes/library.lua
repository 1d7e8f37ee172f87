-- Loads the C library, and gives what the module's files share.
local ffi = require("ffi")
local folder = (...):match("^(.*)%.library$")

ffi.cdef(require(folder .. ".declarations"))

-- A library can't be loaded from within a .love file, so a packed game keeps it beside that.
local function open()
  local file = "motes_c_full" .. (({Windows = ".dll", OSX = ".dylib"})[ffi.os] or ".so")
  local inGame = folder:gsub("%.", "/") .. "/" .. file
  local root = love.filesystem.getRealDirectory(inGame) or love.filesystem.getSource()
  local reasons = {}
  for _, path in ipairs({root .. "/" .. inGame, love.filesystem.getSourceBaseDirectory() .. "/" .. file}) do
    local isLoaded, result = pcall(ffi.load, path)
    if isLoaded then return result end
    reasons[#reasons + 1] = result
  end
  error("Motes can't load its library:\n" .. table.concat(reasons, "\n"), 0)
end

local C = open()
local library = {C = C}

-- LÖVE refuses a path with "..", which an effect uses to name what is in another folder.
local function resolved(path)
  local names = {}
  for name in path:gmatch("[^/]+") do
    if name == ".." and #names > 0 and names[#names] ~= ".." then
      names[#names] = nil
    elseif name ~= "." then
      names[#names + 1] = name
    end
  end
  return table.concat(names, "/")
end

-- LÖVE's own files, so that a game works from any folder and from a .love file. A function that makes the library read
-- one must have jit.off, since compiled Lua can't be called back.
library.files = ffi.new("MotesFiles", nil, function(_, path, contents)
  local bytes = love.filesystem.read(resolved(ffi.string(path)))
  return bytes ~= nil and C.motes_file_append(contents, bytes, #bytes)
end)

-- Frees a MotesError, and gives its message. Null gives nil.
function library.takeMessage(problem)
  if problem == nil then return nil end
  local message = ffi.string(C.motes_error_message(problem))
  C.motes_error_free(problem)
  return message
end

-- Has the collector free what the library made.
function library.own(object, free)
  if object == nil then error("Motes has run out of memory", 0) end
  return ffi.gc(object, free)
end

return library
