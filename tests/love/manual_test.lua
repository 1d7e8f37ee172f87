local harness = require("harness")
require("manual")

harness.run(function()
  love.mousepressed(300, 400)
  for _ = 1, 20 do love.update(1 / 60) end
  local picture = harness.picture(love.draw)
  assert(harness.flames(picture, 270, 340, 330, 400) > 0.4, "it explodes where the mouse is")
  assert(harness.flames(picture, 600, 0, 960, 540) == 0, "and nowhere else")
end)
