#include "gl/renderer/particle_programs.h"

#include <algorithm>
#include <cstddef>

#include "draw/device_drawing.h"

namespace motes::gl {
namespace {

constexpr std::size_t kMaxShaders = 256;

}  // namespace

const render::ProgramSet& ParticlePrograms::neededFor(const Material& material) {
  for (const auto& [first, programs] : std::span(batchKinds_).first(batchKindCount_)) {
    if (draw::canShareBatch(material, *first)) return programs;
  }
  ofOne_.clear();
  ofOne_.add(material);
  return ofOne_;
}

const Program& ParticlePrograms::compile(const Material& material, Level level, const std::string& snippet,
                                         bool isAhead) {
  const ShaderVariant key(material, level);
  auto found = variants_.find(std::tie(key, snippet));
  if (found == variants_.end()) found = variants_.try_emplace({key, snippet}).first;
  Variant& variant = found->second;
  const render::ProgramSet none;
  const render::ProgramSet* needed = key.level == Level::Plain ? &none : &neededFor(material);
  const bool sharesBatches = !key.isMesh && key.geometry == Geometry::Plain;
  render::ProgramSet held;
  if (isAhead && sharesBatches) needed = &(held = variant.history.choose(*needed, true));
  // What is compiled ahead has to serve beside any textures.
  const render::SamplingFeatures features = isAhead ? render::SamplingFeatures{} : features_;
  const auto fitting = std::ranges::find_if(variant.shaders, [&](const Shader& each) {
    return each.features.includes(features) && each.programs.includes(*needed);
  });
  if (fitting != variant.shaders.end()) {
    fitting->lastUse = sweeps_;
    return fitting->program;
  }
  if (needed != &held) held = sharesBatches ? variant.history.choose(*needed, false) : *needed;

  // The smallest first.
  const auto size = [](const Shader& shader) { return shader.programs.programs().size(); };
  const auto larger = std::ranges::upper_bound(variant.shaders, held.programs().size(), {}, size);
  Shader& shader = *variant.shaders.emplace(larger, gl_, ShaderContents{key, held, features, snippet, output_});
  shader.lastUse = sweeps_;
  ++shaderCount_;
  return shader.program;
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

void ParticlePrograms::prepare(const Material& material, Level least) {
  // Which level it is drawn at depends on what else is playing.
  for (const Level level : {Level::Plain, Level::Unlit, Level::Full}) {
    if (level >= least && !compile(material, level, material.shader, true).error().empty()) find(material, level);
  }
}

void ParticlePrograms::begin(std::span<const Material* const> materials, render::SamplingFeatures features) {
  features_ = features;
  if (shaderCount_ > kMaxShaders) {
    for (auto& [key, variant] : variants_)
      shaderCount_ -= variant.shaders.remove_if([this](const Shader& shader) { return shader.lastUse < sweeps_; });
    std::erase_if(variants_, [](const auto& entry) { return entry.second.shaders.empty(); });
  }
  ++sweeps_;

  batchKindCount_ = 0;
  for (const Material* material : materials) {
    if (!material->program || !material->mesh.empty() || material->geometry != Geometry::Plain) continue;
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
