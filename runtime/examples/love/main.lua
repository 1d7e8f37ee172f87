-- A 2D game in LÖVE. The arrow keys walk, and the space bar sets off a bomb. After a build, run `love build/love`.
local motes = require("motes")

local GROUND = 460
local level, overlay = motes.newWorld(96), motes.newWorld(40) -- Pixels in a metre.
local explosion, pickup = motes.load("effects/explosion.json"), motes.load("effects/pickup-2d.json")
local hero = 300
local torch = level:play(motes.load("effects/torch.json"), hero + 34, GROUND - 70)
local campfire = level:play(motes.load("effects/campfire.json"), 140, GROUND)
local blast

love.graphics.setBackgroundColor(0.12, 0.14, 0.23)

function love.keypressed(key)
  if key == "space" and not (blast and blast:isAlive()) then
    blast = level:play(explosion, hero + 400, GROUND, {scale = 0.6})
    overlay:play(pickup, 70, 70)
  end
end

function love.update(seconds)
  if love.keyboard.isDown("right") then hero = hero + 120 * seconds end
  if love.keyboard.isDown("left") then hero = hero - 120 * seconds end
  torch:move(hero + 34, GROUND - 70)
  level:update(seconds)
  overlay:update(seconds)
end

local function box(x, y, width, height, color)
  love.graphics.setColor(color)
  love.graphics.rectangle("fill", x, y, width, height)
end

function love.draw()
  local wood = {0.47, 0.33, 0.19}
  box(0, GROUND, 960, 80, {0.18, 0.24, 0.17})
  love.graphics.push()
  love.graphics.translate(360 - hero, 0)
  campfire:draw()
  if blast then blast:draw() end
  box(640, GROUND - 70, 70, 70, wood) -- A crate, in front of those two.
  box(hero - 16, GROUND - 70, 32, 70, {0.27, 0.51, 0.78})
  box(hero - 12, GROUND - 96, 24, 24, {0.92, 0.75, 0.59})
  box(hero + 31, GROUND - 72, 6, 36, wood)
  torch:draw()
  love.graphics.pop()
  overlay:draw() -- It doesn't scroll.
end
