// Reading glTF's arrays with every index and offset checked. Each function throws BadMesh.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "assets/libraries/tiny_gltf.h"
#include "assets/mesh_file.h"

namespace motes::assets {

template <class T>
const T& element(const std::vector<T>& list, int index, const char* noun) {
  if (index >= 0 && static_cast<std::size_t>(index) < list.size()) return list[index];
  throw BadMesh{std::string("it refers to ") + noun + ' ' + std::to_string(index) + ", which doesn't exist"};
}

std::string_view bufferViewBytes(const tinygltf::Model& model, int index);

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
AccessorValues readAccessor(const tinygltf::Model& model, int index);

}  // namespace motes::assets
