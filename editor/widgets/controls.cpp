#include "widgets/controls.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QScreen>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QWidgetAction>
#include <algorithm>

#include "theme/theme.h"

namespace motes::editor {
namespace {

class Button : public QToolButton {
 public:
  Button(std::string_view icon, const char* name) {
    setObjectName(name);
    setIcon(theme::icon(icon, theme::kDimText));
    setIconSize({theme::kIconSize, theme::kIconSize});
    setAutoRaise(true);
  }

 protected:
  void paintEvent(QPaintEvent* event) override {
    QToolButton::paintEvent(event);
    if (!hasFocus()) return;
    QPainter painter(this);
    theme::drawOutline(painter, rect(), theme::kAccent);
  }
};

class RoomyDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, theme::kRowHeight});
  }
};

class ComboBox : public QComboBox {
 public:
  void showPopup() override {
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 24);
    QComboBox::showPopup();
  }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    theme::drawPlate(painter, rect(), underMouse() && isEnabled() ? theme::kHover : theme::kRaised,
                     hasFocus() ? theme::kAccent : theme::kBorder);
    const QIcon icon = itemIcon(currentIndex());
    icon.paint(&painter, QRect(5, 0, theme::kIconSize, height()));
    const QRect area = rect().adjusted(icon.isNull() ? 8 : 27, 0, -20, 0);
    const bool hasChoice = currentIndex() >= 0;
    painter.setPen(isEnabled() ? (hasChoice ? theme::kText : theme::kDimText) : theme::kDisabledText);
    painter.drawText(
        area, Qt::AlignVCenter,
        fontMetrics().elidedText(hasChoice ? currentText() : placeholderText(), Qt::ElideRight, area.width()));
    theme::icon("chevron-down", theme::kDimText).paint(&painter, QRect(width() - 18, 0, 12, height()));
  }
};

class PopupFrame : public QWidget {
 public:
  explicit PopupFrame(QWidget* parent) : QWidget(parent, Qt::Popup) { setAttribute(Qt::WA_DeleteOnClose); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.fillRect(rect(), theme::kHover.lighter(125));
    painter.fillRect(rect().adjusted(1, 1, -1, -1), theme::kPanel);
  }

  void closeEvent(QCloseEvent* event) override {
    // Closing keeps what was typed, as leaving a field does.
    if (QWidget* focused = focusWidget()) focused->clearFocus();
    QWidget::closeEvent(event);
  }
};

/// Below `beside` if there is room on the screen, or else above it. At a single point the frame only slides up.
void showFrame(QWidget* content, QWidget* parent, const QRect& beside) {
  auto* frame = new PopupFrame(parent);
  QVBoxLayout* layout = makeColumn(frame, 0, {6, 6, 6, 6});
  layout->setSizeConstraint(QLayout::SetFixedSize);
  layout->addWidget(content);
  frame->adjustSize();
  const QScreen* screen = QGuiApplication::screenAt(beside.topLeft());
  const QRect room = (screen ? screen : parent->screen())->availableGeometry();
  QPoint corner = beside.bottomLeft() + QPoint(0, 3);
  if (corner.y() + frame->height() > room.bottom()) {
    const bool isPoint = beside.height() <= 1;
    corner.setY(std::max(room.top(), (isPoint ? room.bottom() : beside.top()) - frame->height() - 2));
  }
  corner.setX(std::max(room.left(), std::min(corner.x(), room.right() - frame->width() - 4)));
  frame->move(corner);
  frame->show();
  content->setFocus(Qt::TabFocusReason);  // So that typing replaces a field's text.
}

template <class Layout>
Layout* makeLayout(QWidget* owner, int spacing, QMargins margins) {
  auto* layout = new Layout(owner);
  layout->setContentsMargins(margins);
  layout->setSpacing(spacing);
  return layout;
}

}  // namespace

QHBoxLayout* makeRow(QWidget* owner, int spacing, QMargins margins) {
  return makeLayout<QHBoxLayout>(owner, spacing, margins);
}

QVBoxLayout* makeColumn(QWidget* owner, int spacing, QMargins margins) {
  return makeLayout<QVBoxLayout>(owner, spacing, margins);
}

QToolButton* makeIconButton(std::string_view icon, const QString& toolTip, const char* name) {
  auto* button = new Button(icon, name);
  button->setFixedSize(22, theme::kRowHeight);
  button->setToolTip(toolTip);
  button->setAccessibleName(toolTip);
  return button;
}

QToolButton* makeTextButton(std::string_view icon, const QString& text, const char* name) {
  auto* button = new Button(icon, name);
  button->setText(icon.empty() ? text : ' ' + text);  // The style sets an icon hard against its text.
  button->setToolButtonStyle(icon.empty() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
  button->setFixedHeight(theme::kRowHeight);
  return button;
}

QLabel* makeHint(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setProperty("dim", true);
  return label;
}

QComboBox* makeComboBox() {
  auto* box = new ComboBox;
  box->setItemDelegate(new RoomyDelegate(box));
  box->setFocusPolicy(Qt::StrongFocus);
  box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  box->setFixedHeight(theme::kRowHeight);
  box->setMaxVisibleItems(20);
  box->setAttribute(Qt::WA_Hover);
  return box;
}

QMenu* makeMenu(QWidget* parent) {
  auto* menu = new QMenu(parent);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->setToolTipsVisible(true);
  return menu;
}

void addHeading(QMenu& menu, const QString& text) {
  QLabel* label = makeHint(text);
  label->setWordWrap(false);
  label->setContentsMargins(10, 6, 10, 4);
  auto* action = new QWidgetAction(&menu);
  action->setDefaultWidget(label);
  action->setEnabled(false);
  menu.addAction(action);
}

void popUpBelow(QMenu* menu, const QWidget* anchor) {
  menu->popup(anchor->mapToGlobal(QPoint(anchor->width() - menu->sizeHint().width(), anchor->height() + 2)));
}

void showPopup(QWidget* content, QWidget* anchor) {
  showFrame(content, anchor, QRect(anchor->mapToGlobal(QPoint()), anchor->size()));
}

void showPopup(QWidget* content, QWidget* parent, QPoint position) {
  showFrame(content, parent, QRect(position, position));
}

void retire(QWidget* widget) {
  if (!widget) return;
  widget->setEnabled(false);
  widget->hide();
  widget->deleteLater();
}

QPointF arrowOf(const QKeyEvent& event) {
  switch (event.key()) {
    case Qt::Key_Left: return {-1, 0};
    case Qt::Key_Right: return {1, 0};
    case Qt::Key_Up: return {0, -1};
    case Qt::Key_Down: return {0, 1};
    default: return {};
  }
}

bool isDeleteKey(const QKeyEvent& event) { return event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace; }

}  // namespace motes::editor
