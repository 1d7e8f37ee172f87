// Puts the pieces in shaders/ together, as one variant of the particle shader.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "gl/core/objects.h"
#include "render/program_sets.h"
#include "render/texture_page_sets.h"

namespace motes::gl {

inline constexpr int kMaterialsUnit = 1, kRibbonUnit = 2, kSceneDepthUnit = 3, kSceneColorUnit = 4;

/// How much of the shader is compiled in. There are few, since compiling one stalls the frame that first needs it.
enum class Level : std::uint8_t { Plain, Unlit, Full };

Level levelOf(const Material& material);

/// What all the materials in a batch have in common.
struct ShaderVariant {
  /// For a batch that holds this material, and others of at most that level.
  ShaderVariant(const Material& material, Level shared);

  friend auto operator<=>(const ShaderVariant&, const ShaderVariant&) = default;

  Level level;
  Geometry geometry;
  bool isMesh, cutsOut, distorts;
};

struct ShaderContents {
  ShaderVariant variant;
  const render::ProgramSet& programs;
  render::SamplingFeatures features;
  std::string_view snippet;  ///< The designer's, or empty.
  std::string_view output;   ///< shaders/output.glsl, as OutputPrograms has it.
};

/// If it compiles, it is left in use, with its samplers on their units.
class ParticleShader : public Program {
 public:
  ParticleShader(const Api& gl, const ShaderContents& contents);
};

}  // namespace motes::gl
