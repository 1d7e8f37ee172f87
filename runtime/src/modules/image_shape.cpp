#include "modules/image_shape.h"

#include <cstring>

#include "model/color.h"

namespace motes {
namespace {

/// A larger image is sampled more coarsely.
constexpr std::size_t kMostPixels = std::size_t{1} << 20U;

}  // namespace

ImageShape::ImageShape(Result<Image> loaded) : errors_(loaded.error().diagnostics) {
  const Image image = loaded ? std::move(*loaded) : placeholderImage();
  const auto width = static_cast<std::size_t>(image.width), height = static_cast<std::size_t>(image.height);
  std::size_t stride = 1;
  while (width * height > kMostPixels * stride * stride) ++stride;
  const auto across = static_cast<float>(width);
  pixelWidth_ = static_cast<float>(stride) / across;
  for (std::size_t x = 0; x < width; x += stride) {
    xs_.push_back((static_cast<float>(x) - across / 2) / across + pixelWidth_ / 2);
  }
  for (std::size_t y = 0; y < height; y += stride) {
    ys_.push_back((static_cast<float>(height) / 2 - static_cast<float>(y)) / across - pixelWidth_ / 2);
  }
  samples_.resize(4 * xs_.size() * ys_.size());
  std::uint8_t* sample = samples_.data();
  for (std::size_t y = 0; y < height; y += stride) {
    for (std::size_t x = 0; x < width; x += stride, sample += 4) {
      std::memcpy(sample, &image.pixels[4 * (y * width + x)], 4);
      alphas_[sample[3]] = true;
    }
  }
}

const PackedColumns& ImageShape::pixels(double threshold) {
  std::size_t least = 1;
  while (least < alphas_.size() && (!alphas_[least] || static_cast<double>(least) < threshold * 255)) ++least;
  const auto known = packed_.find(least);
  return (known != packed_.end() ? known : packed_.emplace(least, pack(least)).first)->second;
}

PackedColumns ImageShape::pack(std::size_t leastAlpha) const {
  std::vector<std::uint32_t> kept;
  for (std::uint32_t i = 0; i < samples_.size() / 4; ++i) {
    if (samples_[4 * i + 3] >= leastAlpha) kept.push_back(i);
  }
  std::vector<float> linear(256), alpha(256);
  for (std::size_t i = 0; i < linear.size(); ++i) {
    linear[i] = static_cast<float>(linearFromSrgb(static_cast<double>(i) / 255));
    alpha[i] = static_cast<float>(i) / 255;
  }
  std::vector<PackedColumns::Source> columns = {{xs_, [&](std::size_t row) { return kept[row] % xs_.size(); }},
                                                {ys_, [&](std::size_t row) { return kept[row] / xs_.size(); }}};
  for (std::size_t channel = 0; channel < 4; ++channel) {
    columns.push_back(
        {channel < 3 ? linear : alpha, [&, channel](std::size_t row) { return samples_[4 * kept[row] + channel]; }});
  }
  return {kept.size(), columns};
}

}  // namespace motes
