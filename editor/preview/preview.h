// Plays a document on another thread, and hands the window one finished frame after another.
#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>
#include <set>

#include "document/blocks.h"
#include "preview/playhead.h"

namespace motes::editor {

class Document;

struct TimeRange {
  double from = 0, to = 0;
  friend bool operator==(const TimeRange&, const TimeRange&) = default;
};

class Preview : public QObject {
  Q_OBJECT

 public:
  static constexpr double kFrameSeconds = FramePacer::kFrameSeconds;
  static constexpr double kMaxSeconds = 24 * 3600;

  explicit Preview(Document& document, QObject* parent = nullptr);

  [[nodiscard]] Document& document() const { return document_; }
  [[nodiscard]] const Frame& frame() const { return *worker_.frame(); }
  /// The same frame, which stays as it is for as long as it is held. Let go of it on the window's thread.
  [[nodiscard]] std::shared_ptr<const Frame> holdFrame() const { return worker_.frame(); }
  /// What it plays; none until the document has compiled.
  [[nodiscard]] std::optional<Scene> scene() const;
  /// Only the preview of the tab in front is active. The others do no work.
  void setActive(bool active);
  void setCamera(const Camera& camera, bool wantsBounds);

  [[nodiscard]] bool isPlaying() const { return playhead_.isPlaying(); }
  void setPlaying(bool playing);
  /// Where the playhead is. While it is seeking, the frame is of another time, or a stand-in.
  [[nodiscard]] double time() const { return playhead_.time(); }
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
  [[nodiscard]] bool isSettled() const { return !worker_.isBusy() && pending_.redraw == Redraw::Nothing; }

  /// Paints the playing grid. It is painted again when this time is played again, but is neither saved nor undone.
  void paintLive(BrushStamp stamp);
  void forgetLivePaint();
  /// Leaves the effect's prewarm out, so that time 0 shows what a grid starts with.
  void setSkipsPrewarm(bool skips);
  [[nodiscard]] bool hasLivePaint() const { return !paint_.isEmpty(); }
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
  // What the next request must bring about. Each value includes those before it.
  enum class Reload { Nothing, Parameters, Scene };
  enum class Redraw { Nothing, Frame, View };
  struct Pending {
    Reload reload = Reload::Nothing;
    Redraw redraw = Redraw::Nothing;
    double secondsToPlay = 0;
  };

  struct CellQuery {
    std::string grid;  ///< Empty once it has been answered.
    std::function<void(const GridCells&)> deliver;
  };

  void tick();
  void reloadScene();
  void refresh(Redraw redraw = Redraw::Frame);
  void send();
  void receive(const PreviewWorker::Reply& reply);
  void startOver();
  [[nodiscard]] std::vector<bool> mutedEmitters() const;

  Document& document_;
  Playback playback_;
  PreviewWorker::View view_;
  bool isActive_ = false, skipsPrewarm_ = false;
  std::optional<double> prewarm_, finishedAt_;
  std::uint32_t seedOffset_ = 0;
  QTimer ticker_;
  FramePacer pacer_;
  Playhead playhead_;
  LivePaint paint_;
  CellQuery cellQuery_;
  Pending pending_{Reload::Scene, Redraw::Frame};
  PreviewWorker worker_;
};

}  // namespace motes::editor
