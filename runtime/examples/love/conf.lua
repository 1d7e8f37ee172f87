function love.conf(game)
  game.window.title, game.window.width, game.window.height = "Motes in LÖVE", 960, 540
  game.modules.audio, game.modules.sound = false, false
end
