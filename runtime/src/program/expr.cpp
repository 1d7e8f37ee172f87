#include "motes/expr.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "program/graph.h"

namespace motes {
namespace {

ExprPart partAt(const Expr& expr, int index) { return ExprParts::at(expr, static_cast<unsigned>(index)); }

Expr unary(Op op, const Expr& a) {
  return ExprParts::join(a.width(), [&](int i) { return applyToParts(op, {partAt(a, i)}); });
}

Expr binary(Op op, const Expr& a, const Expr& b) {
  return ExprParts::join(std::max(a.width(), b.width()),
                         [&](int i) { return applyToParts(op, {partAt(a, i), partAt(b, i)}); });
}

/// 1 wherever the value is not 0.
Expr truth(const Expr& value) {
  return vectorOf(value.width(), [&](int i) {
    const ExprPart part = partOf(value[i]);
    const Op op = part.graph ? part.graph->nodes()[part.word].op : Op::Constant;
    return op == Op::Less || op == Op::LessEqual || op == Op::Equal ? value[i] : select(value[i], 1, 0);
  });
}

Expr powerOf(const Expr& a, const Expr& power) {
  const std::optional<float> known = constantOf(power);
  if (known == 0.5F) return sqrt(a);
  if (known && *known == std::floor(*known) && std::abs(*known) <= 16) {
    Expr product = 1;
    for (int i = 0; i < static_cast<int>(std::abs(*known)); ++i) product = product * a;
    return *known < 0 ? 1 / product : product;
  }
  return select(power, exp(power * log(a)), 1);
}

}  // namespace

Expr::Expr(float constant) : words_{std::bit_cast<std::uint32_t>(constant)} {}

Expr Expr::operator[](int index) const { return exprOf(partAt(*this, index)); }

Expr vec(std::initializer_list<Expr> parts) {
  Expr joined;
  int width = 0;
  for (const Expr& part : parts) {
    for (int i = 0; i < part.width_ && width < 4; ++i, ++width) {
      const auto [graph, word, residue] = partAt(part, i);
      joined.words_[width] = word;
      joined.residues_[width] = residue;
      if (!graph) continue;
      joined.graph_ = graph;
      joined.nodes_ |= 1U << static_cast<unsigned>(width);
    }
  }
  joined.width_ = std::max(width, 1);
  return joined;
}

Expr operator-(const Expr& a) { return Expr(0) - a; }
Expr operator+(const Expr& a, const Expr& b) { return binary(Op::Add, a, b); }
Expr operator-(const Expr& a, const Expr& b) { return binary(Op::Subtract, a, b); }
Expr operator*(const Expr& a, const Expr& b) { return binary(Op::Multiply, a, b); }
Expr operator/(const Expr& a, const Expr& b) { return binary(Op::Divide, a, b); }

Expr operator<(const Expr& a, const Expr& b) { return binary(Op::Less, a, b); }
Expr operator<=(const Expr& a, const Expr& b) { return binary(Op::LessEqual, a, b); }
Expr operator>(const Expr& a, const Expr& b) { return b < a; }
Expr operator>=(const Expr& a, const Expr& b) { return b <= a; }
Expr operator!(const Expr& condition) { return equal(condition, 0); }
Expr operator&&(const Expr& a, const Expr& b) { return isConstant(b, 1) ? truth(a) : select(a, truth(b), 0); }
Expr operator||(const Expr& a, const Expr& b) { return isConstant(b, 0) ? truth(a) : select(a, 1, truth(b)); }
Expr equal(const Expr& a, const Expr& b) { return binary(Op::Equal, a, b); }

Expr select(const Expr& condition, const Expr& ifTrue, const Expr& ifFalse) {
  return ExprParts::join(std::max({condition.width(), ifTrue.width(), ifFalse.width()}), [&](int i) {
    return applyToParts(Op::Select, {partAt(condition, i), partAt(ifTrue, i), partAt(ifFalse, i)});
  });
}

Expr abs(const Expr& a) { return unary(Op::Abs, a); }
Expr floor(const Expr& a) { return unary(Op::Floor, a); }
Expr fract(const Expr& a) { return a - floor(a); }
Expr mod(const Expr& a, const Expr& b) { return a - b * floor(a / b); }
Expr min(const Expr& a, const Expr& b) { return binary(Op::Min, a, b); }
Expr max(const Expr& a, const Expr& b) { return binary(Op::Max, a, b); }
Expr sign(const Expr& a) { return select(a > 0, 1, select(a < 0, -1, 0)); }

Expr clamp(const Expr& a, const Expr& low, const Expr& high) {
  const bool unit = low.width() == 1 && high.width() == 1 && isConstant(low, 0) && isConstant(high, 1);
  return unit ? unary(Op::Saturate, a) : min(max(a, low), high);
}

Expr mix(const Expr& a, const Expr& b, const Expr& fraction) { return a + (b - a) * fraction; }

Expr smoothstep(const Expr& low, const Expr& high, const Expr& a) {
  const Expr t = clamp((a - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

Expr sqrt(const Expr& a) { return unary(Op::Sqrt, a); }
Expr exp(const Expr& a) { return unary(Op::Exp, a); }
Expr log(const Expr& a) { return unary(Op::Log, a); }

Expr pow(const Expr& a, const Expr& power) {
  return vectorOf(std::max(a.width(), power.width()), [&](int i) { return powerOf(a[i], power[i]); });
}

Expr sin(const Expr& a) {
  return vectorOf(a.width(), [&](int i) { return apply(Op::SinCos, {a[i]})[0]; });
}

Expr cos(const Expr& a) {
  return vectorOf(a.width(), [&](int i) { return apply(Op::SinCos, {a[i]})[1]; });
}

Expr atan2(const Expr& y, const Expr& x) { return binary(Op::Atan2, y, x); }

Expr dot(const Expr& a, const Expr& b) {
  Expr sum = 0;
  for (int i = 0; i < std::max(a.width(), b.width()); ++i) sum = sum + a[i] * b[i];
  return sum;
}

Expr cross(const Expr& a, const Expr& b) {
  return vec({a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]});
}

Expr length(const Expr& a) { return a.width() == 1 ? abs(a) : sqrt(dot(a, a)); }

Expr normalize(const Expr& a) {
  const Expr size = length(a);
  return a * select(size, 1 / size, 0);
}

Expr noise(const Expr& position) {
  // Perlin noise is 0 at every lattice point, so missing axes sit between them.
  return apply(Op::Noise, {position[0], position.width() > 1 ? position[1] : 0.37F,
                           position.width() > 2 ? position[2] : 0.61F, word(0)});
}

}  // namespace motes
