#include <motes/motes_c_gl.h>

#include "context.h"
#include "effects.h"

typedef struct Scene {
  MotesEffect* effect;
  MotesWorld* world;
  MotesHandle instance;
  MotesGlRenderer* renderer;
  MotesCamera camera;
  MotesGlDrawOptions direct;
} Scene;

static Scene scene_of(const char* text, MotesDevice* device) {
  MotesWorldOptions options = motes_world_options();
  options.device = device;
  Scene scene = {.effect = load(text),
                 .world = motes_world_create(&options),
                 .renderer = motes_gl_renderer_create(eglGetProcAddress, NULL, NULL),
                 .camera = motes_camera_perspective((MotesVec3){0, 0, 4}, (MotesVec3){0, 0, 0}, 45, 1),
                 .direct = motes_gl_draw_options()};
  scene.direct.look = MOTES_GL_LOOK_DIRECT;
  MotesPlayOptions play = motes_play_options();
  play.backend = device ? MOTES_BACKEND_GPU : MOTES_BACKEND_AS_FILE;
  scene.instance = motes_play(scene.world, scene.effect, &play);
  CHECK(scene.renderer && motes_update(scene.world, 0.1));
  take_pixel();
  return scene;
}

static void free_scene(const Scene* scene) {
  motes_gl_renderer_free(scene->renderer);
  motes_world_free(scene->world);
  motes_effect_free(scene->effect);
}

static uint32_t drawn(const Scene* scene, const MotesGlDrawOptions* options) {
  CHECK(motes_gl_draw(scene->renderer, scene->world, &scene->camera, options, NULL));
  return take_pixel();
}

static void set_paint(void* blue, uint32_t program) {
  glUniform3f(glGetUniformLocation(program, "paint"), 0, 0, *(float*)blue);
}

static size_t stop_at_once(void* calls, size_t count) {
  ++*(int*)calls;
  return count;
}

static void options_reach_the_picture(void) {
  const Scene scene = scene_of(RED_SQUARE, NULL);
  CHECK(drawn(&scene, &scene.direct) == 0xFF0000 && drawn(&scene, NULL) >= 0xC00000);

  MotesGlDrawOptions options = motes_gl_draw_options();
  options.post.exposure = 0.2158F;  // Half as bright, in sRGB.
  options.post.bloom = 0;
  CHECK(is_near(drawn(&scene, &options) >> 16U, 128, 2));

  options = scene.direct;
  options.fog.color = (MotesColor){0, 1, 0, 1};
  options.fog.end = 2;
  CHECK(drawn(&scene, &options) == 0x00FF00);

  float blue = 1;
  options = scene.direct;
  options.shading = (MotesGlShading){
      "uniform vec3 paint; void motesShade(inout MotesPixel pixel) { pixel.color.rgb = paint; }", &blue, set_paint};
  CHECK(drawn(&scene, &options) == 0x0000FF && !motes_gl_diagnostics(scene.renderer));

  int calls = 0;
  options = scene.direct;
  options.pace = (MotesGlPace){&calls, stop_at_once};
  CHECK(drawn(&scene, &options) == 0 && calls == 1);

  options = scene.direct;
  options.has_slice = true;
  options.slice = 1;
  CHECK(drawn(&scene, &options) == 0);

  options.look = 3;
  CHECK(!motes_gl_draw(scene.renderer, scene.world, &scene.camera, &options, NULL));
  CHECK(!motes_gl_draw(scene.renderer, NULL, &scene.camera, NULL, NULL));

  MotesDrawList* list = motes_draw_list_create(NULL);
  MotesGlDrawStats stats;
  CHECK(motes_extract(scene.world, &scene.camera, list) &&
        motes_gl_draw_list(scene.renderer, list, &scene.direct, &stats));
  CHECK(take_pixel() == 0xFF0000 && stats.quads == 1 && stats.draw_calls == 1 && stats.meshes == 0);
  motes_draw_list_free(list);
  free_scene(&scene);
}

static void the_games_light_falls_on_lit_particles(void) {
  const Scene scene = scene_of(RED_SQUARE_WITH("\"texture\": \"builtin:square\", \"lighting\": 1"), NULL);
  MotesGlDrawOptions options = scene.direct;
  options.lighting.sun = options.lighting.ambient = (MotesColor){0, 0, 0, 1};
  CHECK(drawn(&scene, &options) == 0);
  const MotesLight lamp = {{0, 0, 1}, 9, {1, 1, 1, 1}};
  options.lighting.lights = &lamp;
  options.lighting.light_count = 1;
  CHECK(drawn(&scene, &options) >= 0x800000);
  free_scene(&scene);
}

static void the_games_texture_replaces_a_missing_file(void) {
  const Scene scene = scene_of(RED_SQUARE_WITH("\"texture\": \"absent.png\""), NULL);
  CHECK(motes_gl_prepare(scene.renderer, scene.effect, NULL));
  CHECK(takes(motes_gl_diagnostics(scene.renderer), MOTES_SEVERITY_ERROR, ""));
  MotesGlTexture texture = {.width = 1, .height = 1};
  const uint8_t grey[] = {128, 128, 128, 255};
  glGenTextures(1, &texture.name);
  glBindTexture(GL_TEXTURE_2D, texture.name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, grey);
  CHECK(motes_gl_set_texture(scene.renderer, "fx/absent.png", &texture));
  CHECK(is_near(drawn(&scene, &scene.direct) >> 16U, 128, 1) && !motes_gl_diagnostics(scene.renderer));
  CHECK(motes_gl_set_texture(scene.renderer, "fx/absent.png", NULL) &&
        motes_gl_prepare(scene.renderer, scene.effect, NULL));
  CHECK(takes(motes_gl_diagnostics(scene.renderer), MOTES_SEVERITY_ERROR, ""));
  free_scene(&scene);
}

typedef struct Job {
  void (*run)(void* context);
  void* context;
} Job;

static void keep_for_later(void* kept, void (*job)(void* context), void* context) {
  CHECK(!((Job*)kept)->run);
  *(Job*)kept = (Job){job, context};
}

static void assets_load_in_the_games_jobs(void) {
  const Scene scene = scene_of(RED_SQUARE_WITH("\"texture\": \"builtin:star\""), NULL);
  Job job = {0};
  CHECK(motes_gl_set_asset_options(scene.renderer, &(MotesGlAssetOptions){.user = &job, .run_job = keep_for_later}));
  CHECK(drawn(&scene, &scene.direct) == 0 && motes_gl_asset_stats(scene.renderer).pending == 1);
  job.run(job.context);
  CHECK(drawn(&scene, &scene.direct) >= 0x800000 && motes_gl_asset_stats(scene.renderer).pending == 0);

  const uint64_t uploaded = motes_gl_asset_stats(scene.renderer).uploaded_bytes;
  CHECK(motes_gl_set_asset_options(scene.renderer, &(MotesGlAssetOptions){.run_job = motes_gl_run_on_new_thread}));
  CHECK(motes_gl_reload(scene.renderer, "builtin:star"));
  do {
    drawn(&scene, &scene.direct);
  } while (motes_gl_asset_stats(scene.renderer).pending > 0);
  CHECK(motes_gl_asset_stats(scene.renderer).uploaded_bytes > uploaded);
  free_scene(&scene);
}

static void a_high_range_frame_holds_the_scene(void) {
  const Scene scene = scene_of(RED_SQUARE, NULL);
  MotesGlHdrFrame* frame = motes_gl_hdr_frame_create(eglGetProcAddress);
  CHECK(motes_gl_hdr_frame_begin(frame, (MotesColor){0, 1, 0, 1}, &scene.camera, MOTES_GL_TARGET_LINEAR, 1));
  MotesGlDrawOptions options = motes_gl_hdr_frame_capture_scene(frame);
  CHECK(options.target == MOTES_GL_TARGET_LINEAR && options.scene_depth != 0);
  CHECK(motes_gl_draw(scene.renderer, scene.world, &scene.camera, &options, NULL));
  options.post.bloom = 0;
  options.post.tone_mapping = false;
  CHECK(motes_gl_hdr_frame_end(frame, &options.post) && take_pixel() == 0xFF0000);
  motes_gl_hdr_frame_free(frame);
  free_scene(&scene);
}

static void the_gpu_plays_and_draws(void) {
  MotesGlCompute* compute = motes_gl_compute_create(eglGetProcAddress, NULL);
  CHECK(motes_gl_compute_is_available(compute));
  const Scene scene = scene_of(RED_SQUARE, motes_gl_compute_device(compute));
  CHECK(motes_synchronize(scene.world) && !motes_take_diagnostics(scene.world));
  const MotesEmitterStats stats = motes_emitter_stats(scene.world, scene.instance, 0);
  CHECK(stats.backend == MOTES_BACKEND_GPU && stats.alive == 1 && drawn(&scene, &scene.direct) == 0xFF0000);
  CHECK(motes_gl_compute_stats(compute).dispatches > 0 && motes_gl_compute_stats(compute).bytes > 0);
  MotesError* error = NULL;
  CHECK(motes_gl_compute_prepare(compute, scene.effect, MOTES_BACKEND_GPU, &error) && !error);
  free_scene(&scene);
  motes_gl_compute_free(compute);

  MotesGlComputeOptions options = motes_gl_compute_options();
  options.bytes = 1;
  compute = motes_gl_compute_create(eglGetProcAddress, &options);
  const Scene refused = scene_of(RED_SQUARE, motes_gl_compute_device(compute));
  CHECK(refused.instance.generation == 0 &&
        takes(motes_take_diagnostics(refused.world), MOTES_SEVERITY_ERROR, "memory"));
  free_scene(&refused);
  motes_gl_compute_free(compute);
}

static MotesGlProc find_nothing(const char* name) {
  (void)name;
  return NULL;
}

static void a_missing_driver_is_reported(void) {
  MotesError* error = NULL;
  CHECK(!motes_gl_renderer_create(find_nothing, NULL, &error) && takes(error, MOTES_SEVERITY_ERROR, "OpenGL"));
  CHECK(!motes_gl_renderer_create(NULL, NULL, NULL));
  MotesGlCompute* compute = motes_gl_compute_create(find_nothing, NULL);
  MotesEffect* effect = load(RED_SQUARE);
  CHECK(compute && !motes_gl_compute_is_available(compute));
  CHECK(motes_gl_compute_prepare(compute, effect, MOTES_BACKEND_GPU, &error));
  CHECK(takes(error, MOTES_SEVERITY_WARNING, "CPU"));
  motes_effect_free(effect);
  motes_gl_compute_free(compute);
}

int main(void) {
  open_context();
  options_reach_the_picture();
  the_games_light_falls_on_lit_particles();
  the_games_texture_replaces_a_missing_file();
  assets_load_in_the_games_jobs();
  a_high_range_frame_holds_the_scene();
  the_gpu_plays_and_draws();
  a_missing_driver_is_reported();
}
