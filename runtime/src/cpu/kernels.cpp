// The only file that includes Highway, which compiles it again for each target.
#include "cpu/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "program/hashing.h"

// Scalable vectors have no size, so they can't be members; SSSE3 and AVX3_DL would add bulk and little speed.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_AVX3_DL)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "cpu/math-inl.h"
#include "cpu/noise-inl.h"

constexpr int kWidth = static_cast<int>(hn::MaxLanes(Floats()));

/// An operand, unpacked so that the loops keep it in registers.
struct Column {
  Column(const Frame& frame, Operand operand)
      : starts(frame.starts[static_cast<int>(operand.space)].data()), offset(operand.offset) {}
  [[nodiscard]] float* of(int chunk) const { return starts[chunk] + offset; }

  float* const* starts;
  std::size_t offset;
};

template <int kResults, class Function, std::size_t... kArgument>
HWY_INLINE void eachVector(const Frame& frame, const Operand* operands, Function function,
                           std::index_sequence<kArgument...> /*arguments*/) {
  const std::array<Column, 3> results = {Column(frame, operands[0]), Column(frame, operands[std::min(1, kResults - 1)]),
                                         Column(frame, operands[kResults - 1])};
  const std::array<Column, sizeof...(kArgument)> arguments = {Column(frame, operands[kResults + kArgument])...};
  const int chunks = frame.chunkCount;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const std::array<const float*, sizeof...(kArgument)> from = {arguments[kArgument].of(chunk)...};
    float* const to = results[0].of(chunk);
    HWY_UNROLL(2)
    for (int lane = 0; lane < kChunkLanes; lane += kWidth) {
      const auto value = function(hn::Load(Floats(), from[kArgument] + lane)...);
      if constexpr (kResults == 1) {
        hn::Store(value, Floats(), to + lane);
      } else {
        for (int i = 0; i < kResults; ++i) hn::Store(value[i], Floats(), results[i].of(chunk) + lane);
      }
    }
  }
}

/// Not inlined, so that a small operation doesn't pay for the stack frame of a large one.
template <int kArguments, int kResults = 1, class Function>
HWY_NOINLINE void map(const Frame& frame, const Operand* operands, Function function) {
  eachVector<kResults>(frame, operands, function, std::make_index_sequence<kArguments>());
}

template <class Mask>
HWY_INLINE F truth(Mask condition) {
  return hn::IfThenElseZero(condition, splat(1));
}

void lookUp(const Frame& frame, const Operand* operands, const std::vector<float>& table) {
  const float* entries = table.data();
  const auto last = static_cast<float>(table.size() - 1);
  map<1>(frame, operands, [entries, last](F index) HWY_ATTR {
    return hn::GatherIndex(Floats(), entries, hn::ConvertTo(Ints(), within(index, 0, last)));
  });
}

void execute(const Frame& frame, const Instruction& instruction) {
  const Operand* o = frame.operands + instruction.firstOperand;
  switch (instruction.op) {
    case Op::Copy: return map<1>(frame, o, [](F a) HWY_ATTR { return a; });
    case Op::Add: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return a + b; });
    case Op::Subtract: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return a - b; });
    case Op::Multiply: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return a * b; });
    case Op::Divide: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return a / b; });
    case Op::MultiplyAdd: return map<3>(frame, o, [](F a, F b, F c) HWY_ATTR { return a * b + c; });
    case Op::Min: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return least(a, b); });
    case Op::Max: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return most(a, b); });
    case Op::Saturate: return map<1>(frame, o, [](F a) HWY_ATTR { return within(a, 0, 1); });
    case Op::Abs: return map<1>(frame, o, [](F a) HWY_ATTR { return magnitude(a); });
    case Op::Floor: return map<1>(frame, o, [](F a) HWY_ATTR { return roundDown(a); });
    case Op::Sqrt: return map<1>(frame, o, [](F a) HWY_ATTR { return hn::Sqrt(a); });
    case Op::Less: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return truth(a < b); });
    case Op::LessEqual: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return truth(a <= b); });
    case Op::Equal: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return truth(a == b); });
    case Op::Select:
      return map<3>(frame, o, [](F a, F b, F c) HWY_ATTR { return hn::IfThenElse(a == splat(0), c, b); });
    case Op::SinCos: return map<1, 2>(frame, o, [](F a) HWY_ATTR { return sinCos(a); });
    case Op::Exp: return map<1>(frame, o, [](F a) HWY_ATTR { return exponential(a); });
    case Op::Log: return map<1>(frame, o, [](F a) HWY_ATTR { return logarithm(a); });
    case Op::Atan2: return map<2>(frame, o, [](F y, F x) HWY_ATTR { return arcTangent(y, x); });
    case Op::Noise: return map<3>(frame, o, [](F x, F y, F z) HWY_ATTR { return perlin(x, y, z); });
    case Op::Curl: return map<3, 3>(frame, o, [](F x, F y, F z) HWY_ATTR { return curl(x, y, z); });
    case Op::Difference:
      return map<2>(frame, o, [](F a, F b) HWY_ATTR { return signedToFloat(bitsOf(a) - bitsOf(b)); });
    case Op::Hash: return map<2>(frame, o, [](F a, F b) HWY_ATTR { return fromBits(mixWord(bitsOf(a) + bitsOf(b))); });
    case Op::Random:
      return map<2>(frame, o, [](F a, F b) HWY_ATTR {
        return signedToFloat(hn::ShiftRight<8>(mixWord(bitsOf(a) + bitsOf(b)))) * splat(0x1p-24F);
      });
    case Op::Table: return lookUp(frame, o, *frame.tables[instruction.immediate]);
    default: return;
  }
}

bool nonZero(const Frame& frame, Operand operand, const LaneCounts& counts, LaneBits& bits) {
  const Column column(frame, operand);
  std::uint32_t any = 0;
  for (int chunk = 0; chunk < frame.chunkCount; ++chunk) {
    std::uint32_t zeros = 0;
    for (int lane = 0; lane < kChunkLanes; lane += kWidth) {
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(Floats(), hn::Load(Floats(), column.of(chunk) + lane) == splat(0), bytes.data());
      zeros |= static_cast<std::uint32_t>(bytes[0] | bytes[1] << 8U) << lane;
    }
    bits[chunk] = static_cast<std::uint16_t>(~zeros & ((1U << counts[chunk]) - 1));
    any |= bits[chunk];
  }
  return any != 0;
}

/// Up to this many groups of four fields are transposed together, so that a record is written in one go.
constexpr std::size_t kMostQuads = 4;

template <std::size_t kQuads>
HWY_INLINE void interleaveChunk(const Frame& frame, const Operand* fields, int chunk, int count, float* records,
                                std::size_t stride) {
  alignas(64) std::array<std::array<float, 4 * kChunkLanes>, kQuads> quads;
  for (std::size_t quad = 0; quad < kQuads; ++quad) {
    const Operand* four = fields + 4 * quad;
    const std::array<const float*, 4> from = {frame.lanes(four[0], chunk), frame.lanes(four[1], chunk),
                                              frame.lanes(four[2], chunk), frame.lanes(four[3], chunk)};
    for (int lane = 0; lane < kChunkLanes; lane += kWidth) {
      hn::StoreInterleaved4(hn::Load(Floats(), from[0] + lane), hn::Load(Floats(), from[1] + lane),
                            hn::Load(Floats(), from[2] + lane), hn::Load(Floats(), from[3] + lane), Floats(),
                            &quads[quad][4 * lane]);
    }
  }
  for (int lane = 0; lane < count; ++lane, records += stride) {
    HWY_UNROLL(4)
    for (std::size_t quad = 0; quad < kQuads; ++quad) {
      std::memcpy(records + 4 * quad, &quads[quad][4 * lane], 4 * sizeof(float));
    }
  }
}

float* interleave(const Frame& frame, std::span<const Operand> fields, const LaneCounts& counts, float* records) {
  const std::size_t stride = fields.size();
  for (int chunk = 0; chunk < frame.chunkCount; ++chunk) {
    for (std::size_t first = 0; first < stride; first += 4 * kMostQuads) {
      const Operand* group = &fields[first];
      switch ((stride - first) / 4) {
        case 1: interleaveChunk<1>(frame, group, chunk, counts[chunk], records + first, stride); break;
        case 2: interleaveChunk<2>(frame, group, chunk, counts[chunk], records + first, stride); break;
        case 3: interleaveChunk<3>(frame, group, chunk, counts[chunk], records + first, stride); break;
        default: interleaveChunk<kMostQuads>(frame, group, chunk, counts[chunk], records + first, stride);
      }
    }
    records += stride * counts[chunk];
  }
  return records;
}

}  // namespace

const Kernels* kernels() {
  static const Kernels table{hwy::TargetName(HWY_TARGET), execute, nonZero, interleave};
  return &table;
}

}  // namespace motes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes {

std::vector<const Kernels*> availableKernels() {
  using Choice = std::pair<std::int64_t, const Kernels* (*)()>;
  const std::array<Choice, 6> widestFirst = {{{HWY_AVX3, HWY_CHOOSE_AVX3(kernels)},
                                              {HWY_AVX2, HWY_CHOOSE_AVX2(kernels)},
                                              {HWY_SSE4, HWY_CHOOSE_SSE4(kernels)},
                                              {HWY_NEON, HWY_CHOOSE_NEON(kernels)},
                                              {HWY_STATIC_TARGET, &HWY_STATIC_DISPATCH(kernels)},
                                              {-1, HWY_CHOOSE_FALLBACK(kernels)}}};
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
  constexpr std::size_t kMostOperands = 6;
  const auto results = static_cast<std::size_t>(resultCount(op));
  alignas(64) std::array<float, kMostOperands * kChunkLanes> rows;
  std::array<Operand, kMostOperands> operands;
  for (std::uint32_t i = 0; i < kMostOperands; ++i) operands[i] = {Space::Stream, i * kChunkLanes};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    std::fill_n(&rows[(results + i) * kChunkLanes], kChunkLanes, std::bit_cast<float>(arguments[i]));
  }
  Frame frame;
  frame.chunkCount = 1;
  frame.operands = operands.data();
  frame.starts[0][0] = rows.data();
  bestKernels().execute(frame, {.op = op});
  std::array<std::uint32_t, 3> words{};
  for (std::size_t i = 0; i < results; ++i) words[i] = std::bit_cast<std::uint32_t>(rows[i * kChunkLanes]);
  return words;
}

}  // namespace motes
#endif
