#include "render/pixel_runner.h"

#include <algorithm>
#include <bit>

#include "cpu/scalar.h"
#include "ir/material_program.h"
#include "render/transfer_curve.h"

namespace motes::render {
namespace {

glm::vec4 gradientAt(std::span<const float> numbers, float x) {
  const float at = saturate(x) * (kGradientMapSize - 1);
  const std::size_t below = std::min<std::size_t>(static_cast<std::size_t>(at), kGradientMapSize - 2);
  const float* n = &numbers[4 * below];
  const glm::vec4 from(n[0], n[1], n[2], n[3]), to(n[4], n[5], n[6], n[7]);
  return from + (to - from) * (at - static_cast<float>(below));
}

Color plainPixel(const Material& material, std::span<const Sampler> samplers, const PixelInputs& pixel) {
  const Vec2 uv{pixel.uv.x * material.uvScale.x + pixel.uvOffset.x, pixel.uv.y * material.uvScale.y + pixel.uvOffset.y};
  const glm::vec4 texel = samplers.empty() ? glm::vec4(1) : samplers[0].sample(uv, pixel.frame);
  return {texel.r * pixel.tint.r, texel.g * pixel.tint.g, texel.b * pixel.tint.b, texel.a * pixel.tint.a};
}

}  // namespace

void PixelRunner::run(const Material& material, std::span<const Sampler> samplers, MaterialStage stage,
                      std::span<const PixelInputs> inputs, std::span<PixelOutputs> outputs) {
  if (!material.program) {
    for (std::size_t i = 0; i < inputs.size(); ++i) outputs[i].color = plainPixel(material, samplers, inputs[i]);
    return;
  }
  const Program& program = material.program->of(stage);
  runProgram(program, material.numbers, samplers, inputs);
  for (const auto& [output, value] : program.stores) {
    for (std::size_t i = 0; i < inputs.size(); ++i) floatsOf(outputs[i])[output] = valueOf(value, i);
  }
}

void PixelRunner::runProgram(const Program& program, std::span<const float> numbers, std::span<const Sampler> samplers,
                             std::span<const PixelInputs> inputs) {
  offsets_.resize(program.statements.size());
  std::uint32_t floats = 0;
  for (ValueId id = 0; id < offsets_.size(); ++id) {
    const Statement& statement = program.statements[id];
    const bool isPart = statement.op == Op::Result;
    offsets_[id] = isPart ? offsets_[program.argumentsOf(id)[0]] + statement.immediate * kMostPixels : floats;
    floats += isPart ? 0 : resultCount(statement.op) * kMostPixels;
  }
  rows_.resize(std::max<std::size_t>(rows_.size(), floats / kChunkLanes + 1));
  float* const lanes = rows_.front().values.data();

  const std::size_t count = inputs.size();
  std::array<Operand, kMaxArguments + 4> operands;
  BatchLayout layout;
  layout.streamsAreRows = true;
  layout.chunkCount = static_cast<int>(count + kChunkLanes - 1) / kChunkLanes;
  layout.activeChunks = (1U << static_cast<unsigned>(layout.chunkCount)) - 1;
  layout.operands = operands.data();
  for (int chunk = 0; chunk < layout.chunkCount; ++chunk) layout.starts[0][chunk] = lanes + chunk * kChunkLanes;
  const Kernels& kernels = bestKernels();

  for (ValueId id = 0; id < offsets_.size(); ++id) {
    const Op op = program.statements[id].op;
    const std::uint32_t index = program.statements[id].immediate;
    const std::span<const ValueId> arguments = program.argumentsOf(id);
    float* const to = lanes + offsets_[id];
    const auto argument = [&](std::size_t which, std::size_t pixel) { return valueOf(arguments[which], pixel); };
    const auto storeFour = [&](std::size_t pixel, glm::vec4 value) {
      for (int part = 0; part < 4; ++part) to[part * kMostPixels + pixel] = value[part];
    };
    switch (op) {
      case Op::Result: break;
      case Op::Constant:
      case Op::Number:
        std::fill_n(rows_.begin() + offsets_[id] / kChunkLanes, layout.chunkCount, [&] {
          Lanes same;
          same.values.fill(op == Op::Number ? numbers[index] : std::bit_cast<float>(index));
          return same;
        }());
        break;
      case Op::Input:
        for (std::size_t i = 0; i < count; ++i) to[i] = floatsOf(inputs[i])[index];
        break;
      case Op::Sample:
        for (std::size_t i = 0; i < count; ++i)
          storeFour(i, samplers[index].sample({argument(0, i), argument(1, i)}, argument(2, i)));
        break;
      case Op::Gradient:
        for (std::size_t i = 0; i < count; ++i) storeFour(i, gradientAt(numbers.subspan(index), argument(0, i)));
        break;
      case Op::Table:
        for (std::size_t i = 0; i < count; ++i)
          to[i] = tableEntry(numbers.subspan(index, static_cast<std::size_t>(argument(1, i)) + 1), argument(0, i));
        break;
      default:
        Operand* next = operands.data();
        for (int result = 0; result < resultCount(op); ++result)
          *next++ = {Space::Stream, static_cast<std::uint32_t>(offsets_[id] + result * kMostPixels)};
        for (const ValueId from : arguments) *next++ = {Space::Stream, offsets_[from]};
        kernels.execute(layout, {.op = op});
    }
  }
}

}  // namespace motes::render
