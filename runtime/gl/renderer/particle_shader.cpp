#include "gl/renderer/particle_shader.h"

#include <algorithm>

#include "gl/renderer/texture_pages.h"
#include "render/material_rows.h"
#include "shader_sources.h"

namespace motes::gl {
namespace {

// It comes last, and restarts the count of lines, so that the compiler's messages point into the designer's text.
constexpr std::string_view kSnippetStart =
    "void runSnippet(inout vec4 color, vec2 uv, float life, float age, vec4 custom, vec4 tint, vec3 position, "
    "vec3 normal) {\n#line 1\n";

std::string joined(std::initializer_list<std::string_view> pieces) {
  std::string text;
  for (const std::string_view piece : pieces) text += piece;
  return text;
}

std::string_view when(bool isWanted, std::string_view piece) { return isWanted ? piece : ""; }

std::string definesOf(const ShaderContents& contents) {
  const ShaderVariant& variant = contents.variant;
  return joined({render::sharedConstants(), render::MaterialRows::layout(),
                 "#define LEVEL " + std::to_string(static_cast<int>(variant.level)) + "\n",
                 "#define PAGES " + std::to_string(contents.features.pages) + "\n",
                 when(contents.features.converts, "#define CONVERTS\n"), when(variant.isMesh, "#define MESH\n"),
                 when(variant.cutsOut, "#define CUTOUT\n"), when(variant.distorts, "#define DISTORT\n"),
                 when(variant.geometry == Geometry::Ring, "#define RING\n"),
                 when(variant.geometry == Geometry::Decal, "#define DECAL\n"),
                 when(variant.geometry == Geometry::Liquid, "#define LIQUID\n"),
                 when(contents.programs.movesVertices(), "#define OFFSET\n"),
                 when(!contents.snippet.empty(), "#define SNIPPET\n")});
}

/// The sampling of textures, and the materials' programs for one stage.
std::string materialsOf(const ShaderContents& contents, MaterialStage stage) {
  std::string sampling = joined({shaders::pages_glsl, shaders::sheets_glsl, shaders::sampling_glsl});
  if (contents.variant.level == Level::Plain) return sampling;
  return joined({sampling, shaders::material_glsl, materialPrelude(), shaders::material_inputs_glsl,
                 contents.programs.print(stage)});
}

std::string vertexStageOf(const ShaderContents& contents) {
  const ShaderVariant& variant = contents.variant;
  const bool offsets = contents.programs.movesVertices();
  return joined({shaders::particle_glsl, shaders::geometry_glsl, shaders::mesh_shells_glsl,
                 when(variant.geometry == Geometry::Ring, shaders::ring_vert),
                 variant.isMesh ? shaders::mesh_vert : shaders::sprite_vert,
                 variant.geometry == Geometry::Decal ? joined({shaders::screen_space_glsl, shaders::decal_vert}) : "",
                 offsets ? materialsOf(contents, MaterialStage::Vertex) + shaders::offset_vert : "",
                 shaders::particle_vert});
}

std::string fragmentStageOf(const ShaderContents& contents) {
  const Geometry geometry = contents.variant.geometry;
  const bool hasOwnSurface = geometry != Geometry::Plain;
  return joined({shaders::particle_glsl, when(hasOwnSurface, shaders::surface_glsl), shaders::mesh_shells_glsl,
                 materialsOf(contents, MaterialStage::Pixel), shaders::lights_glsl, shaders::lighting_glsl,
                 contents.output, shaders::particle_frag, when(hasOwnSurface, shaders::screen_space_glsl),
                 when(geometry == Geometry::Ring, shaders::ring_frag),
                 when(geometry == Geometry::Decal, shaders::decal_frag),
                 when(geometry == Geometry::Liquid, shaders::liquid_frag),
                 contents.snippet.empty() ? "" : joined({kSnippetStart, contents.snippet, "\n}\n"})});
}

}  // namespace

Level levelOf(const Material& material) {
  if (material.lighting > 0 || !material.mesh.empty() || !material.shader.empty() || material.blend == Blend::Distort) {
    return Level::Full;
  }
  const bool isPlain = material.geometry == Geometry::Plain && !material.hasDetail &&
                       material.facing == Facing::Camera && material.columns * material.rows == 1 &&
                       !material.program && material.softDistance == 0 && !material.repeats &&
                       material.uvScale == Vec2{1, 1};
  return isPlain ? Level::Plain : Level::Unlit;
}

ShaderVariant::ShaderVariant(const Material& material, Level shared)
    : level(std::max(shared, levelOf(material))),
      geometry(material.geometry),
      isMesh(!material.mesh.empty()),
      cutsOut(material.blend == Blend::Opaque),
      distorts(material.blend == Blend::Distort) {}

ParticleShader::ParticleShader(const Api& gl, const ShaderContents& contents)
    : Program(gl, definesOf(contents), {vertexStageOf(contents)}, {fragmentStageOf(contents)}) {
  if (!error().empty()) return;
  use();
  TexturePages::assignUnits(*this);
  set("uMaterials", kMaterialsUnit);
  set("uRibbonPoints", kRibbonUnit);
  set("uSceneDepth", kSceneDepthUnit);
  set("uSceneColor", kSceneColorUnit);
}

}  // namespace motes::gl
