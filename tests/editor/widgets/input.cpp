#include "editor/widgets/input.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QTest>
#include <algorithm>
#include <stdexcept>

namespace motes::editor::input {
namespace {

QWidget* keyboardWidget() {
  QWidget* popup = QApplication::activePopupWidget();
  if (popup) return popup->focusWidget() ? popup->focusWidget() : popup;
  if (!QTest::qWaitFor([] { return QApplication::focusWidget() != nullptr; }, kPatienceMs))
    throw std::runtime_error("no focus");
  return QApplication::focusWidget();
}

}  // namespace

void settle() {
  for (int turn = 0; turn < 6; ++turn) QApplication::processEvents();
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void show(QWidget& window) {
  window.show();
  window.activateWindow();
  if (!QTest::qWaitForWindowActive(&window, kPatienceMs)) throw std::runtime_error("the window didn't become active");
  if (!QApplication::focusWidget()) window.setFocus();
  settle();
}

void moveTo(QWidget* widget, QPointF point, Qt::MouseButtons held, Qt::KeyboardModifiers modifiers) {
  QMouseEvent event(QEvent::MouseMove, point, widget->mapToGlobal(point), Qt::NoButton, held, modifiers);
  QApplication::sendEvent(widget, &event);
}

void click(QWidget* widget, QPointF point, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
  QTest::mouseClick(widget, button, modifiers, point.toPoint());
  settle();
}

void click(QWidget* widget) { click(widget, QPointF(std::min(widget->width() / 2, 8), widget->height() / 2.0)); }

void doubleClick(QWidget* widget, QPointF point) {
  click(widget, point);
  QTest::mouseDClick(widget, Qt::LeftButton, {}, point.toPoint());
  release(widget, point);
}

void hold(QWidget* widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  QTest::mousePress(widget, button, modifiers, from.toPoint());
  for (int step = 1; step <= 4; ++step) {
    moveTo(widget, from.toPoint() + (to - from) * step / 4, button, modifiers);
    settle();
  }
}

void release(QWidget* widget, QPointF point, Qt::MouseButton button) {
  QTest::mouseRelease(widget, button, {}, point.toPoint());
  settle();
}

void drag(QWidget* widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers, Qt::MouseButton button) {
  hold(widget, from, to, modifiers, button);
  release(widget, to, button);
}

void press(int key, Qt::KeyboardModifiers modifiers) {
  QTest::keyClick(keyboardWidget(), static_cast<Qt::Key>(key), modifiers);
  settle();
}

void type(const QString& text) {
  for (const QChar letter : text) QTest::keyClick(keyboardWidget(), letter.toLatin1());
  settle();
}

void enter(QWidget* field, const QString& text) {
  field->setFocus(Qt::TabFocusReason);
  press(Qt::Key_A, Qt::ControlModifier);
  press(Qt::Key_Backspace);
  type(text);
  press(Qt::Key_Return);
}

void choose(const QStringList& path) {
  for (const QString& text : path) {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    const QList<QAction*> actions = menu ? menu->actions() : QList<QAction*>();
    const auto action = std::ranges::find(actions, text, &QAction::text);
    if (action == actions.end() || !(*action)->isEnabled()) throw std::out_of_range("no entry " + text.toStdString());
    click(menu, menu->actionGeometry(*action).center());
    // A submenu opens after a delay.
    if (&text != &path.back() &&
        !QTest::qWaitFor([&] { return QApplication::activePopupWidget() != menu; }, kPatienceMs)) {
      throw std::runtime_error("no submenu " + text.toStdString());
    }
  }
}

void search(const QString& text) {
  if (!QApplication::activePopupWidget()) throw std::runtime_error("no palette is open");
  type(text);
  press(Qt::Key_Return);
}

void pick(QWidget* comboBox, const QString& text) {
  auto* box = qobject_cast<QComboBox*>(comboBox);
  if (box->findText(text) < 0) throw std::out_of_range("no entry " + text.toStdString());
  box->setFocus();
  press(Qt::Key_Space);
  box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
  press(Qt::Key_Return);
}

QList<QWidget*> visible(const QWidget* root, const QMetaObject& type, const QString& name) {
  QList<QWidget*> all = root->findChildren<QWidget*>(name);
  all.removeIf([&](const QWidget* widget) { return !widget->isVisible() || !widget->metaObject()->inherits(&type); });
  std::ranges::stable_sort(all, {}, [](const QWidget* widget) {
    const QPoint corner = widget->mapToGlobal(QPoint());
    return std::pair(corner.y(), corner.x());
  });
  return all;
}

}  // namespace motes::editor::input
