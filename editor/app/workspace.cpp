#include "app/workspace.h"

#include <QDir>
#include <QFileInfo>
#include <QPointer>
#include <QToolButton>
#include <algorithm>

#include "document/operations.h"
#include "theme/theme.h"

namespace motes::editor {

Workspace::Workspace(const Catalog& catalog) : catalog_(catalog) {
  setMovable(true);
  setExpanding(false);
  setFocusPolicy(Qt::NoFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  connect(this, &QTabBar::currentChanged, this, &Workspace::syncCurrent);
  connect(this, &QTabBar::tabMoved, this, [this](int from, int to) {
    std::unique_ptr<Tab> moved = std::move(tabs_[from]);
    tabs_.erase(tabs_.begin() + from);
    tabs_.insert(tabs_.begin() + to, std::move(moved));
    syncCurrent();
  });
}

int Workspace::indexOf(const QString& path) const {
  for (int i = 0; i < count(); ++i) {
    const QString& open = tabs_[i]->file->document().path();
    if (!open.isEmpty() && QFileInfo::exists(open) && QFileInfo(open) == QFileInfo(path)) return i;
  }
  return -1;
}

void Workspace::add(std::unique_ptr<DocumentFile> file) {
  connect(file.get(), &DocumentFile::stateChanged, this, &Workspace::updateLabels);
  tabs_.push_back(std::make_unique<Tab>(std::move(file)));
  // For pointInWorld, whose callers know only the document. The tab still owns the preview, and destroys it first.
  tabs_.back()->preview.setParent(&tabs_.back()->file->document());
  const int index = addTab({});
  auto* close = new QToolButton;
  close->setIcon(theme::icon("close", theme::kDimText));
  close->setIconSize({12, 12});
  close->setFixedSize(18, 18);
  close->setAutoRaise(true);
  close->setToolTip(tr("Close"));
  connect(close, &QToolButton::clicked, this,
          [this, close] { emit tabCloseRequested(tabAt(close->geometry().center())); });
  setTabButton(index, QTabBar::RightSide, close);
  updateLabels();
  setCurrentIndex(index);
}

void Workspace::addNew() { add(std::make_unique<DocumentFile>(catalog_, OpenedEffect{makeEffect()}, QString())); }

void Workspace::remove(int index) {
  if (count() == 1) addNew();
  const std::unique_ptr<Tab> removed = std::move(tabs_[index]);
  tabs_.erase(tabs_.begin() + index);
  removeTab(index);
  syncCurrent();
}

void Workspace::removeLater(int index) {
  const auto removeIt = [this, file = QPointer(tabs_[index]->file.get())] {
    const auto found = std::ranges::find(tabs_, file.get(), [](const auto& tab) { return tab->file.get(); });
    if (found != tabs_.end()) remove(static_cast<int>(found - tabs_.begin()));
  };
  QMetaObject::invokeMethod(this, removeIt, Qt::QueuedConnection);
}

void Workspace::syncCurrent() {
  Tab* tab = currentIndex() >= 0 ? tabs_[currentIndex()].get() : nullptr;
  if (tab == current_) return;
  if (current_) current_->preview.setActive(false);
  current_ = tab;
  emit currentTabChanged();
  if (current_) current_->preview.setActive(true);
}

void Workspace::updateLabels() {
  for (int i = 0; i < count(); ++i) {
    DocumentFile& file = *tabs_[i]->file;
    setTabText(i, file.title().replace("&", "&&") + (file.isModified() ? " •" : ""));
    setTabToolTip(i, QDir::toNativeSeparators(file.document().path()));
    setTabIcon(i, file.notice() == DocumentFile::Notice::None ? QIcon() : theme::icon("warning", theme::kWarning));
  }
  emit tabStateChanged();
}

}  // namespace motes::editor
