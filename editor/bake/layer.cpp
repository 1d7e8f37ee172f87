#include "bake/layer.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "authoring/model.h"
#include "bake/bleed.h"

namespace motes::bake {
namespace {

/// A smooth function, tabulated from 0 to 1.
class Table {
 public:
  explicit Table(double (*function)(double)) : function_(function) {
    for (std::size_t i = 0; i < values_.size(); ++i)
      values_[i] = static_cast<float>(function(static_cast<double>(i) / kSteps));
  }

  float operator()(float x) const {
    if (x >= 1) return x == 1 ? 1 : static_cast<float>(function_(x));
    if (!(x > 0)) return 0;
    const float scaled = x * kSteps;
    const auto i = static_cast<std::size_t>(scaled);
    return values_[i] + (values_[i + 1] - values_[i]) * (scaled - static_cast<float>(i));
  }

 private:
  static constexpr int kSteps = 4096;
  double (*function_)(double);
  std::array<float, kSteps + 1> values_{};
};

std::uint8_t toByte(float value) { return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.0F, 1.0F) * 255)); }

void mix(Texel& texel, const Texel& other, float share) {
  for (std::size_t c = 0; c < 3; ++c) texel.light[c] += (other.light[c] - texel.light[c]) * share;
  texel.through += (other.through - texel.through) * share;
}

}  // namespace

float toLinear(float encoded) {
  static const Table table(linearFromSrgb);
  return table(encoded);
}

float toEncoded(float linear) {
  static const Table table(srgbFromLinear);
  return table(linear);
}

float fitThrough(const Rgb& overBlack, const Rgb& overWhite, float ceiling, float guess) {
  float greatest = 0;
  std::optional<float> least;
  for (std::size_t c = 0; c < 3; ++c) {
    const float wanted = std::clamp(overWhite[c] - overBlack[c], 0.0F, 1.0F);
    greatest = std::max(greatest, wanted);
    if (overWhite[c] < ceiling - 1e-3F) least = std::min(least.value_or(1), wanted);
  }
  return least ? (*least + greatest) / 2 : std::max(greatest, guess);
}

void mix(Layer& layer, const Layer& other, float share) {
  for (std::size_t i = 0; i < layer.texels.size(); ++i) mix(layer.texels[i], other.texels[i], share);
}

void feather(Layer& layer, float share, const Texel& outside) {
  if (share <= 0) return;
  const float reach = share * static_cast<float>(std::min(layer.width, layer.height));
  const auto kept = [reach](int index, int side) {
    return glm::smoothstep(0.0F, reach, static_cast<float>(std::min(index, side - 1 - index)));
  };
  auto texel = layer.texels.begin();
  for (int y = 0; y < layer.height; ++y) {
    for (int x = 0; x < layer.width; ++x, ++texel) {
      const float weight = kept(x, layer.width) * kept(y, layer.height);
      // The eye sees a fade in linear light as a step near its end.
      if (weight < 1) mix(*texel, outside, 1 - (layer.space == Space::Linear ? toLinear(weight) : weight));
    }
  }
}

void convert(Layer& layer, Space space) {
  if (std::exchange(layer.space, space) == space) return;
  const auto recode = space == Space::Gamma ? toEncoded : toLinear;
  for (Texel& texel : layer.texels) {
    Rgb overWhite{};
    for (std::size_t c = 0; c < 3; ++c) {
      overWhite[c] = recode(std::min(texel.light[c] + texel.through, 1.0F));
      texel.light[c] = recode(texel.light[c]);
    }
    // Encoded numbers add up to more than light does, so there the least share is the nearest over a grey.
    texel.through = fitThrough(texel.light, overWhite, 1, space == Space::Gamma ? 0 : texel.through);
  }
}

stage::Picture toPicture(const Layer& layer, Alpha alpha) {
  stage::Picture picture{layer.width, layer.height, std::vector<std::uint8_t>(layer.texels.size() * 4)};
  std::uint8_t* pixel = picture.pixels.data();
  for (const Texel& texel : layer.texels) {
    float cover = 1 - texel.through;
    if (alpha == Alpha::Straight) cover = std::max(cover, std::ranges::max(texel.light));
    const float scale = alpha == Alpha::Straight && cover > 0 ? 1 / cover : 1;
    for (const float light : texel.light)
      *pixel++ = toByte(layer.space == Space::Linear ? toEncoded(light * scale) : light * scale);
    *pixel++ = toByte(cover);
  }
  if (alpha == Alpha::Straight) bleed(picture);
  return picture;
}

void layOver(stage::Picture& background, const stage::Picture& picture, Alpha alpha, Space space) {
  const auto read = [space](std::uint8_t byte) {
    const float value = static_cast<float>(byte) / 255;
    return space == Space::Linear ? toLinear(value) : value;
  };
  for (std::size_t i = 0; i < picture.pixels.size(); i += 4) {
    const float cover = static_cast<float>(picture.pixels[i + 3]) / 255;
    for (std::size_t c = i; c < i + 3; ++c) {
      const float sum =
          read(picture.pixels[c]) * (alpha == Alpha::Straight ? cover : 1) + read(background.pixels[c]) * (1 - cover);
      background.pixels[c] = toByte(space == Space::Linear ? toEncoded(std::min(sum, 1.0F)) : sum);
    }
  }
}

}  // namespace motes::bake
