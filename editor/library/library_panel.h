// Thumbnails of effects to open, and of emitter templates to add, and of the project's own files.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

#include "library/library.h"
#include "library/thumbnails.h"

class QLabel;
class QLineEdit;
class QListWidget;
class QTabBar;

namespace motes::editor {

class ProjectPanel;

class LibraryPanel : public QWidget {
  Q_OBJECT

 public:
  explicit LibraryPanel(const Catalog& catalog);

  /// The Project tab shows its folder.
  void setDocument(Document* document);
  /// Reads the folders again.
  void refresh();
  void showTemplates();
  [[nodiscard]] QSize sizeHint() const override { return {240, 400}; }

 signals:
  void openRequested(const QString& path);
  void copyRequested(const QString& path);
  void linkRequested(const QString& path);
  void assetRequested(const QString& path);
  void addRequested(const motes::editor::LibraryEntry& entry);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] bool isShowingTemplates() const;
  void watch();
  void filter();
  void showMenu(QPoint point);

  const Catalog& catalog_;
  QTabBar* tabs_;
  QLineEdit* search_;
  QListWidget* list_;
  QLabel* hint_;
  ProjectPanel* project_;
  QMetaObject::Connection pathConnection_;
  QList<LibraryEntry> entries_;
  bool isFilled_ = false;
  QFileSystemWatcher watcher_;
  QTimer refresher_;
  Thumbnails thumbnails_;
};

}  // namespace motes::editor
