#include "gl/renderer/mip_chain.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "model/color.h"

namespace motes::gl {
namespace {

class Srgb {
 public:
  Srgb() {
    std::size_t step = 0;
    for (std::size_t code = 0; code < decoded_.size(); ++code) {
      decoded_[code] = static_cast<float>(linearFromSrgb(static_cast<double>(code) / 255));
      const double nextCodeFrom = linearFromSrgb((static_cast<double>(code) + 0.5) / 255) * kSteps;
      for (; step < encoded_.size() && static_cast<double>(step) + 0.5 < nextCodeFrom; ++step) {
        encoded_[step] = static_cast<std::uint8_t>(code);
      }
    }
  }

  [[nodiscard]] float decode(std::uint8_t code) const { return decoded_[code]; }
  [[nodiscard]] std::uint8_t encode(float value) const { return encoded_[static_cast<std::size_t>(value * kSteps)]; }

 private:
  /// Fine enough that each code survives decoding and encoding.
  static constexpr int kSteps = 8192;
  std::array<float, 256> decoded_{};
  std::array<std::uint8_t, kSteps + 1> encoded_{};
};

const Srgb& srgb() {
  static const Srgb tables;
  return tables;
}

/// Beyond the edge, the pixel at the edge.
const std::uint8_t* pixelAt(const Image& image, int x, int y) {
  const auto row = static_cast<std::size_t>(std::min(y, image.height - 1));
  return &image.pixels[(row * image.width + std::min(x, image.width - 1)) * 4];
}

Image blank(int width, int height) {
  return {width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height * 4)};
}

void convert(Image& image, Content content) {
  const Srgb& tables = srgb();
  for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
    std::uint8_t* pixel = &image.pixels[i];
    const float alpha = static_cast<float>(pixel[3]) / 255;
    for (int c = 0; c < 3; ++c) {
      pixel[c] = tables.encode(content == Content::Color ? tables.decode(pixel[c]) * alpha : pixel[c] / 255.0F);
    }
  }
}

Image halve(const Image& image) {
  const Srgb& tables = srgb();
  Image half = blank((image.width + 1) / 2, (image.height + 1) / 2);
  std::uint8_t* out = half.pixels.data();
  for (int y = 0; y < image.height; y += 2) {
    for (int x = 0; x < image.width; x += 2, out += 4) {
      const std::uint8_t *a = pixelAt(image, x, y), *b = pixelAt(image, x + 1, y);
      const std::uint8_t *c = pixelAt(image, x, y + 1), *d = pixelAt(image, x + 1, y + 1);
      for (int k = 0; k < 3; ++k) {
        out[k] =
            tables.encode((tables.decode(a[k]) + tables.decode(b[k]) + tables.decode(c[k]) + tables.decode(d[k])) / 4);
      }
      out[3] = static_cast<std::uint8_t>((a[3] + b[3] + c[3] + d[3] + 2) / 4);
    }
  }
  return half;
}

Image padToPowersOfTwo(const Image& image) {
  const auto roundUp = [](int side) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side))); };
  Image padded = blank(roundUp(image.width), roundUp(image.height));
  std::uint8_t* out = padded.pixels.data();
  for (int y = 0; y < padded.height; ++y) {
    for (int x = 0; x < padded.width; ++x, out += 4) std::memcpy(out, pixelAt(image, x, y), 4);
  }
  return padded;
}

}  // namespace

MipChain makeMipChain(Image image, Content content, int maxSide) {
  convert(image, content);
  while (std::max(image.width, image.height) > maxSide) image = halve(image);
  MipChain chain{image.width, image.height, {}};
  chain.levels.push_back(padToPowersOfTwo(image));
  while (std::min(chain.levels.back().width, chain.levels.back().height) > 1) {
    chain.levels.push_back(halve(chain.levels.back()));
  }
  return chain;
}

}  // namespace motes::gl
