#include "c_api/bridge.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(Blend::Distort) == MOTES_BLEND_DISTORT);
static_assert(static_cast<int>(Facing::Eye) == MOTES_FACING_EYE);
static_assert(static_cast<int>(Geometry::Liquid) == MOTES_GEOMETRY_LIQUID);
static_assert(static_cast<int>(DrawBatch::Kind::Meshes) == MOTES_BATCH_MESHES);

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
  const std::optional<Camera> view = cameraOf(camera);
  return view && guarded([&] { return world->world.extract(*view, list->list); }, world, list);
}

bool motes_extract_instances(MotesWorld* world, const MotesCamera* camera, MotesDrawList* list,
                             const MotesHandle* instances, size_t count) {
  const std::optional<Camera> view = cameraOf(camera);
  const auto extract = [&] {
    return world->world.extract(*view, list->list, {mirror<const Handle>(std::span(instances, count)), count});
  };
  return view && (instances || count == 0) && guarded(extract, world, list);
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
               .shader = found.shader.c_str(),
               .program = programId(found),
               .numbers = found.numbers.data(),
               .number_count = found.numbers.size(),
               .texture_count = found.textures.size(),
               .blend = static_cast<int32_t>(found.blend),
               .facing = static_cast<int32_t>(found.facing),
               .columns = found.columns,
               .rows = found.rows,
               .frames = found.frames,
               .uv_scale = std::bit_cast<MotesVec2>(found.uvScale),
               .pivot = std::bit_cast<MotesVec2>(found.pivot),
               .camera_offset = found.cameraOffset,
               .min_pixels = found.minPixels,
               .vertex_offset = found.vertexOffset,
               .soft_distance = found.softDistance,
               .distortion = found.distortion,
               .lighting = found.lighting,
               .has_detail = found.hasDetail,
               .depth_test = found.depthTest,
               .double_sided = found.doubleSided,
               .pixelated = found.pixelated,
               .repeats = found.repeats,
               .blend_frames = found.blendFrames,
               .blends_in_gamma = found.blendsInGamma,
               .draws_opaque_first = found.drawsOpaqueFirst,
               .mesh_bounds = std::bit_cast<MotesBounds>(found.meshBounds),
               .file = found.file.c_str(),
               .pointer = found.pointer.c_str()};
  return true;
}

bool motes_draw_list_material_texture(const MotesDrawList* list, size_t material, size_t index,
                                      MotesMaterialTexture* texture) {
  if (!list || !texture || material >= list->list.materials().size()) return false;
  const std::vector<MaterialTexture>& textures = list->list.materials()[material]->textures;
  if (index >= textures.size()) return false;
  const MaterialTexture& found = textures[index];
  *texture = {.path = found.path.c_str(),
              .columns = found.columns,
              .rows = found.rows,
              .frames = found.frames,
              .is_data = found.isData,
              .repeats = found.repeats,
              .pixelated = found.pixelated,
              .is_polar = found.isPolar,
              .blend_frames = found.blendFrames,
              .pointer = found.pointer.c_str()};
  return true;
}

const char* motes_material_prelude(void) {
  // The view is of a whole std::string, so a zero follows it.
  return guarded([] { return materialPrelude().data(); });
}

size_t motes_draw_list_print_material(const MotesDrawList* list, size_t material, int32_t stage, const char* name,
                                      char* text, size_t capacity) {
  const auto print = [&]() -> size_t {
    if (material >= list->list.materials().size() || !isUpTo(stage, MOTES_STAGE_VERTEX)) return 0;
    const std::string printed =
        printMaterial(*list->list.materials()[material], static_cast<MaterialStage>(stage), name);
    if (text && capacity > 0) text[printed.copy(text, capacity - 1)] = 0;
    return printed.size();
  };
  return guarded(print, list, name);
}
