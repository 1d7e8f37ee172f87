// Plays a document on another thread, and hands the window one finished frame after another.
#pragma once

#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>
#include <set>

#include "document/blocks.h"
#include "preview/playhead.h"
#include "preview/stage_loader.h"

namespace motes::editor {

class Document;
struct Problem;

struct TimeRange {
  double from = 0, to = 0;
  friend bool operator==(const TimeRange&, const TimeRange&) = default;
};

/// What one picture took to draw. A fill is in squares as tall as the view, so that it suits a screen of any size.
struct DrawCost {
  std::vector<double> fillOfEmitters{};
  double fillOfGrids = 0;
  std::size_t drawCalls = 0;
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
  [[nodiscard]] const StageLoader& stage() const { return stage_; }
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
  [[nodiscard]] bool isSettled() const {
    return !worker_.isBusy() && pending_.redraw == Redraw::Nothing && !stage_.isLoading();
  }

  /// Whether a frame is of the scene as it now is, and not one from before an edit.
  [[nodiscard]] bool isCurrent(const Frame& frame) const { return frame.sceneNumber == sceneNumber_; }

  struct Version {
    QString title;
    Effect effect;
  };
  /// Plays another effect beside the document's: on one clock, and with the same stage, parameters and conditions.
  void compareWith(std::optional<Version> version);
  [[nodiscard]] const std::optional<Version>& comparedWith() const { return other_; }

  /// While it is on, a few frames a second have `parts`, and whoever draws one reports what it cost.
  void setMeasuresDrawing(bool measures);
  void reportDrawCost(const DrawCost& cost);

  enum class Reporter { Drawing, Sound };
  /// Replaces that reporter's last.
  void reportProblems(Reporter reporter, std::vector<Diagnostic> found);
  /// What is wrong with the stage, the drawing or the sound, and isn't among the document's own problems.
  [[nodiscard]] std::vector<Problem> problems() const;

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
  /// By the indices of the compiled effect, which there must be.
  [[nodiscard]] std::vector<bool> mutedEmitters() const;

 signals:
  void frameReady();
  /// Playing or paused, the playback settings, or a seek's progress.
  void stateChanged();
  /// What `scene` gives has changed.
  void sceneChanged();
  void comparisonChanged();
  void problemsChanged();
  void drawCostMeasured(const motes::editor::DrawCost& cost);
  /// Play has passed a signal of the effect's. A seek raises none.
  void signalRaised(const std::string& name);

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
  [[nodiscard]] Scene sceneOf(const Effect& effect, std::optional<double> prewarm) const;

  Document& document_;
  StageLoader stage_;
  std::optional<stage::Scenery> scenery_;  ///< The stage's, as it was when the scene was last loaded.
  std::optional<Version> other_;
  std::map<Reporter, std::vector<Diagnostic>> reported_;
  /// Those at the very time that a seek has come to, such as 0. They are raised when play goes on from there.
  std::vector<std::string> waitingSignals_;
  int sceneNumber_ = 0;
  bool measuresDrawing_ = false;
  QDeadlineTimer nextMeasurement_;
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
