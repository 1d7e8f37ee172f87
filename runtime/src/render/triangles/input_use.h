// Which of PixelInputs a material's pixel depends on, and so how it can be drawn with no shader.
#pragma once

#include "ir/material_program.h"
#include "motes/draw_list.h"

namespace motes::render {

class InputUse {
 public:
  explicit InputUse(const Material& material);

  /// By the index of a float.
  [[nodiscard]] bool reads(std::uint32_t input) const { return (inputs_ >> input & 1U) != 0; }
  [[nodiscard]] bool reads(const PixelField& input) const { return (inputs_ & bitsOf(input)) != 0; }
  [[nodiscard]] bool readsPicture() const { return readsPicture_; }
  /// Whether a formula makes patterns of `uv` itself, so that no texture says how fine they are.
  [[nodiscard]] bool drawsFromUv() const { return (inputs_ & kBareUv) != 0; }
  /// Whether the pixel depends on where the surface is, or how it is seen, so that no texture can hold it.
  [[nodiscard]] bool needsVertices() const { return needsVertices_; }
  [[nodiscard]] bool gives(const PixelField& output) const { return (outputs_ & bitsOf(output)) != 0; }

 private:
  static constexpr std::uint64_t kBareUv = 1ULL << 63U;
  static constexpr std::uint64_t bitsOf(const PixelField& field) { return ((1ULL << field.width) - 1) << field.first; }

  std::uint64_t inputs_ = 0, outputs_ = 0;
  bool readsPicture_ = false, needsVertices_ = false;
};

}  // namespace motes::render
