#include "gl/renderer/particle_programs.h"

#include <algorithm>
#include <cstddef>

#include "gl/renderer/geometry_shaders.h"
#include "gl/renderer/material_table.h"
#include "render/light_set.h"
#include "shader_sources.h"

namespace motes::gl {
namespace {

constexpr std::size_t kMaxSnippets = 256;

// It comes last, and restarts the count of lines, so that the compiler's messages point into the designer's text.
constexpr std::string_view kSnippetStart =
    "void runSnippet(inout vec4 color, vec2 uv, float life, float age, vec4 custom, vec4 tint, vec3 position, "
    "vec3 normal) {\n#line 1\n";

}  // namespace

std::string sharedConstants() {
  constexpr std::size_t kRow = 4 * sizeof(float);
  return glslConstant("kAdditive", Blend::Additive) + glslConstant("kMixed", Blend::Mixed) +
         glslConstant("kAxis", Facing::Axis) + glslConstant("kPlane", Facing::Plane) +
         glslConstant("kVelocity", Facing::Velocity) + glslConstant("kRibbon", Facing::Ribbon) +
         glslConstant("kEye", Facing::Eye) + glslConstant("kGas", CellMotion::Gas) +
         glslConstant("kLiquid", CellMotion::Liquid) + glslConstant("kPowder", CellMotion::Powder) +
         glslConstant("kShades", kCellShades) + glslConstant("kMaxLights", render::LightSet::kMaxLights) +
         glslConstant("kPointRows", sizeof(RibbonPoint) / kRow) +
         glslConstant("kPointSide", offsetof(RibbonPoint, side) / kRow) +
         glslConstant("kPointColor", offsetof(RibbonPoint, color) / kRow) +
         glslConstant("kPointSurface", offsetof(RibbonPoint, surface) / kRow) +
         glslConstant("kPointFrame", offsetof(RibbonPoint, frame) / kRow);
}

Level levelOf(const Material& material) {
  if (material.lighting > 0 || !material.mesh.empty() || !material.shader.empty() || material.blend == Blend::Distort) {
    return Level::Full;
  }
  const bool isPlain = material.geometry == Geometry::Plain && !material.hasDetail &&
                       material.facing == Facing::Camera && material.columns * material.rows == 1 &&
                       material.gradientMap.empty() && material.softDistance == 0 && !material.repeats;
  return isPlain ? Level::Plain : Level::Unlit;
}

const Program& ParticlePrograms::compile(const Material& material, Level level, const std::string& snippet) {
  const bool isMesh = !material.mesh.empty(), cutsOut = material.blend == Blend::Opaque;
  const bool distorts = material.blend == Blend::Distort;
  level = std::max(level, levelOf(material));
  const int key = static_cast<int>(material.geometry) * 32 + static_cast<int>(level) * 8 + (isMesh ? 4 : 0) +
                  (cutsOut ? 2 : 0) + (distorts ? 1 : 0);
  Variants& variants = bySnippet_[snippet];
  variants.lastUse = sweeps_;
  if (const auto found = variants.programs.find(key); found != variants.programs.end()) return found->second;

  std::string defines = sharedConstants() + MaterialTable::glslLayout();
  defines += "#define LEVEL " + std::to_string(static_cast<int>(level)) + "\n";
  if (isMesh) defines += "#define MESH\n";
  if (cutsOut) defines += "#define CUTOUT\n";
  if (distorts) defines += "#define DISTORT\n";
  std::string ending;
  if (!snippet.empty()) {
    defines += "#define SNIPPET\n";
    ending = std::string(kSnippetStart) + snippet + "\n}\n";
  }
  using Pieces = std::initializer_list<std::string_view>;
  const std::string placing = vertexShaderFor(material.geometry, {isMesh ? shaders::mesh_vert : shaders::sprite_vert});
  const std::string shading = fragmentShaderFor(
      material.geometry, {shaders::sampling_glsl, shaders::lighting_glsl, shaders::refraction_glsl, output_, shaders::particle_frag});
  const Pieces vertex{shaders::particle_glsl, shaders::mesh_shells_glsl, placing}, fragment{shaders::particle_glsl, shaders::mesh_shells_glsl, shading, ending};
  const Program& program = variants.programs.try_emplace(key, gl_, defines, vertex, fragment).first->second;
  if (!program.error().empty()) return program;
  program.use();
  TexturePages::assignUnits(program);
  program.set("uMaterials", kMaterialsUnit);
  program.set("uRibbonPoints", kRibbonUnit);
  program.set("uSceneDepth", kSceneDepthUnit);
  program.set("uSceneColor", kSceneColorUnit);
  return program;
}

const Program& ParticlePrograms::find(const Material& material, Level level) {
  const Program& program = compile(material, level, material.shader);
  if (program.error().empty() || material.shader.empty()) return program;
  return compile(material, level, "color.rgb = vec3(1, 0, 1);");
}

void ParticlePrograms::check(const Material& material, std::vector<Diagnostic>& problems) {
  if (material.shader.empty()) return;
  const std::string& error = compile(material, Level::Full, material.shader).error();
  if (error.empty()) return;
  problems.push_back({.file = material.file,
                      .pointer = material.pointer + "/shader",
                      .cause = "the shader doesn't compile: " + error});
}

void ParticlePrograms::sweep() {
  if (bySnippet_.size() > kMaxSnippets) {
    std::erase_if(bySnippet_, [this](const auto& entry) { return entry.second.lastUse < sweeps_; });
  }
  ++sweeps_;
}

}  // namespace motes::gl
