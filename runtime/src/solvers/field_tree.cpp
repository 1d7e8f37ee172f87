#include "solvers/field_tree.h"

namespace motes::solvers {
namespace {

constexpr std::uint32_t kMostInLeaf = 10;
/// How many sources a walk collects before they act.
constexpr std::size_t kListSize = 1024;

}  // namespace

void Poles::add(const Source& source) {
  Source& pole = bySign[source.strength < 0 ? 1 : 0];
  pole.position = pole.position + source.position * source.strength;
  pole.strength += source.strength;
}

void Poles::finish(const Box& box) {
  for (Source& pole : bySign)
    pole.position = box.nearest(pole.strength != 0 ? pole.position * (1 / pole.strength) : box.low);
}

void FieldTree::build(std::span<const Source> sources, const MortonOrder& order) {
  sources_ = sources;
  nodes_.clear();
  poles_.clear();
  groups_.clear();
  addNode({0, static_cast<std::uint32_t>(sources.size())}, order.likeness(), false);
}

Box FieldTree::addNode(Run run, const std::uint16_t* likeness, bool isGrouped) {
  const std::size_t place = nodes_.size();
  nodes_.emplace_back();
  poles_.emplace_back();
  const std::uint32_t count = run.end - run.first;
  const std::uint16_t* split =
      count > kMostInLeaf ? std::min_element(likeness + run.first + 1, likeness + run.end) : nullptr;
  const bool isLeaf = !split || *split == MortonOrder::kSamePlace;
  if (!isGrouped && (isLeaf || count <= kMostInGroup)) {
    isGrouped = true;
    for (std::uint32_t first = run.first; first < run.end; first += kMostInGroup)
      groups_.push_back({first, std::min<std::uint32_t>(run.end, first + kMostInGroup)});
  }

  Poles poles;
  Box box(sources_[run.first].position);
  if (isLeaf) {
    for (const Source& source : sources_.subspan(run.first, count)) {
      poles.add(source);
      box.add(source.position);
    }
  } else {
    const auto middle = static_cast<std::uint32_t>(split - likeness);
    for (const Run half : {Run{run.first, middle}, Run{middle, run.end}}) {
      const std::size_t child = nodes_.size();
      const Box bounds = addNode(half, likeness, isGrouped);
      box.add(bounds.low);
      box.add(bounds.high);
      for (const Source& pole : poles_[child].bySign) poles.add(pole);
    }
  }
  poles.finish(box);

  const auto& [positive, negative] = poles.bySign;
  const Vec3 centre = positive.strength >= -negative.strength ? positive.position : negative.position;
  const Vec3 below = centre - box.low, above = box.high - centre;
  const Vec3 corner{std::max(below.x, above.x), std::max(below.y, above.y), std::max(below.z, above.z)};
  nodes_[place] = {centre, dot(corner, corner), run, static_cast<std::uint32_t>(nodes_.size())};
  poles_[place] = poles;
  return box;
}

void FieldTree::addField(Columns probes, std::size_t count, float opening, const Kernels& kernels) const {
  Box box(probes.vector(probe::kPosition, 0));
  for (std::size_t i = 1; i < count; ++i) box.add(probes.vector(probe::kPosition, i));
  // Softening blurs what is near, so a clump within it needn't be opened down to its particles.
  const float* softenings = probes[probe::kSofteningSquared];
  const float blur = *std::min_element(softenings, softenings + count) / 16;

  std::array<Source, kListSize + kMostInLeaf> list;
  std::size_t listed = 0;
  for (std::size_t at = 0; at < nodes_.size();) {
    const Node& node = nodes_[at];
    const Vec3 way = node.centre - box.nearest(node.centre);
    if (node.radiusSquared <= (dot(way, way) + blur) * (opening * opening)) {
      for (const Source& pole : poles_[at].bySign) {
        list[listed] = pole;
        listed += pole.strength != 0 ? 1 : 0;
      }
      at = node.next;
    } else if (node.next == ++at) {
      for (std::uint32_t i = node.run.first; i < node.run.end; ++i) list[listed++] = sources_[i];
    }
    if (listed < kListSize) continue;
    kernels.addField(probes, count, {list.data(), listed});
    listed = 0;
  }
  kernels.addField(probes, count, {list.data(), listed});
}

}  // namespace motes::solvers
