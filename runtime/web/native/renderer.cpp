// The exports behind src/renderer.ts and src/draw_list.ts.
#include "bridge.h"
#include "motes/draw_list.h"
#include "motes/gl.h"
#include "webgl.h"

MOTES_IMPORT(host, setUniforms) void hostSetUniforms(std::uint32_t program);

namespace motes::web {
namespace {

gl::DrawOptions readOptions(Row row, std::string_view shading) {
  gl::DrawOptions options{.target = static_cast<gl::Target>(row.integer()),
                          .look = static_cast<gl::Look>(row.integer()),
                          .shading = {std::string(shading), hostSetUniforms}};
  const auto read = [&](auto&... fields) {
    ((fields = static_cast<std::remove_reference_t<decltype(fields)>>(row.optional().value_or(fields))), ...);
  };
  Lighting& lighting = options.lighting;
  gl::PostOptions& post = options.post;
  gl::Fog& fog = options.fog;
  read(lighting.toSun.x, lighting.toSun.y, lighting.toSun.z);
  for (Color* color : {&lighting.sun, &lighting.ambient, &fog.color}) read(color->r, color->g, color->b, color->a);
  read(post.bloom, post.bloomThreshold, post.exposure, post.toneMapping, options.samples);
  read(fog.start, fog.end, fog.density, fog.squaredDensity, fog.isRadial);
  return options;
}

}  // namespace

MOTES_EXPORT DrawList* listCreate() { return new DrawList; }
MOTES_EXPORT void listDispose(const DrawList* list) { delete list; }

/// Returns how many sprites and meshes it holds.
MOTES_EXPORT std::size_t listFill(DrawList* list, World* world, const double* camera) {
  world->extract(Row(camera).camera(), *list);
  return list->sprites().size() + list->meshes().size();
}

/// Replies with the view and then the projection. `height` is in degrees or, if it is orthographic, in metres.
MOTES_EXPORT void cameraCreate(const double* numbers, bool isOrthographic, float height, float aspect) {
  Row row(numbers);
  const Viewpoint viewpoint{row.vec3(), row.vec3(), row.vec3(), row.real(), row.real()};
  const Camera camera = (isOrthographic ? Camera::orthographic : Camera::perspective)(viewpoint, height, aspect);
  const std::array matrices{camera.view, camera.projection};
  reply(std::as_bytes(std::span(matrices)));
}

MOTES_EXPORT gl::Renderer* rendererCreate() {
  return new gl::Renderer(findWebGlFunction, fetchedFiles(FileUse::Drawing));
}

MOTES_EXPORT void rendererDispose(const gl::Renderer* renderer) { delete renderer; }

MOTES_EXPORT std::size_t rendererDraw(gl::Renderer* renderer, const DrawList* list, const double* options,
                                      const char* shading, std::size_t size) {
  return renderer->draw(*list, readOptions(Row(options), {shading, size})).drawCalls;
}

MOTES_EXPORT void rendererPrepare(gl::Renderer* renderer, const Effect* effect, const double* options,
                                  const char* shading, std::size_t size) {
  renderer->prepare(*effect, readOptions(Row(options), {shading, size}));
}

MOTES_EXPORT void rendererReload(gl::Renderer* renderer) { renderer->reload(); }

/// Replies only if there are any.
MOTES_EXPORT bool rendererDiagnostics(const gl::Renderer* renderer) {
  if (renderer->diagnostics().empty()) return false;
  replyJson(toJson(renderer->diagnostics()));
  return true;
}

}  // namespace motes::web
