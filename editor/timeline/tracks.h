// When each emitter spawns, as the timeline shows and changes it.
#pragma once

#include <QColor>
#include <QString>
#include <optional>
#include <set>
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
  /// The stage's animation comes before all, and the signals after.
  enum class Kind { Emitter, Link, Grid, Source, Animation, Signal };

  Kind kind = Kind::Emitter;
  Tag tag = 0;  ///< Of the emitter, the link, the grid or the source; otherwise 0.
  QString name{};
  QColor color{};  ///< A source has its material's.
  bool isEnabled = true;
  bool hasSpawners = false;
  bool isOnlyBursts = false;
  QString parents{};  ///< The emitters whose events spawn into it.
  QString players{};  ///< The emitters whose events play it. Its bar is then on the clock of each run.
  double delay = 0;
  bool isDelayFixed = true;  ///< If not, `delay` is only typical, and the bar can't be moved.
  std::optional<double> duration{};
  bool loops = false;
  std::vector<Burst> bursts{};
  std::vector<Key> keys{};

  [[nodiscard]] bool canBeMuted() const { return kind == Kind::Emitter || kind == Kind::Link; }
};

/// Their times are the preview's: the file's, divided by its `timeScale`.
std::vector<Track> tracksOf(const Catalog& catalog, const EffectDesc& effect);
/// The names that its own events and reactions send.
std::set<std::string> signalsOf(const EffectDesc& effect);

}  // namespace motes::editor
