// Effekseer projects, imported and played to a frame. Frame 0 is Effekseer's first update.
#pragma once

#include <optional>
#include <set>

#include "import/effekseer_files.h"
#include "import/support.h"
#include "motes/assets.h"

namespace motes::test {

/// A node that only carries its children.
inline const std::string kHidden = "DrawingValues{Type=0} ";
inline const std::string kFlat = "DrawingValues{Sprite{Billboard=2}} ";

inline std::string xyz(const std::string& name, double x, double y, double z) {
  return name + "{X=" + std::to_string(x) + " Y=" + std::to_string(y) + " Z=" + std::to_string(z) + "} ";
}
inline std::string fixedAt(double x, double y, double z) {
  return "LocationValues{Fixed{" + xyz("Location", x, y, z) + "}} ";
}
inline std::string turnedBy(double x, double y, double z) {
  return "RotationValues{Fixed{" + xyz("Rotation", x, y, z) + "}} ";
}
inline std::string scaledBy(double x, double y, double z) {
  return "ScalingValues{Fixed{" + xyz("Scale", x, y, z) + "}} ";
}
/// In metres a frame.
inline std::string movingAt(double x, double y, double z) {
  return "LocationValues{Type=1 PVA{" + xyz("Velocity", x, y, z) + "}} ";
}

class Effekseer : public Import {
 protected:
  static std::string one(const std::string& settings) { return efkproj(efkNode("a", settings)); }
  static std::string family(const std::string& parent, const std::string& child) {
    return efkproj(efkNode("a", parent, efkNode("b", child)));
  }

  static void step(Played& played, int frames) {
    if (frames == 0) played.world.update(0);
    for (int i = 0; i < frames; ++i) played.run(1 / 60.0);
  }

  Played& playTo(int frame, const std::string& project) {
    step(played_.emplace(imported(project)), frame);
    return *played_;
  }

  /// How many of an emitter's particles live on each frame from 0.
  std::vector<int> counts(int frames, const std::string& project, int emitter = 0) {
    Played& played = playTo(0, project);
    std::vector<int> found;
    for (; std::ssize(found) < frames; step(played, 1)) found.push_back(static_cast<int>(played.alive(emitter)));
    return found;
  }

  /// The oldest particle's.
  Vec3 positionAt(int frame, const std::string& project, int emitter = 0) {
    return std::ranges::max(playTo(frame, project).particles(emitter), {}, &Particle::age).position;
  }

  const DrawList& drawnAt(int frame, const std::string& project) {
    playTo(frame, project).world.extract(Camera::perspective({.eye = {0, 0, 100}}, 45, 1), list_);
    return list_;
  }

  /// The one sprite's pixel, as sRGB numbers from 0 to 255.
  std::array<double, 4> pixelAt(int frame, const std::string& project, Vec2 uv = {0.5F, 0.5F}) {
    const DrawList& list = drawnAt(frame, project);
    const Sprite sprite = list.sprites().front();
    PixelInputs inputs{.uv = uv, .tint = sprite.color, .frame = sprite.frame};
    if (!list.details().empty()) {
      const Surface surface = list.details().front().surface;
      std::tie(inputs.uvOffset, inputs.life, inputs.age) = std::tuple(surface.uvOffset, surface.life, surface.age);
      std::ranges::copy(surface.custom, inputs.custom);
    }
    const PixelOutputs pixel =
        MaterialEvaluator(*list.materials()[static_cast<std::size_t>(sprite.material)]).evaluate(inputs);
    return levelsOf({pixel.color.r, pixel.color.g, pixel.color.b, pixel.color.a * pixel.fade});
  }

  static std::array<double, 4> levelsOf(Color color) {
    return {255 * srgbFromLinear(color.r), 255 * srgbFromLinear(color.g), 255 * srgbFromLinear(color.b),
            255.0 * color.a};
  }

  static auto areAbout(double r, double g, double b, double a, double tolerance = 1.5) {
    return testing::Pointwise(testing::DoubleNear(tolerance), std::array{r, g, b, a});
  }

 private:
  std::optional<Played> played_;
  DrawList list_;
};

}  // namespace motes::test
