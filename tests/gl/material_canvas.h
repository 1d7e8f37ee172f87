// A Canvas with a few textures, and effects that have parameters and named values.
#pragma once

#include "gl/canvas.h"

namespace motes::test {

class MaterialCanvas : public Canvas {
 protected:
  void SetUp() override {
    Canvas::SetUp();
    addImage("halves.tga", {{0xff0000ff, 0x0000ffff}});
    addImage("left.tga", {{0xffffffff, 0xffffff00}});
    addImage("ramp.tga", {{0x000000ff, 0x555555ff, 0xaaaaaaff, 0xffffffff}});
    addImage("right.tga", {{0xff8080ff}});
    addImage("green.tga", {{0x00ff00ff}});
  }

  /// As test::square, but a slot's "texture" doesn't count as the renderer's.
  static std::string square(const std::string& more = "") {
    int depth = 0;
    for (std::size_t i = 0; i < more.size(); ++i) {
      depth += (more[i] == '{' ? 1 : 0) - (more[i] == '}' ? 1 : 0);
      if (depth == 0 && more.compare(i, 9, R"("texture")") == 0) return test::square(more);
    }
    return test::square(R"("texture": "builtin:square")" + std::string(more.empty() ? "" : ", ") + more);
  }

  /// A sprite that fills the picture, whose textures are not filtered.
  static std::string full(const std::string& more, const std::string& initial = R"("lifetime": 10)") {
    return one(square(R"("pixelated": true, )" + more), R"("size": 4, )" + initial);
  }

  static Result<std::string> readFromMemory(const std::string& path, std::size_t /*maxBytes*/) {
    return files().at(path);
  }

  /// `top` are members of the effect, each followed by a comma.
  static Result<Effect> compile(const std::string& top, const std::string& emitter) {
    return loadEffectFromMemory(R"({"motes": 1, )" + top + R"("emitters": [{"name": "e", )" + emitter + "}]}",
                                "test.json", {.files = readFromMemory});
  }

  static Effect effectWith(const std::string& top, const std::string& emitter) {
    const Result<Effect> effect = compile(top, emitter);
    if (!effect) throw std::runtime_error(effect.error().message());
    return *effect;
  }

  Shot shootWith(const std::string& top, const std::string& emitter, double seconds = 0) {
    World world;
    world.seek(world.play(effectWith(top, emitter), {.seed = 0}), seconds);
    world.update(0);
    return shoot(world);
  }

  DrawList listOf(const std::string& emitter, double seconds = 0) {
    World world;
    world.seek(world.play(load({emitter}), {.seed = 0}), seconds);
    world.update(0);
    DrawList list;
    world.extract(camera, list);
    return list;
  }
};

}  // namespace motes::test
