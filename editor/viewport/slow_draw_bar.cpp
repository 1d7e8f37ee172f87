#include "viewport/slow_draw_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>

#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {

SlowDrawBar::SlowDrawBar(QWidget* parent, const std::function<void()>& onClick)
    : QWidget(parent), text_(new QLabel), progress_(new QProgressBar), button_(new QPushButton) {
  setAttribute(Qt::WA_NoMousePropagation);
  progress_->setObjectName("drawProgress");
  progress_->setTextVisible(false);
  progress_->setFixedWidth(80);
  button_->setObjectName("stopDrawing");
  button_->setFocusPolicy(Qt::NoFocus);
  QHBoxLayout* row = makeRow(this, theme::kMargin, {12, 6, 6, 6});
  for (QWidget* widget : std::initializer_list<QWidget*>{text_, progress_, button_}) row->addWidget(widget);
  connect(button_, &QPushButton::clicked, this, onClick);
  hide();
}

void SlowDrawBar::showProgress(double share) {
  progress_->setValue(qRound(share * 100));
  showAs(tr("Drawing"), tr("Stop"), true);
}

void SlowDrawBar::showStopped() { showAs(tr("This picture is unfinished"), tr("Draw It All"), false); }

void SlowDrawBar::showAs(const QString& text, const QString& verb, bool hasProgress) {
  text_->setText(text);
  button_->setText(verb);
  progress_->setVisible(hasProgress);
  show();
}

void SlowDrawBar::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  theme::drawPlate(painter, rect(), theme::kPanel, theme::kBorder);
}

}  // namespace motes::editor
