// Arithmetic on an effect's values. Each result takes the plainest form that holds it, so that it is easy to edit: a
// constant, a range or a curve where it can, and a formula only where it must.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "authoring/model.h"
#include "import/core/geometry.h"

namespace motes::foreign {

/// A range is drawn anew wherever it is written. To use one draw twice, name it with EmitterDraft::share.
struct Term {
  Term(double number = 0) : value{Constant{{number}}} {}
  Term(Vector vector) : value{Constant{{vector.x, vector.y, vector.z}, 3}} {}
  explicit Term(Value given) : value(std::move(given)) {}

  template <class Form>
  [[nodiscard]] const Form* as() const {
    return std::get_if<Form>(&value.form);
  }
  /// None unless it is one constant number.
  [[nodiscard]] std::optional<double> number() const;
  /// Whether it is constant, with this number in every part.
  [[nodiscard]] bool is(double wanted) const;
  [[nodiscard]] bool hasCurve() const;
  /// The least and the greatest that any part can be. They are infinite where a formula hides them.
  [[nodiscard]] std::pair<double, double> bounds() const;

  Value value;
};

Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
Term operator/(const Term& a, double divisor);

Term between(double a, double b);
Term between(Vector low, Vector high);
/// `base` plus or minus `variance`.
Term around(double base, double variance);
Term atLeast(const Term& term, double least);
Term clamped(const Term& term, double least, double most);

/// Keys that add nothing are left out, and a level curve is a constant.
Term curveOf(std::vector<Key> keys, Over over = Over::Life);
/// From one to the other over a particle's life.
Term ramp(const Term& from, const Term& to);
/// A formula that reads a curve of straight and stepped keys at any input.
Term readAt(const Term& curve, const Term& input);

/// Each {} in the pattern takes the next operand. A curve must have been given a name first.
Term formula(std::string_view pattern, std::initializer_list<Term> operands = {});
/// The unit vector in the XY plane, at so many degrees anticlockwise from +X. The angle is used twice.
Term headingAt(const Term& degrees);

/// To six digits, which is all that the sources' floats hold.
double rounded(double number);

}  // namespace motes::foreign
