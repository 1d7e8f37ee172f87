#include "render/triangles/input_use.h"

namespace motes::render {

static_assert(sizeof(PixelInputs) / sizeof(float) < 64 && sizeof(PixelOutputs) / sizeof(float) <= 64);

InputUse::InputUse(const Material& material) {
  namespace in = pixel_inputs;
  namespace out = pixel_outputs;
  if (!material.program) {
    readsPicture_ = true;
    inputs_ =
        bitsOf(in::kUv) | bitsOf(in::kTint) | (material.frames > 1 ? bitsOf(in::kFrame) : 0) |
        (material.hasDetail || !material.mesh.empty() || material.facing == Facing::Ribbon ? bitsOf(in::kUvOffset) : 0);
    return;
  }
  const Program& program = material.program->of(MaterialStage::Pixel);
  std::vector<std::uint64_t> inputsOf(program.statements.size());
  for (ValueId id = 0; id < inputsOf.size(); ++id) {
    const Statement& statement = program.statements[id];
    std::span<const ValueId> arguments = program.argumentsOf(id);
    if (statement.op == Op::Sample && material.textures[statement.immediate].frames == 1)
      arguments = arguments.first(2);
    for (const ValueId argument : arguments) inputsOf[id] |= inputsOf[argument];
    if (statement.op == Op::Sample) inputsOf[id] &= ~kBareUv;
    if (statement.op == Op::Sample && statement.immediate == 0) readsPicture_ = true;
    if (statement.op == Op::Input) inputsOf[id] = 1ULL << statement.immediate;
    if (statement.op == Op::Input && (inputsOf[id] & bitsOf(in::kUv)) != 0) inputsOf[id] |= kBareUv;
  }
  constexpr std::uint64_t kBaked = bitsOf(out::kColor) | bitsOf(out::kFade) | bitsOf(out::kEmission) |
                                   bitsOf(out::kLightPositive) | bitsOf(out::kLightNegative);
  for (const auto& [output, value] : program.stores) {
    outputs_ |= 1ULL << output;
    if ((kBaked >> output & 1U) != 0) inputs_ |= inputsOf[value];
  }
  // A sprite that faces the viewer is always seen the same way.
  const bool facesViewer =
      material.mesh.empty() && (material.facing == Facing::Camera || material.facing == Facing::Eye);
  needsVertices_ = reads(in::kPosition) || (!facesViewer && (reads(in::kNormal) || reads(in::kView)));
}

}  // namespace motes::render
