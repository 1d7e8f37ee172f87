// The parts of a Godot particle's appearance that 2D and 3D share.
#pragma once

#include "import/godot/particles.h"

namespace motes::foreign::godot {

enum class BlendMode { Mix, Add, Subtract, Multiply, Premultiplied };

/// How a material joins a particle to the scene.
struct Blending {
  /// `readsAlpha` is false for a 3D material with no transparency.
  Blending(const Object& material, bool readsAlpha, bool inLinearLight);

  BlendMode mode;
  std::string name = "alpha";  ///< The renderer's `blend`.
  AlphaUse alpha = AlphaUse::Fades;
  AlphaEdit texture = AlphaEdit::None;
};

/// None, and listed as lost, unless it is one of the engine's own.
Object readableMaterial(Object material, const EmitterDraft& draft);

/// A curve or a gradient, read at a particle's place in a Godot 3 trail: 0 for the first and 1 for the last.
Term alongTrail(const Particles& particles, const Term& curve);

/// Sets the size of something so large, in metres, at a scale of 1.
void convertScale(const Particles& particles, Vector size);

/// How the particle's colour reaches the screen.
struct Paint {
  Rgba tint = kWhite;  ///< In sRGB.
  bool isSrgb = true;  ///< Whether the numbers that the simulation gives are shown as sRGB, or as linear light.
  AlphaUse alpha = AlphaUse::Fades;
};
struct Painted {
  Term cover;   ///< The alpha, if that only covers.
  double peak;  ///< No part of the colour is brighter.
};
/// The particle's own colour, times the tint.
Painted convertColor(const Particles& particles, const Paint& paint);
/// A target that holds bytes clips each pixel at white before its alpha counts, where Motes would clip it after.
void clipAtWhite(const Particles& particles, double peak, Block& renderer);

/// The particle's angle at its age, in degrees.
Term angleOf(const Particles& particles, double sense);
/// As its `rotation`, or as an orientation about `axis`. `sense` is -1 for clockwise.
void convertSpin(const Particles& particles, double sense, double base, std::optional<Vector> axis = {});
/// Gives the columns and rows.
Vector convertFlipbook(const Particles& particles, const Object& material, Block& renderer);

void alignToVelocity(const Particles& particles, Block& sprite);
void setDrawOrder(const Particles& particles, BlendMode mode, Block& sprite);
Block trailOf(const Particles& particles);

}  // namespace motes::foreign::godot
