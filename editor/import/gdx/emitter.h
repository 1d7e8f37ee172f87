// A libGDX 2D particle effect, as its file gives it. Times are in milliseconds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/core/colors.h"
#include "import/core/conversion.h"

namespace motes::foreign::gdx {

inline constexpr double kMillisecond = 0.001;

struct Span {
  double min = 0, max = 0;  ///< Either may be the larger.

  [[nodiscard]] double middle() const { return (min + max) / 2; }
};

struct TimelinePoint {
  double at = 0, scaling = 0;
};

/// A value that moves between a low and a high draw along a timeline. All of an inactive one is 0.
struct Scaled {
  bool active = false;
  Span low{}, high{};
  bool relative = false;
  std::vector<TimelinePoint> timeline{};
  bool independent = false;  ///< Drawn for each particle, and not for each cycle.
};

enum class Shape { Point, Line, Square, Ellipse };
enum class Side { Both, Top, Bottom };
enum class SpriteMode { Single, Random, Animated };

struct Emitter {
  std::string name;
  Span delay, duration, count;
  Scaled emission, life, lifeOffset, xOffset, yOffset;
  Shape shape = Shape::Point;
  bool edges = false;
  Side side = Side::Both;
  Scaled width, height, xScale, yScale, velocity, angle, rotation, wind, gravity, transparency;
  std::vector<ColorStop> tint;
  bool attached = false, continuous = false, aligned = false, additive = false, premultiplied = false;
  SpriteMode spriteMode = SpriteMode::Single;
  std::vector<std::string> images;
};

bool isEffect(std::string_view text);
/// Throws an ImportError that names the line.
std::vector<Emitter> readEmitters(std::string_view text);

void convert(const std::vector<Emitter>& emitters, Conversion& conversion);

}  // namespace motes::foreign::gdx
