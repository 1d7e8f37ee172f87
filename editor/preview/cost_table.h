// What each emitter costs, in a table that sorts by any column.
#pragma once

#include <QTimer>
#include <QTreeWidget>
#include <memory>

#include "preview/preview.h"

namespace motes::editor {

struct Costs {
  double particles = 0, seconds = 0, bytes = 0;
  double fill = 0;  ///< As in DrawCost.
  double dropped = 0, drawCalls = 0;
};

class CostTable : public QTreeWidget {
  Q_OBJECT

 public:
  /// The height of the screen whose pixels it counts.
  static constexpr double kScreenHeight = 1080;

  CostTable();

  void setPreview(Preview* preview);

 signals:
  /// The most of each total since the effect last changed. The time is the present one, since any pause of the
  /// machine's would be its peak.
  void peaksChanged(const motes::editor::Costs& peaks);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Row {
    QString name;
    QIcon icon{};
    Costs costs{};
    QString inPlaceOfParticles{};
    bool isEmitter = false;
  };

  void addFrame();
  void addDrawCost(const DrawCost& cost);
  void sortBy(int column);
  void selectEmitter(const QTreeWidgetItem* item);
  /// The total comes first.
  [[nodiscard]] std::vector<Row> rows() const;
  void showCosts();

  Preview* preview_ = nullptr;
  std::unique_ptr<QObject> connections_;
  /// Each emitter's time for a frame, and last the time to fill the draw list, smoothed over the latest frames.
  std::vector<double> seconds_;
  double lastTime_ = 0;
  DrawCost drawn_;
  Costs peaks_;
  int sortColumn_ = -1;  ///< None keeps the file's order.
  bool isReversed_ = false;
  QTimer refresh_;
};

}  // namespace motes::editor
