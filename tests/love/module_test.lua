local harness = require("harness")
local motes = require("motes")
local graphics = love.graphics

local function load(text)
  assert(love.filesystem.write("test.json", text))
  return motes.load("test.json")
end

-- A square of a metre, whose middle is `lift` metres above the instance.
local function square(renderer)
  return load([[{"motes": 1,
    "parameters": {"tint": {"type": "color", "default": "#ff0000"}, "lift": {"type": "vec3"},
                   "size": {"type": "float", "default": 1}, "skin": {"type": "texture", "default": "builtin:square"}},
    "emitters": [{"name": "a", "space": "local", "spawners": [{"type": "burst", "count": 1}],
      "initial": {"lifetime": 2, "size": {"param": "size"}, "color": {"param": "tint"}},
      "modules": [{"type": "set", "attribute": "position", "value": {"param": "lift"}}],
      "events": [{"on": "death", "signal": "gone"}],
      "renderers": [{"type": "sprite", "texture": {"param": "skin"}]] .. (renderer or "") .. "}]}]}")
end

local function expectColor(picture, x, y, red, green, blue)
  local r, g, b = picture:getPixel(x, y)
  if math.max(math.abs(r - red), math.abs(g - green), math.abs(b - blue)) > 0.1 then
    error(("the pixel at %d, %d is %.2f, %.2f, %.2f"):format(x, y, r, g, b), 2)
  end
end

local function expectError(words, ...)
  local succeeded, message = pcall(...)
  assert(not succeeded and message:find(words, 1, true), "expected " .. words .. ", not " .. tostring(message))
end

local function pictureOf(world, prepare)
  world:update(0.1)
  return harness.picture(function()
    if prepare then prepare() end
    world:draw()
  end)
end

local tests = {}

function tests.particlesMeetTheGamesWorld()
  local falling = load([[{"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "rate", "rate": 20}],
    "initial": {"lifetime": 9, "velocity": [0, -2, 0]},
    "modules": [{"type": "collide", "useWorld": true, "kill": true}],
    "events": [{"on": "collision", "signal": "hit"}], "renderers": [{"type": "sprite"}]}]}]])
  local world = motes.newWorld(20, function(_, fromY, _, toY)
    if fromY <= 70 and toY > 70 then return (70 - fromY) / (toY - fromY), 0, -1 end
  end)
  world:play(falling, 30, 50)
  local hits = 0
  for _ = 1, 300 do -- Long enough for LuaJIT to compile the loop.
    world:update(0.01)
    world:draw()
    for _, _, y in world:signals() do
      assert(math.abs(y - 70) < 0.1, y)
      hits = hits + 1
    end
  end
  assert(hits > 40, hits)

  local broken = motes.newWorld(20, function() error("no level") end)
  broken:play(falling, 0, 0)
  expectError("no level", broken.update, broken, 1)
end

function tests.followsTheTransform()
  local world = motes.newWorld(20)
  world:play(square(), 1100, 50)
  local picture = pictureOf(world, function()
    graphics.translate(300, 100)
    graphics.rotate(math.pi / 2)
    graphics.scale(3, 2)
    graphics.translate(-1050, 0)
  end)
  expectColor(picture, 200 + 17, 250 + 27, 1, 0, 0)
  expectColor(picture, 200 + 23, 250, 0, 0, 0)
  expectColor(picture, 200, 250 + 33, 0, 0, 0)
  expectColor(pictureOf(world, function() graphics.scale(0) end), 0, 0, 0, 0, 0)
end

function tests.drawsOnACanvasAndLeavesTheStateAlone()
  local world, canvas = motes.newWorld(20), graphics.newCanvas(2000, 64)
  world:play(square(), 1900, 20)
  world:update(0.1)
  for _, target in ipairs({canvas, {canvas, stencil = true}}) do
    graphics.push("all")
    graphics.origin()
    graphics.setCanvas(target)
    graphics.clear()
    graphics.setColor(0, 1, 0, 0.5)
    graphics.setBlendMode("add")
    world:draw()
    assert(graphics.getBlendMode() == "add" and select(4, graphics.getColor()) == 0.5)
    graphics.pop()
    expectColor(canvas:newImageData(), 1900, 20, 1, 0, 0)
  end
end

function tests.takesParametersAndTurnsClockwise()
  local world = motes.newWorld(20)
  local instance = world:play(square(), 100, 100, {scale = 2})
  assert(instance:set("tint", 0, 0.5, 0) and instance:set("lift", 0, 2) and instance:set("size", 0.5))
  local picture = pictureOf(world)
  expectColor(picture, 108, 20, 0, 0.5, 0)
  expectColor(picture, 112, 20, 0, 0, 0)
  assert(instance:teleport(300, 100, math.pi / 2))
  expectColor(pictureOf(world), 380, 100, 0, 0.5, 0)
  expectError('no parameter "power"', instance.set, instance, "power", 1)
end

function tests.multipliesAndSubtracts()
  graphics.setBackgroundColor(1, 1, 1)
  for blend, color in pairs({multiply = {1, 0, 0}, subtract = {0, 1, 1}}) do
    local world = motes.newWorld(100)
    world:play(square((', "blend": "%s"'):format(blend)), 100, 100):set("skin", "builtin:dot")
    local picture = pictureOf(world)
    expectColor(picture, 54, 54, 1, 1, 1) -- Within the quad, where the texture is clear.
    local red, green = picture:getPixel(100, 100)
    assert(math.abs(red - color[1]) < 0.4 and math.abs(green - color[2]) < 0.4, blend)
  end
  graphics.setBackgroundColor(0, 0, 0)
end

-- By then LuaJIT would have compiled the drawing, and compiled code can't be called back for the file.
function tests.readsATextureAfterManyFrames()
  local world, texture = motes.newWorld(20), love.image.newImageData(4, 4)
  texture:mapPixel(function() return 0, 0, 1, 1 end)
  texture:encode("png", "blue.png")
  local instance = world:play(square(), 100, 100)
  instance:set("tint", 1, 1, 1)
  for frame = 1, 300 do
    if frame == 299 then instance:set("skin", "blue.png") end
    world:update(0.001)
    instance:draw()
  end
  expectColor(pictureOf(world), 100, 100, 0, 0, 1)
end

function tests.signalsNameTheirInstance()
  local world = motes.newWorld(20)
  local instance = world:play(square(), 30, 40)
  assert(world:update(1) and world:particleCount() == 1 and instance:setPaused(true))
  assert(world:update(5) and instance:isAlive() and instance:setPaused(false) and world:update(1.5))
  local name, x, y, source = world:signals()()
  assert(name == "gone" and x == 30 and y == 40 and source == instance)
  assert(not instance:isAlive() and not instance:stop())
end

function tests.followsALinkOutOfItsFolder()
  assert(love.filesystem.createDirectory("spells"))
  love.filesystem.write("spells/a.json", '{"motes": 1, "links": [{"name": "a", "file": "../effects/torch.json"}]}')
  local world = motes.newWorld(20)
  world:play(motes.load("spells/a.json"), 0, 0)
  assert(world:update(0.2) and world:particleCount() > 0)
end

function tests.aSaveShowsInTheRunningGame()
  local text = '{"motes": 1, "emitters": [{"name": "a", "spawners": [{"type": "rate", "rate": %d}]}]}'
  local world = motes.newWorld(20)
  love.filesystem.write("watched.json", text:format(0))
  world:play(motes.watch(motes.load("watched.json")), 0, 0)
  assert(world:update(0.5) and world:particleCount() == 0)
  love.filesystem.write("watched.json", text:format(100))
  for _ = 1, 1000 do
    love.timer.sleep(0.01)
    world:update(0.01)
    if world:particleCount() > 0 then return end
  end
  error("the save never showed")
end

function tests.badInputIsNamed()
  expectError("absent.json", motes.load, "absent.json")
  expectError("test.json: error: /emitters/0/shape/type", load,
    '{"motes": 1, "emitters": [{"name": "a", "shape": {"type": "spere"}}]}')
  expectError("absent.png", square, ', "mask": {"texture": "absent.png"}')
  assert(select(2, load('{"motes": 1, "colour": 1}')):find("/colour"))
  expectError("positive number", motes.newWorld)
  local world = motes.newWorld(20)
  expectError("refused", world.play, world, nil, 0, 0)
  expectError("refused", world.play, world, square(), 0 / 0, 0)
end

harness.run(function()
  love.filesystem.setIdentity("motes-tests")
  for _, test in pairs(tests) do
    test()
    collectgarbage()
  end
end)
