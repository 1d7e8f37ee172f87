// Reading glTF's arrays with every index and offset checked. It throws BadMesh.
#pragma once

#include <vector>

#include "assets/gltf_document.h"

namespace motes::assets {

/// Doubles hold every component type exactly.
struct AccessorValues {
  std::size_t count = 0, width = 0;
  std::vector<double> numbers{};

  /// Component `part` of element `index`, or `fallback` if the accessor has no such thing.
  [[nodiscard]] float get(std::size_t index, std::size_t part, float fallback) const {
    return index < count && part < width ? static_cast<float>(numbers[index * width + part]) : fallback;
  }
};

/// Applies strides, normalisation and sparse substitutions.
AccessorValues readAccessor(GltfDocument& file, std::size_t index);

}  // namespace motes::assets
