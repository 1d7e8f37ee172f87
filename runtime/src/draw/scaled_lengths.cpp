#include "draw/scaled_lengths.h"

#include <algorithm>

namespace motes::draw {
namespace {

constexpr std::size_t kExactScales = 16;
constexpr float kScaleTolerance = 0.1F;

bool hasLengths(const Material& material) {
  return material.cameraOffset != 0 || material.softDistance != 0 || material.vertexOffset != 0 ||
         material.blend == Blend::Distort || material.geometry == Geometry::Liquid;
}

}  // namespace

bool hasLengths(const CompiledRenderer& renderer) {
  return hasLengths(renderer.material) || renderer.sortBias != 0 || renderer.tileLength != 0 ||
         renderer.maxGap != CompiledRenderer::kNoGap;
}

void ScaleClasses::classify(std::span<Instance* const> instances) {
  distinct_.clear();
  taken_.clear();
  for (const Instance* instance : instances) {
    const float scale = instance->uniforms[uniforms::kScale];
    auto found = std::ranges::find(distinct_, scale);
    if (found == distinct_.end() && distinct_.size() >= kExactScales)
      found = std::ranges::find_if(distinct_,
                                   [&](float each) { return std::abs(each - scale) <= kScaleTolerance * scale; });
    taken_.push_back(found == distinct_.end() ? distinct_.emplace_back(scale) : *found);
  }
}

const Material* ScaledMaterials::at(const Material& material, float scale) {
  return scale == 1 || !hasLengths(material) ? &material : &copyAt(material, scale);
}

Material& ScaledMaterials::copyAt(const Material& material, float scale) {
  if (used_ == copies_.size()) copies_.emplace_back();
  Material& copy = copies_[used_++];
  copy = material;
  for (float* length :
       {&copy.cameraOffset, &copy.softDistance, &copy.distortion, &copy.vertexOffset, &copy.liquid.clarity})
    *length *= scale;
  return copy;
}

}  // namespace motes::draw
