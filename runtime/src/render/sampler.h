// Reading a material's texture on the CPU.
#pragma once

#include <glm/vec4.hpp>

#include "motes/assets.h"
#include "motes/material.h"

namespace motes::render {

/// Filters as shaders/sheets.glsl does, within one image. The image must outlive it.
class Sampler {
 public:
  Sampler(const MaterialTexture& texture, const Image& image);

  /// Colour comes in linear light, and not premultiplied. Data comes as the file has it.
  [[nodiscard]] glm::vec4 sample(Vec2 uv, float frame) const;
  /// The same frames, with half as many texels across or down.
  [[nodiscard]] Image halved(bool across) const;
  /// Of one frame, in texels.
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

 private:
  /// Colour is premultiplied here, so that it can be filtered.
  [[nodiscard]] glm::vec4 sampleFrame(Vec2 uv, int frame) const;

  const Image* image_;
  const float* decoded_;  ///< For each byte of red, green or blue.
  int columns_, rows_, frames_, width_, height_;
  bool isData_, repeats_, pixelated_, blendsFrames_;
};

}  // namespace motes::render
