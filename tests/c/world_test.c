#include <motes/motes_c_supplied.h>

#include "check.h"
#include "effects.h"

// clang-format off
static const char* const falling = JSON({"motes": 1, "emitters": [{"name": "a",
    "spawners": [{"type": "burst", "count": 1}], "initial": {"lifetime": 9},
    "modules": [{"type": "gravity", "acceleration": [0, -2, 0]}]}]});
static const char* const from_a_mesh = JSON({"motes": 1, "emitters": [{"name": "a",
    "spawners": [{"type": "burst", "count": 20}], "shape": {"type": "supplied", "name": "body"}}]});
// clang-format on

static void a_screen_world_is_in_pixels_with_y_down(void) {
  MotesEffect* effect = load(falling);
  MotesWorldOptions options = motes_screen_world(50);
  MotesWorld* world = motes_world_create(&options);
  const MotesHandle instance = play_at(world, effect, 30, 100);
  motes_update(world, 1);
  const MotesParticle particle = first_particle(world, instance);
  CHECK(is_near(particle.position.x, 30, 1e-3) && is_near(particle.position.y, 150, 0.1));
  CHECK(is_near(motes_screen_rotation(180).z, 1, 1e-6));
  motes_world_free(world);

  options.z_up = true;
  CHECK(!motes_world_create(&options));
  motes_effect_free(effect);
}

static void options_of_zeros_are_in_metres(void) {
  MotesEffect* effect = load(falling);
  const MotesWorldOptions options = {.threads = 1};
  MotesWorld* world = motes_world_create(&options);
  const MotesHandle instance = play_at(world, effect, 0, 0);
  motes_update(world, 1);
  CHECK(is_near(first_particle(world, instance).position.y, -1, 0.01));
  CHECK(motes_world_stats(world).bytes > 0 && motes_world_stats(world).failed_allocations == 0);
  motes_world_free(world);
  motes_effect_free(effect);
}

static void instances_are_extracted_by_handle(void) {
  MotesEffect* effect = load(RED_SQUARE);
  const MotesWorldOptions options = motes_screen_world(10);
  MotesWorld* world = motes_world_create(&options);
  MotesDrawList* list = motes_draw_list_create(NULL);
  const MotesHandle both[] = {play_at(world, effect, 1020, 20), play_at(world, effect, 1060, 20)};
  motes_update(world, 0.1);
  const MotesCamera camera = motes_screen_camera((MotesVec2){100, 50}, (MotesVec2){1000, 0});
  CHECK(motes_extract_instances(world, &camera, list, both, 2) && motes_draw_list_data(list).sprite_count == 2);
  CHECK(motes_extract_instances(world, &camera, list, both + 1, 1) && motes_draw_list_data(list).sprite_count == 1);
  CHECK(motes_draw_list_data(list).sprites[0].position.x == 1060);

  MotesMaterial material;
  CHECK(motes_draw_list_material(list, 0, &material) && is_same(material.file, "fx/a.json"));
  CHECK(is_same(material.pointer, "/emitters/0/renderers/0"));
  const MotesCamera used = motes_draw_list_camera(list);
  CHECK(is_near(motes_camera_position(&used).x, 1050, 0.01));

  CHECK(motes_extract_instances(world, &camera, list, NULL, 0) && motes_draw_list_data(list).sprite_count == 0);
  CHECK(!motes_extract_instances(world, &camera, list, NULL, 1) &&
        !motes_extract_instances(world, NULL, list, both, 1));
  motes_draw_list_free(list);
  motes_world_free(world);
  motes_effect_free(effect);
}

static void a_camera_takes_any_viewpoint(void) {
  MotesViewpoint viewpoint = motes_viewpoint();
  viewpoint.eye = (MotesVec3){0, -4, 0};
  viewpoint.up = (MotesVec3){0, 0, 1};
  viewpoint.depth_range = MOTES_DEPTH_ONE_TO_ZERO;
  const MotesCamera camera = motes_camera_perspective_from(&viewpoint, 90, 2);
  CHECK(is_near(motes_camera_forward(&camera).y, 1, 1e-6) && is_near(motes_camera_position(&camera).y, -4, 1e-6));
  CHECK(camera.depth_range == MOTES_DEPTH_ONE_TO_ZERO && is_near(camera.projection[0], 0.5, 1e-6));
  CHECK(!motes_camera_is_left_handed(&camera));
  CHECK(is_near(motes_camera_orthographic_from(&viewpoint, 8, 1).projection[5], 0.25, 1e-6));
}

static void the_gpu_falls_back_with_a_warning(void) {
  MotesEffect* effect = load(falling);
  MotesWorld* world = motes_world_create(NULL);
  MotesPlayOptions options = motes_play_options();
  options.backend = MOTES_BACKEND_GPU;
  const MotesHandle instance = motes_play(world, effect, &options);
  CHECK(motes_emitter_stats(world, instance, 0).backend == MOTES_BACKEND_CPU);
  CHECK(takes(motes_take_diagnostics(world), MOTES_SEVERITY_WARNING, "CPU") && !motes_take_diagnostics(world));
  options.backend = 7;
  CHECK(motes_play(world, effect, &options).generation == 0);
  motes_world_free(world);
  motes_effect_free(effect);
}

static void a_supplied_mesh_emits(void) {
  MotesEffect* effect = load(from_a_mesh);
  MotesWorld* world = motes_world_create(NULL);
  const MotesHandle instance = play_at(world, effect, 0, 0);
  const float corners[] = {0, 0, 7, 1, 0, 7, 0, 1, 7};
  const uint16_t triangle[] = {0, 1, 2};
  const MotesSuppliedMesh mesh = {
      .vertices = {.count = 3, .positions = {corners, 0}}, .short_indices = triangle, .index_count = 3};
  CHECK(motes_set_mesh(world, instance, "body", &mesh) && motes_update(world, 0.1));
  CHECK(is_near(first_particle(world, instance).position.z, 7, 1e-4));
  motes_world_free(world);
  motes_effect_free(effect);
}

int main(void) {
  a_screen_world_is_in_pixels_with_y_down();
  options_of_zeros_are_in_metres();
  instances_are_extracted_by_handle();
  a_camera_takes_any_viewpoint();
  the_gpu_falls_back_with_a_warning();
  a_supplied_mesh_emits();
}
