// Modules of the game's own. One is compiled into each effect that uses it, so it is as fast as those built in.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "motes/effect.h"
#include "motes/expr.h"

namespace motes {

class BlockView;
class Catalog;
class ParticleBuilder;

/// When in a step a module acts. Within a phase, modules act in the file's order.
enum class Phase {
  Force,       ///< Before the particle moves. It sees the middle of the step, and may only `accelerate`.
  Constraint,  ///< After it has moved. What it `set`s is kept, and it may `kill`.
  Appearance,  ///< Only when it is drawn. What it `set`s is not kept.
};

/// What a module builds on. A wrong name, width or phase is an error in the effect that is being loaded.
class ModuleBuilder {
 public:
  /// One of the module's properties, in whatever form the file gives it.
  Expr property(std::string_view name);
  /// Anything that a formula can name: "position", "velocity", "age", "dt", an attribute, a parameter.
  Expr get(std::string_view name);
  /// From 0 up to 1, drawn once for each particle. Each name gives a number of its own.
  Expr random(std::string_view name);

  /// In m/s² within the effect, as "position" and "velocity" are: it turns and grows with the instance.
  void accelerate(const Expr& acceleration);
  /// In m/s² in the world, with Y up, as "worldPosition" and "worldVelocity" are.
  void accelerateInWorld(const Expr& acceleration);
  void set(std::string_view attribute, const Expr& value);
  void kill(const Expr& condition);
  /// Makes the load fail, with this cause at the module's place in the file.
  void fail(std::string_view cause);

 private:
  friend class Registry;
  ModuleBuilder(ParticleBuilder& builder, const BlockView& block, Phase phase)
      : builder_(builder), block_(block), phase_(phase) {}
  [[nodiscard]] bool mayAccelerate(const Expr& acceleration) const;

  ParticleBuilder& builder_;
  const BlockView& block_;
  Phase phase_;
};

struct ModuleProperty {
  std::string name;
  ParameterValue fallback{};  ///< It also gives the type.
  std::string help{};
};

struct ModuleDefinition {
  std::string type;  ///< Its "type" in a file.
  std::string help{};
  std::vector<ModuleProperty> properties{};
  Phase phase = Phase::Force;
  /// Called several times as an effect loads, and never as it plays. It must do the same each time.
  std::function<void(ModuleBuilder&)> build{};
};

/// The built-in modules and the game's. Pass it in LoadOptions. Loads on several threads may share it.
class Registry {
 public:
  Registry();
  ~Registry();
  Registry(Registry&&) noexcept;
  Registry& operator=(Registry&&) noexcept;

  /// False if the type is taken or empty, a property's name is repeated or reserved, or there is no `build`.
  bool add(ModuleDefinition module);

 private:
  friend const Catalog& catalogOf(const Registry& registry);

  std::unique_ptr<Catalog> catalog_;
};

}  // namespace motes
