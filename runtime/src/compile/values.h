// From the forms of a value to an expression.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "model/value.h"
#include "program/graph.h"

namespace motes {

class ParticleBuilder;

/// Past this many operations in one program, an effect is refused.
inline constexpr std::size_t kMaxGraphNodes = 131072;

/// Where in the file a value comes from.
struct ValueSource {
  std::uint64_t site = 0;  ///< A hash of its block's key and its property's name. It keys the random numbers.
  std::string pointer;
};

/// The result has the type's width. A mistake is reported on the builder, and gives 0.
Expr compileValue(ParticleBuilder& builder, const Value& value, ValueType type, const ValueSource& source);
/// One of the effect's `values`.
Expr compileNamedValue(ParticleBuilder& builder, std::size_t value, ValueType type);
/// A named value that is a curve or a gradient, at `x` in place of what it runs over.
Expr compileNamedCurve(ParticleBuilder& builder, std::size_t value, const Expr& x);

Expr constantExpr(const std::array<double, 4>& parts, int width);
/// Where a curve is read: at `x`, or else along what it runs over, and within its keys if it repeats.
Expr positionOnCurve(ParticleBuilder& builder, const Curve& curve, std::uint64_t site, const std::optional<Expr>& x);
/// A curve at x. `heights` holds each key's y, all of one width.
Expr curveAt(Graph& graph, std::span<const Key> keys, std::span<const Expr> heights, const Expr& x);
/// The index of the last entry of a rising table that is at most x, or 0 if there is none.
Expr search(Graph& graph, const Table& table, const Expr& x);

}  // namespace motes
