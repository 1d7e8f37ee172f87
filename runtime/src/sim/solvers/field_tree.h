// Barnes-Hut: a tree of masses or charges, in which a far node stands in for all its particles.
#pragma once

#include "sim/solvers/morton_order.h"

namespace motes::solvers {

/// The particles from one index in the Morton order to another.
struct Run {
  std::uint32_t first, end;
};

/// Some sources as two: the positive at their centre, and the negative at theirs. One centre for both could lie
/// anywhere, when they nearly cancel.
struct Poles {
  std::array<Multipole, 2> bySign{};

  /// Rounding can't take a centre out of the box, which holds all the parts.
  static Poles of(std::span<const Source> parts, const Box& box);
};

class FieldTree {
 public:
  static constexpr std::size_t kMostInGroup = 80;

  explicit FieldTree(std::pmr::memory_resource* memory) : nodes_(memory), poles_(memory), groups_(memory) {}

  /// The sources are in that order, and must outlast the tree's use.
  void build(std::span<const Source> sources, const MortonOrder& order);
  /// Neighbouring particles, which share one walk of the tree.
  [[nodiscard]] std::span<const Run> groups() const { return groups_; }
  /// Adds the whole field to the probes, which are those of one group.
  void addField(Columns probes, std::size_t count, float opening, const FieldKernels& kernels) const;

 private:
  struct Node {
    Vec3 centre;
    float radiusSquared;
    Run run;
    std::uint32_t next;  ///< The first node that isn't below it.
  };

  Box addNode(Run run, const std::uint16_t* prefixLengths, bool isGrouped);

  std::span<const Source> sources_;
  std::pmr::vector<Node> nodes_;  ///< Each before its two halves.
  std::pmr::vector<Poles> poles_;
  std::pmr::vector<Run> groups_;
};

}  // namespace motes::solvers
