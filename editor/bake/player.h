// Plays an effect forward to any time, in slices between which a bake can be cancelled.
#pragma once

#include <optional>
#include <vector>

#include "bake/progress.h"
#include "bake/settings.h"
#include "stage/playback.h"

namespace motes::bake {

/// Makes a stretch of time repeat exactly. Only the particles born within it are played, and as many copies of them
/// as overlap are shown at once, each `length` older than the last. So what leaves the end comes in at the start.
struct Wrap {
  double from = 0, length = 0;
  int copies = 1;
};

/// Times are those of `motes render`: seconds after the prewarm.
class Player {
 public:
  Player(const Effect& effect, const Settings& settings, const Watch& watch, const std::optional<Wrap>& wrap = {});

  void advanceTo(double time);
  /// Plays on until it has finished, or to `limit`.
  void playOut(double limit);
  /// Stops the spawners.
  void stop();

  [[nodiscard]] World& world() { return playback_.world(); }
  /// When the last particle of the youngest copy ended, once it has.
  [[nodiscard]] std::optional<double> finishedAt() const { return playback_.finishedAt(); }
  /// Of all the copies.
  [[nodiscard]] std::size_t alive(int emitter);

 private:
  /// The oldest first.
  [[nodiscard]] const std::vector<Handle>& copies() const { return playback_.instances(); }
  void advance(Handle copy, double time);

  const Watch& watch_;
  stage::Playback playback_;
  std::optional<Wrap> wrap_;
  double prewarm_;
};

}  // namespace motes::bake
