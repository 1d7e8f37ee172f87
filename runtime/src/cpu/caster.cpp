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
    if (std::exchange(slot_, slot) != slot && caster_) table_ = caster_->table(slot, index_);
    return table_;
  }

 private:
  const Caster* caster_;
  std::uint32_t index_, slot_ = ~0U;
  KeyedTable table_;
};

std::uint32_t wordAt(const float* lanes, int lane) { return std::bit_cast<std::uint32_t>(lanes[lane]); }

/// Whether a chunk's first `count` lanes have the same pair of words. It has no branch, so that it is vectorised.
inline bool areAllSame(const float* lows, const float* highs, int count) {
  std::uint32_t differences = 0;
  for (int lane = 0; lane < kChunkLanes; ++lane) {
    const auto difference = [lane](const float* lanes) { return wordAt(lanes, lane) ^ wordAt(lanes, 0); };
    differences |= (difference(lows) | difference(highs)) & (lane < count ? ~0U : 0U);
  }
  return differences == 0;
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

}  // namespace

void findRows(const Caster* caster, const BatchLayout& frame, const LaneCounts& counts, const Instruction& instruction,
              std::uint32_t table, FoundRows& found) {
  static constexpr std::array<float, KeyedTable::kLongestRow> kNoRow{};
  const Operand* operands = frame.operands + instruction.firstOperand;
  TablesOfLanes tables(caster, table);
  std::uint32_t chunksWithOneRow = 0;
  for (std::uint32_t rest = frame.activeChunks; rest != 0; rest &= rest - 1) {
    const int chunk = std::countr_zero(rest), count = counts[chunk];
    const float *lows = frame.lanes(operands[1], chunk), *highs = frame.lanes(operands[2], chunk);
    const float* instances = frame.lanes(operands[3], chunk);
    const auto rowOf = [lows, highs](const KeyedTable own, int lane) {
      const std::uint32_t offset = own.count > 0 ? own.probe(wordAt(lows, lane), wordAt(highs, lane)) : 0;
      return offset > 0 ? reinterpret_cast<const float*>(own.slots + offset + KeyedTable::kFirstColumn) : kNoRow.data();
    };
    // Nothing reads more of a Find's result than its sign.
    const auto resultFor = [](const float* row) { return row == kNoRow.data() ? -1.F : 0.F; };
    const float** const rows = &found.rows[static_cast<std::size_t>(chunk) * kChunkLanes];
    float* const results = frame.lanes(operands[0], chunk);
    const KeyedTable first = tables.of(instances[0]);
    const bool isOneInstance = !frame.mixesInstances || areAllSame(instances, instances, count);
    if (count == 1 || (isOneInstance && (first.count == 0 || areAllSame(lows, highs, count)))) {
      chunksWithOneRow |= 1U << static_cast<unsigned>(chunk);
      std::fill_n(results, kChunkLanes, resultFor(*rows = rowOf(first, 0)));
      continue;
    }
    std::fill_n(rows, kChunkLanes, kNoRow.data());
    if (isOneInstance) {
      for (int lane = 0; lane < count; ++lane) results[lane] = resultFor(rows[lane] = rowOf(first, lane));
    } else {
      for (int lane = 0; lane < count; ++lane)
        results[lane] = resultFor(rows[lane] = rowOf(tables.of(instances[lane]), lane));
    }
  }
  found.chunksWithOneRow = chunksWithOneRow;
}

void castRays(const Caster* caster, const BatchLayout& frame, const LaneCounts& counts,
              const Instruction& instruction) {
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

}  // namespace motes
