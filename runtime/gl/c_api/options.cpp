#include "gl/c_api/options.h"

#include "c_api/bridge.h"

namespace motes::c_api {

static_assert(static_cast<int>(gl::Target::Linear) == MOTES_GL_TARGET_LINEAR);
static_assert(static_cast<int>(gl::Look::Minimal) == MOTES_GL_LOOK_MINIMAL);
static_assert(static_cast<int>(gl::DebugView::Overdraw) == MOTES_GL_DEBUG_OVERDRAW);
static_assert(gl::kDefaultSamples == MOTES_GL_DEFAULT_SAMPLES);
static_assert(gl::Shading::kFirstTextureUnit == MOTES_GL_FIRST_SHADING_TEXTURE_UNIT);

gl::PostOptions postOptionsOf(const MotesGlPostOptions* options) {
  if (!options) return {};
  return {options->bloom, options->bloom_threshold, options->exposure, options->tone_mapping};
}

std::optional<gl::DrawOptions> drawOptionsOf(const MotesGlDrawOptions* options) {
  if (!options) return gl::DrawOptions{};
  if (!isUpTo(options->target, MOTES_GL_TARGET_LINEAR) || !isUpTo(options->look, MOTES_GL_LOOK_MINIMAL) ||
      !isUpTo(options->debug_view, MOTES_GL_DEBUG_OVERDRAW))
    return std::nullopt;
  const MotesGlFog& fog = options->fog;
  gl::DrawOptions converted{
      .target = static_cast<gl::Target>(options->target),
      .scene = {options->scene_depth, options->scene_color},
      .lighting = fromC(options->lighting),
      .slice = options->has_slice ? std::optional(options->slice) : std::nullopt,
      .debugView = static_cast<gl::DebugView>(options->debug_view),
      .look = static_cast<gl::Look>(options->look),
      .post = postOptionsOf(&options->post),
      .samples = options->samples,
      .fog = {fromC(fog.color), fog.start, fog.end, fog.density, fog.squared_density, fog.is_radial},
      .shading = {.glsl = orEmpty(options->shading.glsl)}};
  if (const auto next = options->pace.next) converted.pace = std::bind_front(next, options->pace.user);
  if (const auto set = options->shading.set_uniforms)
    converted.shading.setUniforms = std::bind_front(set, options->shading.user);
  return converted;
}

MotesGlDrawOptions drawOptionsToC(const gl::DrawOptions& options) {
  const gl::PostOptions& post = options.post;
  const gl::Fog& fog = options.fog;
  return {.target = static_cast<int32_t>(options.target),
          .look = static_cast<int32_t>(options.look),
          .debug_view = static_cast<int32_t>(options.debugView),
          .samples = options.samples,
          .scene_depth = options.scene.depth,
          .scene_color = options.scene.color,
          .slice = options.slice.value_or(0),
          .has_slice = options.slice.has_value(),
          .lighting = toC(options.lighting),
          .post = {post.bloom, post.bloomThreshold, post.exposure, post.toneMapping},
          .fog = {toC(fog.color), fog.start, fog.end, fog.density, fog.squaredDensity, fog.isRadial}};
}

}  // namespace motes::c_api

MotesGlDrawOptions motes_gl_draw_options() { return motes::c_api::drawOptionsToC({}); }
