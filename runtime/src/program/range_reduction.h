// Keeps the low digits of values that grow (see growth.h), by taking whole periods out of their coarse parts.
//
// The period is carried down to the coarse part, and the same calculation is built again on what is left. So
// sin(time * 20) becomes sin((coarse mod (2π / 20) + fine) * 20), and floor(index / 10) % 3 needs only small numbers
// too. While the coarse parts are 0, the bits are those of the plain calculation.
#pragma once

#include <span>

#include "program/growth.h"

namespace motes {

/// The number as a whole coarse part and a small fine one, ready to be stored.
TwoParts splitInTwo(const Expr& number);

/// Each part of the value, less as many periods as keep it small if it grows. Coarse parts that change faster than
/// `fastest` are left whole: with Rate::Instance, all of an instance's particles lose the same periods.
Expr withoutWholePeriods(const Expr& value, float period, Rate fastest = Rate::Particle);

/// Replaces each root by the same calculation with no Op::Coarse in it. It reduces what sines, noise, `fract` and `mod`
/// are given, and subtracts and compares growing values part by part.
void reduceRanges(Graph& graph, std::span<NodeId> roots);

}  // namespace motes
