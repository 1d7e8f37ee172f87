// Modules that change how a particle is drawn. They cost nothing on a step.
#include "compile/particle_builder.h"
#include "modules/builtin.h"
#include "motes/module.h"

namespace motes {
namespace {

using namespace declare;

constexpr Category kAppearance{Family::Module, "Appearance"};

BlockDecl multiplier(std::string_view type, std::size_t attribute, std::string_view help, const PropertyDecl& value) {
  return kAppearance.block(
      type, help, {value},
      ModuleBehaviour{Phase::Appearance, [attribute](ParticleBuilder& builder, const BlockView& block) {
                        Expr factor = builder.value(block, "value");
                        // Beside a colour, one number is the alpha.
                        if (attribute == attributes::kColor && factor.width() == 1) factor = vec({1, 1, 1, factor});
                        builder.set(attribute, builder.get(attribute) * factor);
                      }});
}

}  // namespace

void declareAppearance(Catalog& catalog) {
  catalog.add(multiplier("size", attributes::kSize, "Changes the size as drawn: give it a curve for size over life.",
                         number("value", 1, "Multiplies the initial size.").atLeast(0).slider(0, 4)));
  catalog.add(multiplier("scale", attributes::kScale, "Changes the size as drawn, on each axis.",
                         vec3("value", {1, 1, 1}, "Multiplies the initial scale.").slider(0, 4)));
  catalog.add(multiplier("color", attributes::kColor,
                         "Changes the colour as drawn: give it a gradient for colour over life.",
                         color("value", {1, 1, 1, 1}, "Multiplies the initial colour.")));
  catalog.add(multiplier("alpha", attributes::kColor,
                         "Changes the opacity as drawn: give it a curve to fade in and out.",
                         number("value", 1, "Multiplies the initial alpha.").atLeast(0)));
}

}  // namespace motes
