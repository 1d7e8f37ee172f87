// The open effects, as a row of tabs.
#pragma once

#include <QTabBar>
#include <memory>
#include <vector>

#include "document/document_file.h"
#include "preview/preview.h"

namespace motes::editor {

struct Tab {
  explicit Tab(std::unique_ptr<DocumentFile> opened) : file(std::move(opened)), preview(file->document()) {}

  std::unique_ptr<DocumentFile> file;
  Preview preview;
};

class Workspace : public QTabBar {
  Q_OBJECT

 public:
  explicit Workspace(const Catalog& catalog);

  /// What every document here is given.
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// Null only before the first is added.
  [[nodiscard]] Tab* current() const { return current_; }
  [[nodiscard]] Tab& at(int index) const { return *tabs_[index]; }
  /// The tab that has that file open, or -1.
  [[nodiscard]] int indexOf(const QString& path) const;
  /// Adds a tab, and brings it to the front.
  void add(std::unique_ptr<DocumentFile> file);
  /// Doesn't ask about unsaved edits. The last tab gives way to a new effect, so that the window is never empty.
  void remove(int index);
  /// Removes the tab once the current event has been handled.
  void removeLater(int index);
  void addNew();

 signals:
  /// The old tab, if it is being removed, lives until this returns.
  void currentTabChanged();
  /// Some tab's title, modified mark or notice has changed.
  void tabStateChanged();

 private:
  void syncCurrent();
  void updateLabels();

  const Catalog& catalog_;
  std::vector<std::unique_ptr<Tab>> tabs_;
  Tab* current_ = nullptr;
};

}  // namespace motes::editor
