// Bounds on a value, worked out again once an instance's parameters are known.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "program/graph.h"

namespace motes {

class Estimate {
 public:
  Estimate(const Expr& number = 0);

  /// `known` holds the uniforms from `firstKnown` on. Any other input may take any of its values.
  [[nodiscard]] Interval within(std::span<const float> known, std::uint32_t firstKnown,
                                std::pmr::vector<Interval>& scratch) const;

 private:
  std::vector<Node> nodes_;  ///< Just those that the value needs, renumbered. The value is the last.
};

}  // namespace motes
