// The point lights that a shader has room for.
#pragma once

#include <array>
#include <span>

#include "motes/draw_list.h"

namespace motes::render {

/// As rows of four floats.
struct LightSet {
  static constexpr int kMaxLights = 16;

  std::array<std::array<float, 4>, kMaxLights> positions{};  ///< With the radius.
  std::array<std::array<float, 4>, kMaxLights> colors{};
  int count = 0;
};

/// Those of the list's lights and the game's that matter most to the list's camera, in the space of `view`.
LightSet chooseLights(const DrawList& list, std::span<const Light> ofGame, const Matrix& view);

/// Lighting::toSun, as a direction in the list's world.
Vec3 sunInWorld(const DrawList& list, Vec3 toSun);

}  // namespace motes::render
