// Choosing a texture or a mesh.
#pragma once

#include <QAbstractButton>

#include "widgets/asset_thumbnails.h"

namespace motes::editor {

/// Shows an asset, and opens a grid of the built-in ones and those near the effect. A file can be dropped on it.
/// Every asset here is an absolute path or a "builtin:" name, and an empty one is none.
class AssetPicker : public QAbstractButton {
  Q_OBJECT

 public:
  AssetPicker(AssetKind kind, bool isOptional);

  void setAsset(const QString& asset);
  /// Shows "Mixed" in place of the asset.
  void setMixed(bool isMixed);
  /// Where to look for files. Empty for an effect that hasn't been saved.
  void setFolder(const QString& folder) { folder_ = folder; }
  /// Reads the asset again, for when it has changed on disk.
  void reload();
  [[nodiscard]] const QImage& thumbnail() const { return thumbnail_; }

 signals:
  void picked(const QString& asset);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  [[nodiscard]] QStringList nearbyFiles() const;
  [[nodiscard]] QString droppedFile(const QDropEvent& event) const;
  void openGrid();
  void browse();

  AssetKind kind_;
  bool isOptional_;
  QString asset_;
  QString folder_;
  QImage thumbnail_;
  bool isUnreadable_ = false;
  bool isMixed_ = false;
};

}  // namespace motes::editor
