#include "gl/renderer/particle_programs.h"

#include <algorithm>
#include <cstddef>

#include "draw/device_drawing.h"
#include "gl/renderer/light_set.h"
#include "gl/renderer/material_table.h"
#include "shader_sources.h"

namespace motes::gl {
namespace {

constexpr std::size_t kMaxShaders = 256;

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
         glslConstant("kGas", CellMotion::Gas) + glslConstant("kLiquid", CellMotion::Liquid) +
         glslConstant("kPowder", CellMotion::Powder) + glslConstant("kShades", kCellShades) +
         glslConstant("kMaxLights", LightSet::kMaxLights) + glslConstant("kPointRows", sizeof(RibbonPoint) / kRow) +
         glslConstant("kPointSide", offsetof(RibbonPoint, side) / kRow) +
         glslConstant("kPointColor", offsetof(RibbonPoint, color) / kRow) +
         glslConstant("kPointSurface", offsetof(RibbonPoint, surface) / kRow) +
         glslConstant("kPointFrame", offsetof(RibbonPoint, frame) / kRow);
}

Level levelOf(const Material& material) {
  if (material.lighting > 0 || !material.mesh.empty() || !material.shader.empty() || material.blend == Blend::Distort) {
    return Level::Full;
  }
  const bool isPlain = !material.hasDetail && material.facing == Facing::Camera &&
                       material.columns * material.rows == 1 && !material.program && material.softDistance == 0 &&
                       !material.repeats && material.uvScale == Vec2{1, 1};
  return isPlain ? Level::Plain : Level::Unlit;
}

const render::ProgramSet& ParticlePrograms::neededFor(const Material& material) {
  for (const auto& [first, programs] : std::span(batchKinds_).first(batchKindCount_)) {
    if (draw::canShareBatch(material, *first)) return programs;
  }
  ofMesh_.clear();
  ofMesh_.add(material);
  return ofMesh_;
}

const Program& ParticlePrograms::compile(const Material& material, Level level, const std::string& snippet,
                                         bool isAhead) {
  const bool isMesh = !material.mesh.empty(), cutsOut = material.blend == Blend::Opaque;
  const bool distorts = material.blend == Blend::Distort;
  level = std::max(level, levelOf(material));
  const int key = static_cast<int>(level) * 8 + (isMesh ? 4 : 0) + (cutsOut ? 2 : 0) + (distorts ? 1 : 0);
  auto found = variants_.find(std::tie(key, snippet));
  if (found == variants_.end()) found = variants_.try_emplace({key, snippet}).first;
  Variant& variant = found->second;
  const render::ProgramSet none;
  const render::ProgramSet* needed = level == Level::Plain ? &none : &neededFor(material);
  render::ProgramSet held;
  if (isAhead && !isMesh) needed = &(held = variant.history.choose(*needed, true));
  // The smallest first.
  const auto size = [](const Shader& shader) { return shader.programs.programs().size(); };
  const auto fitting =
      std::ranges::find_if(variant.shaders, [&](const Shader& each) { return each.programs.includes(*needed); });
  if (fitting != variant.shaders.end()) {
    fitting->lastUse = sweeps_;
    return fitting->program;
  }
  if (needed != &held) held = isMesh ? *needed : variant.history.choose(*needed, false);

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
  const auto printed = [&](MaterialStage stage) {
    if (level == Level::Plain) return std::string();
    return std::string(materialPrelude()) + shaders::material_inputs_glsl + held.print(stage);
  };
  std::string offsetting;
  if (held.movesVertices()) {
    offsetting = std::string(shaders::sampling_glsl) + shaders::material_glsl + printed(MaterialStage::Vertex) +
                 shaders::offset_vert;
  }
  const std::string materials = printed(MaterialStage::Pixel);
  const Pieces vertex{shaders::particle_glsl, offsetting.empty() ? "" : "#define main placeVertex\n",
                      isMesh ? shaders::mesh_vert : shaders::sprite_vert, offsetting};
  const Pieces fragment{shaders::particle_glsl,
                        shaders::sampling_glsl,
                        shaders::material_glsl,
                        materials,
                        shaders::lighting_glsl,
                        shaders::particle_frag,
                        ending};
  const auto larger = std::ranges::upper_bound(variant.shaders, held.programs().size(), {}, size);
  Shader& shader = *variant.shaders.emplace(larger, std::move(held), gl_, defines, vertex, fragment);
  shader.lastUse = sweeps_;
  ++shaderCount_;
  const Program& program = shader.program;
  if (!program.error().empty()) return program;
  program.use();
  program.set("uAtlas", kAtlasUnit);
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

void ParticlePrograms::prepare(const Material& material) {
  // Which level it is drawn at depends on what else is playing.
  for (const Level level : {Level::Plain, Level::Unlit, Level::Full}) {
    if (!compile(material, level, material.shader, true).error().empty()) find(material, level);
  }
}

void ParticlePrograms::begin(std::span<const Material* const> materials) {
  if (shaderCount_ > kMaxShaders) {
    for (auto& [key, variant] : variants_)
      shaderCount_ -= variant.shaders.remove_if([this](const Shader& shader) { return shader.lastUse < sweeps_; });
    std::erase_if(variants_, [](const auto& entry) { return entry.second.shaders.empty(); });
  }
  ++sweeps_;

  batchKindCount_ = 0;
  for (const Material* material : materials) {
    if (!material->program || !material->mesh.empty()) continue;
    std::size_t kind = 0;
    while (kind < batchKindCount_ && !draw::canShareBatch(*material, *batchKinds_[kind].first)) ++kind;
    if (kind == batchKindCount_) {
      // The sets are kept, so that a steady frame allocates nothing.
      batchKinds_.resize(std::max(batchKinds_.size(), ++batchKindCount_));
      batchKinds_[kind].first = material;
      batchKinds_[kind].second.clear();
    }
    batchKinds_[kind].second.add(*material);
  }
}

}  // namespace motes::gl
