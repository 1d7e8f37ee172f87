#include "render/sampler.h"

#include "render/transfer_curve.h"

namespace motes::render {
namespace {

float finiteOrZero(float number) { return std::abs(number) < 1e9F ? number : 0; }

/// Without SSE4, std::floor is a call.
int floorOf(float number) {
  const auto whole = static_cast<int>(number);
  return whole - (static_cast<float>(whole) > number ? 1 : 0);
}

/// The two texels between which a coordinate lies.
struct Taps {
  Taps(float coordinate, int size, bool repeats, bool pixelated) {
    coordinate = finiteOrZero(coordinate);
    float at = (repeats ? coordinate - static_cast<float>(floorOf(coordinate)) : saturate(coordinate)) * size;
    at = pixelated ? static_cast<float>(floorOf(at)) : at - 0.5F;
    const auto inFrame = [&](int i) {
      return i < 0 ? (repeats ? size - 1 : 0) : i < size ? i : repeats ? 0 : size - 1;
    };
    const int below = floorOf(at);
    first = inFrame(below);
    second = inFrame(below + 1);
    fraction = at - static_cast<float>(below);
  }

  int first, second;
  float fraction;
};

glm::vec4 mixed(glm::vec4 from, glm::vec4 to, float fraction) { return from + (to - from) * fraction; }

}  // namespace

Sampler::Sampler(const MaterialTexture& texture, const Image& image)
    : image_(&image),
      decoded_((texture.isData ? TransferCurves::get().shareOfByte : TransferCurves::get().linearOfByte).data()),
      columns_(texture.columns),
      rows_(texture.rows),
      frames_(texture.frames),
      width_(std::max(image.width / columns_, 1)),
      height_(std::max(image.height / rows_, 1)),
      isData_(texture.isData),
      repeats_(texture.repeats),
      pixelated_(texture.pixelated),
      blendsFrames_(texture.blendFrames) {}

glm::vec4 Sampler::sample(Vec2 uv, float frame) const {
  frame = std::max(finiteOrZero(frame), 0.F);
  const auto whole = static_cast<int>(frame);
  const float between = blendsFrames_ ? frame - static_cast<float>(whole) : 0;
  glm::vec4 texel = sampleFrame(uv, whole < frames_ ? whole : whole % frames_);
  if (between > 0) texel = mixed(texel, sampleFrame(uv, (whole + 1) % frames_), between);
  if (isData_) return texel;
  const float alpha = std::max(texel.a, 1e-5F);
  return texel / glm::vec4(alpha, alpha, alpha, 1);
}

glm::vec4 Sampler::sampleFrame(Vec2 uv, int frame) const {
  const std::size_t left = frame == 0 ? 0 : frame % columns_ * image_->width / columns_;
  const std::size_t top = frame == 0 ? 0 : frame / columns_ * image_->height / rows_;
  const Taps x(uv.x, width_, repeats_, pixelated_), y(uv.y, height_, repeats_, pixelated_);
  const auto texel = [&](int column, int row) {
    const std::uint8_t* bytes = &image_->pixels[4 * ((top + row) * image_->width + left + column)];
    const float alpha = static_cast<float>(bytes[3]) / 255, weight = isData_ ? 1 : alpha;
    return glm::vec4(decoded_[bytes[0]] * weight, decoded_[bytes[1]] * weight, decoded_[bytes[2]] * weight, alpha);
  };
  return mixed(mixed(texel(x.first, y.first), texel(x.second, y.first), x.fraction),
               mixed(texel(x.first, y.second), texel(x.second, y.second), x.fraction), y.fraction);
}

Image Sampler::halved(bool across) const {
  const int width = across ? (width_ + 1) / 2 : width_, height = across ? height_ : (height_ + 1) / 2;
  Sampler smooth = *this;
  smooth.pixelated_ = false;
  smooth.frames_ = columns_ * rows_;
  const TransferCurve& srgb = TransferCurves::get().srgb;
  Image half{width * columns_, height * rows_};
  half.pixels.resize(std::size_t{4} * half.width * half.height);
  std::uint8_t* byte = half.pixels.data();
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      const int frame = y / height * columns_ + x / width;
      const glm::vec4 texel = smooth.sample({(x % width + 0.5F) / width, (y % height + 0.5F) / height}, frame);
      for (int i = 0; i < 4; ++i) *byte++ = byteOf(isData_ || i == 3 ? texel[i] : srgb(texel[i]));
    }
  }
  return half;
}

}  // namespace motes::render
