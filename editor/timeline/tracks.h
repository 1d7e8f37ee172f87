// When each emitter spawns, as the timeline shows and changes it.
#pragma once

#include <QColor>
#include <QString>
#include <optional>
#include <vector>

#include "document/blocks.h"

namespace motes::editor {

struct Track {
  struct Burst {
    Tag tag = 0;
    double time = 0;  ///< From the start of the emitter's bar.
    double interval = 0;
    std::int64_t cycles = 1;  ///< 0 is endless.
  };

  /// A key of a targets module.
  struct Key {
    Tag tag = 0, module = 0;
    double time = 0;  ///< From the start of the emitter's bar.
    double hold = 0;
  };

  /// A grid has a track with no bar, and after it one for each of its sources.
  enum class Kind { Emitter, Grid, Source };

  Kind kind = Kind::Emitter;
  Tag tag = 0;  ///< Of the emitter, the grid or the source.
  QString name{};
  QColor color{};  ///< Of a grid, or of a source's material.
  bool isEnabled = true;
  bool hasSpawners = false;
  bool isOnlyBursts = false;
  QString parents{};  ///< The emitters whose events spawn into it.
  double delay = 0;
  std::optional<double> duration{};
  bool loops = false;
  std::vector<Burst> bursts{};
  std::vector<Key> keys{};
};

/// Their times are the preview's: the file's, divided by its `timeScale`.
std::vector<Track> tracksOf(const Catalog& catalog, const EffectDesc& effect);

}  // namespace motes::editor
