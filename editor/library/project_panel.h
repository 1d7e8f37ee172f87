// The user's own effects, textures and meshes.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

#include "library/project_folder.h"
#include "library/thumbnails.h"

class QLabel;
class QLineEdit;
class QToolButton;

namespace motes::editor {

class CardList;

/// It reads the folder only while it is in sight, and draws only the pictures that are.
class ProjectPanel : public QWidget {
  Q_OBJECT

 public:
  explicit ProjectPanel(const Catalog& catalog);

  /// That of the effect in front; empty if it has none.
  void setEffectPath(const QString& path);

 signals:
  void openRequested(const QString& path);
  void linkRequested(const QString& path);
  void assetRequested(const QString& path);

 protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void read();
  void fill(ProjectFolder project);
  void filter();
  void requestPictures();
  void showPicture(const QString& path, const QImage& picture);
  void showUsers();
  void showMenu(QPoint point);
  void chooseFolder();
  [[nodiscard]] QString shortPath(const QString& path) const;

  const Catalog& catalog_;
  QString effectPath_, folder_;
  ProjectFolder project_;
  QToolButton* choose_;
  QLineEdit* search_;
  CardList* list_;
  QLabel* users_;
  QFileSystemWatcher watcher_;
  QTimer diskTimer_, pictureTimer_;
  Thumbnails thumbnails_;
  Background reader_;
};

}  // namespace motes::editor
