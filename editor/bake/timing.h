// Which moments of an effect become frames, and how their end is joined to their start.
#pragma once

#include <optional>

#include "bake/player.h"

namespace motes::bake {

struct Timing {
  double from = 0;
  double framesPerSecond = 30;
  int frames = 1;
  // A loop has at most one of these. It needs neither if it holds the whole of an effect.
  std::optional<Wrap> wrap{};
  int crossfadeFrames = 0;

  [[nodiscard]] double length() const { return frames / framesPerSecond; }
  [[nodiscard]] double timeOf(int frame) const { return from + frame / framesPerSecond; }
};

/// Plays the effect to find out whatever the settings leave open.
Timing chooseTiming(const Effect& effect, const Settings& settings, const Watch& watch);

}  // namespace motes::bake
