// A material's pixel, on the CPU.
#include <algorithm>
#include <cmath>

#include "cpu/scalar.h"
#include "ir/material_program.h"
#include "model/color.h"
#include "motes/assets.h"
#include "motes/draw_list.h"

namespace motes {
namespace {

ScalarValue mixed(ScalarValue from, const ScalarValue& to, float fraction) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] += (to[i] - from[i]) * fraction;
  return from;
}

float finiteOrZero(float number) { return std::abs(number) < 1e9F ? number : 0; }

Image imageOf(const Material& material, const MaterialTexture& texture, const FileReader& files) {
  if (!texture.path.empty()) {
    Result<Image> image = loadImage(texture.path, files);
    return image ? std::move(*image) : placeholderImage();
  }
  if (!material.mesh.empty()) {
    Result<Mesh> mesh = loadMesh(material.mesh, files);
    if (std::optional<Image> own = mesh ? std::move((*mesh).baseColor) : std::nullopt) return std::move(*own);
  }
  return {1, 1, {255, 255, 255, 255}};
}

class Sampler {
 public:
  Sampler(MaterialTexture texture, Image image) : texture_(std::move(texture)), image_(std::move(image)) {
    for (std::size_t code = 0; code < decoded_.size(); ++code) {
      const double share = static_cast<double>(code) / 255;
      decoded_[code] = static_cast<float>(texture_.isData ? share : linearFromSrgb(share));
    }
  }

  [[nodiscard]] ScalarValue sample(Vec2 uv, float frame) const {
    frame = std::max(finiteOrZero(frame), 0.F);
    const auto whole = static_cast<int>(frame);
    ScalarValue texel = sampleFrame(uv, whole);
    if (texture_.blendFrames) texel = mixed(texel, sampleFrame(uv, whole + 1), frame - std::floor(frame));
    for (std::size_t i = 0; i < 3 && !texture_.isData; ++i) texel[i] /= std::max(texel[3], 1e-5F);
    return texel;
  }

 private:
  /// Colour is premultiplied here, so that it can be filtered.
  [[nodiscard]] ScalarValue sampleFrame(Vec2 uv, int frame) const {
    frame %= texture_.frames;
    const int width = std::max(image_.width / texture_.columns, 1), height = std::max(image_.height / texture_.rows, 1);
    const int left = frame % texture_.columns * image_.width / texture_.columns;
    const int top = frame / texture_.columns * image_.height / texture_.rows;
    const auto place = [&](float coordinate, int size) {
      coordinate = finiteOrZero(coordinate);
      const float at = (texture_.repeats ? coordinate - std::floor(coordinate) : std::clamp(coordinate, 0.F, 1.F)) *
                       static_cast<float>(size);
      return texture_.pixelated ? std::floor(at) : at - 0.5F;
    };
    const auto inFrame = [&](int at, int size) {
      return texture_.repeats ? (at + size) % size : std::clamp(at, 0, size - 1);
    };
    const float x = place(uv.x, width), y = place(uv.y, height), column = std::floor(x), row = std::floor(y);
    const auto texel = [&](int across, int down) {
      const auto line = static_cast<std::size_t>(top) + inFrame(static_cast<int>(row) + down, height);
      const std::uint8_t* bytes =
          &image_.pixels[4 * (line * image_.width + left + inFrame(static_cast<int>(column) + across, width))];
      const float alpha = static_cast<float>(bytes[3]) / 255, weight = texture_.isData ? 1 : alpha;
      return ScalarValue{decoded_[bytes[0]] * weight, decoded_[bytes[1]] * weight, decoded_[bytes[2]] * weight, alpha};
    };
    return mixed(mixed(texel(0, 0), texel(1, 0), x - column), mixed(texel(0, 1), texel(1, 1), x - column), y - row);
  }

  MaterialTexture texture_;
  Image image_;
  std::array<float, 256> decoded_{};
};

ScalarValue gradientAt(std::span<const float> numbers, float x) {
  const float at = (x > 0 ? std::min(x, 1.F) : 0) * (kGradientMapSize - 1);
  const std::size_t below = std::min<std::size_t>(static_cast<std::size_t>(at), kGradientMapSize - 2);
  const float* n = &numbers[4 * below];
  return mixed({n[0], n[1], n[2], n[3]}, {n[4], n[5], n[6], n[7]}, at - static_cast<float>(below));
}

template <class Struct>
using Floats = std::array<float, sizeof(Struct) / sizeof(float)>;

}  // namespace

struct MaterialEvaluator::State {
  Material material;
  std::vector<Sampler> samplers{};
  std::vector<ScalarValue> values{};
};

MaterialEvaluator::MaterialEvaluator(const Material& material, const FileReader& files) : state_(new State{material}) {
  for (const MaterialTexture& texture : material.textures)
    state_->samplers.emplace_back(texture, imageOf(material, texture, files));
}

MaterialEvaluator::~MaterialEvaluator() = default;
MaterialEvaluator::MaterialEvaluator(MaterialEvaluator&&) noexcept = default;
MaterialEvaluator& MaterialEvaluator::operator=(MaterialEvaluator&&) noexcept = default;

PixelOutputs MaterialEvaluator::evaluate(const PixelInputs& inputs, MaterialStage stage) {
  const Material& material = state_->material;
  PixelOutputs result{.normal = inputs.normal};
  if (!material.program) {
    const Vec2 uv{inputs.uv.x * material.uvScale.x + inputs.uvOffset.x,
                  inputs.uv.y * material.uvScale.y + inputs.uvOffset.y};
    const ScalarValue texel =
        state_->samplers.empty() ? ScalarValue{1, 1, 1, 1} : state_->samplers[0].sample(uv, inputs.frame);
    result.color = {texel[0] * inputs.tint.r, texel[1] * inputs.tint.g, texel[2] * inputs.tint.b,
                    texel[3] * inputs.tint.a};
    return result;
  }

  const Program& program = material.program->of(stage);
  const auto given = std::bit_cast<Floats<PixelInputs>>(inputs);
  const std::span<const float> numbers = material.numbers;
  state_->values.resize(program.statements.size());
  runScalar(program, state_->values, [&](const Statement& statement, const auto& a) -> ScalarValue {
    const std::uint32_t index = statement.immediate;
    switch (statement.op) {
      case Op::Input: return {given[index]};
      case Op::Sample: return state_->samplers[index].sample({a[0], a[1]}, a[2]);
      case Op::Gradient: return gradientAt(numbers.subspan(index), a[0]);
      case Op::Table: return {tableEntry(numbers.subspan(index, static_cast<std::size_t>(a[1]) + 1), a[0])};
      default: return {numbers[index]};
    }
  });
  auto outputs = std::bit_cast<Floats<PixelOutputs>>(result);
  for (const auto& [output, value] : program.stores) outputs[output] = state_->values[value][0];
  return std::bit_cast<PixelOutputs>(outputs);
}

}  // namespace motes
