#include "gl/compute/step_inputs.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "world/birth_inputs.h"

namespace motes::gl {
namespace {

using namespace layout;

/// These two are as in instance.glsl.
struct PoseBlock {
  alignas(16) Vec3 position;
  alignas(16) Quat rotation;
  alignas(16) Vec3 scale;
};

struct StepBlock {
  PoseBlock from, to, spawnerTo;
  float windowSeconds, spawnerSeconds, stepSeconds;
  std::uint32_t seed, colliders, isPreview, raisesSignals;
};

constexpr std::size_t kFirstSlot = sizeof(StepBlock) / sizeof(float);
static_assert((kFirstSlot + kMostSlots) * sizeof(float) <= 16384);

template <class Value>
void put(std::uint32_t* words, const Value& value) {
  std::memcpy(words, &value, sizeof(Value));
}

PoseBlock blockOf(const Transform& pose) { return {pose.position, pose.rotation, pose.scale}; }

}  // namespace

void StepInputs::send(SharedResources& resources, const EffectPlan& plan, const DeviceStep& step) {
  writeStepBlock(plan, step);
  words_.clear();
  for (const SweptCollider& collider : step.colliders) addCollider(collider);
  given_.assign(plan.emitters.size(), {});
  for (std::size_t emitter = 0; emitter < given_.size(); ++emitter) {
    given_[emitter].firstWord = static_cast<std::uint32_t>(words_.size());
    for (const bool isSpaced : {true, false}) {
      for (const DeviceStep::Births& run : step.births) {
        if (std::cmp_equal(run.emitter, emitter) && (run.spacing > 0) == isSpaced) addRun(plan, step, run);
      }
    }
  }
  words_.push_back(0);  // A binding can't be empty.
  resources.stepBlock.replace(std::as_bytes(std::span(stepBlock_)));
  resources.inputs.replace(std::as_bytes(std::span(words_)));
  resources.context.bindUniforms(kStepBinding, resources.stepBlock);
  resources.context.bind(kInputsBinding, resources.inputs);
}

void StepInputs::writeStepBlock(const EffectPlan& plan, const DeviceStep& step) {
  // A buffer must be as large as the block that it backs, however little of that is read.
  stepBlock_.resize(kFirstSlot + kMostSlots);
  put(stepBlock_.data(),
      StepBlock{blockOf(step.from), blockOf(step.to), blockOf(step.spawnerTo), step.seconds, step.spawnerSeconds,
                plan.effect.stepSeconds, step.seed, static_cast<std::uint32_t>(step.colliders.size()),
                step.isPreview ? 1U : 0U, step.raisesSignals ? 1U : 0U});
  std::memcpy(&stepBlock_[kFirstSlot], step.uniforms.data(), step.uniforms.size_bytes());
  for (std::size_t i = 0; i < plan.emitters.size(); ++i)
    put(&stepBlock_[kFirstSlot + plan.shareSlot(i)], step.emitters[i].share);
}

void StepInputs::addCollider(const SweptCollider& swept) {
  const std::size_t at = words_.size();
  words_.resize(at + sizeof(SweptCollider) / sizeof(float));
  put(&words_[at], swept);
  words_[at + offsetof(SweptCollider, moves) / sizeof(float)] = swept.moves ? 1 : 0;  // Without its padding.
}

void StepInputs::addRun(const EffectPlan& plan, const DeviceStep& step, const DeviceStep::Births& run) {
  const CompiledEmitter& emitter = plan.effect.emitters[run.emitter];
  GivenBirths& given = given_[run.emitter];
  const bool isSpaced = run.spacing > 0;
  const auto shortLived =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(run.shortLived, emitter.mostShortLived + 1));
  const std::uint32_t most =
      std::min(shortLived + plan.emitters[run.emitter].capacity, (1U << 30U) - given.spacedBirths);
  const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(run.count, most));
  given.excess += run.count - count;
  given.births += count;
  ++(isSpaced ? given.spacedRuns : given.instantRuns);
  if (isSpaced) given.spacedBirths += count;
  if (isSpaced) given.spacedShortLived += std::min(shortLived, count);

  words_.resize(words_.size() + kRunPayload);
  std::uint32_t* words = &words_[words_.size() - kRunPayload];
  put(words + kRunId, run.firstId);
  words[kRunCount] = count;
  put(words + kRunRemaining, static_cast<float>(run.firstRemaining > 0 ? run.firstRemaining : 0));
  put(words + kRunOrigin, run.origin);
  put(words + kRunVelocity, run.sourceVelocity);
  put(words + kRunAddedVelocity, run.addedVelocity);
  words[kRunFollowsPath] = run.followsPath ? 1 : 0;
  put(words + kRunFirstRemaining, run.firstRemaining);
  put(words + kRunSpacing, run.spacing);
  put(words + kRunAtEmitter, run.atEmitter ? 1.F : 0.F);
  for (const std::uint8_t row : payloadOf(emitter))
    put(&words_.emplace_back(), defaultPayload(emitter, step.uniforms.data(), row));
}

}  // namespace motes::gl
