// Settings with every choice made.
#pragma once

#include "bake/painter.h"
#include "bake/shot.h"
#include "bake/timing.h"

namespace motes::bake {

struct Plan {
  Settings settings;
  Timing timing{};
  Shot shot{};
  RenderOptions render{};
  float feather = 0;
  Space space = Space::Gamma;  ///< In which the frames are to be laid over a background.
  int columns = 1, rows = 1;   ///< Of a sheet.

  [[nodiscard]] Camera cameraFor(int frame) const;
};

/// Throws Failure for what would be too large.
Plan makePlan(const Effect& effect, const Settings& settings, Painter& painter, Watch& watch);

}  // namespace motes::bake
