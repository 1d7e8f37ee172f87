// One particle node on its way to being an emitter.
#pragma once

#include "import/godot/assets.h"
#include "import/godot/curves.h"

namespace motes::foreign::godot {

enum class Collision { Off, Bounce, Vanish };

struct Particles {
  /// `centre` is the position in the scene, in Godot's units, that becomes the effect's origin.
  Particles(const Node& source, Object behaviour, EmitterDraft emitter, ProjectOptions options, Vector centre);

  /// A number that a particle draws at birth.
  [[nodiscard]] Term drawn(double from, double to) const;
  /// The range from NAME_min to NAME_max, or the one that Godot 3 makes of NAME and NAME_random.
  [[nodiscard]] Term range(const std::string& name, double byDefault = 0) const;
  /// NAME_curve, or 1.
  [[nodiscard]] Term curve(const std::string& name) const;
  /// The range times the curve, times `factor`. Godot 3 adds the curve to the value, and the draw scales both.
  [[nodiscard]] Term family(const std::string& name, double factor) const;

  /// Turns y up, in 2D.
  [[nodiscard]] Vector upright(Vector v) const { return is2d ? Vector{v.x, -v.y, v.z} : v; }
  /// A vector of the space that it is simulated in, along the effect's axes and in metres.
  [[nodiscard]] Vector inEffect(Vector v) const;
  /// Godot's +z, about which a turn from its +x to its +y is anticlockwise.
  [[nodiscard]] Vector planeAxis() const { return unitOr(cross(inEffect(kAxisX), inEffect(kAxisY)), kAxisZ); }
  [[nodiscard]] double speedUnit() const { return reach * pace; }
  [[nodiscard]] double accelerationUnit() const { return reach * pace * pace; }
  /// For what Godot does once a step, whatever the step's length.
  [[nodiscard]] double stepsPerSecond() const;
  /// The `space` of a vector that Godot gives along the axes of the simulation.
  [[nodiscard]] Setting space() const { return {"space", isLocal ? "effect" : "world"}; }

  /// Whether a family is anything but 0.
  [[nodiscard]] bool has(const std::string& name) const { return !(isGodot3 ? family(name, 1) : range(name)).is(0); }
  /// Whether it moves in a plane. A 2D node that follows the 3D rules does, unless its motion depends on its depth.
  [[nodiscard]] bool isFlat() const;
  /// Whether the node is scaled more along one axis than another.
  [[nodiscard]] bool isUneven() const;
  [[nodiscard]] bool isLimited() const { return process.find("velocity_limit_curve") != nullptr; }
  /// A velocity limit reads the other parts of the motion, which must then have names.
  [[nodiscard]] Term shareIfLimited(const std::string& role, const Term& term) const {
    return isLimited() ? draft.share(role, term) : term;
  }
  [[nodiscard]] Collision collision() const { return static_cast<Collision>(process.whole("collision_mode")); }

  const Node& node;
  Object settings;  ///< The node's own properties.
  Object process;   ///< Its process material, or for a CPU node those again.
  EmitterDraft draft;
  ProjectOptions project;

  bool is2d, isGpu, isGodot3, isLocal;
  bool isPlanar;                       ///< Whether it follows the rules of a plane, which a 2D node may not.
  double unit;                         ///< Metres for each of its units.
  double pace;                         ///< Its speed_scale.
  Affine transform{1};                 ///< From its axes, upright, to the effect's. The origin is in metres.
  Vector stretch{};                    ///< The scale of that.
  double reach;                        ///< Metres for each unit of the space that it is simulated in.
  Vector gravity{};                    ///< As Godot has it.
  bool isChild = false;                ///< Another node's sub-emitter.
  bool keepsVelocity = false;          ///< As a child, it starts with its parent's velocity in place of its own.
  std::vector<ColorStop> pointColors;  ///< Of listed emission points, each at its index in the list.
  /// Godot 3's trail_divisor: so many particles in a row make the same draws, and so follow one another.
  int trailLength;
  Term startScale;  ///< Drawn once, since its size and its collisions may both use it.

 private:
  /// The range that Godot 3's NAME_random makes of a value.
  [[nodiscard]] Term scatter(const std::string& name, double value) const;

  mutable int trailDraws_ = 0;
};

/// When particles are born, and how long they live.
void convertBirths(const Particles& particles);
/// Makes `child` the sub-emitter of `parent`.
void convertSubEmitter(const Particles& parent, Particles& child);
void convertPreprocess(const std::vector<Particles>& all, Conversion& conversion);

/// Gives whether the shape has normals, to which the launch is then turned.
bool convertShape(Particles& particles);
void convertLaunch(const Particles& particles, bool hasNormals);
/// A direction drawn within `spread` degrees, along the node's axes, upright. `role` names its values.
Term spreadHeading(const Particles& particles, double spread, const std::string& role);

/// Gives the main part of the acceleration, for a velocity limit.
Term convertForces(const Particles& particles);
/// The orbit, radial and directional velocities, and the limit on all velocities together.
void convertVelocities(const Particles& particles, const Term& acceleration);
/// Colliders and attractors, which are other nodes.
void convertSurroundings(const Particles& particles, const Project& project, Vector centre);

void convertCanvasAppearance(const Particles& particles, Textures& textures, int layer);
void convertMeshAppearance(const Particles& particles, Textures& textures);
/// Lists what no other part converts or lists.
void listTheRest(const Particles& particles, const Project& project);

}  // namespace motes::foreign::godot
