#include "viewport/viewport.h"

#include <QMouseEvent>

#include <QPainter>
#include <QVBoxLayout>
#include <QtMath>

#include "document/document.h"
#include "document/whole_effect.h"
#include "preview/preview.h"
#include "preview/survey.h"
#include "theme/theme.h"
#include "viewport/overlay.h"
#include "viewport/slow_draw_bar.h"
#include "widgets/quantities.h"

namespace motes::editor {
namespace {

constexpr double kFlightSeconds = 14;
constexpr float kOverhead = 6;
/// The cosine below which the brush's plane is too nearly edge on to paint on.
constexpr float kLeastFacing = 0.4F;
constexpr int kSlowDrawMs = 700;

float aspectOf(const QWidget& widget) {
  return static_cast<float>(std::max(widget.width(), 1)) / static_cast<float>(std::max(widget.height(), 1));
}

}  // namespace

Viewport::Viewport() : slowDraw_(new SlowDrawBar(this, [this] { isStopped_ ? applyCamera() : stopDrawing(); })) {
  surface_.create();
  auto* overlays = new QVBoxLayout(this);
  overlays->setSizeConstraint(QLayout::SetNoConstraint);
  overlays->addWidget(slowDraw_, 0, Qt::AlignHCenter | Qt::AlignBottom);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setMinimumSize(240, 160);
  setContextMenuPolicy(Qt::PreventContextMenu);
  connect(&brush_, &PaintBrush::changed, this, [this, axis = brush_.settings().axis]() mutable {
    const int old = std::exchange(axis, brush_.settings().axis);
    if (old != axis && brush_.settings().isOn) facePlane();
    if (!brush_.settings().isOn) unsetCursor();
    update();
  });
  flightTimer_.setInterval(16);
  connect(&flightTimer_, &QTimer::timeout, this, &Viewport::fly);
}

Viewport::~Viewport() {
  drawer_.run([this](const Background::Job&) { canvas_.reset(); });
  drawer_.wait();
}

void Viewport::setPreview(Preview* preview) {
  setFlying(false);
  framer_.cancel();
  if (preview_ && !isFraming_) cameras_[preview_] = camera_;
  isFraming_ = false;
  preview_ = preview;
  connections_ = std::make_unique<QObject>();
  gizmo_.setDocument(preview ? &preview->document() : nullptr);
  pointHandles_.setDocument(preview ? &preview->document() : nullptr);
  brush_.setPreview(preview);
  update();
  if (!preview) return;

  // The effect's textures may have changed while another tab was in front.
  areAssetsStale_ = true;
  const Document* document = &preview->document();
  connect(preview, &QObject::destroyed, this, [this, preview] { cameras_.erase(preview); });
  connect(preview, &Preview::frameReady, connections_.get(), [this] { draw(); });
  connect(preview, &Preview::sceneChanged, connections_.get(), [this] { outdatePicture(); });
  connect(preview, &Preview::stateChanged, connections_.get(), [this] { outdatePicture(); });
  connect(document, &Document::changed, connections_.get(), [this] { refreshGizmo(); });
  connect(document, &Document::selectionChanged, connections_.get(), [this] { refreshGizmo(); });
  connect(document, &Document::problemsChanged, connections_.get(), [this] { update(); });
  connect(document, &Document::previewParametersChanged, connections_.get(), [this] { update(); });
  connect(document, &Document::assetsChanged, connections_.get(), [this] { areAssetsStale_ = true; });
  connect(document, &Document::compiledChanged, connections_.get(), [this] {
    // A new grid is large, and may well lie beside the view.
    const std::size_t grids = preview_->document().compiled()->grids().size();
    if (std::exchange(gridCount_, grids) < grids || isFraming_) frameEffect();
  });
  gridCount_ = document->effect().grids.size();
  connect(preview, &Preview::sceneChanged, connections_.get(), [this, old = preview->playback().conditions]() mutable {
    // Copies and movement take the effect out of the view that was framed for one that stands still.
    const Conditions& now = preview_->playback().conditions;
    if (now.copies != old.copies || now.spacing != old.spacing || now.motion != old.motion) frameEffect();
    old = now;
  });
  const auto known = cameras_.find(preview);
  setCamera(known == cameras_.end() ? OrbitCamera{} : known->second);
  if (known == cameras_.end()) frameEffect();
}

void Viewport::setDisplay(const Display& display) {
  display_ = display;
  applyCamera();
  update();
}

void Viewport::setTool(Gizmo::Tool tool) {
  gizmo_.release();
  gizmo_.setTool(tool);
  brush_.change([](PaintBrush::Settings& settings) { settings.isOn = false; });
  update();
}

void Viewport::setCamera(const OrbitCamera& camera) {
  framer_.cancel();
  isFraming_ = false;
  flight_.reset();
  flightTimer_.stop();
  camera_ = camera;
  applyCamera();
  emit cameraChanged();
}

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

void Viewport::applyCamera() {
  outdatePicture();
  if (preview_) preview_->setCamera(camera_.camera(aspectOf(*this)), display_.bounds);
}

Projector Viewport::projector() const { return inEffect(worldProjector()); }

Projector Viewport::worldProjector() const { return {camera_.camera(aspectOf(*this)), size()}; }

Projector Viewport::inEffect(const Projector& ofWorld) const {
  return preview_ ? ofWorld.scaled(static_cast<float>(scaleOf(preview_->document().effect()))) : ofWorld;
}

void Viewport::frameEffect() {
  isFraming_ = preview_ != nullptr;
  const std::optional<Scene> scene = preview_ ? preview_->scene() : std::nullopt;
  if (!scene) return;
  framer_.run([this, scene](const Background::Job& job) {
    job.post([this, hasGrids = !scene->effect.grids().empty(),
              survey = surveyFraming(*scene, [&] { return job.isCancelled(); })] {
      const Viewpoint viewpoint = survey.framing.viewpoint(aspectOf(*this));
      OrbitCamera framed = camera_;
      framed.lookFrom(toGlm(viewpoint.eye), toGlm(viewpoint.target));
      framed.groundHeight = survey.framing.groundHeight();
      // A margin for stray particles. Cells need none, since they keep within their walls.
      if (!hasGrids) framed.distance *= 1.15F;
      // What happens high up is seen from below, against the sky and not the ground.
      const float altitude = framed.target.y;
      if (altitude > kOverhead && framed.pitch != 0) {
        framed.target.y = 0.8F * altitude;
        framed.distance *= 1.1F;
        framed.pitch = -qRadiansToDegrees(std::atan(0.5F * altitude / framed.distance));
      }
      if (cameras_.contains(preview_)) {
        // Framing again keeps the side that the user chose to look from.
        framed.yaw = camera_.yaw;
        framed.pitch = camera_.pitch;
      }
      cameras_[preview_] = framed;
      setCamera(framed);
    });
  });
}

void Viewport::setFlying(bool flying) {
  if (flying == isFlying()) return;
  OrbitCamera start = camera_;
  if (flying) start.isOrthographic = start.is2D = false;
  setCamera(start);
  if (!flying) return;
  flight_.emplace(start);
  sinceTakeOff_.start();
  flightTimer_.start();
  emit cameraChanged();
}

void Viewport::fly() {
  camera_.lookFrom(flight_->at(static_cast<double>(sinceTakeOff_.elapsed()) / 1000 / kFlightSeconds), camera_.target);
  applyCamera();
}

void Viewport::draw() {
  isPictureStale_ = true;
  if (drawing_ || isStopped_ || !preview_ || !preview_->frame().effect || !isVisible()) return;
  isDrawingOutdated_ = isPictureStale_ = false;
  drawing_ = preview_->holdFrame();
  stage::ViewOptions options = display_.stage;
  options.groundHeight = camera_.groundHeight;
  drawer_.run([this, frame = drawing_.get(), pixels = size() * devicePixelRatioF(), options,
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
    job.post([this, picture = canvas_->draw(frame->list, pixels, options, progress)] { showPicture(picture); });
  });
}

void Viewport::showPicture(Picture picture) {
  picture_ = std::move(picture);
  drawing_.reset();
  if (!isStopped_) slowDraw_->hide();
  if (picture_.isUnfinished) isPictureStale_ = true;
  const double ms = sincePicture_.isValid() ? static_cast<double>(sincePicture_.nsecsElapsed()) / 1e6 : 0;
  sincePicture_.start();
  if (preview_ && preview_->isPlaying() && ms < 5000) frameMs_ += (ms - frameMs_) * 0.2;
  if (isPictureStale_) draw();
  update();
  reportProblems();
}

void Viewport::refreshGizmo() {
  gizmo_.refresh();
  update();
}

void Viewport::paintEvent(QPaintEvent*) {
  if (isPictureStale_) draw();
  QPainter painter(this);
  if (!preview_ || !preview_->frame().effect || picture_.image.isNull()) {
    const bool isBroken = preview_ && preview_->document().isBroken() && !preview_->frame().effect;
    painter.fillRect(rect(), theme::kWindow);
    painter.setPen(theme::kDimText);
    painter.drawText(
        rect().adjusted(16, 16, -16, -16), Qt::AlignCenter | Qt::TextWordWrap,
        isBroken ? tr("This effect plays once its errors are mended. The Problems panel lists them.") : problem_);
    return;
  }
  painter.drawImage(rect(), picture_.image);
  painter.setRenderHint(QPainter::Antialiasing);
  paintOverlay(painter);
}

void Viewport::reportProblems() {
  QString problem;
  if (preview_ && !preview_->frame().problems.empty())
    problem = QString::fromStdString(preview_->frame().problems.back().cause);
  for (const Diagnostic& diagnostic : picture_.diagnostics) {
    // The problems list already has the assets of the effect, and has them as they are now.
    if (!diagnostic.pointer.empty() && !diagnostic.pointer.ends_with("/shader")) continue;
    problem = QString::fromStdString(diagnostic.message());
  }
  if (std::exchange(problem_, problem) != problem) emit drawingProblem(problem);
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

void Viewport::paintOverlay(QPainter& painter) const {
  const Frame& frame = preview_->frame();
  // The picture's own camera, which may be a moment behind, so that lines never slide over the particles.
  const Camera& camera = picture_.camera;
  const Projector seen(camera, size());
  if (display_.bounds && frame.bounds) {
    painter.setPen(QPen(theme::kGood, 1));
    drawPolylines(painter, seen, boxOutline(toGlm(frame.bounds->min), toGlm(frame.bounds->max)));
  }
  if (showsGizmos()) gizmo_.paint(painter, inEffect(seen));
  if (showsGizmos()) pointHandles_.paint(painter, seen);
  brush_.paint(painter, inEffect(seen));
  painter.setOpacity(brush_.isOverGrid() ? 0.2 : 1);  // What is being painted may lie under them.
  if (display_.stats) paintStats(painter, stats());
  painter.setOpacity(1);
  if (display_.gizmos) paintCompass(painter, camera, QPointF(36, height() - 36));
}

void Viewport::resizeEvent(QResizeEvent*) { applyCamera(); }

void Viewport::mousePressEvent(QMouseEvent* event) {
  pressedAt_ = lastPixel_ = event->position();
  hasDragged_ = false;
  const bool isPlain =
      event->button() == Qt::LeftButton && !(event->modifiers() & (Qt::AltModifier | Qt::ShiftModifier));
  if (isPlain && showsGizmos() && pointHandles_.press(event->position(), worldProjector())) return;
  if (isPlain && showsGizmos() && gizmo_.press(event->position(), projector())) update();
  if (isPlain && brush_.press(event->position(), projector(), event->modifiers() & Qt::ControlModifier)) update();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const QPointF pixel = event->position();
  if (event->buttons() == Qt::NoButton) {
    if (showsGizmos() && gizmo_.hover(pixel, projector())) update();
    if (showsGizmos() && pointHandles_.hover(pixel, worldProjector())) update();
    if (!brush_.settings().isOn) return;
    brush_.hover(pixel, projector());
    setCursor(brush_.isOverGrid() ? Qt::CrossCursor : Qt::ArrowCursor);
    return update();
  }
  if (brush_.isDragging()) {
    brush_.drag(pixel, projector());
    lastPixel_ = pixel;
    return update();
  }
  hasDragged_ = hasDragged_ || (pixel - pressedAt_).manhattanLength() > 3;
  if (!hasDragged_) return;
  if (pointHandles_.isDragging())
    return pointHandles_.drag(pixel, worldProjector(), event->modifiers() & Qt::ControlModifier);
  if (gizmo_.isDragging()) return gizmo_.drag(pixel, projector(), event->modifiers() & Qt::ControlModifier);
  const QPointF moved = pixel - std::exchange(lastPixel_, pixel);
  OrbitCamera camera = camera_;
  if (camera.is2D || (event->buttons() & Qt::MiddleButton) || (event->modifiers() & Qt::ShiftModifier)) {
    camera.pan(moved, size());
  } else {
    camera.orbit(moved);
  }
  setCamera(camera);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  if (gizmo_.isDragging()) gizmo_.release();
  pointHandles_.release();
  brush_.release();
  if (!hasDragged_ && showsGizmos()) gizmo_.pick(event->position(), projector());
  update();
}

void Viewport::leaveEvent(QEvent*) {
  brush_.hover(std::nullopt, projector());
  update();
}

void Viewport::facePlane() {
  const int axis = brush_.settings().axis;
  if (std::abs(projector().forward()[axis]) > kLeastFacing) return;
  OrbitCamera camera = camera_;
  camera.is2D = false;
  camera.pitch = axis == 1 ? 45 : 20;
  if (axis != 1) camera.yaw = axis == 0 ? 60 : 20;
  setCamera(camera);
}

void Viewport::turnBrush(const QWheelEvent& wheel) {
  // Some systems turn the wheel sideways under Shift.
  wheelRest_ += wheel.angleDelta().x() + wheel.angleDelta().y();
  const int notches = wheelRest_ / QWheelEvent::DefaultDeltasPerStep;
  wheelRest_ %= QWheelEvent::DefaultDeltasPerStep;
  brush_.change([&](PaintBrush::Settings& settings) {
    if (wheel.modifiers() & Qt::ShiftModifier) {
      settings.layer += notches;
    } else {
      settings.width += notches * (1 + settings.width / 8);
    }
  });
  brush_.hover(wheel.position(), projector());
}

void Viewport::wheelEvent(QWheelEvent* event) {
  if (brush_.settings().isOn && (event->modifiers() & (Qt::ControlModifier | Qt::ShiftModifier)))
    return turnBrush(*event);
  OrbitCamera camera = camera_;
  const bool isFlat = camera.is2D || camera.isOrthographic;
  camera.zoom(static_cast<float>(event->angleDelta().y()) / 120,
              isFlat ? event->position() - QRectF(rect()).center() : QPointF(), size());
  setCamera(camera);
}

void Viewport::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && (gizmo_.isDragging() || pointHandles_.isDragging())) {
    gizmo_.cancel();
    pointHandles_.cancel();
    lastPixel_ = mapFromGlobal(QCursor::pos());
  } else if (event->key() == Qt::Key_Escape && brush_.isDragging()) {
    brush_.cancel();
    update();
  } else if (event->key() == Qt::Key_Escape && slowDraw_->isVisible()) {
    stopDrawing();
  } else if (event->key() == Qt::Key_Space && preview_) {
    preview_->setPlaying(!preview_->isPlaying());
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace motes::editor
