// How a spawner, shape, module or renderer describes itself. Reading, writing, validation, the schema, the
// reference and the inspector all work from these declarations.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "model/effect_desc.h"
#include "model/unicode.h"

namespace motes {

/// Where in a file a block may stand. Effect, Emitter, Initial, Event and Key to Link have one declaration each, and
/// no "type" key.
enum class Family {
  Effect,
  Parameter,
  Emitter,
  Attribute,
  Spawner,
  Shape,
  Initial,
  Module,
  Solid,
  Event,
  Renderer,
  Key,
  Grid,
  Material,
  Reaction,
  Fill,
  Source,
  Drain,
  Link,
  Slot,  ///< A part of a material. Its type is the name of the property that holds it, and a file doesn't spell it.
};

/// One of the lists of a grid.
struct GridList {
  Family family;
  std::string_view key;
  std::vector<Block> GridDesc::* blocks;
};

inline constexpr GridList kGridLists[] = {{Family::Material, "materials", &GridDesc::materials},
                                          {Family::Reaction, "reactions", &GridDesc::reactions},
                                          {Family::Fill, "fills", &GridDesc::fills},
                                          {Family::Source, "sources", &GridDesc::sources},
                                          {Family::Drain, "drains", &GridDesc::drains}};

enum class PropertyKind {
  Flag,      ///< bool
  Integer,   ///< std::int64_t
  Fixed,     ///< Value, which must be a Constant
  Varying,   ///< Value, in any form
  Choice,    ///< std::string, as `choices` spells it
  Text,      ///< std::string
  Code,      ///< std::string of several lines
  Emitter,   ///< std::string: an emitter's name
  Playable,  ///< std::string: the name of an emitter or a link
  Grid,      ///< std::string: a grid's name
  Material,  ///< std::string: "empty", or the name of one of materialsOf(grid)
  Painting,  ///< std::string: see model/painting.h
  Texture,   ///< std::string: a path with forward slashes, or "builtin:NAME"; or a Value that is a ParameterRef
  Mesh,      ///< std::string, likewise
  Vectors,   ///< likewise, of a vector field
  File,      ///< std::string: the path of another Motes file, with forward slashes
  Bindings,  ///< Block with no type, whose properties the file names. Each is a Value, or a texture's path.
             ///< If `nested` is Family::Slot, each is a "namedTexture".
  Points,    ///< std::vector<Coordinates>
  Nested,    ///< Block of the family `nested`
  List,      ///< std::vector<Block> of that family
};

/// A property that matters only while another has one of some values. The inspector hides it otherwise.
struct Relevance {
  std::string property;
  std::vector<std::string> values;  ///< Choices, or "true" or "false".
};

struct PropertyDecl {
  std::string name{};
  std::string help{};
  PropertyKind kind = PropertyKind::Varying;
  ValueType type = ValueType::Float;
  /// With none, leaving the property out has a meaning of its own, which `help` gives: no `duration` is for ever.
  std::optional<PropertyData> defaultValue{};
  /// A file must give it. `defaultValue` is then what the editor starts it with.
  bool isRequired = false;
  /// Its constants must be whole numbers.
  bool isWhole = false;
  std::string unitName{};
  /// Hard limits on each part, and on the length of a list. A constant outside them is an error, and
  /// whatever varies is clamped to them.
  double min = -1e9, max = 1e9;
  double sliderMin = 0, sliderMax = 1;
  std::vector<std::string> choices{};
  Family nested = Family::Solid;
  std::optional<Relevance> relevance{};

  PropertyDecl& unit(std::string_view text) { return with(unitName, text); }
  PropertyDecl& limits(double low, double high) { return with(min, low).with(max, high); }
  PropertyDecl& atLeast(double low) { return with(min, low); }
  PropertyDecl& slider(double low, double high) { return with(sliderMin, low).with(sliderMax, high); }
  PropertyDecl& fixed() { return with(kind, PropertyKind::Fixed); }
  PropertyDecl& whole() { return with(isWhole, true); }
  PropertyDecl& required() { return with(isRequired, true); }
  PropertyDecl& optional() { return with(defaultValue, std::nullopt); }
  PropertyDecl& when(std::string_view property, std::initializer_list<std::string_view> values) {
    return with(relevance, Relevance{std::string(property), {values.begin(), values.end()}});
  }

 private:
  template <class Member, class Given>
  PropertyDecl& with(Member& member, const Given& given) {
    member = given;
    return *this;
  }
};

/// The starting points of property declarations: `declare::number("rate", 10, "Particles a second.").atLeast(0)`.
namespace declare {
PropertyDecl flag(std::string_view name, bool defaultValue, std::string_view help);
PropertyDecl integer(std::string_view name, std::int64_t defaultValue, std::string_view help);
PropertyDecl number(std::string_view name, double defaultValue, std::string_view help);
PropertyDecl vec2(std::string_view name, std::array<double, 2> defaultValue, std::string_view help);
PropertyDecl vec3(std::string_view name, Coordinates defaultValue, std::string_view help);
PropertyDecl color(std::string_view name, std::array<double, 4> defaultValue, std::string_view help);
/// A number, a vector or a colour.
PropertyDecl anyValue(std::string_view name, std::string_view help);
/// The first choice is the default.
PropertyDecl choice(std::string_view name, std::initializer_list<std::string_view> choices, std::string_view help);
/// For the kinds that hold a string, but for Choice.
PropertyDecl text(PropertyKind kind, std::string_view name, std::string_view defaultValue, std::string_view help);
PropertyDecl bindings(std::string_view name, std::string_view help);
PropertyDecl points(std::string_view name, std::vector<Coordinates> defaultValue, std::string_view help);
PropertyDecl nested(std::string_view name, Family family, std::string_view defaultType, std::string_view help);
/// A file must give it. The editor starts it with `first` alone.
PropertyDecl list(std::string_view name, Family family, Block first, std::string_view help);
}  // namespace declare

class BlockView;
class ParticleBuilder;
struct Schedule;
struct ShapeSample;
struct Solid;
struct RendererPlan;
struct SolverPlanner;

enum class Phase;                      // In motes/module.h.
enum class SolverKind : std::uint8_t;  // In effect/solver_pass.h.

using SpawnerBehaviour = std::function<Schedule(ParticleBuilder&, const BlockView&)>;
using ShapeBehaviour = std::function<ShapeSample(ParticleBuilder&, const BlockView&)>;
using SolidBehaviour = std::function<Solid(ParticleBuilder&, const BlockView&)>;
using RendererBehaviour = std::function<void(RendererPlan&, const BlockView&)>;
struct ModuleBehaviour {
  Phase phase{};
  std::function<void(ParticleBuilder&, const BlockView&)> apply;
  /// Set in place of the two above for a module that needs all the particles at once.
  std::optional<SolverKind> solver{};
  const SolverPlanner* planner = nullptr;  ///< The solver's, unless the build leaves solvers out.
};

/// What is wrong with a block beyond any one property.
struct ValidationError {
  std::string property;  ///< The one to point at; empty for the block.
  std::string cause;
};

struct BlockDecl {
  using Behaviour = std::variant<std::monostate, SpawnerBehaviour, ShapeBehaviour, SolidBehaviour, RendererBehaviour,
                                 ModuleBehaviour>;
  using Check = std::optional<ValidationError> (*)(const BlockView&);

  Family family = Family::Module;
  std::string type{};
  std::string category{};  ///< Its heading in the add menu and the reference, such as "Forces".
  std::string help{};
  std::vector<PropertyDecl> properties{};
  Behaviour behaviour{};
  Check check = nullptr;
  bool isWrittenAsPath = false;  ///< For a slot: if it gives only its texture, a file has just that in its place.

  [[nodiscard]] const PropertyDecl* find(std::string_view name) const;
};

/// Whether the property may be {"param": NAME} in place of a texture's path.
bool takesTextureParameter(const BlockDecl& block, const PropertyDecl& property);

/// A set of declarations. The built-in one is `builtinCatalog()`, in modules/builtin.h.
class Catalog {
 public:
  /// Also gives a spawner, module, event or renderer the properties `enabled` and `id`, which all of them have.
  void add(BlockDecl declaration);
  /// Ignores letter case. A family with no types is found by an empty one.
  [[nodiscard]] const BlockDecl* find(Family family, std::string_view type = {}) const;
  [[nodiscard]] const std::vector<BlockDecl>& all() const { return declarations_; }

 private:
  std::vector<BlockDecl> declarations_;
};

}  // namespace motes
