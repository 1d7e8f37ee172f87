#include <algorithm>

#include "c_api/bridge.h"
#include "motes/screen.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(DepthRange::OneToZero) == MOTES_DEPTH_ONE_TO_ZERO);

namespace {

MotesCamera cameraToC(const Camera& camera) {
  MotesCamera result{.depth_range = static_cast<int32_t>(camera.depthRange), .culling = camera.culling};
  std::ranges::copy(camera.view, result.view);
  std::ranges::copy(camera.projection, result.projection);
  return result;
}

Viewpoint viewpointOf(const MotesViewpoint* viewpoint) {
  return viewpoint ? std::bit_cast<Viewpoint>(*viewpoint) : Viewpoint{};
}

}  // namespace

std::optional<Camera> c_api::cameraOf(const MotesCamera* camera) {
  if (!camera || !isUpTo(camera->depth_range, MOTES_DEPTH_ONE_TO_ZERO)) return std::nullopt;
  return Camera{std::to_array(camera->view), std::to_array(camera->projection),
                static_cast<DepthRange>(camera->depth_range), camera->culling};
}

MotesCamera motes_camera_perspective(MotesVec3 eye, MotesVec3 target, float degrees, float aspect) {
  return cameraToC(Camera::perspective({.eye = fromC(eye), .target = fromC(target)}, degrees, aspect));
}

MotesCamera motes_camera_orthographic(MotesVec3 eye, MotesVec3 target, float height, float aspect) {
  return cameraToC(Camera::orthographic({.eye = fromC(eye), .target = fromC(target)}, height, aspect));
}

MotesViewpoint motes_viewpoint() { return std::bit_cast<MotesViewpoint>(Viewpoint{}); }

MotesCamera motes_camera_perspective_from(const MotesViewpoint* viewpoint, float degrees, float aspect) {
  return cameraToC(Camera::perspective(viewpointOf(viewpoint), degrees, aspect));
}

MotesCamera motes_camera_orthographic_from(const MotesViewpoint* viewpoint, float height, float aspect) {
  return cameraToC(Camera::orthographic(viewpointOf(viewpoint), height, aspect));
}

MotesCamera motes_screen_camera(MotesVec2 size, MotesVec2 scroll) {
  return cameraToC(screenCamera(fromC(size), fromC(scroll)));
}

MotesQuat motes_screen_rotation(float degrees) { return std::bit_cast<MotesQuat>(screenRotation(degrees)); }

MotesCamera motes_draw_list_camera(const MotesDrawList* list) {
  return list ? cameraToC(list->list.camera()) : MotesCamera{};
}

MotesVec3 motes_camera_position(const MotesCamera* camera) {
  const std::optional<Camera> view = cameraOf(camera);
  return view ? toC(view->position()) : MotesVec3{};
}

MotesVec3 motes_camera_forward(const MotesCamera* camera) {
  const std::optional<Camera> view = cameraOf(camera);
  return view ? toC(view->forward()) : MotesVec3{};
}

bool motes_camera_is_left_handed(const MotesCamera* camera) {
  const std::optional<Camera> view = cameraOf(camera);
  return view && view->isLeftHanded();
}

float motes_camera_depth_of(const MotesCamera* camera, MotesVec3 position) {
  const std::optional<Camera> view = cameraOf(camera);
  return view ? view->depthOf(fromC(position)) : 0;
}
