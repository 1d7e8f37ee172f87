#include "gl/renderer/geometry_shaders.h"

#include "gl/renderer/depth.h"
#include "shader_sources.h"

namespace motes::gl {
namespace {

struct Stages {
  const char *vertex, *fragment;
};

Stages stagesOf(Geometry geometry) {
  switch (geometry) {
    case Geometry::Ring: return {shaders::ring_vert, shaders::ring_frag};
    case Geometry::Decal: return {shaders::decal_vert, shaders::decal_frag};
    default: return {shaders::liquid_vert, shaders::liquid_frag};
  }
}

std::string joined(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

std::string renamed(std::initializer_list<std::string_view> pieces) {
  return joined({"#define main plainMain\n", joined(pieces), "\n#undef main\n"});
}

}  // namespace

std::string vertexShaderFor(Geometry geometry, std::initializer_list<std::string_view> pieces) {
  if (geometry == Geometry::Plain) return joined(pieces);
  const char* own = stagesOf(geometry).vertex;
  return joined({geometry == Geometry::Ring ? "#define RING\n" : "", own, renamed(pieces), "#define AFTER\n", own});
}

std::string fragmentShaderFor(Geometry geometry, std::initializer_list<std::string_view> pieces) {
  if (geometry == Geometry::Plain) return joined(pieces);
  return joined({shaders::surface_glsl, renamed(pieces), shaders::screen_space_glsl, stagesOf(geometry).fragment});
}

void setDepthMapping(const Program& program, const Camera& camera) {
  const DepthMapping mapping(camera);
  program.set("uDepthMapping", Vec2{mapping.scale, mapping.offset});
}

void setDecalUniforms(const Program& program, const Material& material, const Camera& camera, bool hasSceneDepth) {
  setDepthMapping(program, camera);
  program.set("uProjects", hasSceneDepth ? 1 : 0);
  program.set("uDecal", Vec3{material.decal.depth, material.decal.fadeStart, material.decal.fadeEnd});
  program.set("uDecalOffset", material.cameraOffset);
}

}  // namespace motes::gl
