// The one way that tools play an effect: instances with given seeds and parameters, in a world of their own, on one
// clock. The command uses it as it is; the preview adds checkpoints, and a bake adds seamless loops.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "motes/world.h"

namespace motes::stage {

using Parameters = std::map<std::string, ParameterValue>;

struct Signal {
  std::string name;
  double time = 0;
};

class Playback {
 public:
  struct Instance {
    std::uint32_t seed = 0;
    Vec3 position{};
  };

  /// Why Setup::direct is called. Before a frame, its time is that of the frame's end.
  enum class Cue { Start, Frame, Restored };

  struct Setup {
    std::vector<Instance> instances{};
    Parameters parameters{};
    /// The file's prewarm. Given here, it is played as the time before 0, and not in one long update.
    std::optional<double> prewarm{};
    std::optional<Backend> backend{};
    /// Where an instance is at a time. With none, they stand still.
    std::function<Vec3(int instance, double time)> path{};
    bool teleports = false;
    int watched = 0;  ///< The instance that `finishedAt` and `takeSignals` tell of.
    /// In place of `path`, for a caller that moves more than the instance.
    std::function<void(World& world, int index, Handle instance, double time, Cue cue)> direct{};
    bool keepsSignals = false;
  };

  struct Checkpoint {
    std::vector<std::byte> bytes;
    std::vector<Handle> instances;
    double time = 0;
  };

  explicit Playback(const WorldOptions& options) : world_(options) {}

  /// Replaces whatever is playing.
  void start(const Effect& effect, Setup setup);
  void setParameters(const Parameters& parameters);

  /// Plays one frame.
  void advance(double seconds) { playFrame(seconds, time_ + seconds); }
  /// Plays frames up to that time, and cuts the last one to end there exactly. There is always at least one.
  void advanceTo(double time, double framesPerSecond = 60, const std::function<void()>& afterFrame = {});

  [[nodiscard]] Checkpoint save() { return {world_.snapshot(), instances_, time_}; }
  /// `effect` takes the role of the one that was playing.
  bool restore(const Checkpoint& checkpoint, const Effect& effect);
  /// The same for an effect that has changed in any way, so it won't play on as it would have.
  bool restoreWhatFits(const Checkpoint& checkpoint, const Effect& effect);

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const std::vector<Handle>& instances() const { return instances_; }
  [[nodiscard]] Handle instance() const { return instances_.front(); }
  /// The sum of the frames played.
  [[nodiscard]] double time() const { return time_; }
  /// Moves only the clock, for a caller whose budget has made the world drop time.
  void setTime(double time) { time_ = time; }
  /// When the watched instance ended, once it has been seen to. It outlasts `start`, until `forgetFinish`.
  [[nodiscard]] std::optional<double> finishedAt() const { return finishedAt_; }
  void forgetFinish() { finishedAt_.reset(); }
  /// Those raised since the last call, with Setup::keepsSignals. Of one name's within a 60th of a second, only the
  /// first.
  std::vector<Signal> takeSignals() { return std::exchange(signals_, {}); }
  /// The names of those that were raised at this very time.
  [[nodiscard]] std::vector<std::string> presentSignals() const;

 private:
  void playFrame(double seconds, double end);
  void direct(Cue cue);
  void keepSignal(std::string_view name, double time);

  World world_;
  Setup setup_;
  std::vector<Handle> instances_;
  double time_ = 0;
  std::optional<double> finishedAt_;
  std::vector<Signal> signals_;
  std::map<std::string, double, std::less<>> lastSignals_;  ///< When each was last kept.
};

}  // namespace motes::stage
