// Bounds on several values at once, from bounds on a particle's streams and an instance's uniforms.
#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "ir/op.h"
#include "motes/expr.h"
#include "program/interval.h"

namespace motes {

class Graph;

/// It is tighter than an Estimate, and slower: it knows that a square isn't negative, that a unit vector's parts are
/// within 1, and so on. The compiler doesn't fold by these rules, since a rounding may go past them.
class IntervalProgram {
 public:
  /// A slot past the end of its list may have any value that the graph allowed it.
  struct Inputs {
    std::span<const Interval> streams, uniforms;
    Interval age;
  };

  IntervalProgram() = default;
  /// Wherever the outputs read `age`, Inputs::age stands for it.
  explicit IntervalProgram(std::span<const Expr> outputs, const Expr& age = 0);

  /// An interval for each part of each output. They lie in `scratch`.
  std::span<const Interval> run(const Inputs& inputs, std::pmr::vector<Interval>& scratch) const;

 private:
  /// How a step is bounded, beyond what its operation gives.
  enum class Rule : std::uint8_t { None, Fixed, Age, Square, Unit, Share, Mix, Remainder, Sine, Cosine };

  struct Step {
    Op op = Op::Constant;
    Rule rule = Rule::Fixed;
    bool grows = false;                        ///< Its first operand is kept in two parts: see growth.h.
    std::array<std::uint32_t, 3> arguments{};  ///< Earlier steps. A stream or a uniform has its slot in the first.
    std::array<std::uint32_t, 3> operands{};   ///< The earlier steps that its rule reads.
    Interval known{};                          ///< Whatever the inputs.
  };

  class Builder;

  static Interval evaluate(const Step& step, const Inputs& inputs, std::span<const Interval> earlier);

  std::vector<Step> steps_;
  std::vector<std::uint32_t> outputs_;
};

}  // namespace motes
