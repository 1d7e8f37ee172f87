// Runs a material's program on many pixels at once, with the interpreter's kernels.
#pragma once

#include <span>
#include <vector>

#include "ir/program.h"
#include "motes/draw_list.h"
#include "render/sampler.h"

namespace motes::render {

class PixelRunner {
 public:
  static constexpr std::size_t kMostPixels = 128;

  /// There is a sampler for each of the material's textures. It writes only those outputs that the material gives.
  void run(const Material& material, std::span<const Sampler> samplers, MaterialStage stage,
           std::span<const PixelInputs> inputs, std::span<PixelOutputs> outputs);
  /// A statement's value at one of the pixels, in the program that was last run.
  [[nodiscard]] float valueOf(ValueId id, std::size_t pixel) const { return lanes()[offsets_[id] + pixel]; }

 private:
  void runProgram(const Program& program, std::span<const float> numbers, std::span<const Sampler> samplers,
                  std::span<const PixelInputs> inputs);
  [[nodiscard]] const float* lanes() const { return rows_.front().values.data(); }

  std::vector<Lanes> rows_;             ///< kMostPixels floats for each result.
  std::vector<std::uint32_t> offsets_;  ///< Of each statement's first row, in floats.
};

/// PixelInputs or PixelOutputs, as a program counts them.
template <class Struct>
float* floatsOf(Struct& pixel) {
  return reinterpret_cast<float*>(&pixel);
}
template <class Struct>
const float* floatsOf(const Struct& pixel) {
  return reinterpret_cast<const float*>(&pixel);
}

}  // namespace motes::render
