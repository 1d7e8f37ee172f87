// Runs a program once, on single numbers: for a material's pixel, or for the numbers that an instance gives it.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "cpu/kernels.h"

namespace motes {

/// A statement's results.
using ScalarValue = std::array<float, 4>;

/// Fills `values`, which has one for each statement. `read(statement, arguments)` gives those that reach outside the
/// program, such as Op::Uniform and Op::Table.
template <class Read>
void runScalar(const Program& program, std::span<ScalarValue> values, const Read& read) {
  for (ValueId id = 0; id < program.statements.size(); ++id) {
    const Statement& statement = program.statements[id];
    const std::span<const ValueId> from = program.argumentsOf(id);
    std::array<float, kMaxArguments> a{};
    for (std::size_t i = 0; i < from.size(); ++i) a[i] = values[from[i]][0];
    switch (statement.op) {
      case Op::Constant: values[id][0] = std::bit_cast<float>(statement.immediate); break;
      case Op::Result: values[id][0] = values[from[0]][statement.immediate]; break;
      // The commonest needn't go through a kernel.
      case Op::Add: values[id][0] = a[0] + a[1]; break;
      case Op::Subtract: values[id][0] = a[0] - a[1]; break;
      case Op::Multiply: values[id][0] = a[0] * a[1]; break;
      case Op::Uniform:
      case Op::Table:
      case Op::Input:
      case Op::Number:
      case Op::Sample:
      case Op::Gradient: values[id] = read(statement, a); break;
      default: {
        const auto words = std::bit_cast<std::array<std::uint32_t, kMaxArguments>>(a);
        std::ranges::transform(evaluate(statement.op, std::span(words).first(from.size())), values[id].begin(),
                               [](std::uint32_t word) { return std::bit_cast<float>(word); });
      }
    }
  }
}

/// What Op::Table gives.
inline float tableEntry(std::span<const float> table, float index) {
  return table[index > 0 ? static_cast<std::size_t>(std::min(index, static_cast<float>(table.size() - 1))) : 0];
}

}  // namespace motes
