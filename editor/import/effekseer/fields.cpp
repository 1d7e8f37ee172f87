// Force fields, kill rules and collisions.
#include <algorithm>
#include <glm/gtx/euler_angles.hpp>

#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

enum class Field : std::uint8_t {
  Turbulence = 1,
  Push = 2,
  Wind = 3,
  Vortex = 4,
  Drag = 7,
  Gravity = 8,
  Attraction = 9
};

class FieldConverter {
 public:
  FieldConverter(const Node& node, Element field)
      : node_(node),
        draft_(node.draft),
        field_(field),
        power_(field["Power"].number(1)),
        centre_(field["Position"].vector()) {
    const Vector angles = radians(field["Rotation"].vector());
    axes_ = glm::dmat3(glm::eulerAngleYXZ(angles.y, angles.x, angles.z));
  }

  // A field's power is for each frame, and most are divided by a constant of Effekseer's: 60, 12 or 10.
  void add() const {
    switch (static_cast<Field>(std::clamp(field_["Type"].whole(), 0, 10))) {
      case Field::Turbulence: return addTurbulence();
      case Field::Push: return addPush();
      case Field::Wind: return draft_.addModule("force", {{"acceleration", weakened(axes_[1] * (power_ * kRate))}});
      case Field::Vortex: return addVortex();
      case Field::Drag: return addDrag();
      case Field::Gravity: return addGravity();
      case Field::Attraction: return addAttraction();
      default: return;
    }
  }

 private:
  [[nodiscard]] bool fallsOff() const { return field_["Falloff/Type"].whole() != 0; }

  [[nodiscard]] Term fromCentre(const char* position = "position") const { return formula(position) - centre_; }

  /// The share of the field's power that acts at the particle.
  [[nodiscard]] Term falloff(const char* position = "position") const {
    const Element falloff = field_["Falloff"];
    const int type = falloff["Type"].whole();
    if (type == 0) return 1;
    const auto band = [](const Term& x, double least, double most, const Term& base, double power) {
      const Term inside =
          least > 0 ? formula("({} >= {} && {} <= {})", {x, least, x, most}) : formula("({} <= {})", {x, most});
      return power == 0 ? inside : formula("{} / pow(max({}, 1), {})", {inside, base + 1, power});
    };
    const Term offset = fromCentre(position), distance = draft_.share("fieldDistance", formula("length({})", {offset}));
    const double nearest = falloff["MinDistance"].number();
    Term share = band(distance, nearest, falloff["MaxDistance"].number(1), type == 1 ? distance - nearest : distance,
                      falloff["Power"].number(1));
    const Term radius = formula("length(cross({}, {}))", {offset, axes_[1]});
    if (type == 2) {
      const Term across = draft_.share("fieldRadius", radius);
      const double least = falloff["Tube/MinRadius"].number();
      share = share * band(across, least, falloff["Tube/MaxRadius"].number(1), across - least,
                           falloff["Tube/RadiusPower"].number(1));
    } else if (type == 3) {
      const Term angle =
          draft_.share("fieldAngle", formula("degrees(atan({}, dot({}, {})))", {radius, offset, axes_[1]}));
      const double least = falloff["Cone/MinAngle"].number(), most = falloff["Cone/MaxAngle"].number(180);
      share = share * band(angle, least, most, (angle - least) / std::max(most - least, 1e-4),
                           falloff["Cone/AnglePower"].number(1));
    }
    return draft_.share("falloff", share);
  }

  [[nodiscard]] Term weakened(const Term& strength) const { return strength.is(0) ? strength : falloff() * strength; }

  /// For a field that sets a velocity, a falloff only slows how soon that is reached.
  [[nodiscard]] Term withinReach(const Term& speed, const char* name) const {
    if (!fallsOff() || speed.is(0)) return speed;
    draft_.approximate(std::string("the falloff of ") + name, "it acts fully within its reach, and not at all beyond");
    return formula("({} > 0) * {}", {falloff(), speed});
  }

  void addTurbulence() const {
    const Element turbulence = field_["Turbulence"];
    const bool isCurl = turbulence["TurbulenceType"].whole() == 1;
    // Effekseer's curl is of a noise half as high, and its simple field is four times as strong.
    const double speed = power_ / 10 * kRate * (isCurl ? 0.9 : 4);
    if (speed != 0) draft_.approximate("turbulence", "another noise field of the same size and strength");
    draft_.addModule("noise", {{"strength", withinReach(speed, "turbulence")},
                               {"frequency", 1 / std::max(turbulence["FieldScale"].number(4), 1e-3)},
                               {"kind", isCurl ? "curl" : "perlin"},
                               {"octaves", turbulence["Octave"].whole(1)},
                               {"as", "velocity"}});
  }

  void addPush() const {
    Term push = weakened(power_ * kRate);
    if (field_["Force/Gravitation"].flag()) push = formula("{} / max(length({}), 0.001)", {push, fromCentre()});
    draft_.addModule("radial", {{"radial", push}, {"position", centre_}});
  }

  void addVortex() const {
    Term speed = glm::degrees(power_ / 12 * kRate);
    if (field_["Vortex/VortexType"].whole() == 1 && power_ != 0)
      speed = formula("{} / max(length(cross({}, {})), 0.01)", {speed, fromCentre(), axes_[1]});
    draft_.addModule("orbit", {{"speed", withinReach(speed, "a vortex")}, {"position", centre_}, {"axis", axes_[1]}});
  }

  void addDrag() const {
    if (power_ < 0) return draft_.addModule("force", {{"acceleration", formula("velocity") * weakened(-power_)}});
    draft_.addModule("drag", {{"rate", weakened(power_)}});
    // It also resists the node's own path, which has to come after it.
    std::vector<Block>& modules = draft_.desc().modules;
    const auto path = std::ranges::find(modules, "move", &Block::type);
    if (path == modules.end() || power_ == 0) return;
    path->set(Setting("dragged", true));
    std::rotate(path, path + 1, modules.end());
  }

  /// Adds a velocity in the world that no parent's scale and no drag affects. `next` gives its value after a frame.
  void addWorldVelocity(const std::string& role, const std::function<Term(const Term&)>& next) const {
    std::vector<NamedBlock>& attributes = draft_.desc().attributes;
    const std::string name = attributes.empty() ? role : role + std::to_string(attributes.size() + 1);
    attributes.push_back({name, blockOf("vec3")});
    draft_.addAssignment(name, next(formula(name)));
    draft_.addAssignment("worldPosition", formula("worldPosition + " + name + " * dt"));
  }

  void addGravity() const {
    const Vector pull = axes_ * field_["Gravity/Gravity"].vector() * (kRate * kRate);
    if (pull == Vector(0)) return;
    const bool hasDrag = std::ranges::any_of(node_["LocationAbsValues"].children(), [](Element each) {
      return each["Type"].whole() == static_cast<int>(Field::Drag);
    });
    if (!node_.inherited.isScaled && !hasDrag && !fallsOff())
      return draft_.addModule("gravity", {{"acceleration", pull}});
    addWorldVelocity(
        "fall", [&](const Term& fall) { return formula("{} + {} * dt", {fall, falloff("worldPosition") * pull}); });
  }

  void addAttraction() const {
    const Element attraction = field_["AttractiveForce"];
    if (power_ == 0) return;
    const Term target = declareParameter(
        node_.source, "target", blockOf("vec3", {{"help", "The place in the world that attracts particles."}}));
    const Term way = draft_.share("toTarget", formula("{} - worldPosition", {target}));
    const double near = attraction["MinRange"].number(), far = attraction["MaxRange"].number();
    Term force = power_ * kRate * kRate;
    if (near > 0 || far > 0)
      force = formula("{} * clamp(({} - length({})) / {}, 0, 1)", {force, far, way, std::max(far - near, 1e-4)});
    addWorldVelocity("pull", [&](const Term& pull) {
      const Term faster = draft_.share("pulled", formula("{} + normalize({}) * {} * dt", {pull, way, force}));
      const Term steered =
          formula("mix({}, normalize({}) * length({}), {})", {faster, way, faster, attraction["Control"].number(1)});
      return fallsOff() ? formula("mix({}, {}, {})", {pull, steered, falloff("worldPosition")}) : steered;
    });
  }

  const Node& node_;
  const EmitterDraft& draft_;
  Element field_;
  double power_;
  Vector centre_;
  glm::dmat3 axes_{1};
};

void addKillRule(const Node& node, Element rule) {
  const int type = rule["Type"].whole();
  if (type < 1 || type > 3) return;
  // A run measures `position` from its parent, and the rule is for the whole effect.
  const Term position = formula(node.parent ? "worldPosition" : "position");
  if (node.parent) node.draft.approximate("the kill rule of a child", "it is measured from the world's origin");
  if (!node.parent && !rule["IsScaleAndRotationApplied"].flag(true))
    node.draft.approximate("a kill rule that ignores the effect's scale and rotation", "it takes them");
  const std::string solid = type == 1 ? "Box" : "Sphere";
  const int axis = std::clamp(rule["PlaneAxis"].whole(2), 0, 5);
  Vector normal(0);
  normal[axis / 2] = axis % 2 == 0 ? 1 : -1;
  const Vector centre = type == 2 ? normal * rule["PlaneOffset"].number(1) : rule[solid + "Center"].vector();
  const Vector half = max(rule["BoxSize"].vector(Vector(0.5)), 0.0);
  const double radius = rule["SphereRadius"].number(1);
  const bool killsInside = type != 2 && rule[solid + "IsKillInside"].flag();
  if (!node.parent) {
    const Block shape = type == 1   ? blockOf("box", {{"size", half * 2.0}})
                        : type == 2 ? blockOf("plane", {{"normal", normal}})
                                    : blockOf("sphere", {{"radius", radius}});
    node.draft.desc().modules.push_back(
        blockOf("kill", {{"shape", shape}, {"position", centre}, {"where", killsInside ? "inside" : "outside"}}));
    return;
  }
  const Term offset = position - centre;
  const Term beyond = type == 1   ? formula("length(max(abs({}) - {}, 0))", {offset, half})
                      : type == 2 ? formula("dot({}, {})", {offset, normal})
                                  : formula("length({}) - {}", {offset, radius});
  node.draft.addModule("killWhen", {{"condition", formula(killsInside ? "{} <= 0" : "{} > 0", {beyond})}});
}

void addCollisions(const Node& node, Element collisions) {
  const bool hasGround = collisions["IsGroundCollisionEnabled"].flag();
  if (!hasGround && !collisions["IsSceneCollisionEnabled"].flag()) return;
  const Block collider = blockOf("collide", {{"bounce", readRandom(node, collisions["Bounce"], 1, {1})},
                                             {"friction", readRandom(node, collisions["Friction"])}});
  const auto add = [&](std::initializer_list<Setting> settings) {
    Block& added = node.draft.desc().modules.emplace_back(collider);
    for (const Setting& setting : settings) added.set(setting);
  };
  if (hasGround) add({{"position", Vector(0, collisions["Height"].number(), 0)}});
  if (hasGround && (node.parent || collisions["WorldCoordinateSyatem"].whole() == 1))
    node.draft.approximate("the height of the ground", "it is measured from the parent or the effect");
  if (collisions["IsSceneCollisionEnabled"].flag()) add({{"shape", blockOf("none")}, {"useWorld", true}});
  if (collisions["LifetimeReductionPerCollision"].bounds().high > 0) node.draft.lose("the life that a collision costs");
}

}  // namespace

void addForceFields(const Node& node) {
  for (const char* number : {"1", "2", "3", "4"})
    FieldConverter(node, node["LocationAbsValues"][std::string("LocalForceField") + number]).add();
}

void addBoundaries(const Node& node) {
  addKillRule(node, node["KillRulesValues"]);
  addCollisions(node, node["CollisionsValues"]);
}

}  // namespace motes::foreign::effekseer
