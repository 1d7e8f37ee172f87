// The arena in which expressions are built. It folds constants and shares equal calculations as they are made.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "ir/program.h"
#include "motes/expr.h"
#include "program/expr_parts.h"
#include "program/interval.h"

namespace motes {

using NodeId = std::uint32_t;

/// What a value grows with (see growth.h). In a product of two, the one listed later is followed: in `time * index`,
/// the index is surely small.
enum class Growth : std::uint8_t { None, Count, Sum, Clock };

struct Node {
  Op op = Op::Constant;
  Rate rate = Rate::Constant;
  std::uint8_t argumentCount = 0;
  std::uint32_t immediate = 0;
  std::array<NodeId, kMaxArguments> arguments{};  ///< Always earlier nodes. A constant keeps its residue in the first.
  Interval interval{};
  Growth growth = Growth::None;
  std::uint8_t growingNodes = 0;  ///< On all the paths from here to coarse parts.

  [[nodiscard]] std::span<const NodeId> inputs() const { return {arguments.data(), argumentCount}; }
};

class Graph {
 public:
  Graph() = default;
  Graph(const Graph&) = delete;  // Expressions point at it.
  Graph& operator=(const Graph&) = delete;

  Expr stream(std::uint32_t slot, Interval interval = Interval::anyFinite());
  Expr uniform(std::uint32_t slot, Interval interval = Interval::anyFinite());
  /// The entry of a table, which can't be empty, at floor(index).
  Expr lookUp(const Table& table, const Expr& index);

  /// The node for a single number. A constant gets one only now.
  NodeId nodeOf(const Expr& number);
  /// The reverse of nodeOf. A constant's node gives a plain constant, which can be folded again.
  Expr exprOfNode(NodeId id);
  /// Finds or adds a node, as it is.
  Expr add(Node node);
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const std::vector<Table>& tables() const { return tables_; }

 private:
  NodeId intern(const Node& node);
  void growIndex();

  std::vector<Node> nodes_;
  std::vector<NodeId> index_;  ///< Open addressing, of node ids + 1.
  std::vector<Table> tables_;
  std::vector<Interval> tableIntervals_;
};

/// Applies an operation to single numbers. The result has a part for each of the operation's results.
Expr apply(Op op, std::initializer_list<Expr> arguments, std::uint32_t immediate = 0);
/// As `apply`, without the bulk of an Expr, for an operation with one result.
ExprPart applyToParts(Op op, std::initializer_list<ExprPart> arguments);

/// As `select` with one condition, where whole chunks of particles often have no use for `ifTrue`: see kSeldom.
Expr selectSeldom(const Expr& condition, const Expr& ifTrue, const Expr& ifFalse);

/// The vector (partAt(0), partAt(1), ...) of one to four parts, which are worked out in that order.
template <class PartAt>
Expr vectorOf(int width, const PartAt& partAt) {
  if (width <= 1) return partAt(0);
  if (width == 2) return vec({partAt(0), partAt(1)});
  return width == 3 ? vec({partAt(0), partAt(1), partAt(2)}) : vec({partAt(0), partAt(1), partAt(2), partAt(3)});
}

/// A constant with these bits.
inline Expr word(std::uint32_t bits) { return exprOf({nullptr, bits}); }
/// The nearest float, which remembers the rest. So `index * 0.618` doesn't drift, though no float is 0.618.
Expr preciseConstant(double value);
/// The constant `rounded`, with what it lacks of `exact` as its residue.
ExprPart roundedFrom(double exact, float rounded);
/// What rounding took from a constant, or 0 if the number isn't a constant.
inline float residueOf(const Expr& number) { return partOf(number).residue; }
std::optional<float> constantOf(const Expr& number);
/// Whether every part is that constant.
bool isConstant(const Expr& expr, float value);
Interval intervalOf(const Expr& number);
/// The rate of the part that changes most often.
Rate rateOf(const Expr& expr);

}  // namespace motes
