// Stock widgets, set up alike everywhere.
#pragma once

#include <QPointF>
#include <QString>
#include <string_view>

class QComboBox;
class QHBoxLayout;
class QKeyEvent;
class QLabel;
class QMenu;
class QToolButton;
class QVBoxLayout;
class QWidget;

namespace motes::editor {

/// `owner` may be null.
QHBoxLayout* makeRow(QWidget* owner, int spacing, QMargins margins = {});
QVBoxLayout* makeColumn(QWidget* owner, int spacing, QMargins margins = {});

/// `name` is the object name, by which the button is found.
QToolButton* makeIconButton(std::string_view icon, const QString& toolTip, const char* name = "");
QToolButton* makeTextButton(std::string_view icon, const QString& text, const char* name = "");
/// Dim, plain text that wraps.
QLabel* makeHint(const QString& text);
/// A box that may shrink, and that leaves the wheel to scroll the page.
QComboBox* makeComboBox();

/// A menu that deletes itself when it closes.
QMenu* makeMenu(QWidget* parent);
void addHeading(QMenu& menu, const QString& text);
void popUpBelow(QMenu* menu, const QWidget* anchor);

/// Shows `content` in a frame below `anchor`, or at a point of the screen. It is deleted when it closes.
void showPopup(QWidget* content, QWidget* anchor);
void showPopup(QWidget* content, QWidget* parent, QPoint position);

/// Takes a widget away, even from within one of its own signals. What was being typed in it is dropped.
void retire(QWidget* widget);

/// One step in the arrow key's direction, y down; zero for any other key.
QPointF arrowOf(const QKeyEvent& event);
bool isDeleteKey(const QKeyEvent& event);

}  // namespace motes::editor
