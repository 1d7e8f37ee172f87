#pragma once

#include <cstddef>
#include <functional>

#include "assets/animated_mesh.h"

namespace motes::assets {

/// Each takes an index in builtinImages() or builtinMeshes().
Image makeBuiltinImage(std::size_t index);
Mesh makeBuiltinMesh(std::size_t index);

/// The one built-in mesh that is animated.
inline constexpr std::string_view kFigurePath = "builtin:figure", kFigureAnimation = "walk";
AnimatedMesh makeFigure();

/// Each holds a distance from the axis and a height.
struct ProfilePoint {
  Vec2 position, normal;
};

/// Turns a profile about Y. It runs outward over the top, then down.
void addLathe(Mesh& mesh, int sides, int bands, const std::function<ProfilePoint(float v)>& profile);

}  // namespace motes::assets
