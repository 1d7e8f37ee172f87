// The narrowest place in a calculation.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "program/graph.h"

namespace motes {

enum class CutRole : std::uint8_t {
  Free,     ///< It is at hand on both sides.
  Source,   ///< Only the first side can work it out.
  Movable,  ///< Either side can, given its arguments.
};

/// The fewest numbers that a first side must hand over for a second to work out `wanted`. Of equally few, it gives
/// those that leave the second side the least to do. None if it takes more than `most`.
std::optional<std::vector<NodeId>> minCut(std::span<const Node> nodes, std::span<const CutRole> roles,
                                          std::span<const NodeId> wanted, std::size_t most);

}  // namespace motes
