// How a material differs between instances: in the textures that parameters name, and in numbers that follow parameters
// but found no room in the records.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cpu/scalar.h"
#include "motes/draw_list.h"

namespace motes {

struct MaterialVariation {
  struct Texture {
    std::uint32_t index = 0;  ///< In Material::textures.
    std::uint32_t parameter = 0;
    bool takesGrid = false;  ///< Whether the file leaves the flipbook's grid to a built-in texture.
  };

  std::vector<Texture> textures{};
  Program numbers{};                     ///< Of uniforms alone.
  std::vector<std::uint32_t> targets{};  ///< For each of its outputs, an index into Material::numbers.

  /// `scratch` has a value for each statement.
  void setNumbers(Material& material, const float* uniforms, std::span<ScalarValue> scratch) const;
  static void setTexture(Material& material, const Texture& texture, std::string_view path);
};

}  // namespace motes
