-- Runs a test in place of LÖVE's loop, and reads what it draws.
local harness = {}

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

function harness.run(test)
  function love.run()
    test()
    print("passed")
    return function() return 0 end
  end
end

-- What `draw` puts in the window.
function harness.picture(draw)
  local picture
  love.graphics.origin()
  love.graphics.clear(love.graphics.getBackgroundColor())
  draw()
  love.graphics.captureScreenshot(function(taken) picture = taken end)
  love.graphics.present()
  return picture
end

-- The share of a rectangle that has the colours of fire.
function harness.flames(picture, left, top, right, bottom)
  local count = 0
  for y = top, bottom - 1 do
    for x = left, right - 1 do
      local red, green, blue = picture:getPixel(x, y)
      if red > 0.86 and blue < 0.6 * red and blue <= green then count = count + 1 end
    end
  end
  return count / ((right - left) * (bottom - top))
end

return harness
