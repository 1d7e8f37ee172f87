// What rings, decals and liquids add to the particle shaders.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "gl/core/objects.h"
#include "motes/draw_list.h"

namespace motes::gl {

/// Each takes a stage's pieces from after particle.glsl to the one with `main`, and gives their text. For all but
/// Geometry::Plain, that `main` becomes `plainMain`, and is called by the geometry's own.
std::string vertexShaderFor(Geometry geometry, std::initializer_list<std::string_view> pieces);
std::string fragmentShaderFor(Geometry geometry, std::initializer_list<std::string_view> pieces);

/// Sets what shaders/screen_space.glsl needs, in the program that is in use.
void setDepthMapping(const Program& program, const Camera& camera);
/// Likewise for a batch of decals. Without the scene's depth, they lie flat.
void setDecalUniforms(const Program& program, const Material& material, const Camera& camera, bool hasSceneDepth);

}  // namespace motes::gl
