// Runs the code of docs/c-api.md.
#include "manual.inc"

#include "context.h"
#include "effects.h"

static void an_explosion_is_drawn(void) {
  Effects effects;
  CHECK(start(&effects, eglGetProcAddress, NULL));
  MotesWatcher* watcher = motes_watcher_create(NULL);
  CHECK(motes_watcher_watch(watcher, effects.explosion, NULL));
  show_what_was_saved(watcher, &effects);
  const MotesCamera camera = motes_camera_perspective((MotesVec3){0, 1, 9}, (MotesVec3){0, 1, 0}, 45, 1);
  frame(&effects, &camera, 0.2);
  CHECK(take_pixel() >= 0x800000);
  motes_watcher_free(watcher);
  motes_gl_renderer_free(effects.renderer);
  motes_effect_free(effects.explosion);
  motes_world_free(effects.world);
}

static void a_bad_patch_is_logged(void) {
  Patch patch = {"a.json", "\n?", 2};
  MotesError* error = NULL;
  CHECK(!load_patched("a.json", &patch, &error));
  FILE* log = tmpfile();
  char line[200];
  print_and_free(error, log);
  CHECK(fseek(log, 0, SEEK_SET) == 0 && fgets(line, sizeof line, log) && strstr(line, "a.json:2 "));
  fclose(log);
}

static void a_square_has_triangles_and_an_image(void) {
  MotesEffect* effect = load(RED_SQUARE);
  const MotesWorldOptions options = motes_screen_world(20);
  MotesWorld* world = motes_world_create(&options);
  MotesDrawList* list = motes_draw_list_create(NULL);
  MotesTriangleBuilder* builder = motes_triangle_builder_create(NULL);
  const MotesHandle instance = play_at(world, effect, 100, 100);
  CHECK(motes_update(world, 0.1) && triangles_of(world, instance, list, builder).index_count >= 6);
  MotesMaterial material;
  CHECK(motes_draw_list_material(list, 0, &material));
  const MotesImage* image = image_of(&material);
  CHECK(image->pixels[0] == 255 && image->pixels[1] == 255);
  motes_image_free(image);
  motes_triangle_builder_free(builder);
  motes_draw_list_free(list);
  motes_world_free(world);
  motes_effect_free(effect);
}

static void a_spring_swings_on_the_gpu(void) {
  // clang-format off
  const char* text = JSON({"motes": 1, "emitters": [{"name": "a", "backend": "gpu", "modules": [{"type": "spring"}],
      "spawners": [{"type": "burst", "count": 1}], "initial": {"lifetime": 9, "velocity": [2, 0, 0]}}]});
  // clang-format on
  MotesRegistry* registry = motes_registry_create();
  CHECK(add_spring(registry));
  MotesEffect* effect = load_with(text, &(MotesLoadOptions){.registry = registry});
  MotesGlCompute* compute = motes_gl_compute_create(eglGetProcAddress, NULL);
  MotesWorld* world = world_on(compute);
  const MotesHandle instance = play_at(world, effect, 0, 0);
  CHECK(motes_seek(world, instance, 1) && motes_emitter_stats(world, instance, 0).backend == MOTES_BACKEND_GPU);
  CHECK(is_near(first_particle(world, instance).position.x, 0.9093, 0.01));  // sin(2)
  motes_world_free(world);
  motes_gl_compute_free(compute);
  motes_effect_free(effect);
  motes_registry_free(registry);
}

int main(void) {
  open_context();
  an_explosion_is_drawn();
  a_bad_patch_is_logged();
  a_square_has_triangles_and_an_image();
  a_spring_swings_on_the_gpu();
}
