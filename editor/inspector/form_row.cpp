#include "inspector/form_row.h"

#include <QBoxLayout>
#include <QContextMenuEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolButton>
#include <algorithm>

#include "inspector/form_area.h"
#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {

FormRow::FormRow(QString label, int depth)
    : label_(std::move(label)),
      depth_(depth),
      column_(makeColumn(this, theme::kGap)),
      line_(makeRow(nullptr, 2)),
      menuButton_(makeIconButton("more", tr("Options for %1").arg(label_), "menu")) {
  setAccessibleName(label_);
  QSizePolicy keepsRoom = menuButton_->sizePolicy();
  keepsRoom.setRetainSizeWhenHidden(true);
  menuButton_->setSizePolicy(keepsRoom);
  menuButton_->hide();
  line_->addStrut(theme::kRowHeight);
  line_->addStretch(0);
  line_->addWidget(menuButton_, 0, Qt::AlignTop);
  column_->addLayout(line_);
  connect(menuButton_, &QToolButton::clicked, this, [this] { popUpBelow(buildMenu(), menuButton_); });
}

void FormRow::setChanged(bool isChanged, bool canReset) {
  if (isChanged == isChanged_ && canReset == canReset_) return;
  isChanged_ = isChanged;
  canReset_ = canReset;
  showReset();
}

void FormRow::showMixedNote(bool isShown) {
  if (isShown && !mixedNote_) {
    mixedNote_ = makeHint(tr("Mixed. This is the last one's, and each takes what you change here."));
    mixedNote_->setObjectName("mixed");
    mixedNote_->setFont(theme::smallFont());
    column_->insertWidget(1, mixedNote_);
  }
  if (mixedNote_) mixedNote_->setVisible(isShown);
}

void FormRow::setWidgets(QWidget* field, QWidget* below) {
  retire(std::exchange(field_, field));
  retire(std::exchange(below_, below));
  if (field) line_->insertWidget(0, field, 1);
  if (below) column_->addWidget(below);
  if (field && field->accessibleName().isEmpty()) field->setAccessibleName(label_);
  // A layout would show the widgets only on the next turn of the event loop, too late to take the focus.
  for (QWidget* widget : {field, below}) {
    if (widget && !widget->testAttribute(Qt::WA_WState_ExplicitShowHide)) widget->show();
  }
}

void FormRow::setMenu(std::function<void(QMenu&)> fill, bool hasButton) {
  fill_ = std::move(fill);
  menuButton_->setVisible(hasButton);
}

void FormRow::focusField() {
  QList<QWidget*> stops = tabStops(this);
  stops.removeOne(menuButton_);
  if (!stops.isEmpty()) stops.front()->setFocus(Qt::TabFocusReason);
}

QMenu* FormRow::buildMenu() {
  QMenu* menu = makeMenu(this);
  fillMenu(*menu);
  if (fill_) fill_(*menu);
  return menu;
}

int FormRow::labelWidth() const {
  const int indent = depth_ * kIndent;
  const int usual = std::max(std::clamp((width() + indent) * 35 / 100, 88, 150) - indent, 40);
  return isLabelAlone() ? usual : std::max(usual, fontMetrics().horizontalAdvance(label_) + 6);
}

bool FormRow::isLabelAlone() const {
  return fontMetrics().horizontalAdvance(label_) > std::max(width() * 45 / 100, 88);
}

void FormRow::showReset() {
  const bool isShown = canReset_ && underMouse();
  if (isShown && !reset_) {
    reset_ = makeIconButton("reset", tr("Reset to the default"), "reset");
    reset_->setParent(this);
    reset_->setFocusPolicy(Qt::NoFocus);
    reset_->setIconSize({12, 12});
    reset_->setFixedWidth(18);
    connect(reset_, &QToolButton::clicked, this, &FormRow::resetWanted);
  }
  if (reset_) {
    reset_->move(labelWidth() - reset_->width() - 2, line_->contentsMargins().top());
    reset_->setVisible(isShown);
  }
  update();
}

void FormRow::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const int room = isLabelAlone() ? width() : labelWidth() - (reset_ && reset_->isVisible() ? 21 : 4);
  const QRect area(0, 0, room, theme::kRowHeight);
  painter.setPen(isChanged_ ? theme::kText : theme::kDimText);
  painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(label_, Qt::ElideRight, area.width()));
  if (below_ && below_->isVisible() && below_->contentsMargins().left() > 0) {
    painter.fillRect(2, below_->y(), 1, below_->height(), theme::kBorder);
  }
}

void FormRow::resizeEvent(QResizeEvent* /*event*/) {
  line_->setContentsMargins(labelWidth(), isLabelAlone() ? theme::kRowHeight : 0, 0, 0);
}

void FormRow::enterEvent(QEnterEvent* /*event*/) { showReset(); }

void FormRow::leaveEvent(QEvent* /*event*/) { showReset(); }

void FormRow::contextMenuEvent(QContextMenuEvent* event) {
  if (!fill_ && menuButton_->isHidden()) return event->ignore();
  buildMenu()->popup(event->globalPos());
}

QWidget* makeIndented() {
  auto* widget = new QWidget;
  makeColumn(widget, theme::kGap);
  widget->setContentsMargins(FormRow::kIndent, 0, 0, 2);
  return widget;
}

}  // namespace motes::editor
