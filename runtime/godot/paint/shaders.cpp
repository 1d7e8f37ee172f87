#include "paint/shaders.h"

#include "godot_texts.h"
#include "model/json.h"
#include "motes/lighting.h"
#include "paint/server.h"
#include "render/material_rows.h"

namespace motes::godot {
namespace {

std::string when(bool isWanted, std::string_view piece) { return std::string(isWanted ? piece : ""); }

std::string headOf(const ShaderVariant& variant) {
  const Blend blend = variant.blend;
  const std::string blending = blend == Blend::Subtract   ? "blend_sub"
                               : blend == Blend::Multiply ? "blend_mul"
                               : blend == Blend::Distort  ? "blend_mix"
                                                          : "blend_premul_alpha";
  if (variant.isCanvas)
    return "shader_type canvas_item;\nrender_mode skip_vertex_transform, unshaded, " + blending + ";\n";
  const bool isDecal = variant.shape == Shape::Decals, isSolid = blend == Blend::Opaque && !isDecal;
  const bool takesFog = blend == Blend::Alpha || blend == Blend::Opaque;
  // A decal is the far side of its box, which is mostly under the ground.
  return "shader_type spatial;\nrender_mode skip_vertex_transform, cull_disabled" +
         when(!isSolid, ", depth_draw_never, " + blending) +
         when(!variant.depthTest || isDecal, ", depth_test_disabled") + when(!variant.isLit, ", unshaded") +
         when(!takesFog, ", fog_disabled") + ";\n" + when(isSolid, "#define SOLID\n");
}

std::string definesOf(const ShaderVariant& variant, const render::ProgramSet& programs) {
  const Blend blend = variant.blend;
  const Shape shape = variant.shape;
  const bool readsDepth = !variant.isCanvas && (variant.isSoft || shape == Shape::Decals || blend == Blend::Distort);
  std::string text = "#define PAGES " + std::to_string(variant.pages) + '\n';
  for (const auto& [isOn, name] : {std::pair{variant.isCanvas, "CANVAS"},
                                   {isCompatibility(), "COMPATIBILITY"},
                                   {isMobile(), "MOBILE"},
                                   {variant.isLit, "LIT"},
                                   {readsDepth, "READS_DEPTH"},
                                   {blend == Blend::Opaque, "CUTOUT"},
                                   {blend == Blend::Distort, "DISTORT"},
                                   {blend == Blend::Subtract, "SUBTRACT"},
                                   {blend == Blend::Multiply, "MULTIPLY"},
                                   {shape == Shape::Rings, "RING"},
                                   {shape == Shape::Decals, "DECAL"},
                                   {shape == Shape::Drops, "DROPS"},
                                   {programs.movesVertices(), "OFFSET"}}) {
    if (isOn) text.append("#define ").append(name).append("\n");
  }
  const Lighting lighting;
  const auto constant = [&](const char* name, float x, float y, float z) {
    text.append("const vec3 ").append(name).append(" = vec3(");
    text.append(numberText(x)).append(", ").append(numberText(y)).append(", ").append(numberText(z)).append(");\n");
  };
  constant("kToSun", lighting.toSun.x, lighting.toSun.y, lighting.toSun.z);
  constant("kSun", lighting.sun.r, lighting.sun.g, lighting.sun.b);
  constant("kAmbient", lighting.ambient.r, lighting.ambient.g, lighting.ambient.b);
  return text;
}

/// One shader holds both stages, and only a pixel can take derivatives, so each has a `materialTexture` of its own.
std::string programsOf(const render::ProgramSet& programs, MaterialStage stage) {
  const std::string reader = stage == MaterialStage::Pixel ? "materialTextureInPixel" : "materialTextureInVertex";
  return "#define materialTexture " + reader + '\n' + programs.print(stage) + "#undef materialTexture\n";
}

std::string materialsOf(const render::ProgramSet& programs) {
  return std::string(shaders::pages_gdshaderinc) + shaders::sheets_glsl + shaders::textures_gdshaderinc +
         std::string(materialPrelude()) + programsOf(programs, MaterialStage::Vertex) +
         programsOf(programs, MaterialStage::Pixel) + shaders::geometry_glsl + shaders::material_gdshaderinc;
}

std::string piecesOf(const ShaderVariant& variant, const render::ProgramSet& programs) {
  const std::string cells = std::string(shaders::cell_glsl) + shaders::cells_gdshaderinc;
  switch (variant.shape) {
    case Shape::Cubes: return cells + shaders::cells_cube_glsl + shaders::cubes_gdshaderinc;
    case Shape::Cells: return cells + shaders::cells_flat_glsl + shaders::flat_grid_gdshaderinc;
    case Shape::Meshes:
    case Shape::Rings: return materialsOf(programs) + shaders::mesh_gdshaderinc;
    case Shape::Decals: return materialsOf(programs) + shaders::decal_gdshaderinc;
    default: return materialsOf(programs) + shaders::sprite_gdshaderinc;
  }
}

}  // namespace

Rid ShaderCache::find(const ShaderVariant& variant, const render::ProgramSet& programs) {
  for (const Entry& entry : entries_) {
    if (entry.variant == variant && entry.programs.includes(programs)) return entry.rid;
  }
  // Only sprites of different materials share a draw call.
  const render::ProgramSet held = variant.shape == Shape::Sprites ? history_.choose(programs, false) : programs;
  // Through a Shader resource, since the server has no preprocessor.
  const Object shader = Object::create("Shader"_n);
  shader.call("set_code"_n, headOf(variant) + definesOf(variant, held) + render::sharedConstants() +
                                render::MaterialRows::layout() + shaders::common_glsl + shaders::rows_gdshaderinc +
                                piecesOf(variant, held) +
                                (variant.isCanvas ? shaders::canvas_gdshaderinc : shaders::spatial_gdshaderinc));
  return entries_.emplace_back(Entry{variant, held, shader, shader.call<Rid>("get_rid"_n)}).rid;
}

}  // namespace motes::godot
