// The effect as a graph of emitters and values.
#pragma once

#include <QTimer>
#include <QWidget>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace motes::editor {

class Document;
class Gesture;
class GraphModel;
struct Diagram;
struct Hit;
struct Item;
struct PaletteEntry;
struct Spot;

/// The left button selects and drags, the middle and right ones pan, and the wheel zooms. docs/graph.md lists the keys.
class GraphView : public QWidget {
  Q_OBJECT

 public:
  GraphView();
  ~GraphView() override;

  /// Null shows nothing. Each document keeps its own view.
  void setDocument(Document* document);
  [[nodiscard]] QSize sizeHint() const override { return {800, 320}; }

  /// These three need a document.
  [[nodiscard]] const Diagram& diagram() const;
  [[nodiscard]] QPointF toView(QPointF position) const;
  [[nodiscard]] QPointF toGraph(QPointF point) const;
  /// Why the last thing tried was refused, while that is shown.
  [[nodiscard]] QString refusal() const;

  void frameAll();

  // In graph_actions.cpp. They need a document too, and most act on the selection.
  void duplicate();
  void removeSelected();
  void selectAll();
  /// Then asks for the group's name.
  void group();
  void ungroup();
  void toggleCollapsed();
  void find();
  /// An entry that goes to each group, node and row.
  [[nodiscard]] std::vector<PaletteEntry> findEntries();
  /// An entry for each node that can be added, and each row for the selected emitters or the only one.
  [[nodiscard]] std::vector<PaletteEntry> addEntries();

  /// As the graph shows it from far away. Null until it has been drawn.
  [[nodiscard]] QImage emitterPicture(const std::string& name) const;

 public slots:
  void cut();
  void copy();
  void paste();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  struct Page {
    std::unique_ptr<GraphModel> model;
    double zoom = 1;
    QPointF origin;         ///< Where the graph's origin is in the widget.
    bool isFramed = false;  ///< Set once the user steers. Until then, resizing the panel reframes.
  };

  struct Press {
    Qt::MouseButton button;
    QPointF point;
    bool isPanning = false;
    bool isDragging = false;
    bool deselects = false;  ///< Shift or Ctrl on what was selected. It waits, since a drag may follow.
  };

  // In graph_view.cpp: the camera and the picture.
  void makeToolbar();
  void showChange();
  /// Frames the whole graph if it can be read at that zoom, and otherwise the first emitters.
  void frameOpening();
  void frame(const QRectF& area, double leastZoom);
  void frameSelection();
  void zoomAbout(QPointF point, double factor);
  void bringIntoView(const Item& item);
  void showRefusal(const QString& reason);
  void paintMessage(QPainter& painter) const;
  [[nodiscard]] Hit hitAt(QPointF point) const;
  [[nodiscard]] Spot spotAt(QPointF point);
  /// Under the pointer if that is on empty space, and otherwise somewhere free.
  [[nodiscard]] Spot freeSpot();

  // In graph_input.cpp: the mouse and the keyboard.
  bool pressButtons(const Hit& hit, QPointF point);
  void pressToSelect(const Hit& hit, bool isAdding);
  void cancelGesture();
  void showMenu(QPointF point, const Hit& hit);
  void showGroupMenu(QPointF point);
  void showToolTip(const QPoint& point);
  void moveSelection(QPointF arrow);
  void rename();
  /// What the key does here; empty if nothing.
  [[nodiscard]] std::function<void()> commandFor(const QKeyEvent& key);

  std::map<const QObject*, Page> pages_;
  Page* page_ = nullptr;
  std::optional<Press> press_;
  std::unique_ptr<Gesture> gesture_;
  std::optional<QPointF> pointer_;
  QWidget* toolbar_ = nullptr;
  QWidget* findButton_ = nullptr;
  QString refusal_;
  QTimer refusalTimer_;
};

}  // namespace motes::editor
