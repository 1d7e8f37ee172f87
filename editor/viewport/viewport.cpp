#include "viewport/viewport.h"

#include <QMouseEvent>
#include <QVBoxLayout>

#include "document/document.h"
#include "document/whole_effect.h"
#include "viewport/slow_draw_bar.h"

namespace motes::editor {
namespace {

/// The cosine below which the brush's plane is too nearly edge on to paint on.
constexpr float kLeastFacing = 0.4F;
constexpr double kDividerGrip = 6, kLeastWipe = 0.02;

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
  rememberTimer_.setSingleShot(true);
  connect(&rememberTimer_, &QTimer::timeout, this, &Viewport::rememberCamera);
}

Viewport::~Viewport() {
  drawer_.run([this](const Background::Job&) { canvas_.reset(); });
  drawer_.wait();
}

void Viewport::setPreview(Preview* preview) {
  setFlying(false);
  framer_.cancel();
  if (preview_ && !isFraming_) cameras_[preview_] = camera_;
  rememberCamera();
  isFraming_ = false;
  isDrawingForeign_ = drawing_ != nullptr;
  scenery_.reset();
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
  connect(preview, &QObject::destroyed, this, [this, preview] {
    cameras_.erase(preview);
    chosenCameras_.erase(preview);
  });
  connect(preview, &Preview::frameReady, connections_.get(), [this] { draw(); });
  connect(preview, &Preview::sceneChanged, connections_.get(), [this] { outdatePicture(); });
  connect(preview, &Preview::stateChanged, connections_.get(), [this] { outdatePicture(); });
  connect(document, &Document::changed, connections_.get(), [this] { refreshGizmo(); });
  connect(document, &Document::selectionChanged, connections_.get(), [this] { refreshGizmo(); });
  connect(document, &Document::problemsChanged, connections_.get(), [this] { update(); });
  connect(document, &Document::previewParametersChanged, connections_.get(), [this] { refreshGizmo(); });
  connect(document, &Document::pathChanged, connections_.get(), [this] { rememberCamera(); });
  connect(preview, &Preview::comparisonChanged, connections_.get(), [this] {
    applyCamera();
    if (!display_.wipes && !chosenCameras_.contains(preview_)) frameEffect();
  });
  const StageLoader* stage = &preview->stage();
  const auto modelFile = [document, stage] { return document->assetFile(stage->settings().model); };
  connect(stage, &StageLoader::changed, connections_.get(), [this, modelFile, old = modelFile()]() mutable {
    const QString now = modelFile();
    if ((std::exchange(old, now) != now && !now.isEmpty()) || isFraming_) frameEffect();
  });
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
  restoreCamera();
}

void Viewport::setDisplay(const Display& display) {
  const bool wasSideBySide = isSideBySide();
  display_ = display;
  applyCamera();
  if (isSideBySide() != wasSideBySide && !chosenCameras_.contains(preview_)) frameEffect();
  update();
}

void Viewport::setTool(Gizmo::Tool tool) {
  gizmo_.release();
  gizmo_.setTool(tool);
  brush_.change([](PaintBrush::Settings& settings) { settings.isOn = false; });
  update();
}

Projector Viewport::projector() const { return inEffect(worldProjector()); }

Projector Viewport::worldProjector() const { return {worldCamera(), viewSize()}; }

Projector Viewport::inEffect(const Projector& ofWorld) const {
  if (!preview_) return ofWorld;
  return ofWorld.within(stage::matrixOf(scenery_ ? scenery_->placeOfEffect(pictureTime_) : Transform{}),
                        static_cast<float>(scaleOf(preview_->document().effect())));
}

void Viewport::refreshGizmo() {
  gizmo_.refresh(scenery_, pictureTime_);
  std::map<std::string, glm::vec3> attached;
  if (scenery_) {
    for (const auto& [name, bone] : scenery_->pointBones) attached[name] = scenery_->positionOfBone(bone, pictureTime_);
  }
  pointHandles_.setAttached(std::move(attached));
  update();
}

int Viewport::dividerX() const { return isSideBySide() ? viewSize().width() : qRound(wipe_ * width()); }

bool Viewport::isOnDivider(QPointF pixel) const {
  return display_.wipes && preview_ && preview_->comparedWith() && std::abs(pixel.x() - dividerX()) <= kDividerGrip;
}

void Viewport::resizeEvent(QResizeEvent*) { applyCamera(); }

void Viewport::mousePressEvent(QMouseEvent* event) {
  pressedAt_ = lastPixel_ = event->position();
  hasDragged_ = false;
  const bool isPlain =
      event->button() == Qt::LeftButton && !(event->modifiers() & (Qt::AltModifier | Qt::ShiftModifier));
  isWiping_ = isPlain && isOnDivider(event->position());
  if (isWiping_) return;
  if (isPlain && showsGizmos() && pointHandles_.press(event->position(), worldProjector())) return;
  if (isPlain && showsGizmos() && gizmo_.press(event->position(), projector())) update();
  if (isPlain && brush_.press(event->position(), projector(), event->modifiers() & Qt::ControlModifier)) update();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const QPointF pixel = event->position();
  if (event->buttons() == Qt::NoButton) {
    if (showsGizmos() && gizmo_.hover(pixel, projector())) update();
    if (showsGizmos() && pointHandles_.hover(pixel, worldProjector())) update();
    if (isOnDivider(pixel)) return setCursor(Qt::SplitHCursor);
    if (!brush_.settings().isOn) return unsetCursor();
    brush_.hover(pixel, projector());
    setCursor(brush_.isOverGrid() ? Qt::CrossCursor : Qt::ArrowCursor);
    return update();
  }
  if (isWiping_) {
    wipe_ = std::clamp(pixel.x() / width(), kLeastWipe, 1 - kLeastWipe);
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
    camera.pan(moved * standBack(), size());
  } else {
    camera.orbit(moved);
  }
  setCamera(camera);
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || std::exchange(isWiping_, false)) return;
  if (gizmo_.isDragging()) gizmo_.release();
  pointHandles_.release();
  brush_.release();
  if (!hasDragged_ && showsGizmos())
    gizmo_.pick(event->position(), projector(), event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier));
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
  const QPointF pixel(std::fmod(event->position().x(), viewSize().width()), event->position().y());
  const QPointF offset = (pixel - QRectF({}, viewSize()).center()) * standBack();
  camera.zoom(static_cast<float>(event->angleDelta().y()) / 120, isFlat ? offset : QPointF(), size());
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
