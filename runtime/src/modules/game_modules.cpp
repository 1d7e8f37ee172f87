// Modules that a game registers.

#include "compile/particle_builder.h"
#include "modules/builtin.h"
#include "motes/module.h"

namespace motes {
namespace {

PropertyDecl declarationOf(const ModuleProperty& property) {
  const float* v = property.fallback.values;
  switch (property.fallback.type) {
    case ParameterValue::Type::Float: return declare::number(property.name, v[0], property.help);
    case ParameterValue::Type::Vec3: return declare::vec3(property.name, {v[0], v[1], v[2]}, property.help);
    default: return declare::color(property.name, {v[0], v[1], v[2], v[3]}, property.help);
  }
}

}  // namespace

Expr ModuleBuilder::property(std::string_view name) {
  const PropertyDecl* declared = block_.declaration().find(name);
  if (declared && declared->kind == PropertyKind::Varying) return builder_.value(block_, name);
  builder_.error(block_.pointer(),
                 "the game's module reads a property \"" + std::string(name) + "\" that it doesn't declare");
  return 0;
}

Expr ModuleBuilder::get(std::string_view name) {
  if (const std::optional<Expr> found = builder_.variable(name)) return *found;
  builder_.error(block_.pointer(),
                 "the game's module reads \"" + std::string(name) + "\", which this emitter doesn't have");
  return 0;
}

Expr ModuleBuilder::random(std::string_view name) { return builder_.random(block_, name); }

bool ModuleBuilder::mayAccelerate(const Expr& acceleration) const {
  if (phase_ == Phase::Force && acceleration.width() == 3) return true;
  builder_.error(block_.pointer(), "the game's module may accelerate only in Phase::Force, and by a vector of 3");
  return false;
}

void ModuleBuilder::accelerate(const Expr& acceleration) {
  if (mayAccelerate(acceleration)) builder_.accelerate(builder_.vectorFromEffect(acceleration));
}

void ModuleBuilder::accelerateInWorld(const Expr& acceleration) {
  if (mayAccelerate(acceleration)) builder_.accelerate(builder_.unscaledFromLevel(acceleration));
}

void ModuleBuilder::set(std::string_view attribute, const Expr& value) {
  const auto target = builder_.findAttributeToSet(attribute, block_.pointer());
  if (!target) return;
  const int width = builder_.emitter().attributes[target->attribute].width;
  if (phase_ != Phase::Force && (value.width() == 1 || value.width() == width)) return builder_.assign(*target, value);
  builder_.error(block_.pointer(), "the game's module may set \"" + std::string(attribute) +
                                       "\" only outside Phase::Force, and to " + std::to_string(width) + " numbers");
}

void ModuleBuilder::kill(const Expr& condition) {
  if (phase_ == Phase::Constraint && condition.width() == 1) return builder_.kill(condition);
  builder_.error(block_.pointer(), "the game's module may kill only in Phase::Constraint, and on one condition");
}

void ModuleBuilder::fail(std::string_view cause) { builder_.error(block_.pointer(), std::string(cause)); }

Registry::Registry() : catalog_(std::make_unique<Catalog>(builtinCatalog())) {}
Registry::~Registry() = default;
Registry::Registry(Registry&&) noexcept = default;
Registry& Registry::operator=(Registry&&) noexcept = default;

bool Registry::add(ModuleDefinition module) {
  if (module.type.empty() || !module.build || catalog_->find(Family::Module, module.type)) return false;
  BlockDecl declaration{.type = module.type, .category = "Game", .help = module.help};
  for (const ModuleProperty& property : module.properties) {
    const std::string& name = property.name;
    if (name.empty() || name == "type" || name == "enabled" || name == "id" || declaration.find(name)) return false;
    declaration.properties.push_back(declarationOf(property));
  }
  declaration.behaviour = ModuleBehaviour{module.phase, [build = std::move(module.build), phase = module.phase](
                                                            ParticleBuilder& builder, const BlockView& block) {
                                            ModuleBuilder forGame(builder, block, phase);
                                            build(forGame);
                                          }};
  catalog_->add(std::move(declaration));
  return true;
}

}  // namespace motes
