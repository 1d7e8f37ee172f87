// One document's diagram, kept up to date.
#pragma once

#include <QImage>
#include <QObject>
#include <QTimer>
#include <map>
#include <memory>

#include "graph/diagram.h"

namespace motes::editor {

class EmitterPictures;
class Swatches;
class Thumbnails;

class GraphModel : public QObject {
  Q_OBJECT

 public:
  explicit GraphModel(Document& document);
  ~GraphModel() override;

  [[nodiscard]] Document& document() const { return document_; }
  /// Pointers into it last until the next `changed`.
  [[nodiscard]] const Diagram& diagram() const { return diagram_; }
  [[nodiscard]] bool isSelected(const Item& item) const;
  [[nodiscard]] std::vector<Node> selectedNodes() const;
  /// Of a linked file. Null until it has been drawn.
  [[nodiscard]] QImage thumbnail(const QString& file) const;
  /// Of a named value that has a thumbnail row. Null until it has been drawn, and while it has an error.
  [[nodiscard]] QImage swatch(const std::string& name) const;
  /// Null until it has been drawn, which `wantEmitterPictures` starts if the effect has changed since the last time.
  [[nodiscard]] QImage emitterPicture(const std::string& name) const;
  void wantEmitterPictures();

  /// Lays the nodes out afresh. Otherwise each stays where it was first put, even if the file doesn't say where.
  void arrange();
  /// Shows or hides all the inputs of a row.
  void toggleRow(Tag tag);
  /// While nodes are dragged, they may cover one another.
  void setDragging(bool isDragging);

  /// An edit that first records where every node is, so that the automatic layout doesn't move them after it.
  bool edit(const QString& text, const std::function<void(EffectDesc&)>& change, const QString& mergeKey = {});
  /// What such an edit starts with.
  void pinNodes(EffectDesc& effect) const;
  void disconnectWire(const Socket& end);

 signals:
  void changed();
  /// Something that the user tried can't be done.
  void refused(const QString& reason);

 private:
  /// Where the automatic layout put a node.
  struct Placement {
    Item item;
    NodeName name;
    QPointF corner;
  };

  void rebuild();
  void placeNodes();
  void requestThumbnails();

  Document& document_;
  Diagram diagram_;
  std::vector<Placement> placements_;
  std::vector<std::string> valueNames_;  ///< As they were at the last layout.
  std::set<Tag> openRows_;
  bool isDragging_ = false;
  std::set<std::shared_ptr<const LinkedFile>> pictured_;  ///< The files whose thumbnails have been asked for.
  std::map<QString, QImage> pictures_;
  std::unique_ptr<Thumbnails> thumbnails_;  ///< Made for the first link.
  std::unique_ptr<Swatches> swatches_;
  std::map<std::string, QImage> emitterPictures_;
  bool areEmitterPicturesStale_ = true;
  QTimer afterEdits_;
  std::unique_ptr<EmitterPictures> emitterPainter_;
};

/// Where the user asked for something: new nodes go to `position`, and popups to `screen`.
struct Spot {
  GraphModel* model;
  QWidget* view;
  QPointF position;
  QPoint screen;

  [[nodiscard]] Document& document() const { return model->document(); }
};

}  // namespace motes::editor
