// Getting the viewport's pictures from the other thread, and painting them with what lies over them.
#include <QPainter>
#include <bit>

#include "check/shader_log.h"
#include "document/document.h"
#include "theme/theme.h"
#include "viewport/overlay.h"
#include "viewport/slow_draw_bar.h"
#include "viewport/viewport.h"
#include "widgets/quantities.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr int kSlowDrawMs = 700;

QString overdrawText(const stage::Overdraw& overdraw) {
  return QObject::tr("%1× view").arg(QLocale().toString(overdraw.mean, 'f', 2));
}

/// From a share of the frame's picture to the viewport's height squared. Side by side, the camera stands back to fit
/// half of the width, which mustn't make the effect seem cheaper.
double fillOfPicture(const Frame& frame, double viewportAspect) {
  const Matrix& projection = frame.list.camera().projection;
  const double aspect = projection[5] / projection[0];
  const double standBack = frame.other ? std::min(viewportAspect, 1.0) / std::min(aspect, 1.0) : 1;
  return aspect * standBack * standBack;
}

/// None if the frame has no parts, or `progress` stops it.
std::optional<DrawCost> measureParts(Canvas& canvas, const Frame& frame, QSize pixels, double viewportAspect,
                                     const Canvas::Progress& progress) {
  if (frame.parts.empty()) return std::nullopt;
  DrawCost cost;
  for (const DrawList& part : frame.parts) {
    const std::optional<stage::Overdraw> counted = canvas.countLayers(part, pixels, progress);
    if (!counted) return std::nullopt;
    cost.fillOfEmitters.push_back(counted->mean * fillOfPicture(frame, viewportAspect));
  }
  // Every part has the grids in it, and the last has nothing else.
  cost.fillOfGrids = cost.fillOfEmitters.back();
  cost.fillOfEmitters.pop_back();
  for (double& fill : cost.fillOfEmitters) fill = std::max(fill - cost.fillOfGrids, 0.0);
  return cost;
}

}  // namespace

void Viewport::outdatePicture() {
  isDrawingOutdated_ = true;
  if (std::exchange(isStopped_, false)) slowDraw_->hide();
  update();
}

void Viewport::stopDrawing() {
  if (preview_) preview_->setPlaying(false);
  isDrawingOutdated_ = isStopped_ = true;
  slowDraw_->showStopped();
}

void Viewport::draw() {
  isPictureStale_ = true;
  if (drawing_ || isStopped_ || !preview_ || !preview_->frame().effect || !isVisible()) return;
  isDrawingOutdated_ = isPictureStale_ = false;
  drawing_ = preview_->holdFrame();
  stage::ViewOptions options = display_.stage;
  options.groundHeight = camera_.groundHeight;
  if (const std::optional<stage::Scenery>& scenery = drawing_->scenery) {
    options.model = {scenery->model, std::bit_cast<Matrix>(scenery->placement),
                     scenery->timeInAnimation(drawing_->time)};
    options.groundHeight = scenery->groundHeight();
  }
  drawer_.run([this, frame = drawing_.get(), pixels = viewSize() * devicePixelRatioF(), options,
               aspect = static_cast<double>(width()) / std::max(height(), 1),
               reloads = std::exchange(areAssetsStale_, false)](const Background::Job& job) {
    if (!canvas_) canvas_ = std::make_unique<Canvas>(surface_);
    if (reloads) canvas_->reloadAssets();
    QElapsedTimer sinceStart;
    sinceStart.start();
    const auto progress = [&](double share) {
      if (job.isCancelled()) return false;
      if (sinceStart.elapsed() < kSlowDrawMs) return true;
      job.post([this, share] {
        if (!isStopped_) slowDraw_->showProgress(share);
      });
      return !isDrawingOutdated_;
    };
    Drawn drawn{canvas_->draw(frame->list, pixels, options, progress)};
    if (frame->other) drawn.other = canvas_->draw(frame->other->list, pixels, options, progress);
    if (!drawn.picture.isUnfinished) drawn.cost = measureParts(*canvas_, *frame, pixels, aspect, progress);
    if (drawn.cost) drawn.cost->drawCalls = drawn.picture.stats.drawCalls;
    job.post([this, drawn] { showPictures(drawn); });
  });
}

void Viewport::showPictures(Drawn drawn) {
  picture_ = std::move(drawn.picture);
  otherPicture_ = std::move(drawn.other);
  if (!std::exchange(isDrawingForeign_, false)) {
    const bool wasOnStage = std::exchange(scenery_, drawing_->scenery).has_value();
    pictureTime_ = drawing_->time;
    if (wasOnStage || scenery_) refreshGizmo();
    reportProblems(*drawing_);
    if (drawn.cost && preview_->isCurrent(*drawing_)) preview_->reportDrawCost(*drawn.cost);
  }
  drawing_.reset();
  if (!isStopped_) slowDraw_->hide();
  if (picture_.isUnfinished || otherPicture_.isUnfinished) isPictureStale_ = true;
  const double ms = sincePicture_.isValid() ? static_cast<double>(sincePicture_.nsecsElapsed()) / 1e6 : 0;
  sincePicture_.start();
  if (preview_ && preview_->isPlaying() && ms < 5000) frameMs_ += (ms - frameMs_) * 0.2;
  if (isPictureStale_) draw();
  update();
}

void Viewport::reportProblems(const Frame& frame) {
  std::vector<Diagnostic> problems = frame.problems;
  for (Diagnostic diagnostic : picture_.diagnostics) {
    // The document already has the problems of the effect's assets, and has them as they are now.
    if (!diagnostic.pointer.empty() && !diagnostic.pointer.ends_with("/shader")) continue;
    for (const Material* material : frame.list.materials()) {
      if (material->file != diagnostic.file || material->pointer + "/shader" != diagnostic.pointer) continue;
      diagnostic.cause = check::explainShaderLog(diagnostic.cause, material->shader);
      break;
    }
    if (diagnostic.pointer.empty() && !diagnostic.file.empty()) diagnostic.cause.insert(0, diagnostic.file + ": ");
    problems.push_back(std::move(diagnostic));
  }
  preview_->reportProblems(Preview::Reporter::Drawing, std::move(problems));
}

void Viewport::paintEvent(QPaintEvent*) {
  if (isPictureStale_) draw();
  QPainter painter(this);
  if (!preview_ || !preview_->frame().effect || picture_.image.isNull()) {
    const bool isBroken = preview_ && preview_->document().isBroken() && !preview_->frame().effect;
    const QString problem = picture_.diagnostics.empty() ? QString() : sentenceFor(picture_.diagnostics.back());
    painter.fillRect(rect(), theme::kWindow);
    painter.setPen(theme::kDimText);
    painter.drawText(
        rect().adjusted(16, 16, -16, -16), Qt::AlignCenter | Qt::TextWordWrap,
        isBroken ? tr("This effect plays once its errors are mended. The Problems panel lists them.") : problem);
    return;
  }
  if (isSideBySide()) painter.fillRect(rect(), theme::kWindow);
  painter.drawImage(QRect({}, viewSize()), picture_.image);
  painter.setRenderHint(QPainter::Antialiasing);
  if (preview_->comparedWith()) paintComparison(painter);
  paintOverlay(painter);
}

QList<std::pair<QString, QString>> Viewport::stats() const {
  if (!preview_) return {};
  const Frame& frame = preview_->frame();
  QList<std::pair<QString, QString>> lines{
      {tr("Time"), formatSeconds(frame.time)},
      {tr("Particles"), formatCount(frame.stats.particles)},
      {tr("Pool"), formatBytes(frame.stats.poolBytes)},
      {tr("Instances"), formatCount(frame.stats.instances)},
      {tr("Draw calls"), formatCount(picture_.stats.drawCalls)},
      {tr("Frame"), preview_->isPlaying() ? formatMilliseconds(frameMs_ / 1000) : tr("paused")}};
  if (picture_.overdraw) {
    lines.append({tr("Overdraw"), overdrawText(*picture_.overdraw)});
    lines.append({tr("Most layers"), formatCount(picture_.overdraw->peak)});
  }
  if (frame.grids.empty()) return lines;
  GridStats sum;
  std::optional<std::size_t> cells = 0;
  for (const Frame::Grid& grid : frame.grids) {
    sum.chunks += grid.stats.chunks;
    sum.awakeChunks += grid.stats.awakeChunks;
    cells = cells && grid.cells ? std::optional(*cells + *grid.cells) : std::nullopt;
  }
  lines.append({tr("Awake"), formatCount(sum.awakeChunks) + " / " + formatCount(sum.chunks)});
  if (cells) lines.append({tr("Cells"), formatCount(*cells)});
  return lines;
}

void Viewport::paintComparison(QPainter& painter) const {
  const int x = dividerX();
  const QRect own(0, 0, x, height()), other(x, 0, width() - x, height());
  painter.setClipRect(other);
  if (!otherPicture_.image.isNull()) painter.drawImage(isSideBySide() ? other : rect(), otherPicture_.image);
  const std::optional<Frame::Other>& played = preview_->frame().other;
  QString label = preview_->comparedWith()->title;
  if (display_.stats && played) label += '\n' + tr("%1 particles").arg(formatCount(played->particles));
  if (otherPicture_.overdraw) label += '\n' + overdrawText(*otherPicture_.overdraw);
  paintLabel(painter, other, Qt::AlignRight | Qt::AlignTop, label);
  painter.setClipRect(own);
  paintLabel(painter, own, Qt::AlignRight | Qt::AlignTop, tr("Now"));
  painter.setClipping(false);
  painter.fillRect(x - 1, 0, 2, height(), display_.wipes ? theme::kText : theme::kBorder);
  if (!display_.wipes) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme::kText);
  painter.drawRoundedRect(QRectF(x - 4, height() / 2.0 - 16, 8, 32), 4, 4);
}

void Viewport::paintOverlay(QPainter& painter) const {
  const Frame& frame = preview_->frame();
  // The picture's own camera, which may be a moment behind, so that lines never slide over the particles.
  const Camera& camera = picture_.camera;
  const Projector seen(camera, viewSize());
  painter.setClipRect(QRect({}, viewSize()));
  painter.setFont(font());
  if (display_.bounds && frame.bounds) {
    painter.setPen(QPen(theme::kGood, 1));
    drawPolylines(painter, seen, boxOutline(toGlm(frame.bounds->min), toGlm(frame.bounds->max)));
  }
  if (showsGizmos()) gizmo_.paint(painter, inEffect(seen));
  if (showsGizmos()) pointHandles_.paint(painter, seen);
  brush_.paint(painter, inEffect(seen));
  painter.setClipping(false);
  painter.setOpacity(brush_.isOverGrid() ? 0.2 : 1);  // What is being painted may lie under them.
  // The overdraw's number is among them, and is the point of that view.
  if (display_.stats || picture_.overdraw) paintStats(painter, stats());
  painter.setOpacity(1);
  if (picture_.overdraw) paintHeatLegend(painter, rect());
  if (display_.gizmos) paintCompass(painter, camera, QPointF(36, height() - 36));
}

}  // namespace motes::editor
