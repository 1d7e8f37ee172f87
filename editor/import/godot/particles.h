// One particle node on its way to being an emitter.
#pragma once

#include "import/godot/assets.h"
#include "import/godot/curves.h"

namespace motes::foreign::godot {

struct Particles {
  /// `centre` is the place in the scene, in Godot's units, that becomes the effect's origin.
  Particles(const Node& source, Object behaviour, EmitterDraft emitter, Vector centre);

  /// The range from NAME_min to NAME_max.
  [[nodiscard]] Term range(const std::string& name, double fallback = 0) const;
  /// NAME_curve, or 1.
  [[nodiscard]] Term curve(const std::string& name) const;
  /// The range times the curve, times `factor`.
  [[nodiscard]] Term family(const std::string& name, double factor) const;

  /// Turns y up, in 2D.
  [[nodiscard]] Vector upright(Vector v) const { return is2d ? Vector{v.x, -v.y, v.z} : v; }
  /// A vector of the space that it is simulated in, along the effect's axes and in metres.
  [[nodiscard]] Vector inEffect(Vector v) const;
  [[nodiscard]] double speedUnit() const { return reach * pace; }
  [[nodiscard]] double accelerationUnit() const { return reach * pace * pace; }
  /// For what Godot does once a step, whatever the step's length.
  [[nodiscard]] double stepsPerSecond() const;

  const Node& node;
  const Object& settings;  ///< The node's own properties.
  Object process;          ///< Its process material, or for a CPU node those again.
  EmitterDraft draft;

  bool is2d, isGpu, isLocal;
  bool isPlanar;               ///< Whether it follows the rules of a plane, which a 2D node may not.
  double unit;                 ///< Metres for each of its units.
  double pace;                 ///< Its speed_scale.
  Affine transform;            ///< From its axes, upright, to the effect's. The origin is in metres.
  Vector stretch;              ///< The scale of that.
  double reach;                ///< Metres for each unit of the space that it is simulated in.
  Vector gravity;              ///< As Godot has it.
  bool isChild = false;        ///< Another node's sub-emitter.
  bool keepsVelocity = false;  ///< As a child, it starts with its parent's velocity in place of its own.
  Term pointColor = colorOf(kWhite);
};

/// Gives the normal that the launch is turned to, for a shape that has them.
enum class Normals { None, FromShape };
Normals convertShape(Particles& particles);
void convertLaunch(const Particles& particles, Normals normals);
void convertForces(const Particles& particles);
/// Colliders and attractors, which are other nodes.
void convertSurroundings(const Particles& particles, const Project& project, Vector centre);
void convertLook(const Particles& particles, Textures& textures, int layer);

// The parts of the look that 2D and 3D share.

/// Sets the size of something so large, in metres, at a scale of 1.
void convertScale(const Particles& particles, Vector size);
/// The particle's own colour, times `tint`.
void convertColor(const Particles& particles, const Rgba& tint, bool usesAlpha);
/// In the plane of a sprite, or as an orientation about `axis`. `sense` is -1 for clockwise.
void convertSpin(const Particles& particles, double sense, double base, std::optional<Vector> axis = {});
/// Gives the columns and rows.
Vector convertFlipbook(const Particles& particles, const Object& material, Block& renderer);

}  // namespace motes::foreign::godot
