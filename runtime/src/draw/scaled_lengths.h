// A renderer's fixed lengths, such as `soft` and `sortBias`, grow with the instance as all else does. Records have no
// room for a scale, so instances of different scales are drawn from different copies of the material.
#pragma once

#include <deque>
#include <memory_resource>
#include <span>
#include <vector>

#include "world/instance.h"

namespace motes::draw {

bool hasLengths(const CompiledRenderer& renderer);

/// The scales at which the instances of one effect are drawn. Past the first 16, an instance takes one that is within
/// a tenth of its own, so that a crowd needs few materials.
class ScaleClasses {
 public:
  explicit ScaleClasses(std::pmr::memory_resource* memory) : distinct_(memory), taken_(memory) {}

  void classify(std::span<Instance* const> instances);
  [[nodiscard]] std::span<const float> distinct() const { return distinct_; }
  [[nodiscard]] float of(std::size_t instance) const { return taken_[instance]; }

 private:
  std::pmr::vector<float> distinct_, taken_;
};

/// Scaled copies of materials, kept from one extraction to the next so that a steady frame allocates nothing.
class ScaledMaterials {
 public:
  explicit ScaledMaterials(std::pmr::memory_resource* memory) : copies_(memory) {}

  void clear() { used_ = 0; }
  /// The material itself if the scale changes nothing of it.
  const Material* at(const Material& material, float scale);
  /// Always a copy, to be changed further.
  Material& copyAt(const Material& material, float scale);

 private:
  std::pmr::deque<Material> copies_;
  std::size_t used_ = 0;
};

}  // namespace motes::draw
