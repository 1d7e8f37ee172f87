#include "program/geometry.h"

#include <numbers>

#include "program/graph.h"

namespace motes {

Expr radians(const Expr& degrees) { return degrees * preciseConstant(std::numbers::pi / 180); }

Basis rotationByDegrees(const Expr& angles) {
  const Expr s = sin(radians(angles)), c = cos(radians(angles));
  const Basis aboutX{.y = vec({0, c[0], s[0]}), .z = vec({0, -s[0], c[0]})};
  const Basis aboutY{.x = vec({c[1], 0, -s[1]}), .z = vec({s[1], 0, c[1]})};
  const Basis aboutZ{.x = vec({c[2], s[2], 0}), .y = vec({-s[2], c[2], 0})};
  return aboutZ * (aboutY * aboutX);
}

Basis rotationUpTo(const Expr& up) {
  // 1 + y cancels near straight down, so the axis of the turn is found from x and z alone.
  const Expr lean = directionOr(vec({up[0], up[2]}), vec({1, 0}));
  const Expr drop = 1 - up[1];
  const Expr shear = -(drop * lean[0] * lean[1]);
  return {vec({1 - drop * lean[0] * lean[0], -up[0], shear}), up, vec({shear, -up[2], 1 - drop * lean[1] * lean[1]})};
}

Expr directionAt(const Expr& height, const Expr& turn) {
  const Expr radius = sqrt(max(1 - height * height, 0));
  const Expr angle = turn * (2 * kPi);
  return vec({radius * cos(angle), height, -radius * sin(angle)});
}

Expr directionOr(const Expr& vector, const Expr& otherwise) {
  const Expr size = length(vector);
  return select(size, vector / size, otherwise);
}

Expr curlNoise(const Expr& position) { return apply(Op::Curl, {position[0], position[1], position[2], word(0)}); }

Expr allFinite(const Expr& value) {
  Expr sum = 0;
  for (int i = 0; i < value.width(); ++i) sum = sum + value[i];
  return abs(sum) < Interval::kInfinity;
}

Expr finiteOrZero(const Expr& value) { return select(abs(value) < Interval::kInfinity, value, 0); }

}  // namespace motes
