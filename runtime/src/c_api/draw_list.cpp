#include <algorithm>

#include "c_api/bridge.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(DepthRange::OneToZero) == MOTES_DEPTH_ONE_TO_ZERO);
static_assert(static_cast<int>(Blend::Distort) == MOTES_BLEND_DISTORT);
static_assert(static_cast<int>(Facing::Eye) == MOTES_FACING_EYE);
static_assert(static_cast<int>(Geometry::Liquid) == MOTES_GEOMETRY_LIQUID);
static_assert(static_cast<int>(DrawBatch::Kind::Meshes) == MOTES_BATCH_MESHES);

namespace {

MotesCamera cameraToC(const Camera& camera) {
  MotesCamera result{.depth_range = static_cast<int32_t>(camera.depthRange), .culling = camera.culling};
  std::ranges::copy(camera.view, result.view);
  std::ranges::copy(camera.projection, result.projection);
  return result;
}

Camera cameraFromC(const MotesCamera& camera) {
  return {std::to_array(camera.view), std::to_array(camera.projection), static_cast<DepthRange>(camera.depth_range),
          camera.culling};
}

}  // namespace

MotesCamera motes_camera_perspective(MotesVec3 eye, MotesVec3 target, float degrees, float aspect) {
  return cameraToC(Camera::perspective({.eye = fromC(eye), .target = fromC(target)}, degrees, aspect));
}

MotesCamera motes_camera_orthographic(MotesVec3 eye, MotesVec3 target, float height, float aspect) {
  return cameraToC(Camera::orthographic({.eye = fromC(eye), .target = fromC(target)}, height, aspect));
}

float motes_camera_depth_of(const MotesCamera* camera, MotesVec3 position) {
  return camera ? cameraFromC(*camera).depthOf(fromC(position)) : 0;
}

MotesDrawList* motes_draw_list_create(const MotesMemory* memory) {
  const MotesMemory given = memory ? *memory : MotesMemory{};
  const auto create = [&] {
    auto resource = resourceOf(given);
    DrawList list(resource.get());
    return new MotesDrawList{std::move(resource), std::move(list)};
  };
  return isWhole(given) ? guarded(create) : nullptr;
}

void motes_draw_list_free(MotesDrawList* list) { delete list; }

bool motes_draw_list_set_dividers(MotesDrawList* list, const float* depths, size_t count) {
  const auto set = [&] { return list->list.setDividers({depths, count}); };
  return (depths || count == 0) && guarded(set, list);
}

bool motes_extract(MotesWorld* world, const MotesCamera* camera, MotesDrawList* list) {
  const auto extract = [&] {
    if (camera->depth_range < 0 || camera->depth_range > MOTES_DEPTH_ONE_TO_ZERO) return false;
    return world->world.extract(cameraFromC(*camera), list->list);
  };
  return guarded(extract, world, camera, list);
}

MotesDrawData motes_draw_list_data(const MotesDrawList* list) {
  if (!list) return {};
  const DrawList& data = list->list;
  return {.batches = mirror<const MotesBatch>(data.batches()),
          .sprites = mirror<const MotesSprite>(data.sprites()),
          .details = mirror<const MotesSpriteDetail>(data.details()),
          .ribbon_points = mirror<const MotesRibbonPoint>(data.ribbonPoints()),
          .meshes = mirror<const MotesMeshInstance>(data.meshes()),
          .lights = mirror<const MotesLight>(data.lights()),
          .batch_count = data.batches().size(),
          .sprite_count = data.sprites().size(),
          .detail_count = data.details().size(),
          .ribbon_point_count = data.ribbonPoints().size(),
          .mesh_count = data.meshes().size(),
          .light_count = data.lights().size(),
          .material_count = data.materials().size()};
}

const MotesRingShape* motes_draw_list_ring_shapes(const MotesDrawList* list) {
  return list && !list->list.ringShapes().empty() ? mirror<const MotesRingShape>(list->list.ringShapes()) : nullptr;
}

bool motes_draw_list_geometry(const MotesDrawList* list, size_t index, MotesGeometry* geometry) {
  if (!list || !geometry || index >= list->list.materials().size()) return false;
  const Material& found = *list->list.materials()[index];
  *geometry = {static_cast<int32_t>(found.geometry), std::bit_cast<MotesDecalSettings>(found.decal),
               std::bit_cast<MotesLiquidSettings>(found.liquid)};
  return true;
}

bool motes_draw_list_material(const MotesDrawList* list, size_t index, MotesMaterial* material) {
  if (!list || !material || index >= list->list.materials().size()) return false;
  const Material& found = *list->list.materials()[index];
  *material = {.mesh = found.mesh.c_str(),
               .texture = found.texture.c_str(),
               .erosion_map = found.erosionMap.c_str(),
               .normal_map = found.normalMap.c_str(),
               .occlusion_map = found.occlusionMap.c_str(),
               .roughness_map = found.roughnessMap.c_str(),
               .shader = found.shader.c_str(),
               .gradient_map = mirror<const MotesColor>(std::span(found.gradientMap)),
               .gradient_map_count = found.gradientMap.size(),
               .blend = static_cast<int32_t>(found.blend),
               .facing = static_cast<int32_t>(found.facing),
               .columns = found.columns,
               .rows = found.rows,
               .frames = found.frames,
               .uv_scale = std::bit_cast<MotesVec2>(found.uvScale),
               .pivot = std::bit_cast<MotesVec2>(found.pivot),
               .camera_offset = found.cameraOffset,
               .min_pixels = found.minPixels,
               .erosion_softness = found.erosionSoftness,
               .soft_distance = found.softDistance,
               .distortion = found.distortion,
               .lighting = found.lighting,
               .roughness = found.roughness,
               .has_detail = found.hasDetail,
               .depth_test = found.depthTest,
               .double_sided = found.doubleSided,
               .pixelated = found.pixelated,
               .repeats = found.repeats,
               .blend_frames = found.blendFrames,
               .blends_in_gamma = found.blendsInGamma};
  return true;
}
