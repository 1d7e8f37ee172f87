// Sending widgets what a user's hands would.
#pragma once

#include <QList>
#include <QPointF>
#include <QWidget>

namespace motes::editor::input {

/// How long a test waits for a condition. The limit is there only to end a test that has failed.
inline constexpr int kPatienceMs = 120000;

/// Runs what is waiting, deletions included.
void settle();
/// Shows a window and waits until it has the keyboard.
void show(QWidget& window);

void moveTo(QWidget* widget, QPointF point, Qt::MouseButtons held = Qt::LeftButton,
            Qt::KeyboardModifiers modifiers = {});
void click(QWidget* widget, QPointF point, Qt::MouseButton button = Qt::LeftButton,
           Qt::KeyboardModifiers modifiers = {});
void click(QWidget* widget);
void doubleClick(QWidget* widget, QPointF point);
/// Presses and moves, in several steps, and keeps the button down.
void hold(QWidget* widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {},
          Qt::MouseButton button = Qt::LeftButton);
void release(QWidget* widget, QPointF point, Qt::MouseButton button = Qt::LeftButton);
void drag(QWidget* widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {},
          Qt::MouseButton button = Qt::LeftButton);

/// To the widget that has the keyboard.
void press(int key, Qt::KeyboardModifiers modifiers = {});
void type(const QString& text);
/// Tabs into a field, types over its text and presses Enter.
void enter(QWidget* field, const QString& text);

/// Clicks through the open menu and its submenus. It throws if an entry isn't there.
void choose(const QStringList& path);
/// Types into the open search palette, and presses Enter.
void search(const QString& text);
/// Opens a combo box and clicks an entry.
void pick(QWidget* comboBox, const QString& text);

/// The visible widgets of a class within `root`, in reading order.
QList<QWidget*> visible(const QWidget* root, const QMetaObject& type, const QString& name);

/// It throws if there is none, which fails the test.
template <class Widget = QWidget>
Widget* find(const QWidget* root, const QString& name = {}, int index = 0) {
  const QList<QWidget*> all = visible(root, Widget::staticMetaObject, name);
  if (index >= all.size()) throw std::out_of_range(Widget::staticMetaObject.className() + (" " + name).toStdString());
  return static_cast<Widget*>(all[index]);
}

}  // namespace motes::editor::input
