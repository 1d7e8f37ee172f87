// Arithmetic on particles, for writing modules. An Expr records a calculation: nothing runs until the effect plays.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "motes/language.h"

namespace motes {

class Graph;

/// One to four numbers for each particle, as in GLSL. Beside a vector, a single number stands for all its parts.
/// An Expr is valid only within the call that builds its module.
class Expr {
 public:
  Expr(float constant = 0);

  [[nodiscard]] int width() const { return width_; }
  /// One part of a vector. A single number gives itself, and an index past the end gives 0.
  Expr operator[](int index) const;

 private:
  friend struct ExprParts;
  friend Expr vec(std::initializer_list<Expr> parts);

  Expr(Graph* graph, std::uint32_t word, float residue)
      : graph_(graph), words_{word}, residues_{residue}, nodes_(graph ? 1 : 0) {}

  Graph* graph_ = nullptr;                ///< Null if all parts are constants.
  std::array<std::uint32_t, 4> words_{};  ///< For each part, a constant's bits or a node of the graph.
  std::array<float, 4> residues_{};       ///< What rounding took from each constant.
  unsigned nodes_ = 0;                    ///< A bit for each part that is a node.
  int width_ = 1;
};

/// Joins numbers and vectors into one vector, of at most four parts.
Expr vec(std::initializer_list<Expr> parts);

Expr operator-(const Expr& a);
Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, const Expr& b);
Expr operator/(const Expr& a, const Expr& b);

// A condition is 1 or 0.
Expr operator<(const Expr& a, const Expr& b);
Expr operator<=(const Expr& a, const Expr& b);
Expr operator>(const Expr& a, const Expr& b);
Expr operator>=(const Expr& a, const Expr& b);
Expr operator!(const Expr& condition);
Expr operator&&(const Expr& a, const Expr& b);
Expr operator||(const Expr& a, const Expr& b);
Expr equal(const Expr& a, const Expr& b);
Expr select(const Expr& condition, const Expr& ifTrue, const Expr& ifFalse);

Expr abs(const Expr& a);
Expr sign(const Expr& a);
Expr floor(const Expr& a);
Expr fract(const Expr& a);
Expr mod(const Expr& a, const Expr& b);
// The brackets keep the macros of <windows.h> off these two.
Expr(min)(const Expr& a, const Expr& b);
Expr(max)(const Expr& a, const Expr& b);
Expr clamp(const Expr& a, const Expr& low, const Expr& high);
Expr mix(const Expr& a, const Expr& b, const Expr& fraction);
Expr smoothstep(const Expr& low, const Expr& high, const Expr& a);
Expr sqrt(const Expr& a);
Expr exp(const Expr& a);
Expr log(const Expr& a);
Expr pow(const Expr& a, const Expr& power);

// Angles are in radians.
Expr sin(const Expr& a);
Expr cos(const Expr& a);
Expr atan2(const Expr& y, const Expr& x);

Expr dot(const Expr& a, const Expr& b);
Expr cross(const Expr& a, const Expr& b);
Expr length(const Expr& a);
/// A zero vector stays zero.
Expr normalize(const Expr& a);
/// Smooth Perlin noise from -1 to 1, at a position of one to three parts.
Expr noise(const Expr& position);

}  // namespace motes
