// For a 2D game: a world in pixels, with X to the right and Y down. See docs/2d.md.
#pragma once

#include <cmath>
#include <numbers>

#include "motes/camera.h"
#include "motes/world.h"

namespace motes {

/// Effects stand upright in such a world, and their gravity pulls down the screen.
inline WorldOptions screenWorld(float pixelsPerMetre) {
  return {.up = UpAxis::NegativeY, .unitsPerMetre = pixelsPerMetre};
}

/// Sees `size` of that world's pixels, whose top left one is `scroll`. A smaller size zooms in.
inline Camera screenCamera(Vec2 size, Vec2 scroll = {}) {
  // Effects have depth, so it sees this many pixels in front of the screen and behind it.
  constexpr float kDepth = 32768;
  const Vec3 middle{scroll.x + size.x / 2, scroll.y + size.y / 2, 0};
  const Viewpoint viewpoint{
      .eye = {middle.x, middle.y, -kDepth}, .target = middle, .up = {0, -1, 0}, .nearPlane = 0, .farPlane = 2 * kDepth};
  return Camera::orthographic(viewpoint, size.y, size.x / size.y);
}

/// Clockwise on the screen, as SDL, SFML and LÖVE turn a sprite.
inline Quat screenRotation(float degrees) {
  const float half = degrees * std::numbers::pi_v<float> / 360;
  return {0, 0, std::sin(half), std::cos(half)};
}

}  // namespace motes
