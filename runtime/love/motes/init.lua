-- Motes for LÖVE 11.3 or later: effects in pixels, with Y down. docs/love.md is the manual.
local ffi = require("ffi")
local folder = (...):gsub("%.init$", "")
local library = require(folder .. ".library")
local rays = require(folder .. ".rays")
local C = library.C

jit.off(true, true) -- For library.files and rays, which call back.

local motes = {C = C}

local sharedPainter
local function painter()
  sharedPainter = sharedPainter or require(folder .. ".painter").new()
  return sharedPainter
end

-- Gives an effect and its warnings, or raises an error that names the place and the cause.
function motes.load(path)
  local problem = ffi.new("MotesError*[1]")
  local effect = C.motes_effect_load(path, library.files, problem)
  if effect == nil then error(library.takeMessage(problem[0]) or "motes.load needs a path", 2) end
  effect = ffi.gc(effect, C.motes_effect_free)
  local missing = love.graphics and painter():prepare(effect)
  if missing then error(missing, 2) end
  local warnings = ffi.string(C.motes_effect_warnings(effect))
  return effect, warnings ~= "" and warnings or nil
end

local watcher

-- Takes up each save of the effect, its links and its textures, and prints what is wrong with one.
function motes.watch(effect)
  watcher = watcher or library.own(C.motes_watcher_create(nil), C.motes_watcher_free)
  local options = ffi.new("MotesLoadOptions", library.files)
  if not C.motes_watcher_watch(watcher, effect, options) then error("motes.watch needs an effect", 2) end
  return effect
end

local function takeUpSaves(world)
  local changes = C.motes_watcher_poll(watcher)
  C.motes_watcher_apply(watcher, world)
  for i = 0, sharedPainter and tonumber(changes.asset_count) - 1 or -1 do
    C.motes_triangles_reload(sharedPainter.builder, C.motes_watcher_asset(watcher, i))
  end
  local problems = library.takeMessage(C.motes_watcher_diagnostics(watcher))
  if problems then io.stderr:write(problems, "\n") end
end

local function turn(transform, angle)
  if angle then transform.rotation = C.motes_screen_rotation(math.deg(angle)) end
end

local Instance = {}
Instance.__index = Instance

for name, call in pairs({
  stop = C.motes_stop,
  resume = C.motes_resume,
  kill = C.motes_kill,
  isAlive = C.motes_is_alive,
  isPaused = C.motes_is_paused,
  setPaused = C.motes_set_paused,
  setTimeScale = C.motes_set_time_scale,
  seek = C.motes_seek,
}) do
  Instance[name] = function(self, ...) return call(self.world.pointer, self.handle, ...) end
end

for name, call in pairs({move = C.motes_move, teleport = C.motes_teleport}) do
  Instance[name] = function(self, x, y, angle)
    self.transform.position = {x, y, 0}
    turn(self.transform, angle)
    return call(self.world.pointer, self.handle, self.transform)
  end
end

-- Takes a number, the parts of a vector or a point, those of a colour in sRGB, or a texture's path.
function Instance:set(name, x, y, z, alpha)
  local world, handle, parameter = self.world.pointer, self.handle, ffi.new("MotesParameter")
  local effect = C.motes_instance_effect(world, handle) -- A watched one may have changed since it was played.
  if effect == nil then return false end
  local index, path = C.motes_effect_find_parameter(effect, name), ffi.string(C.motes_effect_path(effect))
  C.motes_effect_free(effect)
  if not C.motes_parameter(world, handle, index, parameter) then
    error(("%s has no parameter %q"):format(path, name), 2)
  elseif parameter.type == C.MOTES_PARAMETER_FLOAT then
    return C.motes_set_float(world, handle, index, x)
  elseif parameter.type == C.MOTES_PARAMETER_TEXTURE then
    return C.motes_set_texture(world, handle, index, x)
  elseif parameter.type == C.MOTES_PARAMETER_COLOR then
    local red, green, blue = love.math.gammaToLinear(x, y, z)
    return C.motes_set_color(world, handle, index, {red, green, blue, alpha or 1})
  end
  return C.motes_set_vec3(world, handle, index, {x, y, z or 0})
end

function Instance:draw() painter():draw(self.world.pointer, self.handle, self.world.background) end

local World = {}
World.__index = World

function motes.newWorld(pixelsPerMetre, castRay)
  if not (type(pixelsPerMetre) == "number" and pixelsPerMetre > 0 and pixelsPerMetre < math.huge) then
    error("motes.newWorld needs a positive number of pixels for each metre", 2)
  end
  local options = C.motes_screen_world(pixelsPerMetre)
  if castRay then options.rays = rays.hook(castRay) end
  local pointer = library.own(C.motes_world_create(options), C.motes_world_free)
  -- The instances that the game still holds, so that an event can give the same table again.
  return setmetatable({pointer = pointer, castRay = castRay, instances = setmetatable({}, {__mode = "v"})}, World)
end

local function keyOf(handle) return handle.index .. ":" .. handle.generation end

function World:play(effect, x, y, settings)
  settings = settings or {}
  local options, scale = C.motes_play_options(), settings.scale or 1
  options.transform.position = {x, y, 0}
  options.transform.scale = {settings.flip and -scale or scale, scale, scale}
  turn(options.transform, settings.angle)
  options.has_seed, options.seed = settings.seed ~= nil, settings.seed or 0
  options.keep = settings.keep or false
  local handle = C.motes_play(self.pointer, effect, options)
  if handle.generation == 0 then error("Motes refused to play: it needs an effect, and finite numbers", 2) end
  local instance = {world = self, handle = handle}
  instance.transform = ffi.new("MotesTransform", options.transform)
  self.instances[keyOf(handle)] = instance
  return setmetatable(instance, Instance)
end

function World:update(seconds)
  if watcher then takeUpSaves(self.pointer) end
  local isUpdated = C.motes_update(self.pointer, seconds)
  rays.raiseFailure()
  return isUpdated
end

function World:draw() painter():draw(self.pointer, nil, self.background) end

function World:particleCount() return tonumber(C.motes_particle_count(self.pointer)) end

-- Iterates over the last update's signals: the name, x, y, and the instance if the game still holds it.
function World:signals()
  local event, index = ffi.new("MotesEvent"), 0
  return function()
    while C.motes_event(self.pointer, index, event) do
      index = index + 1
      if event.type == C.MOTES_EVENT_SIGNAL then
        local name = ffi.string(event.signal, event.signal_length)
        return name, event.position.x, event.position.y, self.instances[keyOf(event.instance)]
      end
    end
  end
end

return motes
