// A pixel of one renderer, as expressions. The slots and `pixelColor` build on a MaterialBuilder.
//
// A renderer has up to four draw programs but one material, so the material has a graph of its own. What it needs of
// the particle stands there as a leaf: a question that each draw program answers in its own terms.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "compile/look_parameters.h"
#include "compile/particle_builder.h"
#include "effect/material_variation.h"
#include "ir/material_program.h"

namespace motes {

using ParticleQuery = std::function<Expr(ParticleBuilder&)>;

/// What each draw program has to work out for the material.
struct MaterialPlan {
  struct Leaf {
    ParticleQuery query;
    int part = 0;
  };
  struct Carried {
    std::uint32_t input;  ///< The float of PixelInputs that it arrives in.
    NodeId node;
  };

  Graph graph;
  std::vector<Leaf> leaves;  ///< By the immediate of an Op::Stream.
  std::vector<Carried> carried;
  bool readsDetail = false;  ///< Whether it reads more of a sprite's record than the colour and the frame.
  bool shiftsHue = false;    ///< Whether the pixels take the hue shift. Otherwise the record's colour must.

  /// The values of `carried`, for this builder's particle.
  [[nodiscard]] std::vector<Expr> carriedBy(ParticleBuilder& builder) const;
};

class MaterialBuilder {
 public:
  /// `particle` is the builder of any one of the renderer's draw programs. Without a renderer, `sample` takes any name.
  MaterialBuilder(ParticleBuilder& particle, const BlockView* renderer, Material& material, MaterialPlan& plan);
  MaterialBuilder(const MaterialBuilder&) = delete;
  MaterialBuilder& operator=(const MaterialBuilder&) = delete;

  [[nodiscard]] Material& material() const { return material_; }
  [[nodiscard]] EffectContext& effect() const { return particle_.emitter().effect; }
  [[nodiscard]] const ParticleBuilder& particle() const { return particle_; }
  /// Values that are compiled with this builder can read the pixel.
  ParticleBuilder& scope() { return scope_; }

  Expr input(const PixelField& field);
  /// A property, which may vary by pixel. With `curveInput`, its curves and gradients run along that.
  Expr value(const BlockView& block, std::string_view name, const std::optional<Expr>& curveInput = {});
  /// Puts each constant part among Material::numbers, so that the program doesn't depend on what it is.
  Expr number(const Expr& value);
  Expr ofParticle(const ParticleQuery& query);

  /// Adds the texture that a property names, to be read as `sampling` says, and gives its index.
  std::uint32_t addTexture(const BlockView& block, std::string_view property, MaterialTexture sampling,
                           bool takesGrid = false);
  std::uint32_t addTexture(const TextureSource& source, MaterialTexture sampling, bool takesGrid = false);
  /// Not premultiplied.
  Expr sample(std::uint32_t texture, const Expr& at, const Expr& frame = 0);
  /// The colour at x, from 0 to 1, of kGradientMapSize evenly spaced ones.
  Expr gradient(std::span<const Color> colors, const Expr& x);

  void write(const PixelField& output, const Expr& value, MaterialStage stage = MaterialStage::Pixel);
  /// Gives the renderer its program, and the plan its carried values. `spare` are the floats of PixelInputs that the
  /// record leaves free. The first `preferred` of them mean nothing to a renderer that ignores the program.
  void finish(CompiledRenderer& renderer, std::span<const std::uint32_t> spare, std::size_t preferred);

  // What `scope` answers with.
  std::optional<Expr> variable(std::string_view name);
  std::optional<Expr> declaredVariable(std::string_view name);
  Expr random(std::uint64_t site);
  /// The formula `sample(name, at)`, or why it is wrong.
  std::variant<Expr, std::string> sampleByName(std::string_view name, const Expr& at);

  Expr color, normal, uv;  ///< What formulas read by these names.
  /// Adds an entry of the renderer's `textures`, and gives its index.
  std::function<std::uint32_t(const BlockView&)> addNamedTexture;

 private:
  struct Store {
    MaterialStage stage;
    std::uint32_t output;
    NodeId node;
  };
  friend class MaterialLowering;

  Expr pixelNode(Op op, std::uint32_t immediate, std::initializer_list<Expr> arguments = {});
  Expr remembered(const std::string& name, const ParticleQuery& query);
  Expr toLevel(const Expr& vector);
  /// For each node, whether it depends on nothing but parameters and which way is up.
  [[nodiscard]] std::vector<bool> findSettings(const Graph& graph) const;

  ParticleBuilder& particle_;
  const BlockView* renderer_;
  Material& material_;
  MaterialPlan& plan_;
  ParticleBuilder scope_;
  MaterialVariation variation_;
  std::vector<Store> stores_;
  std::vector<bool> isFromFile_;  ///< For each node. Its constants are then a designer's, and become numbers.
  std::map<std::string, Expr> variables_;
  std::map<std::string, std::uint32_t, std::less<>> namedTextures_;
  bool isInSampledCurve_ = false;
};

/// A value that nothing uses is checked as a pixel's, which can read the most.
void checkAsPixelValue(ParticleBuilder& builder, std::size_t namedValue);

}  // namespace motes
