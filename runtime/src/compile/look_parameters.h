// What restyles an effect from outside: its gradient and texture parameters, and its hue shift.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compile/particle_builder.h"

namespace motes {

/// Whether the file declares a parameter of that name and type.
bool isParameter(const EffectContext& effect, std::string_view name, std::string_view type);

/// The default of a parameter of type `gradient` or `texture`. For any other, none. It is of the outermost file.
std::optional<ParameterValue> lookParameterDefault(const Catalog& catalog, const NamedBlock& parameter,
                                                   CompiledEffect& effect);
/// Call it once the parameters are known.
void reserveGradientUniforms(CompiledEffect& effect);

/// A gradient parameter's colour: at ParticleBuilder::curveInput, or else along what its default runs over.
Expr gradientParameter(ParticleBuilder& builder, std::string_view name);

struct TextureSource {
  std::string path;                        ///< Ready for the FileReader. Empty for none.
  std::optional<ParameterId> parameter{};  ///< If the game can set it. The path is then its default.
};

TextureSource textureParameter(EffectContext& effect, std::string_view name);
/// A property of PropertyKind::Texture, which holds a path or names a parameter.
TextureSource textureOf(EffectContext& effect, const BlockView& block, std::string_view property);

/// For the builder's file, which is a linked one: reports mistakes in what its link gives for its hues, gradients and
/// textures, and lists those textures among the assets.
void checkLinkedLook(const ParticleBuilder& builder);

/// All that turns the hues of the builder's file, in degrees: its own shift, and that of each link and file above it.
/// It is the constant 0 if nothing does.
Expr hueShiftOf(ParticleBuilder& builder);
/// The same for what has no particles, such as a grid. One that varies gets a warning at `pointer`, and gives 0.
float fixedHueShiftOf(EffectContext& effect, const std::string& pointer);

}  // namespace motes
