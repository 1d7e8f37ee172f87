#include "sim/solvers/field_tree.h"

namespace motes::solvers {
namespace {

constexpr std::uint32_t kMostInLeaf = 10;
/// How many sources a walk collects before they act.
constexpr std::size_t kListSize = 256;

Multipole multipoleOf(const Source& source) { return {source.position, source.strength, {}, {}}; }
Multipole multipoleOf(const Multipole& multipole) { return multipole; }

template <class Part>
Poles join(std::span<const Part> parts, const Box& box) {
  Poles poles;
  const auto poleOf = [&](const Part& part) -> Multipole& { return poles.bySign[part.strength < 0 ? 1 : 0]; };
  for (const Part& part : parts) {
    poleOf(part).position = poleOf(part).position + (part.position - box.low) * part.strength;
    poleOf(part).strength += part.strength;
  }
  for (Multipole& pole : poles.bySign)
    pole.position = box.nearest(pole.strength != 0 ? box.low + pole.position * (1 / pole.strength) : box.low);
  for (const Part& part : parts) {
    if (part.strength == 0) continue;
    Multipole& pole = poleOf(part);
    const Vec3 way = part.position - pole.position;
    const float share = part.strength / pole.strength;
    pole.squares =
        pole.squares + (multipoleOf(part).squares + Vec3{way.x * way.x, way.y * way.y, way.z * way.z}) * share;
    pole.products =
        pole.products + (multipoleOf(part).products + Vec3{way.y * way.z, way.z * way.x, way.x * way.y}) * share;
  }
  return poles;
}

}  // namespace

Poles Poles::of(std::span<const Source> parts, const Box& box) { return join(parts, box); }

void FieldTree::build(std::span<const Source> sources, const MortonOrder& order) {
  sources_ = sources;
  nodes_.clear();
  poles_.clear();
  groups_.clear();
  addNode({0, static_cast<std::uint32_t>(sources.size())}, order.prefixLengths(), false);
}

Box FieldTree::addNode(Run run, const std::uint16_t* prefixLengths, bool isGrouped) {
  const std::size_t index = nodes_.size();
  nodes_.emplace_back();
  poles_.emplace_back();
  const std::uint32_t count = run.end - run.first;
  const std::uint16_t* split =
      count > kMostInLeaf ? std::min_element(prefixLengths + run.first + 1, prefixLengths + run.end) : nullptr;
  const bool isLeaf = !split || *split == MortonOrder::kSamePosition;
  if (!isGrouped && (isLeaf || count <= kMostInGroup)) {
    isGrouped = true;
    for (std::uint32_t first = run.first; first < run.end; first += kMostInGroup)
      groups_.push_back({first, std::min<std::uint32_t>(run.end, first + kMostInGroup)});
  }

  Poles poles;
  Box box(sources_[run.first].position);
  if (isLeaf) {
    for (const Source& source : sources_.subspan(run.first, count)) box.add(source.position);
    poles = Poles::of(sources_.subspan(run.first, count), box);
  } else {
    const auto middle = static_cast<std::uint32_t>(split - prefixLengths);
    std::array<Multipole, 4> parts;
    auto next = parts.begin();
    for (const Run half : {Run{run.first, middle}, Run{middle, run.end}}) {
      const std::size_t child = nodes_.size();
      const Box bounds = addNode(half, prefixLengths, isGrouped);
      box.add(bounds.low);
      box.add(bounds.high);
      next = std::ranges::copy(poles_[child].bySign, next).out;
    }
    poles = join<Multipole>(parts, box);
  }

  const auto& [positive, negative] = poles.bySign;
  const Vec3 centre = positive.strength >= -negative.strength ? positive.position : negative.position;
  const Vec3 corner = highest(centre - box.low, box.high - centre);
  nodes_[index] = {centre, dot(corner, corner), run, static_cast<std::uint32_t>(nodes_.size())};
  poles_[index] = poles;
  return box;
}

void FieldTree::addField(Columns probes, std::size_t count, float opening, const FieldKernels& kernels) const {
  Box box(probes.vector(probe::kPosition, 0));
  for (std::size_t i = 1; i < count; ++i) box.add(probes.vector(probe::kPosition, i));
  // Softening blurs what is near, so a clump within it needn't be opened down to its particles.
  const float* softenings = probes[probe::kSofteningSquared];
  const float blur = *std::min_element(softenings, softenings + count) / 4;

  std::array<Source, kListSize + kMostInLeaf> near;
  std::array<Multipole, kListSize + 2> far;
  std::size_t nearCount = 0, farCount = 0;
  for (std::size_t at = 0; at < nodes_.size();) {
    const Node& node = nodes_[at];
    const Vec3 way = node.centre - box.nearest(node.centre);
    if (node.radiusSquared <= (dot(way, way) + blur) * (opening * opening)) {
      for (const Multipole& pole : poles_[at].bySign) {
        if (pole.strength != 0) far[farCount++] = pole;
      }
      at = node.next;
    } else if (node.next == ++at) {
      for (std::uint32_t i = node.run.first; i < node.run.end; ++i) near[nearCount++] = sources_[i];
    }
    if (std::max(nearCount, farCount) < kListSize && at < nodes_.size()) continue;
    kernels.addNear(probes, count, {near.data(), nearCount});
    kernels.addFar(probes, count, {far.data(), farCount});
    nearCount = farCount = 0;
  }
}

}  // namespace motes::solvers
