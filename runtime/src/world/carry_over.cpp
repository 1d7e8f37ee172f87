#include "world/carry_over.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <tuple>

#include "base/words.h"
#include "cpu/interpreter.h"
#include "world/birth_inputs.h"

namespace motes {
namespace {

/// One emitter's particles, by the names of their fields.
class Fields {
 public:
  Fields(Instance& instance, int emitter)
      : emitter_(instance.effect->emitters[emitter]), store_(instance.emitters[emitter].live) {}

  [[nodiscard]] std::uint32_t count() const { return store_.size(); }
  /// For a field that every emitter stores.
  [[nodiscard]] std::uint32_t stream(std::string_view name) const { return *emitter_.findField(name)->stream; }
  [[nodiscard]] float& at(std::uint32_t particle, std::uint32_t stream) const { return store_.at(particle, stream); }
  [[nodiscard]] std::uint32_t word(std::uint32_t particle, std::uint32_t stream) const {
    return std::bit_cast<std::uint32_t>(at(particle, stream));
  }

  /// Replaces a vector of each particle with `change` of it.
  template <class Change>
  void transform(const std::string& name, Change change) const {
    const std::uint32_t x = stream(name + ".0"), y = stream(name + ".1"), z = stream(name + ".2");
    for (std::uint32_t i = 0; i < count(); ++i) {
      const Vec3 changed = change(Vec3{at(i, x), at(i, y), at(i, z)});
      if (isFinite(changed)) std::tie(at(i, x), at(i, y), at(i, z)) = std::tuple(changed.x, changed.y, changed.z);
    }
  }

 private:
  const CompiledEmitter& emitter_;
  const ParticleStore& store_;
};

}  // namespace

void fillMissingStreams(WorldContext& world, Instance& instance, int emitter, std::span<const std::uint32_t> streams) {
  const CompiledEmitter& compiled = instance.effect->emitters[emitter];
  const Fields fields(instance, emitter);
  const std::uint32_t idLow = fields.stream("id.0"), idHigh = fields.stream("id.1");
  const std::uint32_t birthStep = fields.stream("birthStep"), birthOffset = fields.stream("birthOffset");
  const auto idOf = [&](std::uint32_t i) {
    return std::uint64_t{fields.word(i, idHigh)} << 32U | fields.word(i, idLow);
  };

  // A new ribbon or chain joins them by `index`, so they are numbered as the latest births, in their order.
  std::pmr::vector<std::uint32_t> oldestFirst(fields.count(), &world.memory);
  std::iota(oldestFirst.begin(), oldestFirst.end(), 0);
  std::ranges::sort(oldestFirst, {}, [&](std::uint32_t i) {
    const std::uint32_t stepsLived = static_cast<std::uint32_t>(instance.clock.step) - fields.word(i, birthStep);
    return std::tuple(~stepsLived, -fields.at(i, birthOffset), idOf(i));
  });
  const std::uint64_t scheduled = instance.emitters[emitter].counters.scheduled;
  const std::uint64_t firstIndex = scheduled - std::min<std::uint64_t>(scheduled, fields.count());

  // With no caster, since the instance isn't in the world yet.
  Interpreter interpreter(world.kernels, &world.memory);
  interpreter.load(compiled.spawn);
  std::pmr::vector<Lanes> lanes(std::size_t{births::kCount + compiled.streamCount} * kRowChunks, &world.memory);
  float* rows = lanes[0].values.data();
  std::array<const float*, kBatchLanes> uniformsOfLanes{};
  uniformsOfLanes.fill(instance.uniforms);
  instance.clock.window = {instance.clock.endOfLastStep(), instance.clock.endOfLastStep(), false};
  for (std::uint32_t first = 0; first < fields.count(); first += kBatchLanes) {
    const auto batch =
        std::span(oldestFirst).subspan(first, std::min<std::uint32_t>(kBatchLanes, fields.count() - first));
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
      const BirthRun birth{.instance = &instance,
                           .emitter = emitter,
                           .firstId = idOf(batch[lane]),
                           .end = 1,
                           .index = firstIndex + first + lane};
      writeBirthInputs(compiled, birth, 0, 1, rows + lane);
    }
    interpreter.run(rows, std::span(uniformsOfLanes).first(batch.size()));
    for (const std::uint32_t stream : streams) {
      const bool isWord = std::ranges::find(compiled.fields, stream, &StateField::stream)->isWord;
      for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        const float& value = rows[(births::kCount + stream) * kRowStride + lane];
        storeWord(isWord || std::isfinite(value) ? std::bit_cast<std::uint32_t>(value) : 0,
                  fields.at(batch[lane], stream));
      }
    }
  }
}

void recountAges(Instance& instance, int emitter, std::int64_t savedStep, int savedRate) {
  const Fields fields(instance, emitter);
  const std::uint32_t birthStep = fields.stream("birthStep"), birthOffset = fields.stream("birthOffset");
  const double rate = instance.effect->stepRate, timeScale = instance.effect->emitters[emitter].timeScale;
  for (std::uint32_t i = 0; i < fields.count(); ++i) {
    const double stepsLived = static_cast<std::uint32_t>(savedStep) - fields.word(i, birthStep);
    const double age = stepsLived / savedRate + std::clamp(fields.at(i, birthOffset) / timeScale, 0.0, 1.0);
    const double steps = std::floor(age * rate);
    storeWord(static_cast<std::uint32_t>(instance.clock.step - static_cast<std::int64_t>(steps)),
              fields.at(i, birthStep));
    fields.at(i, birthOffset) = static_cast<float>(std::max(age - steps / rate, 0.0) * timeScale);
  }
}

void changeSpace(Instance& instance, int emitter) {
  const Fields fields(instance, emitter);
  const Pose& pose = instance.path.atStep;
  const Vec3 origin = pose.position - instance.path.anchor;
  if (instance.effect->emitters[emitter].local) {
    const Axes inverse = pose.inverseAxes();
    fields.transform("position", [&](Vec3 position) { return inverse(position - origin); });
    fields.transform("velocity", inverse);
  } else {
    const Axes axes = pose.axes();
    fields.transform("position", [&](Vec3 position) { return origin + axes(position); });
    fields.transform("velocity", axes);
  }
}

}  // namespace motes
