// The interpreter's kernels. Highway compiles this file again for each target.
#include "cpu/kernels.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "base/hashing.h"
#include "base/prefetch.h"
#include "base/simd_targets.h"
#include "base/words.h"

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS MOTES_UNUSED_TARGETS
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "cpu/math-inl.h"
// These build on it.
#include "cpu/map-inl.h"
#include "cpu/noise-inl.h"
#include "cpu/remainder-inl.h"
// And this on those.
#include "cpu/interleave-inl.h"

template <class Mask>
HWY_INLINE F truth(Mask condition) {
  return hn::IfThenElseZero(condition, splat(1));
}

void lookUp(const BatchLayout& frame, const Operand* operands, const std::vector<float>& table) {
  const float* entries = table.data();
  const auto last = static_cast<float>(table.size() - 1);
#if HWY_MAX_BYTES > 16
  // A gather takes longer than a shuffle of each of several vectors.
  constexpr int kMostShuffled = 8 * kWidth;
  if (const int size = static_cast<int>(table.size()); size <= kMostShuffled) {
    alignas(64) std::array<float, kMostShuffled> padded{};
    std::ranges::copy(table, padded.begin());
    return map<1>(frame, operands, [vectors = padded.data(), size, last](F index) HWY_ATTR {
      const auto whole = hn::ConvertTo(Ints(), within(index, 0, last));
      const auto lanes = hn::IndicesFromVec(Floats(), hn::And(whole, hn::Set(Ints(), kWidth - 1)));
      F found = hn::TableLookupLanes(hn::Load(Floats(), vectors), lanes);
      for (int first = kWidth; first < size; first += kWidth) {
        found = hn::IfThenElse(hn::RebindMask(Floats(), whole < hn::Set(Ints(), first)), found,
                               hn::TableLookupLanes(hn::Load(Floats(), vectors + first), lanes));
      }
      return found;
    });
  }
#endif
  map<1>(frame, operands, [entries, last](F index) HWY_ATTR {
    return hn::GatherIndex(Floats(), entries, hn::ConvertTo(Ints(), within(index, 0, last)));
  });
}

void execute(const BatchLayout& frame, const Instruction& instruction) {
  const Operand* o = frame.operands + instruction.firstOperand;
  switch (instruction.op) {
    case Op::Copy: return map<1>(frame, o, [](F a) HWY_ATTR { return a; });
    case Op::Add: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return a + b; });
    case Op::Subtract: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return a - b; });
    case Op::Multiply: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return a * b; });
    case Op::Divide: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return a / b; });
    case Op::MultiplyAdd: return mapSmall<3>(frame, o, [](F a, F b, F c) HWY_ATTR { return a * b + c; });
    case Op::Min: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return least(a, b); });
    case Op::Max: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return most(a, b); });
    case Op::Saturate: return mapSmall<1>(frame, o, [](F a) HWY_ATTR { return within(a, 0, 1); });
    case Op::Abs: return map<1>(frame, o, [](F a) HWY_ATTR { return magnitude(a); });
    case Op::Floor: return map<1>(frame, o, [](F a) HWY_ATTR { return roundDown(a); });
    case Op::Sqrt: return map<1>(frame, o, [](F a) HWY_ATTR { return hn::Sqrt(a); });
    case Op::Less: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return truth(a < b); });
    case Op::LessEqual: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return truth(a <= b); });
    case Op::Equal: return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return truth(a == b); });
    case Op::Select:
      return mapSmall<3>(frame, o, [](F a, F b, F c) HWY_ATTR { return hn::IfThenElse(a == splat(0), c, b); });
    case Op::SinCos: return map<1, 2>(frame, o, [](F a) HWY_ATTR { return sinCos(a); });
    case Op::Exp: return map<1>(frame, o, [](F a) HWY_ATTR { return exponential(a); });
    case Op::Log: return map<1>(frame, o, [](F a) HWY_ATTR { return logarithm(a); });
    case Op::Atan2: return map<2>(frame, o, [](F y, F x) HWY_ATTR { return arcTangent(y, x); });
    case Op::Noise:
      return map<4>(frame, o, [](F x, F y, F z, F origin) HWY_ATTR { return perlin(x, y, z, bitsOf(origin)); });
    case Op::Curl:
      return map<4, 3>(frame, o, [](F x, F y, F z, F origin) HWY_ATTR { return curl(x, y, z, bitsOf(origin)); });
    case Op::ProductError: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return productError(a, b); });
    case Op::Remainder: return map<3, 2>(frame, o, [](F a, F b, F c) HWY_ATTR { return remainderOf(a, b, c); });
    case Op::Difference:
      return mapSmall<2>(frame, o, [](F a, F b) HWY_ATTR { return signedToFloat(bitsOf(a) - bitsOf(b)); });
    case Op::SplitDifference:
      return map<2, 2>(frame, o, [](F a, F b) HWY_ATTR { return splitDifference(bitsOf(a) - bitsOf(b)); });
    case Op::Advance:
      return map<3>(frame, o, [](F a, F b, F c) HWY_ATTR { return fromBits(bitsOf(a) + lowWordOf(b) * bitsOf(c)); });
    case Op::Hash: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return fromBits(mixWord(bitsOf(a) + bitsOf(b))); });
    case Op::Random:
      return map<2>(frame, o, [](F a, F b) HWY_ATTR {
        return signedToFloat(hn::ShiftRight<8>(mixWord(bitsOf(a) + bitsOf(b)))) * splat(0x1p-24F);
      });
    case Op::Table: return lookUp(frame, o, *frame.tables[instruction.immediate]);
    default: return;
  }
}

LaneBits nonZero(const BatchLayout& frame, Operand operand, const LaneCounts& counts) {
  constexpr int kChunksInWord = 64 / kChunkLanes;
  ChunkStarts spare;
  const Column column = frame.isInPage(operand) ? columnOf(frame, operand, spare) : Column(frame, operand);
  const int chunks = frame.chunkCount;
  LaneBits bits{};
  for (int first = 0; first < chunks; first += kChunksInWord) {
    std::uint64_t word = 0;
    HWY_UNROLL(4)
    for (int i = 0; i < kChunksInWord; ++i) {
      if (first + i == chunks) break;
      std::uint32_t zeros = 0;
      for (int lane = 0; lane < kChunkLanes; lane += kWidth) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Floats(), hn::Load(Floats(), column.of(first + i) + lane) == splat(0), bytes.data());
        zeros |= static_cast<std::uint32_t>(bytes[0] | bytes[1] << 8U) << lane;
      }
      word |= std::uint64_t{~zeros & ((1U << counts[first + i]) - 1)} << (i * kChunkLanes);
    }
    bits[first / kChunksInWord] = word;
  }
  return bits;
}

#if HWY_TARGET != HWY_SCALAR
/// Block n of the result has the four floats at `addressOf(first + 4 * n)`.
template <class Tag, class AddressOf>
HWY_INLINE hn::Vec<Tag> loadBlocks(Tag tag, AddressOf addressOf, std::size_t first) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, addressOf(first));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, loadBlocks(half, addressOf, first + hn::MaxLanes(half)),
                       loadBlocks(half, addressOf, first));
  }
}
#endif

using FourRows = std::array<float*, 4>;

/// Fills one vector of each row, from four neighbouring floats at the address of each lane.
template <class AddressOf>
HWY_INLINE void loadFour(AddressOf addressOf, const FourRows& rows, std::size_t lane) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < rows.size(); ++i) storeWord(std::bit_cast<std::uint32_t>(addressOf(0)[i]), rows[i][lane]);
#else
  const auto values = transposeBlocks(Floats(), loadBlocks(Floats(), addressOf, 0), loadBlocks(Floats(), addressOf, 1),
                                      loadBlocks(Floats(), addressOf, 2), loadBlocks(Floats(), addressOf, 3));
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < rows.size(); ++i) hn::Store(values[i], Floats(), rows[i] + lane);
#endif
}

/// Each is a register or is hoisted, so its lanes run on from one chunk to the next.
HWY_INLINE FourRows resultsOfLoad(const BatchLayout& frame, const Instruction& instruction) {
  const Operand* results = frame.operands + instruction.firstOperand;
  return {firstLanes<false>(frame, results[0]), firstLanes<false>(frame, results[1]),
          firstLanes<false>(frame, results[2]), firstLanes<false>(frame, results[3])};
}

void loadUniforms(const BatchLayout& frame, const Instruction& instruction, std::span<const float* const> uniforms) {
  const FourRows rows = resultsOfLoad(frame, instruction);
  const std::size_t slot = instruction.immediate;
  std::size_t lane = 0;
  for (; lane + kWidth <= uniforms.size(); lane += kWidth)
    loadFour([&](std::size_t i) { return uniforms[lane + i] + slot; }, rows, lane);
  if (lane < uniforms.size())
    loadFour([&](std::size_t i) { return uniforms[std::min(lane + i, uniforms.size() - 1)] + slot; }, rows, lane);
}

void loadColumns(const BatchLayout& frame, const Instruction& instruction, const LaneCounts& counts,
                 const FoundRows& found) {
  const FourRows rows = resultsOfLoad(frame, instruction);
  const std::size_t column = instruction.immediate % kMaxColumns;
  for (std::uint32_t rest = frame.activeChunks & found.chunksWithOneRow; rest != 0; rest &= rest - 1) {
    const std::size_t first = static_cast<std::size_t>(std::countr_zero(rest)) * kChunkLanes;
    const float* const columns = found.rows[first] + column;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const F value = fromBits(splatWord(std::bit_cast<std::uint32_t>(columns[i])));
      for (int lane = 0; lane < kChunkLanes; lane += kWidth) hn::Store(value, Floats(), rows[i] + first + lane);
    }
  }
  for (std::uint32_t rest = frame.activeChunks & ~found.chunksWithOneRow; rest != 0; rest &= rest - 1) {
    const auto chunk = static_cast<std::size_t>(std::countr_zero(rest));
    for (std::size_t lane = chunk * kChunkLanes; lane < chunk * kChunkLanes + counts[chunk]; lane += kWidth)
      loadFour([&](std::size_t i) { return found.rows[lane + i] + column; }, rows, lane);
  }
}

void gather(const BatchLayout& frame, Operand operand, const LaneCounts& counts, float* row) {
  const Column column(frame, operand);
  for (std::uint32_t rest = frame.activeChunks; rest != 0; rest &= rest - 1) {
    const int chunk = std::countr_zero(rest);
    const float* const from = column.of(chunk);
    for (int lane = 0; lane < kChunkLanes; lane += kWidth)
      hn::StoreU(hn::Load(Floats(), from + lane), Floats(), row + lane);
    row += counts[chunk];
  }
}

void scatter(const BatchLayout& frame, Operand operand, const LaneCounts& counts, const float* row) {
  const Column column(frame, operand);
  for (std::uint32_t rest = frame.activeChunks; rest != 0; rest &= rest - 1) {
    const int chunk = std::countr_zero(rest);
    float* const to = column.of(chunk);
    for (int lane = 0; lane < kChunkLanes; lane += kWidth)
      hn::Store(hn::LoadU(Floats(), row + lane), Floats(), to + lane);
    row += counts[chunk];
  }
}

void finishStreaming() { hwy::FlushStream(); }

}  // namespace

const Kernels* kernels() {
  static const Kernels table{hwy::TargetName(HWY_TARGET),
                             kWidth,
                             execute,
                             loadUniforms,
                             loadColumns,
                             gather,
                             scatter,
                             nonZero,
                             interleave,
                             finishStreaming};
  return &table;
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes {

std::vector<const Kernels*> availableKernels() {
  const auto widestFirst = MOTES_KERNEL_BUILDS;
  const std::int64_t supported = HWY_SUPPORTED_TARGETS;
  std::vector<const Kernels*> found;
  for (const auto& [target, table] : widestFirst) {
    if (table && (target & supported) != 0 && std::ranges::find(found, table()) == found.end())
      found.push_back(table());
  }
  return found;
}

const Kernels& bestKernels() {
  static const Kernels* const best = availableKernels().front();
  return *best;
}

const Kernels& scalarKernels() {
  static const Kernels* const plainest = availableKernels().back();
  return *plainest;
}

std::array<std::uint32_t, 3> evaluate(Op op, std::span<const std::uint32_t> arguments) {
  constexpr std::size_t kMostOperands = 7;
  const auto results = static_cast<std::size_t>(resultCount(op));
  alignas(64) std::array<float, kMostOperands * kChunkLanes> rows;
  std::array<Operand, kMostOperands> operands;
  for (std::uint32_t i = 0; i < kMostOperands; ++i) operands[i] = {Space::Stream, i * kChunkLanes};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    for (float& lane : std::span(rows).subspan((results + i) * kChunkLanes, kChunkLanes)) storeWord(arguments[i], lane);
  }
  BatchLayout frame;
  frame.chunkCount = 1;
  frame.activeChunks = 1;
  frame.operands = operands.data();
  frame.starts[0][0] = rows.data();
  bestKernels().execute(frame, {.op = op});
  std::array<std::uint32_t, 3> words{};
  for (std::size_t i = 0; i < results; ++i) words[i] = std::bit_cast<std::uint32_t>(rows[i * kChunkLanes]);
  return words;
}

}  // namespace motes
#endif
