#include "world/birth_inputs.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/words.h"
#include "world/schedule.h"

namespace motes {
namespace {

std::uint32_t lowWord(std::uint64_t id) { return static_cast<std::uint32_t>(id); }
std::uint32_t highWord(std::uint64_t id) { return static_cast<std::uint32_t>((id & kIdMask) >> 32U); }

/// The emitter's own, which a turning instance adds to.
Vec3 emitterVelocity(const CompiledEmitter& emitter, const Instance& instance) {
  const Window& window = instance.clock.window;
  if (emitter.local) return {};
  const Vec3 carried = loadVector(instance.uniforms + uniforms::kVelocity);
  if (!window.moves) return carried;
  const double seconds = toSeconds(std::min(window.end, instance.clock.stopTime) - window.begin);
  if (instance.clock.stopTime >= window.end && emitter.position == Vec3{}) return carried;
  const WorldPosition from = instance.path.from.positionOf(emitter.position),
                      to = spawnerPose(instance, 0).positionOf(emitter.position);
  return 8 * seconds > instance.effect->stepSeconds ? (to - from) * static_cast<float>(1 / seconds)
                                                    : instance.path.velocity;
}

void writeShared(const CompiledEmitter& emitter, const BirthRun& run, BirthInputs& inputs) {
  const Instance& instance = *run.instance;
  Vec3 origin = run.origin;
  if (run.source == BirthRun::Source::Spawner) {
    origin = emitter.local ? emitter.position
                           : loadVector(instance.uniforms + uniforms::kOrigin) +
                                 loadAxes(instance.uniforms + uniforms::kBasis)(emitter.position);
  }
  store(origin, &inputs[births::kOrigin]);
  if (emitter.local) {
    store(Axes{}, &inputs[births::kBasis]);
  } else {
    std::copy_n(instance.uniforms + uniforms::kBasis, 9, &inputs[births::kBasis]);
  }
  if (run.normal != Vec3{}) store(turnedUpTo(loadAxes(&inputs[births::kBasis]), run.normal), &inputs[births::kBasis]);
  store(run.source == BirthRun::Source::Event ? run.velocity : emitterVelocity(emitter, instance),
        &inputs[births::kSourceVelocity]);
  store(run.source == BirthRun::Source::Request ? run.velocity : Vec3{}, &inputs[births::kAddedVelocity]);
  store(Vec3{run.color.r, run.color.g, run.color.b}, &inputs[births::kColor]);
  inputs[births::kColor + 3] = run.color.a;
  inputs[births::kSize] = run.size;
  inputs[births::kDepth] = run.depth;
  storeWord(lowWord(run.parentId), inputs[births::kParentLow]);
  storeWord(highWord(run.parentId), inputs[births::kParentHigh]);
  inputs[births::kAtEmitter] = run.source == BirthRun::Source::Spawner || run.atEmitter ? 1 : 0;
  store(run.normal, &inputs[births::kNormal]);
}

/// Each birth starts where the emitter was at its own moment, so a fast emitter leaves no clumps.
void writePath(const CompiledEmitter& emitter, const BirthRun& run, std::uint64_t first, int count, float* rows) {
  const Instance& instance = *run.instance;
  BirthInputs inputs;
  for (int lane = 0; lane < count; ++lane) {
    if (lane == 0 || run.spacing > 0) {
      const Pose pose = spawnerPose(instance, run.remaining(first + lane));
      const Axes axes = pose.axes();
      store((pose.position - instance.path.anchor) + axes(emitter.position), &inputs[births::kOrigin]);
      store(axes, &inputs[births::kBasis]);
    }
    for (std::uint32_t row = births::kOrigin; row < births::kSourceVelocity; ++row)
      rows[row * kRowStride + lane] = inputs[row];
  }
}

template <class Value>
void writeRow(float* row, std::uint64_t first, int count, Value value) {
  for (int lane = 0; lane < count; ++lane) row[lane] = value(first + lane);
}

template <class Word>
void writeWordRow(float* row, std::uint64_t first, int count, Word word) {
  for (int lane = 0; lane < count; ++lane) storeWord(word(first + lane), row[lane]);
}

/// The coarse row comes just before the fine one.
template <class Value>
void writeSplitRows(float* fineRow, std::uint64_t first, int count, Value value) {
  float* coarseRow = fineRow - kRowStride;
  for (int lane = 0; lane < count; ++lane) {
    const SplitNumber number = value(first + lane);
    coarseRow[lane] = number.coarse;
    fineRow[lane] = number.fine;
  }
}

/// It may write a little further, over lanes that are yet to be filled.
inline void fillRow(float* row, int count, std::uint32_t word) {
  constexpr int kTogether = 4;
  const std::array<std::uint32_t, kTogether> same = {word, word, word, word};
  std::memcpy(row, same.data(), sizeof(same));
  for (int lane = kTogether; lane < count; lane += kTogether) std::memcpy(row + lane, same.data(), sizeof(same));
}

void writeVarying(const CompiledEmitter& emitter, const BirthRun& run, std::uint32_t input, std::uint64_t first,
                  int count, float* row) {
  const auto index = [&](std::uint64_t k) { return run.index + (k - run.first); };
  switch (input) {
    case births::kIdLow:
      return writeWordRow(row, first, count, [&](std::uint64_t k) { return lowWord(run.firstId + k); });
    case births::kIdHigh:
      return writeWordRow(row, first, count, [&](std::uint64_t k) { return highWord(run.firstId + k); });
    case births::kRemaining:
      return writeRow(row, first, count, [&](std::uint64_t k) { return static_cast<float>(run.remaining(k)); });
    case births::kSibling: return writeRow(row, first, count, [](std::uint64_t k) { return static_cast<float>(k); });
    case births::kCoarseTime:
    case births::kCoarseIndex: return;  // Written with their fine parts, which a program always reads too.
    case births::kTime:
      return writeSplitRows(row, first, count, [&](std::uint64_t k) {
        return emitterClock(emitter, run.instance->clock.window.end - toTicks(run.remaining(k)));
      });
    case births::kIndex:
      return writeSplitRows(row, first, count, [&](std::uint64_t k) { return splitIndex(index(k)); });
    default:
      return writeRow(row, first, count,
                      [&](std::uint64_t k) { return static_cast<float>(index(k) % emitter.turnPeriod); });
  }
}

void writePayload(const CompiledEmitter& emitter, const BirthRun& run, std::span<const std::uint32_t> payloads,
                  int count, float* rows) {
  const std::span<const std::uint8_t> wanted = *emitter.payload;
  const auto rowOf = [rows](std::uint32_t part) { return rows + (births::kRun + part) * kRowStride; };
  if (run.payload >= 0) {
    const std::uint32_t* word = payloads.data() + run.payload;
    for (const std::uint8_t part : wanted) fillRow(rowOf(part), count, *word++);
    return;
  }
  for (const std::uint8_t part : wanted)
    fillRow(rowOf(part), count, std::bit_cast<std::uint32_t>(defaultPayload(emitter, run.instance->uniforms, part)));
}

}  // namespace

float defaultPayload(const CompiledEmitter& emitter, const float* ofInstance, std::uint32_t row) {
  if (emitter.isCarried) return runs::neutral(row);
  if (row >= runs::kOrigin && row < runs::kVelocity) return ofInstance[uniforms::kOrigin + row - runs::kOrigin];
  if (row >= runs::kAxes && row < runs::kScale) return ofInstance[uniforms::kBasis + row - runs::kAxes];
  return row == runs::kScale ? ofInstance[uniforms::kScale] * ofInstance[uniforms::kHandedness] : runs::neutral(row);
}

BirthInputs sharedBirthInputs(const CompiledEmitter& emitter, const BirthRun& run) {
  BirthInputs inputs{};
  writeShared(emitter, run, inputs);
  return inputs;
}

void writeBirthInputs(const CompiledEmitter& emitter, const BirthRun& run, std::uint64_t first, int count, float* rows,
                      std::span<const std::uint32_t> payloads) {
  if (emitter.isInRun) writePayload(emitter, run, payloads, count, rows);
  BirthInputs inputs;
  writeShared(emitter, run, inputs);
  auto input = emitter.spawn.streamsUsed.begin();
  const auto end = emitter.spawn.streamsUsed.end();
  for (; input != end && *input < births::kOrigin; ++input)
    writeVarying(emitter, run, *input, first, count, rows + *input * kRowStride);
  for (; input != end && *input < births::kRun; ++input)
    fillRow(rows + *input * kRowStride, count, std::bit_cast<std::uint32_t>(inputs[*input]));
  if (run.source == BirthRun::Source::Spawner && run.instance->clock.window.moves && !emitter.local)
    writePath(emitter, run, first, count, rows);
}

}  // namespace motes
