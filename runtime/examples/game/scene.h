// Draws the level's boxes, in fog and lit by the effects. A real game has its own renderer here.
#pragma once

#include <motes/gl.h>

#include "level.h"

/// Make it with the window's context current. Its OpenGL objects go with that context.
class Scene {
 public:
  Scene();
  void draw(const Level& level, const motes::Camera& camera, std::span<const motes::Light> lights,
            const motes::gl::Fog& fog) const;

 private:
  std::uint32_t program_ = 0, vertexArray_ = 0;
};
