// What an Expr is made of, which games don't see.
#pragma once

#include "motes/expr.h"

namespace motes {

/// A constant's bits, or a node of a graph.
struct ExprPart {
  Graph* graph = nullptr;
  std::uint32_t word = 0;
  /// What rounding to a float took from a constant. Only range reduction reads it.
  float residue = 0;
  friend bool operator==(const ExprPart& a, const ExprPart& b) { return a.graph == b.graph && a.word == b.word; }
};

struct ExprParts {
  static Expr make(ExprPart part) { return {part.graph, part.word, part.residue}; }
  /// As Expr::operator[].
  static ExprPart at(const Expr& expr, unsigned index) {
    if (expr.width_ == 1) index = 0;
    if (index >= expr.words_.size()) return {};
    return {(expr.nodes_ >> index & 1U) != 0 ? expr.graph_ : nullptr, expr.words_[index], expr.residues_[index]};
  }
  /// The vector of one to four parts, which are worked out in order.
  template <class PartAt>
  static Expr join(int width, const PartAt& partAt) {
    Expr joined(nullptr, 0, 0);
    joined.width_ = width;
    for (int i = 0; i < width; ++i) {
      const ExprPart part = partAt(i);
      joined.words_[i] = part.word;
      joined.residues_[i] = part.residue;
      if (!part.graph) continue;
      joined.graph_ = part.graph;
      joined.nodes_ |= 1U << static_cast<unsigned>(i);
    }
    return joined;
  }
  static bool areSame(const Expr& a, const Expr& b) {
    return a.width_ == b.width_ && a.graph_ == b.graph_ && a.nodes_ == b.nodes_ && a.words_ == b.words_;
  }
};

inline Expr exprOf(ExprPart part) { return ExprParts::make(part); }
inline ExprPart partOf(const Expr& number) { return ExprParts::at(number, 0); }
/// Whether the two are the same calculation.
inline bool areSame(const Expr& a, const Expr& b) { return ExprParts::areSame(a, b); }

}  // namespace motes
