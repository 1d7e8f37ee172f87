// Reading glTF's arrays with every index and offset checked. It throws BadMesh.
#pragma once

#include <vector>

#include "assets/gltf/document.h"

namespace motes::assets::gltf {

/// Doubles hold every component type exactly.
struct AccessorValues {
  std::size_t count = 0, width = 0;
  std::vector<double> numbers{};

  /// Component `part` of element `index`, or `otherwise` if the accessor has no such thing.
  [[nodiscard]] float get(std::size_t index, std::size_t part, float otherwise = 0) const {
    return index < count && part < width ? static_cast<float>(numbers[index * width + part]) : otherwise;
  }
  /// Three components, from `first` on.
  [[nodiscard]] Vec3 vector(std::size_t index, std::size_t first = 0, float otherwise = 0) const {
    return {get(index, first, otherwise), get(index, first + 1, otherwise), get(index, first + 2, otherwise)};
  }
};

/// Applies strides, normalisation and sparse substitutions. An index of -1 gives no values.
AccessorValues readAccessor(Document& file, int index);

/// No values if there is no such attribute.
AccessorValues readAttribute(Document& file, const std::map<std::string, int>& attributes, const std::string& name);

}  // namespace motes::assets::gltf
