#include "program/interval_program.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <optional>

#include "program/graph.h"

namespace motes {
namespace {

constexpr float kInfinity = Interval::kInfinity;
/// A few roundings, as a share of a value. The elementary functions are within this too.
constexpr float kSlack = 4e-6F;

Interval padded(const Interval& a, float by) { return {a.low - by, a.high + by, a.maybeNan}; }

/// Both hold the value, so if they don't meet it can only be NaN.
Interval intersection(const Interval& a, const Interval& b) {
  const Interval both{std::max(a.low, b.low), std::min(a.high, b.high), a.maybeNan && b.maybeNan};
  return both.low <= both.high ? both : b;
}

Interval productOf(const Interval& a, const Interval& b) {
  const auto times = [](float x, float y) { return x == 0 || y == 0 ? 0 : x * y; };
  const auto [low, high] =
      std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  return {low, high, !a.isFinite() || !b.isFinite()};
}

Interval sumOf(const Interval& a, const Interval& b) {
  const float low = a.low + b.low, high = a.high + b.high;
  return std::isnan(low) || std::isnan(high) ? Interval{} : Interval{low, high, !a.isFinite() || !b.isFinite()};
}

Interval ofFunction(const Interval& a, float (*rising)(float), float leastError) {
  const float low = rising(a.low), high = rising(a.high);
  const auto error = [&](float value) { return std::isfinite(value) ? kSlack * std::abs(value) + leastError : 0; };
  return {low - error(low), high + error(high), a.maybeNan};
}

/// Of sin(angle + phase).
Interval sineOf(const Interval& angle, double phase) {
  constexpr double kTurn = 2 * std::numbers::pi;
  if (angle.maybeNan || !(angle.magnitude() < 1e3F)) return Interval::between(-1, 1);
  const double low = angle.low + phase, high = angle.high + phase;
  const auto passes = [&](double peak) { return std::floor((high - peak) / kTurn) * kTurn + peak >= low; };
  const auto first = static_cast<float>(std::sin(low)), last = static_cast<float>(std::sin(high));
  return padded(
      Interval::between(passes(-kTurn / 4) ? -1 : std::min(first, last), passes(kTurn / 4) ? 1 : std::max(first, last)),
      kSlack * angle.magnitude());
}

/// As intervalOf, but it keeps the bounds of what may be NaN or infinite at one end.
Interval ofOperation(Op op, std::span<const Interval> arguments) {
  const Interval &a = arguments[0], &b = arguments[1];
  switch (op) {
    case Op::Add: return sumOf(a, b);
    case Op::Subtract: return sumOf(a, {-b.high, -b.low, b.maybeNan});
    case Op::Multiply: return productOf(a, b);
    case Op::Divide:
      if ((a.isFinite() && b.isFinite()) || (b.low <= 0 && b.high >= 0)) return intervalOf(op, arguments);
      return productOf(a, {1 / b.high * (b.low > 0 ? 1 - kSlack : 1 + kSlack),
                           1 / b.low * (b.low > 0 ? 1 + kSlack : 1 - kSlack), !b.isFinite()});
    case Op::Floor: return {std::floor(a.low), std::floor(a.high), a.maybeNan};
    case Op::Sqrt: return {std::sqrt(std::max(a.low, 0.F)), std::sqrt(std::max(a.high, 0.F)), a.maybeNan || a.low < 0};
    case Op::Exp: {
      // The kernel gives 0 and infinity a little sooner than a float must.
      const Interval held{a.low < -86 ? -kInfinity : a.low, a.high > 87 ? kInfinity : a.high, a.maybeNan};
      return ofFunction(held, [](float x) { return std::exp(x); }, 0);
    }
    case Op::Log: {
      const Interval positive{a.low < 1e-37F ? 0 : a.low, std::max(a.high, 1e-37F), a.maybeNan || a.low < 0};
      return ofFunction(positive, [](float x) { return std::log(x); }, kSlack);
    }
    case Op::Select:
      if (a.low > 0 || a.high < 0) return b;
      [[fallthrough]];
    default: return intervalOf(op, arguments);
  }
}

}  // namespace

/// Copies the nodes that the outputs need, and finds the rule for each.
class IntervalProgram::Builder {
 public:
  Builder(const Graph& graph, const Expr& age) : nodes_(graph.nodes()), age_(partOf(age)), stepOf_(nodes_.size()) {}

  void need(NodeId id) { stepOf_[id] = 1; }
  [[nodiscard]] std::uint32_t stepOf(NodeId id) const { return stepOf_[id]; }

  void build(std::vector<Step>& steps) {
    for (auto id = static_cast<NodeId>(nodes_.size()); id-- > 0;) {
      if (stepOf_[id] == 0) continue;
      Step& step = steps.emplace_back(stepFor(id));
      if (step.op == Op::Stream || step.op == Op::Uniform) continue;
      for (const NodeId argument : step.arguments) need(argument);
    }
    std::ranges::reverse(steps);
    std::uint32_t count = 0;
    for (std::uint32_t& step : stepOf_) step = step != 0 ? count++ : 0;
    for (Step& step : steps) {
      if (step.op == Op::Stream || step.op == Op::Uniform) continue;
      for (std::uint32_t& id : step.arguments) id = stepOf_[id];
      for (std::uint32_t& id : step.operands) id = stepOf_[id];
    }
  }

 private:
  /// It names nodes, not steps. Spare arguments repeat the first, or name the node itself.
  [[nodiscard]] Step stepFor(NodeId id) const {
    const Node& node = nodes_[id];
    Step step{.op = node.op, .arguments = {id, id, id}, .known = node.interval};
    if (age_.graph && age_.word == id) return {.rule = Rule::Age, .arguments = step.arguments};
    if (node.op == Op::Stream || node.op == Op::Uniform) {
      step.rule = Rule::None;
      step.arguments[0] = node.immediate;
    } else if (node.op == Op::Result && nodes_[node.arguments[0]].op == Op::SinCos) {
      step.rule = node.immediate == 0 ? Rule::Sine : Rule::Cosine;
      step.arguments.fill(nodes_[node.arguments[0]].arguments[0]);
    } else if ((node.op >= Op::Coarse && node.op <= Op::Select) || node.op == Op::Exp || node.op == Op::Log) {
      step.rule = Rule::None;
      step.arguments.fill(node.arguments[0]);
      std::ranges::copy(node.inputs(), step.arguments.begin());
      findRule(step);
    }
    return step;
  }

  void findRule(Step& step) const {
    const NodeId a = step.arguments[0], b = step.arguments[1];
    if (step.op == Op::Divide && isPartOfLength(a, b)) step.rule = Rule::Unit;
    if (step.op == Op::Subtract) findRemainder(step);
    if (step.op == Op::Multiply && a == b) step.rule = Rule::Square;
    for (const auto& [one, other] : {std::pair{a, b}, std::pair{b, a}}) {
      if (step.op == Op::Add) findMix(step, one, other);
      if (step.op == Op::Multiply && isInverseLength(other, one)) step.rule = Rule::Unit;
      if (step.op == Op::Multiply && isEase(one, other)) step.rule = Rule::Share;
    }
  }

  [[nodiscard]] bool is(NodeId id, Op op) const { return nodes_[id].op == op; }
  [[nodiscard]] NodeId argument(NodeId id, int which) const { return nodes_[id].arguments[which]; }
  [[nodiscard]] bool isNumber(NodeId id, float value) const {
    return is(id, Op::Constant) && std::bit_cast<float>(nodes_[id].immediate) == value;
  }
  [[nodiscard]] bool isSquare(NodeId id) const { return is(id, Op::Multiply) && argument(id, 0) == argument(id, 1); }
  /// What a product multiplies `factor` by.
  [[nodiscard]] std::optional<NodeId> otherFactor(NodeId product, NodeId factor) const {
    if (!is(product, Op::Multiply) || (argument(product, 0) != factor && argument(product, 1) != factor)) return {};
    return argument(product, argument(product, 0) == factor ? 1 : 0);
  }

  /// How many terms are the square of `part`, in a sum of squares. It is negative for anything else.
  [[nodiscard]] int countSquares(NodeId sum, NodeId part, int depth = 0) const {
    constexpr int kNoSum = -100, kDeepest = 3;
    if (isSquare(sum)) return argument(sum, 0) == part ? 1 : 0;
    if (is(sum, Op::Constant)) return nodes_[sum].interval.low >= 0 ? 0 : kNoSum;
    if (!is(sum, Op::Add) || depth == kDeepest) return kNoSum;
    return countSquares(argument(sum, 0), part, depth + 1) + countSquares(argument(sum, 1), part, depth + 1);
  }
  [[nodiscard]] bool isPartOfLength(NodeId part, NodeId length) const {
    return (is(length, Op::Abs) && argument(length, 0) == part) ||
           (is(length, Op::Sqrt) && countSquares(argument(length, 0), part) > 0);
  }
  /// select(c, 1 / length, 0), as in `normalize`.
  [[nodiscard]] bool isInverseLength(NodeId id, NodeId part) const {
    if (!is(id, Op::Select) || !isNumber(argument(id, 2), 0)) return false;
    const NodeId inverse = argument(id, 1);
    return is(inverse, Op::Divide) && isNumber(argument(inverse, 0), 1) && isPartOfLength(part, argument(inverse, 1));
  }
  /// t · (2 - t) or t² · (3 - 2t), with t from 0 to 1.
  [[nodiscard]] bool isEase(NodeId first, NodeId second) const {
    const NodeId t = isSquare(first) ? argument(first, 0) : first;
    if (!is(second, Op::Subtract) || nodes_[t].interval.low < 0 || nodes_[t].interval.high > 1) return false;
    if (t == first) return isNumber(argument(second, 0), 2) && argument(second, 1) == t;
    const std::optional<NodeId> factor = otherFactor(argument(second, 1), t);
    return isNumber(argument(second, 0), 3) && factor && isNumber(*factor, 2);
  }
  /// from + (to - from) · share.
  void findMix(Step& step, NodeId from, NodeId product) const {
    for (int i = 0; i < 2 && is(product, Op::Multiply); ++i) {
      const NodeId rise = argument(product, i);
      if (!is(rise, Op::Subtract) || argument(rise, 1) != from) continue;
      step.rule = Rule::Mix;
      step.operands = {from, argument(rise, 0), argument(product, 1 - i)};
    }
  }
  /// a - floor(a), or a - b · floor(a / b).
  void findRemainder(Step& step) const {
    const NodeId a = step.arguments[0], whole = step.arguments[1];
    if (is(whole, Op::Floor) && argument(whole, 0) == a) step.rule = Rule::Share;
    for (int i = 0; i < 2 && is(whole, Op::Multiply); ++i) {
      const NodeId b = argument(whole, i), floor = argument(whole, 1 - i);
      if (!is(floor, Op::Floor)) continue;
      const NodeId ratio = argument(floor, 0);
      if (!is(ratio, Op::Divide) || argument(ratio, 0) != a || argument(ratio, 1) != b) continue;
      step.rule = Rule::Remainder;
      step.operands = {a, b, b};
      step.grows = nodes_[a].growth != Growth::None;
    }
  }

  const std::vector<Node>& nodes_;
  ExprPart age_;
  std::vector<std::uint32_t> stepOf_;  ///< Until `build` is done, only whether a node is needed.
};

IntervalProgram::IntervalProgram(std::span<const Expr> outputs, const Expr& age) {
  std::vector<ExprPart> parts;
  std::optional<Builder> builder;
  for (const Expr& output : outputs) {
    for (int i = 0; i < output.width(); ++i) {
      const ExprPart part = parts.emplace_back(partOf(output[i]));
      if (part.graph && !builder) builder.emplace(*part.graph, age);
      if (part.graph) builder->need(part.word);
    }
  }
  if (builder) builder->build(steps_);
  for (const ExprPart& part : parts) {
    outputs_.push_back(part.graph ? builder->stepOf(part.word) : static_cast<std::uint32_t>(steps_.size()));
    if (!part.graph) steps_.push_back({.known = Interval::exactly(std::bit_cast<float>(part.word))});
  }
  steps_.shrink_to_fit();
}

Interval IntervalProgram::evaluate(const Step& step, const Inputs& inputs, std::span<const Interval> earlier) {
  if (step.rule == Rule::Fixed) return step.known;
  if (step.rule == Rule::Age) return inputs.age;
  if (step.op == Op::Stream || step.op == Op::Uniform) {
    const std::span<const Interval> given = step.op == Op::Stream ? inputs.streams : inputs.uniforms;
    return step.arguments[0] < given.size() ? given[step.arguments[0]] : step.known;
  }
  const std::array arguments{earlier[step.arguments[0]], earlier[step.arguments[1]], earlier[step.arguments[2]]};
  if (step.rule == Rule::Sine || step.rule == Rule::Cosine)
    return sineOf(arguments[0], step.rule == Rule::Sine ? 0 : std::numbers::pi / 2);

  const Interval plain = ofOperation(step.op, arguments);
  const Interval &first = earlier[step.operands[0]], &second = earlier[step.operands[1]],
                 &third = earlier[step.operands[2]];
  Interval ruled;
  if (step.rule == Rule::Square) ruled.low = 0;
  if (step.rule == Rule::Unit) ruled = {-1 - kSlack, 1 + kSlack};
  if (step.rule == Rule::Share) ruled = {0, 1 + kSlack};
  if (step.rule == Rule::Mix && third.low >= 0 && third.high <= 1 && first.isFinite() && second.isFinite()) {
    const Interval ends = hullOf(first, second);
    ruled = padded({ends.low, ends.high}, kSlack * ends.magnitude());
  }
  if (step.rule == Rule::Remainder && second.low > 0 && second.isFinite()) {
    // Lowering takes whole periods out of what grows. Anything else rounds in proportion to its size.
    ruled = padded({0, second.high}, step.grows ? second.high / 64 : kSlack * first.magnitude());
  }
  return intersection(plain, ruled);
}

std::span<const Interval> IntervalProgram::run(const Inputs& inputs, std::pmr::vector<Interval>& scratch) const {
  scratch.resize(steps_.size() + outputs_.size());
  for (std::size_t i = 0; i < steps_.size(); ++i)
    scratch[i] = intersection(evaluate(steps_[i], inputs, scratch), steps_[i].known);
  const std::span<Interval> results = std::span(scratch).last(outputs_.size());
  std::ranges::transform(outputs_, results.begin(), [&](std::uint32_t step) { return scratch[step]; });
  return results;
}

}  // namespace motes
