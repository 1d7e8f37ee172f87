#include "inspector/form_area.h"

#include <QAbstractButton>
#include <QApplication>
#include <QKeyEvent>
#include <algorithm>

#include "widgets/controls.h"

namespace motes::editor {

QList<QWidget*> tabStops(QWidget* root) {
  QList<QWidget*> stops = root->findChildren<QWidget*>();
  stops.removeIf([&](const QWidget* widget) {
    return !(widget->focusPolicy() & Qt::TabFocus) || widget->focusProxy() || !widget->isVisible() ||
           !widget->isEnabled() || widget->window() != root->window();
  });
  std::ranges::stable_sort(stops, {}, [&](const QWidget* widget) {
    const QPoint corner = widget->mapTo(root, QPoint());
    return std::pair(corner.y(), corner.x());
  });
  return stops;
}

FormArea::FormArea() {
  setFrameShape(QFrame::NoFrame);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(220);
}

void FormArea::setPage(QWidget* page) {
  if (QWidget* old = widget()) {
    const bool hadFocus = old->isAncestorOf(QApplication::focusWidget());
    retire(old);
    takeWidget()->setParent(this);  // So that the old page can't outlive the area.
    if (hadFocus) setFocus();
  }
  // With no sideways scrolling, a long word must not widen the page.
  page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  setWidget(page);
}

bool FormArea::focusNextPrevChild(bool isNext) {
  const QList<QWidget*> stops = widget() ? tabStops(widget()) : QList<QWidget*>();
  const qsizetype next = stops.indexOf(QApplication::focusWidget()) + (isNext ? 1 : -1);
  if (next >= 0 && next < stops.size()) {
    stops[next]->setFocus(isNext ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    ensureWidgetVisible(stops[next], 0, 30);
    return true;
  }
  // Past either end, on to the next panel.
  for (QWidget* other = this; (other = isNext ? other->nextInFocusChain() : other->previousInFocusChain()) != this;) {
    if (isAncestorOf(other) || !(other->focusPolicy() & Qt::TabFocus) || !other->isVisible() || !other->isEnabled())
      continue;
    other->setFocus(isNext ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
  }
  setFocus();
  return true;
}

void FormArea::keyPressEvent(QKeyEvent* event) {
  auto* button = qobject_cast<QAbstractButton*>(QApplication::focusWidget());
  if (button && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) return button->click();
  QScrollArea::keyPressEvent(event);
}

}  // namespace motes::editor
