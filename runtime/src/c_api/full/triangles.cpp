#include "motes/triangles.h"

#include "c_api/bridge.h"
#include "motes/motes_c_triangles.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(TriangleBlend::Add) == MOTES_TRIANGLES_ADD);

struct MotesTriangleBuilder {
  TriangleBuilder builder;
};

MotesTriangleOptions motes_triangle_options() {
  const TriangleOptions options;
  return {.atlas_side = options.atlasSide, .premultiplied = options.premultiplied};
}

MotesTriangleScene motes_triangle_scene() {
  const TriangleScene scene;
  return {.background = toC(scene.background), .lighting = toC(scene.lighting)};
}

MotesTriangleBuilder* motes_triangle_builder_create(const MotesTriangleOptions* options) {
  const MotesTriangleOptions given = options ? *options : motes_triangle_options();
  return guarded([&] {
    return new MotesTriangleBuilder{TriangleBuilder({given.atlas_side, given.premultiplied, readerOf(&given.files)})};
  });
}

void motes_triangle_builder_free(MotesTriangleBuilder* builder) { delete builder; }

MotesTriangles motes_triangles_build(MotesTriangleBuilder* builder, const MotesDrawList* list, MotesVec2 viewport,
                                     const MotesTriangleScene* scene) {
  const TriangleScene converted =
      scene ? TriangleScene{fromC(scene->background), fromC(scene->lighting)} : TriangleScene{};
  const Triangles built =
      guarded([&] { return builder->builder.build(list->list, fromC(viewport), converted); }, builder, list);
  return {.updates = mirror<const MotesAtlasUpdate>(built.updates),
          .vertices = mirror<const MotesTriangleVertex>(built.vertices),
          .indices = built.indices.data(),
          .batches = mirror<const MotesTriangleBatch>(built.batches),
          .update_count = built.updates.size(),
          .vertex_count = built.vertices.size(),
          .index_count = built.indices.size(),
          .batch_count = built.batches.size()};
}

int32_t motes_triangles_atlas_side(const MotesTriangleBuilder* builder) {
  return builder ? builder->builder.atlasSide() : 0;
}

bool motes_triangles_prepare(MotesTriangleBuilder* builder, const MotesEffect* effect) {
  return completes([&] { builder->builder.prepare(effect->effect); }, builder, effect);
}

bool motes_triangles_reload(MotesTriangleBuilder* builder, const char* path) {
  return completes([&] { builder->builder.reload(orEmpty(path)); }, builder);
}

bool motes_triangles_reset_atlas(MotesTriangleBuilder* builder) {
  return completes([&] { builder->builder.resetAtlas(); }, builder);
}

MotesError* motes_triangles_diagnostics(const MotesTriangleBuilder* builder) {
  return guarded([&] { return listOf(builder->builder.diagnostics()); }, builder);
}

MotesError* motes_effect_losses_as_triangles(const MotesEffect* effect) {
  return guarded([&] { return listOf(lossesAsTriangles(effect->effect)); }, effect);
}
