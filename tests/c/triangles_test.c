#include <motes/motes_c_material.h>
#include <motes/motes_c_triangles.h>

#include "check.h"
#include "effects.h"

/// The effect at (40, 30), with 20 pixels in a metre.
static MotesDrawList* list_of(const char* text) {
  MotesEffect* effect = load(text);
  const MotesWorldOptions options = motes_screen_world(20);
  MotesWorld* world = motes_world_create(&options);
  MotesDrawList* list = motes_draw_list_create(NULL);
  const MotesCamera camera = motes_screen_camera((MotesVec2){200, 100}, (MotesVec2){0, 0});
  play_at(world, effect, 40, 30);
  CHECK(motes_update(world, 0.1) && motes_extract(world, &camera, list));
  motes_world_free(world);
  motes_effect_free(effect);
  return list;
}

static void a_square_becomes_red_triangles_in_pixels(void) {
  MotesDrawList* list = list_of(RED_SQUARE);
  MotesTriangleBuilder* builder = motes_triangle_builder_create(NULL);
  const MotesVec2 viewport = {200, 100};
  const MotesTriangles built = motes_triangles_build(builder, list, viewport, NULL);
  CHECK(built.batch_count == 1 && built.batches[0].blend == MOTES_TRIANGLES_PREMULTIPLIED);
  CHECK(built.batches[0].index_count == built.index_count && built.index_count >= 6);
  CHECK(built.update_count > 0 && built.updates[0].texels && built.updates[0].width > 0);
  for (size_t i = 0; i < built.index_count; ++i) {
    const MotesTriangleVertex vertex = built.vertices[built.indices[i]];
    CHECK(is_near(vertex.position.x, 40, 10.01) && is_near(vertex.position.y, 30, 10.01));
    CHECK(vertex.color.r > 200 && vertex.color.b < 60);
  }
  CHECK(motes_triangles_build(builder, list, viewport, NULL).update_count == 0);
  CHECK(motes_triangles_reset_atlas(builder) && motes_triangles_build(builder, list, viewport, NULL).update_count > 0);
  CHECK(!motes_triangles_diagnostics(builder) && motes_triangles_build(builder, NULL, viewport, NULL).batch_count == 0);
  motes_triangle_builder_free(builder);

  MotesTriangleOptions options = motes_triangle_options();
  options.atlas_side = 512;
  options.premultiplied = false;
  builder = motes_triangle_builder_create(&options);
  const MotesTriangleScene scene = motes_triangle_scene();
  CHECK(motes_triangles_atlas_side(builder) == 512 && scene.lighting.to_sun.y > 0);
  CHECK(motes_triangles_build(builder, list, viewport, &scene).batches[0].blend == MOTES_TRIANGLES_ALPHA);
  motes_triangle_builder_free(builder);
  motes_draw_list_free(list);
}

static bool count_and_refuse(void* reads, const char* path, MotesFileContents* contents) {
  (void)contents;
  *(int*)reads += is_same(path, "fx/absent.png");
  return false;
}

static void what_fails_or_is_lost_is_reported(void) {
  MotesEffect* effect = load(RED_SQUARE_WITH("\"texture\": \"absent.png\", \"soft\": 1"));
  int reads = 0;
  MotesTriangleOptions options = motes_triangle_options();
  options.files = (MotesFiles){&reads, count_and_refuse};
  MotesTriangleBuilder* builder = motes_triangle_builder_create(&options);
  CHECK(motes_triangles_prepare(builder, effect) && reads == 1);
  CHECK(takes(motes_triangles_diagnostics(builder), MOTES_SEVERITY_ERROR, "hook"));
  CHECK(motes_triangles_reload(builder, NULL) && motes_triangles_prepare(builder, effect) && reads == 2);
  CHECK(takes(motes_effect_losses_as_triangles(effect), MOTES_SEVERITY_WARNING, "edge"));
  motes_triangle_builder_free(builder);
  motes_effect_free(effect);
}

static void a_material_is_worked_out_on_the_cpu(void) {
  MotesDrawList* list = list_of(RED_SQUARE_WITH("\"pixelColor\": {\"expr\": \"vec4(uv.x, uv.y, 0.5, 1)\"}"));
  MotesMaterialEvaluator* evaluator = motes_material_evaluator_create(list, 0, NULL);
  CHECK(evaluator && !motes_material_evaluator_create(list, 1, NULL));
  motes_draw_list_free(list);
  MotesPixelInputs inputs = motes_pixel_inputs();
  inputs.uv = (MotesVec2){0.25F, 0.75F};
  MotesPixelOutputs pixel;
  CHECK(motes_material_evaluate(evaluator, &inputs, MOTES_STAGE_PIXEL, &pixel));
  CHECK(pixel.color.r == 0.25F && pixel.color.b == 0.5F && pixel.fade == 1 && pixel.normal.z == 1);
  CHECK(!motes_material_evaluate(evaluator, &inputs, 2, &pixel));
  motes_material_evaluator_free(evaluator);
}

int main(void) {
  a_square_becomes_red_triangles_in_pixels();
  what_fails_or_is_lost_is_reported();
  a_material_is_worked_out_on_the_cpu();
}
