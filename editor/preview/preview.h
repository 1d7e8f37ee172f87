// Plays a document on another thread, and hands the window one finished frame after another.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>
#include <set>

#include "document/background.h"
#include "document/blocks.h"
#include "motes/draw_list.h"
#include "preview/simulation.h"

namespace motes::editor {

class Document;
class PreviewGpu;

struct TimeRange {
  double from = 0, to = 0;
  friend bool operator==(const TimeRange&, const TimeRange&) = default;
};

/// One moment of the preview.
struct Frame {
  struct Emitter {
    std::string name;
    EmitterStats stats;  ///< Summed over the copies.
  };

  struct Grid {
    std::string name;
    GridStats stats;  ///< Summed over the copies.
    std::optional<std::size_t>
        cells{};  ///< Those of the first copy that aren't empty. A large grid counts only while paused.
  };

  DrawList list{};
  std::optional<Effect> effect{};  ///< None until something has played.
  double time = 0;
  WorldStats stats{};
  std::vector<Emitter> emitters{};
  std::vector<Grid> grids{};
  std::optional<Bounds> bounds{};  ///< Of the first copy.
  std::uint64_t hash = 0;          ///< Of the first copy, and only while paused.
  /// What has fallen back to the CPU, or found no room on the GPU.
  std::vector<Diagnostic> problems{};
  double updateSeconds = 0, extractSeconds = 0;
};

struct GridCells {
  GridInfo grid;
  std::vector<CellMaterial> cells;
};

class Preview : public QObject {
  Q_OBJECT

 public:
  static constexpr double kFrameSeconds = 1.0 / 60;
  static constexpr double kMaxSeconds = 24 * 3600;

  explicit Preview(Document& document, QObject* parent = nullptr);
  ~Preview() override;

  [[nodiscard]] Document& document() const { return document_; }
  [[nodiscard]] const Frame& frame() const { return *front_; }
  /// The same frame, which stays as it is for as long as it is held. Let go of it on the window's thread.
  [[nodiscard]] std::shared_ptr<const Frame> holdFrame() const { return front_; }
  /// What it plays; none until the document has compiled.
  [[nodiscard]] std::optional<Scene> scene() const;
  /// Only the preview of the tab in front is active. The others do no work.
  void setActive(bool active);
  void setCamera(const Camera& camera, bool wantsBounds);

  [[nodiscard]] bool isPlaying() const { return isPlaying_; }
  void setPlaying(bool playing);
  /// Where the playhead is. While it is seeking, the frame is of another time.
  [[nodiscard]] double time() const { return time_; }
  void seek(double time);
  /// Forgets the live paint too.
  void restart();
  /// Pauses, and moves by whole frames.
  void step(int frames);
  /// From 0 to 1 during a seek that is long enough to notice.
  [[nodiscard]] std::optional<double> seekProgress() const;
  /// Stays at the time that the seek has reached.
  void cancelSeek();
  /// Whether the frame shows all that has been asked for.
  [[nodiscard]] bool isSettled() const { return !isBusy_ && !isStale_; }

  /// Paints the playing grid. It is painted again when this time is played again, but is neither saved nor undone.
  void paintLive(Dab dab);
  void forgetLivePaint();
  /// Leaves the effect's prewarm out, so that time 0 shows what a grid starts with.
  void setSkipsPrewarm(bool skips);
  [[nodiscard]] bool hasLivePaint() const { return hasLivePaint_; }
  /// Calls `deliver` with a grid's cells at the playhead, unless the playing effect has no such grid.
  void readCells(std::string grid, std::function<void(const GridCells&)> deliver);

  struct Playback {
    double speed = 1;
    /// With no range, it starts over when the effect ends.
    bool loops = true;
    std::optional<TimeRange> range{};
    /// Unlocked, each restart draws another seed, as each play in a game does.
    bool isSeedLocked = true;
    std::set<Tag> muted{}, soloed{};
    Conditions conditions{};
    friend bool operator==(const Playback&, const Playback&) = default;

    [[nodiscard]] bool shows(Tag emitter) const {
      return soloed.empty() ? !muted.contains(emitter) : soloed.contains(emitter);
    }
  };
  [[nodiscard]] const Playback& playback() const { return playback_; }
  void changePlayback(const std::function<void(Playback&)>& change);

 signals:
  void frameReady();
  /// Playing or paused, the playback settings, or a seek's progress.
  void stateChanged();
  /// What `scene` gives has changed.
  void sceneChanged();

 private:
  struct Request;
  struct Reply;

  void tick();
  void reloadScene();
  void refresh();
  void send();
  void receive(const Reply& reply);
  void startOver();
  [[nodiscard]] std::vector<bool> mutedEmitters() const;
  static Reply work(Simulation& simulation, const Request& request, Frame& frame);

  Document& document_;
  Playback playback_;
  Camera camera_;
  bool wantsBounds_ = false;
  bool isActive_ = false, isPlaying_ = true;
  double time_ = 0;
  std::optional<double> prewarm_;
  bool skipsPrewarm_ = false;
  std::uint32_t seedOffset_ = 0;
  QTimer ticker_;
  QElapsedTimer sinceTick_, sinceHitch_;

  // What the next request must bring about.
  bool isStale_ = true, isSceneStale_ = true, areParametersStale_ = false, isCameraStale_ = false;
  bool isSeeking_ = false;
  std::vector<Dab> dabs_;
  bool hasLivePaint_ = false, isPaintForgotten_ = false;
  std::string wantedGrid_;
  std::function<void(const GridCells&)> deliverCells_;
  double secondsToPlay_ = 0;

  bool isBusy_ = false;
  int seekNumber_ = 0;  ///< Tells a reply to this seek from one to an earlier.
  QElapsedTimer sinceSeek_;
  double reached_ = 0;
  std::optional<double> finishedAt_;

  // While it is busy, the other thread alone uses these three.
  std::unique_ptr<PreviewGpu> gpu_;  ///< Null until an effect asks for it.
  Simulation simulation_;
  std::shared_ptr<Frame> back_;

  std::shared_ptr<Frame> front_, spare_;
  Background background_;
};

}  // namespace motes::editor
