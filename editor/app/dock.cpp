#include "app/dock.h"

#include <QAction>
#include <QMainWindow>
#include <QPainter>
#include <QTabBar>
#include <algorithm>

#include "theme/theme.h"

namespace motes::editor {
namespace {

class Grip : public QWidget {
 public:
  explicit Grip(QWidget* parent) : QWidget(parent) { setCursor(Qt::OpenHandCursor); }

  [[nodiscard]] QSize sizeHint() const override { return {40, 8}; }
  [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    for (int dot = -2; dot <= 2; ++dot) painter.fillRect(width() / 2 + 5 * dot, 3, 2, 2, theme::kDisabledText);
  }
};

/// Widens a dock that is among tabs until all of those can be read.
void makeRoomForTabs(QDockWidget& dock, QMainWindow& window) {
  for (const QTabBar* bar : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
    const int needed = bar->sizeHint().width();
    for (int tab = 0; bar->isVisible() && needed > bar->width() && tab < bar->count(); ++tab) {
      if (bar->tabText(tab) == dock.windowTitle())
        return window.resizeDocks({&dock}, {needed + theme::kMargin}, Qt::Horizontal);
    }
  }
}

}  // namespace

Dock::Dock(const char* name, const QString& title, QWidget* panel, QMainWindow* window)
    : QDockWidget(title, window), window_(window), grip_(new Grip(this)) {
  setObjectName(name);
  setAutoFillBackground(true);
  setWidget(panel);
  grip_->hide();
  // One dock's coming or going changes whether the others are among tabs. Later, so that the layout has settled.
  const auto chooseAll = [window] {
    for (QDockWidget* each : window->findChildren<QDockWidget*>()) {
      if (auto* dock = dynamic_cast<Dock*>(each)) dock->chooseTitleBar();
    }
  };
  connect(this, &QDockWidget::visibilityChanged, this, chooseAll, Qt::QueuedConnection);
  connect(this, &QDockWidget::dockLocationChanged, this, chooseAll, Qt::QueuedConnection);
  const auto makeRoom = [this](bool isShown) {
    if (isShown) makeRoomForTabs(*this, *window_);
  };
  connect(toggleViewAction(), &QAction::toggled, this, makeRoom, Qt::QueuedConnection);
}

void Dock::chooseTitleBar() {
  // A change of title bar would end the drag that is carrying this dock.
  if (QWidget::mouseGrabber() == this) return;
  const bool isAmongTabs =
      !isFloating() && !std::ranges::all_of(window_->tabifiedDockWidgets(this), &QWidget::isHidden);
  if (isAmongTabs == (titleBarWidget() != nullptr)) return;
  setTitleBarWidget(isAmongTabs ? grip_ : nullptr);
}

void bringForward(QWidget* dock) {
  dock->show();
  dock->raise();
}

}  // namespace motes::editor
