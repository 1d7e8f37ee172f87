// Where the viewport looks from: framing, flying, and each effect's own view.
#include <QtMath>

#include "document/document.h"
#include "preview/survey.h"
#include "viewport/saved_views.h"
#include "viewport/viewport.h"

namespace motes::editor {
namespace {

constexpr double kFlightSeconds = 14;
constexpr float kOverhead = 6;
constexpr int kMsBeforeRemembering = 1000;

float aspectOf(QSize size) {
  return static_cast<float>(std::max(size.width(), 1)) / static_cast<float>(std::max(size.height(), 1));
}

}  // namespace

bool Viewport::isSideBySide() const { return preview_ && preview_->comparedWith() && !display_.wipes; }

QSize Viewport::viewSize() const { return {isSideBySide() ? width() / 2 : width(), height()}; }

float Viewport::standBack() const { return std::min(aspectOf(size()), 1.0F) / std::min(aspectOf(viewSize()), 1.0F); }

Camera Viewport::worldCamera() const {
  OrbitCamera camera = camera_;
  camera.distance *= standBack();
  return camera.camera(aspectOf(viewSize()));
}

void Viewport::setCamera(const OrbitCamera& camera) {
  showCamera(camera);
  chosenCameras_.insert(preview_);
  rememberTimer_.start(kMsBeforeRemembering);
}

void Viewport::showCamera(const OrbitCamera& camera) {
  framer_.cancel();
  isFraming_ = false;
  flight_.reset();
  flightTimer_.stop();
  camera_ = camera;
  applyCamera();
  emit cameraChanged();
}

void Viewport::applyCamera() {
  outdatePicture();
  if (preview_) preview_->setCamera(worldCamera(), display_.bounds);
}

void Viewport::rememberCamera() {
  rememberTimer_.stop();
  if (preview_ && chosenCameras_.contains(preview_)) saveView(preview_->document().path(), camera_);
}

void Viewport::restoreCamera() {
  const std::optional<OrbitCamera> saved = savedView(preview_->document().path());
  if (saved) cameras_.try_emplace(preview_, *saved);
  if (saved) chosenCameras_.insert(preview_);
  const auto known = cameras_.find(preview_);
  showCamera(known == cameras_.end() ? OrbitCamera{} : known->second);
  if (known == cameras_.end()) frameEffect();
}

void Viewport::frameEffect() {
  framer_.cancel();
  isFraming_ = preview_ != nullptr;
  const std::optional<Scene> scene = preview_ && !preview_->stage().isLoading() ? preview_->scene() : std::nullopt;
  if (!scene) return;
  framer_.run([this, scene, muted = preview_->mutedEmitters()](const Background::Job& job) {
    job.post(
        [this, hasGrids = !scene->effect.grids().empty(),
         survey = surveyFraming(*scene, [&] { return job.isCancelled(); }, muted)] { showFraming(survey, hasGrids); });
  });
}

void Viewport::showFraming(const FramingSurvey& survey, bool hasGrids) {
  const Viewpoint viewpoint = survey.framing.viewpoint(aspectOf(size()));
  OrbitCamera framed = camera_;
  framed.lookFrom(toGlm(viewpoint.eye), toGlm(viewpoint.target));
  framed.groundHeight = survey.framing.groundHeight();
  if (isSideBySide()) {
    const Viewpoint ofHalf = survey.framing.viewpoint(aspectOf(viewSize()));
    framed.distance = std::max(framed.distance, glm::distance(toGlm(ofHalf.eye), framed.target) / standBack());
  }
  // A margin for stray particles. Cells need none, since they keep within their walls.
  if (!hasGrids) framed.distance *= 1.15F;
  // What happens high up is seen from below, against the sky and not the ground.
  const float altitude = framed.target.y;
  if (altitude > kOverhead && framed.pitch != 0) {
    framed.target.y = 0.8F * altitude;
    framed.distance *= 1.1F;
    framed.pitch = -qRadiansToDegrees(std::atan(0.5F * altitude / framed.distance));
  }
  if (chosenCameras_.contains(preview_)) {
    // Framing again keeps the side that the user chose to look from.
    framed.yaw = camera_.yaw;
    framed.pitch = camera_.pitch;
  }
  cameras_[preview_] = framed;
  showCamera(framed);
  rememberCamera();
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

}  // namespace motes::editor
