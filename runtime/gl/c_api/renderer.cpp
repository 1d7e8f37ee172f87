#include "c_api/bridge.h"
#include "gl/c_api/options.h"

using namespace motes;
using namespace motes::c_api;

struct MotesGlRenderer {
  gl::Renderer renderer;
};

namespace {

using Job = std::function<void()>;

/// Calls `draw(options)`, unless they are refused.
template <class Draw>
bool drawWith(const MotesGlDrawOptions* options, MotesGlDrawStats* stats, const Draw& draw) {
  const std::optional<gl::DrawOptions> converted = drawOptionsOf(options);
  const gl::DrawStats drawn = converted ? draw(*converted) : gl::DrawStats{};
  if (stats) *stats = {drawn.drawCalls, drawn.quads, drawn.meshes};
  return converted.has_value();
}

void runAndFree(void* context) {
  const std::unique_ptr<Job> job(static_cast<Job*>(context));
  completes(*job);
}

}  // namespace

MotesGlRenderer* motes_gl_renderer_create(MotesGlLoader loader, const MotesFiles* files, MotesError** error) {
  clear(error);
  const auto create = [&]() -> MotesGlRenderer* {
    gl::Renderer renderer(loader, readerOf(files));
    if (renderer) return new MotesGlRenderer{std::move(renderer)};
    if (error) *error = listOf(renderer.diagnostics());
    return nullptr;
  };
  return loader ? guarded(create) : nullptr;
}

void motes_gl_renderer_free(MotesGlRenderer* renderer) { delete renderer; }

bool motes_gl_draw(MotesGlRenderer* renderer, MotesWorld* world, const MotesCamera* camera,
                   const MotesGlDrawOptions* options, MotesGlDrawStats* stats) {
  const std::optional<Camera> view = cameraOf(camera);
  const auto draw = [&](const gl::DrawOptions& given) { return renderer->renderer.draw(world->world, *view, given); };
  return view && guarded([&] { return drawWith(options, stats, draw); }, renderer, world);
}

bool motes_gl_draw_list(MotesGlRenderer* renderer, const MotesDrawList* list, const MotesGlDrawOptions* options,
                        MotesGlDrawStats* stats) {
  const auto draw = [&](const gl::DrawOptions& given) { return renderer->renderer.draw(list->list, given); };
  return guarded([&] { return drawWith(options, stats, draw); }, renderer, list);
}

bool motes_gl_prepare(MotesGlRenderer* renderer, const MotesEffect* effect, const MotesGlDrawOptions* options) {
  const auto prepare = [&] {
    const std::optional<gl::DrawOptions> converted = drawOptionsOf(options);
    if (converted) renderer->renderer.prepare(effect->effect, *converted);
    return converted.has_value();
  };
  return guarded(prepare, renderer, effect);
}

MotesError* motes_gl_diagnostics(const MotesGlRenderer* renderer) {
  return guarded([&] { return listOf(renderer->renderer.diagnostics()); }, renderer);
}

void motes_gl_run_on_new_thread(void* /*user*/, void (*job)(void* context), void* context) {
  if (job && !completes([&] { gl::runOnNewThread(std::bind_front(job, context)); })) job(context);
}

bool motes_gl_set_asset_options(MotesGlRenderer* renderer, const MotesGlAssetOptions* options) {
  const MotesGlAssetOptions given = options ? *options : MotesGlAssetOptions{};
  const auto set = [&] {
    gl::AssetOptions converted{.spareBytes = given.spare_bytes};
    if (given.run_job) {
      converted.runJob = [run = given.run_job, user = given.user](Job job) {
        run(user, runAndFree, new Job(std::move(job)));
      };
    }
    renderer->renderer.setAssetOptions(std::move(converted));
  };
  return completes(set, renderer);
}

bool motes_gl_set_texture(MotesGlRenderer* renderer, const char* path, const MotesGlTexture* texture) {
  const MotesGlTexture given = texture ? *texture : MotesGlTexture{};
  const gl::GameTexture converted{.name = given.name,
                                  .width = given.width,
                                  .height = given.height,
                                  .levels = given.levels == 0 ? 1 : given.levels,
                                  .readsLinear = given.reads_linear,
                                  .isPremultiplied = given.is_premultiplied,
                                  .isBottomUp = given.is_bottom_up};
  return completes([&] { renderer->renderer.setTexture(path, converted); }, renderer, path);
}

bool motes_gl_reload(MotesGlRenderer* renderer, const char* path) {
  return completes([&] { renderer->renderer.reload(orEmpty(path)); }, renderer);
}

MotesGlAssetStats motes_gl_asset_stats(const MotesGlRenderer* renderer) {
  const gl::AssetStats stats = guarded([&] { return renderer->renderer.assetStats(); }, renderer);
  return {.uploaded_bytes = stats.uploadedBytes, .resident_bytes = stats.residentBytes, .pending = stats.pending};
}
