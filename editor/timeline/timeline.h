// A bar for each emitter, under a ruler that scrubs, over a graph of the particle count.
#pragma once

#include <QAbstractScrollArea>
#include <QTimer>
#include <cmath>
#include <memory>

#include "document/background.h"
#include "preview/preview.h"
#include "preview/survey.h"
#include "timeline/tracks.h"

class QMenu;

namespace motes::editor {

class Timeline : public QAbstractScrollArea {
 public:
  Timeline();

  void setPreview(Preview* preview);
  /// Shows the whole of an effect that ends, and the first seconds of one that doesn't.
  void fit();

  // Positions within viewport().
  [[nodiscard]] double xOf(double time) const;
  [[nodiscard]] double timeAt(double x) const;
  [[nodiscard]] QRectF rulerRect() const;
  [[nodiscard]] QRectF rowRect(int row) const;
  [[nodiscard]] QRectF soloRect(int row) const;
  [[nodiscard]] QRectF muteRect(int row) const;
  [[nodiscard]] const std::vector<Track>& tracks() const { return tracks_; }
  [[nodiscard]] const Survey& survey() const { return survey_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool viewportEvent(QEvent* event) override;

 private:
  static constexpr int kHeaderWidth = 176, kRulerHeight = 24, kGraphHeight = 34;

  enum class Part {
    None,
    Scrub,
    Pan,
    LoopStart,
    LoopEnd,
    Name,
    Solo,
    Mute,
    Sound,
    Bar,
    VaryingBar,
    BarStart,
    BarEnd,
    Burst,
    Repeat,
    Key,
    KeyEnd
  };
  struct Hit {
    Part part = Part::None;
    int row = -1;
    Track::Burst burst{};
    int cycle = 0;
    Track::Key key{};
  };
  struct Drag {
    Hit hit;
    Track track;  ///< As it was when the drag began.
    double x, time;
    /// Likewise all that it acts on: the selected tracks, if this is one of them.
    std::vector<Track> tracks{};
    bool hasMoved = false;
  };

  static double toMillisecond(double seconds) { return std::round(seconds * 1000) / 1000; }
  [[nodiscard]] QRectF rowsRect() const;
  [[nodiscard]] QRectF graphRect() const;
  [[nodiscard]] QRectF barRect(int row) const;
  /// Calls `visit` with the cycle and time of each of a burst's occurrences that is in view.
  void forEachCycle(const Track& track, const Track::Burst& burst, const std::function<void(int, double)>& visit) const;
  [[nodiscard]] Hit hitAt(QPointF point) const;
  [[nodiscard]] bool isSelected(const Track& track) const;
  /// The selected tracks if it is one of them, and otherwise just that one.
  [[nodiscard]] std::vector<Track> tracksWith(const Track& track) const;
  void select(const Hit& hit, Qt::KeyboardModifiers modifiers);
  void dragTo(double x, bool snaps);
  void readTracks();
  void showRange(TimeRange range);
  void followPlayhead();
  void startSurvey();

  // In timeline_bars.cpp.
  void dragBars(double time, double shift);

  // In timeline_stage.cpp.
  void addStageTracks();
  void chooseSound(const Track& track);
  void addSoundActions(QMenu& menu, const Track& track);
  void paintSignalHeader(QPainter& painter, int row) const;
  void paintSignal(QPainter& painter, int row) const;
  void paintSignalsOnRuler(QPainter& painter) const;

  // In timeline_keys.cpp.
  [[nodiscard]] std::optional<Hit> keyAt(QPointF point, int row) const;
  void dragKey(double time);
  void addKeyActions(QMenu& menu, const Hit& hit, double time) const;
  void paintKeys(QPainter& painter, int row) const;

  // In timeline_painting.cpp.
  void paintRuler(QPainter& painter) const;
  void paintHeader(QPainter& painter, int row) const;
  void paintTrack(QPainter& painter, int row) const;
  void paintCounts(QPainter& painter, const std::vector<std::size_t>& counts, const QRectF& area,
                   const QColor& color) const;
  void paintGraph(QPainter& painter) const;
  void paintPlayhead(QPainter& painter) const;

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;
  std::vector<Track> tracks_;
  TimeRange range_{0, 10};
  bool wantsFit_ = false;
  double playheadX_ = 0;
  std::optional<Drag> drag_;
  Survey survey_;
  QTimer surveyTimer_;
  Background surveyor_;
};

}  // namespace motes::editor
