#include "paint/depth_slices.h"

#include <algorithm>
#include <functional>

#include "base/vector_math.h"

namespace motes::godot {
namespace {

constexpr std::size_t kMostSlices = 8;
/// As a share of the distance. Cutting makes even additive particles need sorting, so a narrower gap isn't worth it.
constexpr float kLeastGap = 0.02F;

}  // namespace

DepthSlices sliceByDepth(std::span<const Anchor> anchors, const Camera& camera) {
  struct Seen {
    float depth, distance;
  };
  std::vector<Seen> seen;
  const Vec3 eye = camera.position(), forward = camera.forward();
  for (const auto& [position, offset] : anchors) {
    const float depth = dot(position - eye, forward);
    if (depth > 0) seen.push_back({depth, (camera.isOrthographic() ? depth : length(position - eye)) - offset});
  }
  if (seen.empty()) return {{}, {0}};
  std::ranges::sort(seen, std::greater{}, &Seen::depth);

  const auto gapBefore = [&](std::size_t i) { return (seen[i - 1].depth - seen[i].depth) / (seen[i].depth + 1); };
  std::vector<std::size_t> ends;
  for (std::size_t i = 1; i < seen.size(); ++i) {
    if (gapBefore(i) > kLeastGap) ends.push_back(i);
  }
  std::ranges::sort(ends, std::greater{}, gapBefore);
  ends.resize(std::min(ends.size(), kMostSlices - 1));
  std::ranges::sort(ends);
  ends.push_back(seen.size());

  DepthSlices slices;
  for (std::size_t first = 0; const std::size_t end : ends) {
    if (end < seen.size()) slices.dividers.push_back((seen[end - 1].depth + seen[end].depth) / 2);
    // The median, since a few effects far off to the side would pull a mean away.
    const std::span slice = std::span(seen).subspan(first, end - first);
    std::ranges::nth_element(slice, slice.begin() + std::ssize(slice) / 2, {}, &Seen::distance);
    slices.distances.push_back(slice[slice.size() / 2].distance);
    first = end;
  }
  return slices;
}

}  // namespace motes::godot
