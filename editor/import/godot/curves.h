// Godot's curves and gradients, given directly or wrapped in a texture.
#pragma once

#include <array>
#include <optional>

#include "import/godot/scene.h"

namespace motes::foreign::godot {

/// Over a particle's life. None if there is no curve.
std::optional<Term> curveOf(const Object& resource, const EmitterDraft& draft);
/// The three of a CurveXYZTexture. A plain curve serves for all, unless its texture has only red, and a channel
/// with none is `absent`.
std::optional<std::array<Term, 3>> curvesOf(const Object& resource, double absent, const EmitterDraft& draft);

/// From one of Godot's colours to the sRGB colour that stands for it.
using Recolor = std::function<Rgba(const Rgba&)>;

class Gradient {
 public:
  explicit Gradient(const Object& resource);

  [[nodiscard]] Rgba at(double offset) const;
  [[nodiscard]] Term overLife(const Recolor& recolor) const;

 private:
  enum class Mode { Linear, Stepped, Cubic };
  enum class Space { Srgb, Linear, Oklab };

  [[nodiscard]] Rgba intoSpace(const Rgba& color) const;
  [[nodiscard]] Rgba outOfSpace(Rgba color) const;

  std::vector<ColorStop> stops_;
  Mode mode_;
  Space space_;
};

/// As if white, if there is none.
Term rampOf(const Object& resource, const Recolor& recolor, const EmitterDraft& draft);

/// Whether a resource is there but can't be read, which it then lists as lost.
bool isLost(const Object& resource, const EmitterDraft& draft);

}  // namespace motes::foreign::godot
