// Instances whose parameters give a renderer other textures or numbers are drawn from copies of its material.
#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "effect/material_variation.h"
#include "world/instance.h"

namespace motes::draw {

class MaterialVariants {
 public:
  explicit MaterialVariants(std::pmr::memory_resource* memory) : members_(memory), scratch_(memory) {}

  struct Member {
    std::uint64_t key;  ///< The same for instances that can share a copy.
    std::size_t index;  ///< Among those given to `group`.
  };

  /// The instances in order of key. It is valid until the next call.
  std::span<const Member> group(const MaterialVariation& variation, std::span<Instance* const> instances);
  /// Makes a copy of the renderer's material into that instance's.
  void apply(const MaterialVariation& variation, const Instance& instance, Material& copy);

 private:
  std::pmr::vector<Member> members_;
  std::pmr::vector<ScalarValue> scratch_;
};

}  // namespace motes::draw
