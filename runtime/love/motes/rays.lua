-- Lets particles meet the game's world, through a Lua function.
local ffi = require("ffi")

local rays = {}

-- Compiled Lua can't be called back, so a function that steps or draws a world must have jit.off.
local casters = setmetatable({}, {__mode = "v"})
local lastKey, failure = 0, nil

local function castAll(castRay, asked, hits, count)
  for i = 0, count - 1 do
    local ray = asked[i]
    local fraction, normalX, normalY = castRay(ray.from.x, ray.from.y, ray.to.x, ray.to.y, ray.layer)
    if fraction then hits[i].fraction, hits[i].normal = fraction, {normalX, normalY, 0} end
  end
end

-- LuaJIT has room for few callbacks, so all worlds share this one. An error mustn't unwind through the library.
local callback = ffi.cast("void (*)(void*, const MotesRay*, MotesRayHit*, size_t)", function(key, asked, hits, count)
  local castRay = casters[tonumber(ffi.cast("uintptr_t", key))]
  local succeeded, problem = pcall(castAll, castRay, asked, hits, tonumber(count))
  if not succeeded then failure = failure or problem end
end)

-- The world must keep `castRay` alive.
function rays.hook(castRay)
  lastKey = lastKey + 1
  casters[lastKey] = castRay
  return ffi.new("MotesRays", ffi.cast("void*", lastKey), callback)
end

-- Raises the first error that a caster has had since the last call.
function rays.raiseFailure()
  local problem = failure
  failure = nil
  if problem then error(problem, 0) end
end

return rays
