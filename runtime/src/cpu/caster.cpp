#include "cpu/caster.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/words.h"

namespace motes {
namespace {

/// One table of each lane's instance. Neighbouring lanes mostly share an instance.
class TablesOfLanes {
 public:
  TablesOfLanes(const Caster* caster, std::uint32_t index) : caster_(caster), index_(index) {}

  const KeyedTable& of(const float& instance) {
    const auto slot = std::bit_cast<std::uint32_t>(instance);
    if (caster_ && std::exchange(slot_, slot) != slot) table_ = caster_->table(slot, index_);
    return table_;
  }

 private:
  const Caster* caster_;
  std::uint32_t index_, slot_ = ~0U;
  KeyedTable table_;
};

void find(const Caster* caster, const BatchLayout& frame, const LaneCounts& counts, const Instruction& instruction) {
  const Operand* operands = frame.operands + instruction.firstOperand;
  TablesOfLanes tables(caster, instruction.immediate);
  for (std::uint32_t rest = frame.activeChunks; rest != 0; rest &= rest - 1) {
    const int chunk = std::countr_zero(rest);
    float* rows = frame.lanes(operands[0], chunk);
    const float *lows = frame.lanes(operands[1], chunk), *highs = frame.lanes(operands[2], chunk);
    const float* instances = frame.lanes(operands[3], chunk);
    for (int lane = 0; lane < counts[chunk]; ++lane) {
      const KeyedTable& table = tables.of(instances[lane]);
      const auto low = std::bit_cast<std::uint32_t>(lows[lane]), high = std::bit_cast<std::uint32_t>(highs[lane]);
      const std::uint32_t row = table.count > 0 ? table.probe(low, high) : 0;
      rows[lane] = table.count == 0 || table.isEmpty(row) ? -1 : static_cast<float>(static_cast<std::int32_t>(row));
    }
  }
}

void fetchColumn(const Caster* caster, const BatchLayout& frame, const LaneCounts& counts,
                 const Instruction& instruction) {
  const Operand* operands = frame.operands + instruction.firstOperand;
  TablesOfLanes tables(caster, instruction.immediate / kMaxColumns);
  const std::uint32_t column = KeyedTable::kKeyWords + instruction.immediate % kMaxColumns;
  for (std::uint32_t rest = frame.activeChunks; rest != 0; rest &= rest - 1) {
    const int chunk = std::countr_zero(rest);
    float* values = frame.lanes(operands[0], chunk);
    const float *rows = frame.lanes(operands[1], chunk), *instances = frame.lanes(operands[2], chunk);
    const float* otherwise = frame.lanes(operands[3], chunk);
    for (int lane = 0; lane < counts[chunk]; ++lane) {
      const auto row = static_cast<std::int32_t>(rows[lane]);
      storeWord(row < 0 ? std::bit_cast<std::uint32_t>(otherwise[lane]) : tables.of(instances[lane]).row(row)[column],
                values[lane]);
    }
  }
}

/// The arguments of a Cast in one chunk.
class RaysOfChunk {
 public:
  RaysOfChunk(const BatchLayout& frame, const Operand* arguments, int chunk) {
    for (int i = 0; i < kMaxArguments; ++i) lanes_[i] = frame.lanes(arguments[i], chunk);
  }

  [[nodiscard]] Segment ray(int lane) const { return {vector(0, lane), vector(3, lane)}; }
  [[nodiscard]] std::uint32_t instance(int lane) const { return std::bit_cast<std::uint32_t>(lanes_[6][lane]); }
  [[nodiscard]] Caster::Context context(int lane) const { return {instance(lane), lanes_[7][lane], lanes_[8][lane]}; }

 private:
  [[nodiscard]] Vec3 vector(int first, int lane) const {
    return {lanes_[first][lane], lanes_[first + 1][lane], lanes_[first + 2][lane]};
  }

  std::array<const float*, kMaxArguments> lanes_;
};

std::array<float, 4> partsOf(const RayHit& hit) { return {hit.fraction, hit.normal.x, hit.normal.y, hit.normal.z}; }

bool staysOutside(const Segment& ray, const Bounds& box) {
  const auto along = [&](float Vec3::* axis) {
    return std::max(ray.from.*axis, ray.to.*axis) < box.min.*axis ||
           std::min(ray.from.*axis, ray.to.*axis) > box.max.*axis;
  };
  return along(&Vec3::y) || along(&Vec3::x) || along(&Vec3::z);
}

void cast(const Caster* caster, const BatchLayout& frame, const LaneCounts& counts, const Instruction& instruction) {
  constexpr int kResults = resultCount(Op::Cast);
  const Operand* operands = frame.operands + instruction.firstOperand;
  const auto target = static_cast<CastTarget>(instruction.immediate);
  std::array<Segment, kBatchLanes> rays;
  std::array<Caster::Context, kBatchLanes> contexts;
  std::array<std::uint8_t, kBatchLanes> particles;
  std::size_t count = 0;
  std::uint32_t instance = ~0U;
  std::optional<Bounds> bounds;
  for (std::uint32_t rest = frame.activeChunks; rest != 0; rest &= rest - 1) {
    const int chunk = std::countr_zero(rest);
    const RaysOfChunk given(frame, operands + kResults, chunk);
    for (int lane = 0; caster && lane < counts[chunk]; ++lane) {
      if (std::exchange(instance, given.instance(lane)) != given.instance(lane))
        bounds = caster->boundsOf(target, instance);
      if (!bounds && !frame.mixesInstances) break;
      if (!bounds || staysOutside(given.ray(lane), *bounds)) continue;
      rays[count] = given.ray(lane);
      contexts[count] = given.context(lane);
      particles[count++] = static_cast<std::uint8_t>(chunk * kChunkLanes + lane);
    }
    // Only now, since a result may have taken an argument's register.
    for (int i = 0; i < kResults; ++i) std::fill_n(frame.lanes(operands[i], chunk), kChunkLanes, partsOf(RayHit{})[i]);
  }
  if (count == 0) return;
  std::array<RayHit, kBatchLanes> hits;
  caster->cast(target, {rays.data(), count}, {contexts.data(), count}, {hits.data(), count});
  for (int i = 0; i < kResults; ++i) {
    // A Cast's results are registers, whose lanes run on through the batch.
    float* const lanes = frame.lanes(operands[i], 0);
    for (std::size_t ray = 0; ray < count; ++ray) lanes[particles[ray]] = partsOf(hits[ray])[i];
  }
}

}  // namespace

void askWorld(const Caster* caster, const BatchLayout& frame, const LaneCounts& counts,
              const Instruction& instruction) {
  if (instruction.op == Op::Find) return find(caster, frame, counts, instruction);
  if (instruction.op == Op::Fetch) return fetchColumn(caster, frame, counts, instruction);
  cast(caster, frame, counts, instruction);
}

}  // namespace motes
