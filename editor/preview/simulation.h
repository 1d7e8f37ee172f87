// The world behind the preview. It reaches any time in short slices, and goes back by way of checkpoints.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "stage/playback.h"
#include "stage/scenery.h"

namespace motes::editor {

/// How a game might treat the effect.
struct Conditions {
  enum class Motion { Still, Circle, Teleport };

  int framesPerSecond = 0;  ///< 0 is as many as the display shows.
  bool hitches = false;
  Motion motion = Motion::Still;
  double speed = 5;  ///< Of Motion::Circle, in m/s.
  int copies = 1;
  double spacing = 4;  ///< Between copies, in metres.
  Quality quality = Quality::High;
  friend bool operator==(const Conditions&, const Conditions&) = default;

  /// Where one of the copies is at a time.
  [[nodiscard]] Vec3 positionOf(int copy, double time) const;
};

/// All that decides what the particles do.
struct Scene {
  Effect effect;
  std::uint32_t seed = 0;
  std::map<std::string, ParameterValue> parameters{};
  Conditions conditions{};
  /// The file's prewarm. Given here, it is played in slices like any other time, and not in one long update.
  std::optional<double> prewarm{};
  std::optional<stage::Scenery> scenery{};
};

/// One touch of the brush in a playing grid. It goes by names, so that it outlasts edits.
struct BrushStamp {
  std::string grid, material;
  Brush brush;
};

class Simulation {
 public:
  using Clock = std::chrono::steady_clock;

  /// A checkpoint is kept after each `checkpointCost` of work, which bounds what going back costs.
  explicit Simulation(int threads = 1, Clock::duration checkpointCost = std::chrono::milliseconds(15));

  /// For the scenes that follow. Another device than before ends what is playing, and `load` must come next.
  void setDevice(Device* device);
  /// Starts the scene from time 0. One that differs from the last only in appearance keeps its time and its
  /// checkpoints.
  void load(Scene scene);
  /// Applies from now on, as when a game sets them. Going back applies them from the start.
  void changeParameters(std::map<std::string, ParameterValue> parameters);
  /// Paints every copy now, and again whenever this time is played. What was painted after this time is forgotten.
  void paint(BrushStamp stamp);
  /// For every copy, by the emitters' indices. Going back may forget it.
  void mute(const std::vector<bool>& muted);
  /// Drops the paint, if there is any, and goes back to the start.
  void forgetPaint();

  /// Works towards a time, forward or back, and stops early at the deadline. True once it is there.
  bool approach(double time, Clock::time_point deadline = Clock::time_point::max());
  /// What to show while `approach` is on its way back to the time at which a scene was loaded: the state from before,
  /// carried over into this scene. None for any other time, or with a GPU.
  [[nodiscard]] std::optional<Simulation> standIn(double time) const;
  /// Advances by one update, however long, as a game's frame does.
  void playFrame(double seconds);

  [[nodiscard]] double time() const { return playback_.time() > 0 ? playback_.time() : 0; }
  /// When the effect ended, if it has been seen to.
  [[nodiscard]] std::optional<double> finishedAt() const { return playback_.finishedAt(); }
  /// Whether it has a device, and the scene asks for it.
  [[nodiscard]] bool usesGpu() const;
  /// The world's diagnostics, since the scene was loaded.
  const std::vector<Diagnostic>& problems();
  /// Those of the first copy, since the last call.
  std::vector<stage::Signal> takeSignals() { return playback_.takeSignals(); }
  [[nodiscard]] std::vector<std::string> presentSignals() const { return playback_.presentSignals(); }
  [[nodiscard]] const std::optional<stage::Scenery>& scenery() const { return scene_->scenery; }
  [[nodiscard]] World& world() { return playback_.world(); }
  [[nodiscard]] const std::vector<Handle>& instances() const { return playback_.instances(); }
  [[nodiscard]] const Effect& effect() const { return scene_->effect; }
  [[nodiscard]] std::size_t checkpointCount() const { return checkpoints_.size(); }

 private:
  struct Checkpoint {
    stage::Playback::Checkpoint playback;
    std::size_t nextStamp = 0;
  };

  [[nodiscard]] bool holdsStateOf(const Scene& scene, std::uint64_t stateHash) const;
  /// Ends what is playing, since a world's ray caster is given as it is made.
  void setScenery(const std::optional<stage::Scenery>& scenery);
  void restart();
  [[nodiscard]] stage::Parameters allParameters() const;
  void applyDueStamps();
  void goToCheckpointBefore(double time);
  void keepCheckpoint();

  WorldOptions options_;
  std::shared_ptr<stage::SceneryPlayer> sceneryPlayer_;  ///< Null with no scenery.
  stage::Playback playback_;                             ///< Its time is negative during the prewarm.
  std::vector<Diagnostic> problems_;
  std::optional<Scene> scene_;
  std::uint64_t stateHash_ = 0;  ///< Of its effect.
  double cost_ = 1;              ///< Seconds of work for each second played, lately.
  /// Adjusted so that a slice takes a few milliseconds.
  std::size_t stepsPerSlice_ = 1;
  std::vector<std::pair<double, BrushStamp>> stamps_;  ///< With their times, in order.
  std::size_t nextStamp_ = 0;
  std::map<double, Checkpoint> checkpoints_;
  /// The last state that `approach` arrived at before a load, kept until it arrives again.
  std::optional<stage::Playback::Checkpoint> beforeLoad_;
  bool hasArrived_ = false;
  Clock::duration checkpointCost_, workSinceCheckpoint_{};
  /// False once parameters have changed on the way, since playing from the start would then not lead here.
  bool isRepeatable_ = true;
};

}  // namespace motes::editor
