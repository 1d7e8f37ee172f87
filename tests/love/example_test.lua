local harness = require("harness")
require("example")

local GROUND = 460

harness.run(function()
  love.keyboard.isDown = function(key) return key == "right" end -- luacheck: ignore 122
  for frame = 0, 30 do
    if frame == 10 then love.keypressed("space") end
    love.update(1 / 60)
    harness.picture(love.draw)
  end
  local picture = harness.picture(love.draw)
  local folder = os.getenv("MOTES_PICTURES")
  if folder then
    local file = assert(io.open(folder .. "/love-example.png", "wb"))
    file:write(picture:encode("png"):getString())
    file:close()
  end

  local function flames(...) return harness.flames(picture, ...) end
  assert(flames(120, GROUND - 70, 160, GROUND - 35) > 0.5, "the campfire is neither white nor brown")
  assert(flames(100, GROUND + 5, 180, 540) == 0, "and burns upwards")
  assert(flames(715, GROUND - 130, 800, GROUND - 20) > 0.6, "so does the explosion")
  assert(flames(640, GROUND - 68, 706, GROUND - 2) == 0, "the crate hides it")
  assert(flames(380, GROUND - 100, 404, GROUND - 72) > 0.2, "the torch follows the hand")
  assert(flames(65, 65, 75, 75) > 0.9, "the interface's star doesn't scroll")
end)
