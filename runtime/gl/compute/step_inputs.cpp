#include "gl/compute/step_inputs.h"

#include <algorithm>
#include <cstring>

#include "world/birth_inputs.h"
#include "world/thinning.h"

namespace motes::gl {
namespace {

using namespace layout;

/// These two are as in instance.glsl.
struct PoseBlock {
  alignas(16) Vec3 position;
  alignas(16) Quat rotation;
  alignas(16) Vec3 scale;
};

struct MomentBlock {
  PoseBlock from, to, spawnerTo;
  float windowSeconds, spawnerSeconds, stepSeconds;
  std::uint32_t seed, colliders, isPreview, raisesSignals;
};

constexpr std::size_t kFirstSlot = sizeof(MomentBlock) / sizeof(float);
static_assert((kFirstSlot + kMostSlots) * sizeof(float) <= 16384);

template <class Value>
void put(std::uint32_t* words, const Value& value) {
  std::memcpy(words, &value, sizeof(Value));
}

MomentBlock momentOf(const Instance& instance, bool preview) {
  const auto block = [&](const Pose& pose) {
    return PoseBlock{pose.position - instance.anchor, pose.rotation, pose.scale};
  };
  const Window& window = instance.window;
  const auto secondsUntil = [&](Ticks end) {
    return static_cast<float>(toSeconds(std::max<Ticks>(end - window.begin, 1)));
  };
  const bool stops = window.moves && instance.stopTime < window.end;
  const Pose to = instance.poseBefore(0);
  return {.from = block(window.moves ? instance.path.from : to),
          .to = block(to),
          .spawnerTo = block(stops ? instance.path.atStop : to),
          .windowSeconds = secondsUntil(window.end),
          .spawnerSeconds = secondsUntil(stops ? instance.stopTime : window.end),
          .stepSeconds = instance.effect->stepSeconds,
          .seed = instance.seed,
          .colliders = static_cast<std::uint32_t>(instance.colliders.size()),
          .isPreview = preview ? 1U : 0U,
          .raisesSignals = !preview && window.end > instance.silentUntil ? 1U : 0U};
}

}  // namespace

void StepInputs::send(Workshop& workshop, const EffectPlan& plan, const Instance& instance,
                      std::span<const BirthRun> runs, const Detail& detail, bool preview) {
  writeMoment(plan, instance, detail, preview);
  words_.clear();
  for (std::size_t i = 0; i < instance.colliders.size(); ++i) addCollider(sweptCollider(instance, i));
  given_.assign(plan.emitters.size(), {});
  for (std::size_t emitter = 0; emitter < given_.size(); ++emitter) {
    given_[emitter].longestLife = longestLife(plan.effect.emitters[emitter], instance, scratch_);
    given_[emitter].firstWord = static_cast<std::uint32_t>(words_.size());
    for (const bool isSpaced : {true, false}) {
      for (BirthRun run : runs) {
        if (std::cmp_not_equal(run.emitter, emitter)) continue;
        thin(run, birthShare(plan.effect.emitters[emitter], instance, detail));
        if (run.count() > 0 && (run.spacing > 0) == isSpaced) addRun(plan, run);
      }
    }
  }
  words_.push_back(0);  // A binding can't be empty.
  workshop.moment.replace(std::as_bytes(std::span(moment_)));
  workshop.inputs.replace(std::as_bytes(std::span(words_)));
  workshop.context.bindUniforms(kMomentBinding, workshop.moment);
  workshop.context.bind(kInputsBinding, workshop.inputs);
}

void StepInputs::writeMoment(const EffectPlan& plan, const Instance& instance, const Detail& detail, bool preview) {
  // A buffer must be as large as the block that it backs, however little of that is read.
  moment_.resize(kFirstSlot + kMostSlots);
  put(moment_.data(), momentOf(instance, preview));
  std::memcpy(&moment_[kFirstSlot], instance.uniforms, plan.effect.uniformCount * sizeof(float));
  for (std::size_t i = 0; i < plan.emitters.size(); ++i) {
    put(&moment_[kFirstSlot + plan.shareSlot(i)],
        static_cast<float>(birthShare(plan.effect.emitters[i], instance, detail)));
  }
}

void StepInputs::addCollider(const SweptCollider& swept) {
  const Collider& collider = swept.end;
  words_.resize(words_.size() + kColliderWords);
  std::uint32_t* words = &words_[words_.size() - kColliderWords];
  words[kColliderShape] = static_cast<std::uint32_t>(collider.shape);
  put(words + kColliderPosition, collider.position);
  put(words + kColliderMeasures, collider.shape == Collider::Shape::Plane    ? collider.normal
                                 : collider.shape == Collider::Shape::Sphere ? Vec3{collider.radius}
                                                                             : collider.size * 0.5F);
  put(words + kColliderRotation, collider.rotation);
  words[kColliderMoves] = swept.moves ? 1 : 0;
  put(words + kColliderVelocity, swept.velocity);
  put(words + kColliderGrowth, swept.growth);
  put(words + kColliderTurning, swept.turning);
}

void StepInputs::addRun(const EffectPlan& plan, const BirthRun& run) {
  const CompiledEmitter& emitter = plan.effect.emitters[run.emitter];
  GivenBirths& given = given_[run.emitter];
  const bool isSpaced = run.spacing > 0;
  const auto shortLived = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(countShortLived(run, given.longestLife), emitter.mostShortLived + 1));
  const std::uint32_t most =
      std::min(shortLived + plan.emitters[run.emitter].capacity, (1U << 30U) - given.spacedBirths);
  const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(run.count(), most));
  given.hopeless += run.count() - count;
  given.births += count;
  ++(isSpaced ? given.spacedRuns : given.instantRuns);
  if (isSpaced) given.spacedBirths += count;
  if (isSpaced) given.spacedShortLived += std::min(shortLived, count);

  const BirthInputs shared = sharedBirthInputs(emitter, run);
  words_.resize(words_.size() + kRunWords);
  std::uint32_t* words = &words_[words_.size() - kRunWords];
  put(words + kRunId,
      std::array{static_cast<std::uint32_t>(run.firstId), static_cast<std::uint32_t>(run.firstId >> 32U)});
  words[kRunCount] = count;
  put(words + kRunRemaining, static_cast<float>(run.remaining(0)));
  put(words + kRunOrigin, loadVector(&shared[births::kOrigin]));
  put(words + kRunVelocity, loadVector(&shared[births::kSourceVelocity]));
  put(words + kRunAddedVelocity, loadVector(&shared[births::kAddedVelocity]));
  words[kRunFollowsPath] = run.source == BirthRun::Source::Spawner && run.instance->window.moves ? 1 : 0;
  put(words + kRunFirstRemaining, run.firstRemaining);
  put(words + kRunSpacing, run.spacing);
}

}  // namespace motes::gl
