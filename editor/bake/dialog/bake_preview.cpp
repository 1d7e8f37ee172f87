#include "bake/dialog/bake_preview.h"

#include <QPainter>

#include "theme/theme.h"

namespace motes::editor {
namespace {

std::uint8_t greyAt(BakePreview::Backdrop backdrop, int x, int y) {
  constexpr int kCheck = 8;
  switch (backdrop) {
    case BakePreview::Backdrop::Black: return 0;
    case BakePreview::Backdrop::Grey: return 128;
    case BakePreview::Backdrop::White: return 255;
    default: return (x / kCheck + y / kCheck) % 2 == 0 ? 44 : 62;
  }
}

}  // namespace

BakePreview::BakePreview(QWidget* parent) : QWidget(parent) {
  setMinimumSize(320, 240);
  ticker_.setInterval(15);
  connect(&ticker_, &QTimer::timeout, this, [this] {
    const double played = static_cast<double>(sinceStart_.elapsed()) / 1000 * timing_.framesPerSecond;
    // A long bake's preview skips frames, but it always has the first.
    const int frame = std::prev(frames_.upper_bound(static_cast<int>(std::fmod(played, timing_.frames))))->first;
    if (frame != current_) showFrame(frame);
  });
}

void BakePreview::start(const bake::Plan& plan) {
  ticker_.stop();
  frames_.clear();
  timing_ = plan.timing;
  alpha_ = plan.settings.alpha;
  space_ = plan.space;
}

void BakePreview::addFrame(int frame, const stage::Picture& picture) {
  frames_[frame] = picture;
  showFrame(frame);
}

void BakePreview::play() {
  sinceStart_.start();
  if (!frames_.empty()) ticker_.start();
}

void BakePreview::clear() {
  ticker_.stop();
  frames_.clear();
  shown_ = {};
  update();
}

void BakePreview::setBackdrop(Backdrop backdrop) {
  backdrop_ = backdrop;
  if (frames_.contains(current_)) showFrame(current_);
}

void BakePreview::showFrame(int frame) {
  current_ = frame;
  const stage::Picture& source = frames_.at(frame);
  stage::Picture whole{source.width, source.height, std::vector<std::uint8_t>(source.pixels.size(), 255)};
  std::uint8_t* pixel = whole.pixels.data();
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x, pixel += 4) pixel[0] = pixel[1] = pixel[2] = greyAt(backdrop_, x, y);
  }
  bake::layOver(whole, source, alpha_, space_);
  shown_ = QImage(whole.pixels.data(), whole.width, whole.height, QImage::Format_RGBX8888).copy();
  update();
}

void BakePreview::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme::kWindow);
  if (shown_.isNull()) return;
  const QSize room = size().shrunkBy({theme::kMargin, theme::kMargin, theme::kMargin, theme::kMargin});
  QRect frame({}, shown_.size().scaled(room, Qt::KeepAspectRatio));
  frame.moveCenter(rect().center());
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(frame, shown_);
  painter.setPen(theme::kBorder);
  painter.drawRect(frame.adjusted(-1, -1, 0, 0));
}

}  // namespace motes::editor
