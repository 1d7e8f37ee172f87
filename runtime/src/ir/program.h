// A program in the form that no back end owns: straight-line code in which each value is defined once (SSA).
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "ir/op.h"

namespace motes {

/// Every back end stores particles in chunks of this many, each stream of a chunk on one cache line.
inline constexpr int kChunkLanes = 16;

struct alignas(64) Lanes {
  std::array<float, kChunkLanes> values;
};

/// Where a program's streams are.
enum class Layout : std::uint8_t {
  Chunks,  ///< In the storage of living particles. Each chunk belongs to one instance.
  Rows,    ///< In scratch rows of births. Each birth may belong to a different instance.
};

/// How often a value changes.
enum class Rate : std::uint8_t { Constant, Instance, Particle, Pixel };

using Table = std::shared_ptr<const std::vector<float>>;
/// The index of the statement that defines a value.
using ValueId = std::uint32_t;

struct Statement {
  Op op = Op::Constant;
  Rate rate = Rate::Constant;
  std::uint8_t argumentCount = 0;
  std::uint32_t immediate = 0;
  std::uint32_t firstArgument = 0;  ///< In Program::arguments.
};

struct StreamStore {
  std::uint32_t stream = 0;
  ValueId value = 0;
};

struct Program {
  Layout layout = Layout::Chunks;
  /// Each reads only earlier ones, and a store or an output needs each.
  std::vector<Statement> statements;
  std::vector<ValueId> arguments;
  std::vector<Table> tables;
  /// They take effect at the end, so every Op::Stream reads the stream as it was before the program ran.
  std::vector<StreamStore> stores;
  std::vector<ValueId> outputs;

  [[nodiscard]] std::span<const ValueId> argumentsOf(ValueId id) const {
    return std::span(arguments).subspan(statements[id].firstArgument, statements[id].argumentCount);
  }
};

}  // namespace motes
