#include "gl/renderer/uniforms.h"

#include <algorithm>

#include "draw/geometry.h"
#include "render/depth_mapping.h"

namespace motes::gl {
namespace {

std::array<float, 4> debugColor(DebugView view) {
  switch (view) {
    case DebugView::Wireframe: return {0.15F, 0.5F, 0.7F, 0.7F};
    case DebugView::Overdraw: return kHeatOfLayer;
    default: return {};
  }
}

void setFog(const Program& program, const Fog& fog) {
  program.setRgb("uFogColor", fog.color);
  program.setRow("uFog", {fog.start, fog.end > fog.start ? 1 / (fog.end - fog.start) : 0, std::max(fog.density, 0.F),
                          std::max(fog.squaredDensity, 0.F)});
  program.set("uFogIsRadial", fog.isRadial ? 1 : 0);
}

}  // namespace

void setLights(const Program& program, const render::LightSet& lights) {
  program.set("uLightCount", lights.count);
  program.setRows("uLightPositions", lights.positions.data(), lights.count);
  program.setRows("uLightColors", lights.colors.data(), lights.count);
}

void setSurroundings(const Program& program, const DrawList& list, const Viewport& viewport,
                     const DrawOptions& options) {
  const Camera& camera = list.camera();
  const Vec3 toSun = render::sunInWorld(list, options.lighting.toSun);
  program.setCamera(camera);
  program.setRow("uViewport", {static_cast<float>(viewport.x), static_cast<float>(viewport.y),
                               static_cast<float>(viewport.width), static_cast<float>(viewport.height)});
  program.setRow("uDebugColor", debugColor(options.debugView));
  program.setRow("uDepthToDistance", render::depthToDistance(camera));
  const render::DepthMapping mapping(camera);
  program.set("uDepthMapping", Vec2{mapping.scale, mapping.offset});
  program.set("uFarthest", mapping.farthest);
  program.set("uToSun", draw::normalizeOr(draw::rotate(camera.view, toSun), {0, 1, 0}));
  program.setRgb("uSun", options.lighting.sun);
  program.setRgb("uAmbient", options.lighting.ambient);
  if (options.fog.isOn()) setFog(program, options.fog);
}

}  // namespace motes::gl
