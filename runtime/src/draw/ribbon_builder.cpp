#include "draw/ribbon_builder.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/prefetch.h"
#include "draw/extent.h"

namespace motes::draw {
namespace {

/// Bands are written once they have this many control points, which are then still in the nearest cache.
constexpr std::size_t kWorthWriting = Pieces::kChords * 3 / 4;
constexpr std::size_t kRows = 4;

bool isSeen(std::span<const ControlPoint* const> band, const Frustum& frustum, float margin) {
  if (frustum.contains(band[0]->position)) return true;
  Hull hull;
  for (std::size_t i = 0; i < band.size(); ++i) {
    // Smoothing bulges by less than a third of the way to the next control point.
    const float bulge = length(band[i]->position - band[std::min(i + 1, band.size() - 1)]->position) / 3;
    const float reach = kLongestMitre * length(band[i]->side) + bulge + margin;
    hull.add({band[i]->position, {reach, reach, reach}});
  }
  return frustum.sees(hull.extent());
}

/// A view that mirrors the world has the eye the other way, so that a texture lies the same way round on the screen.
Sight sightOf(const Camera& camera) {
  const float handedness = handednessOf(camera.view);
  const Vec3 right = unrotate(camera.view, {1, 0, 0});
  if (camera.isOrthographic()) return {camera.forward() * -handedness, 0, right};
  return {camera.position() * handedness, handedness, right};
}

/// Draws a control point that is past its strand's tail back to there.
void cutAtTail(ControlPoint& control, const ControlPoint& last) {
  const float kept = (1 - last.surface.life) / (control.surface.life - last.surface.life);
  control.position = last.position + (control.position - last.position) * kept;
  control.order = last.order + (control.order - last.order) * kept;
  control.surface.life = 1;
}

/// Puts `along` in place of `order`, with no jump from the last one's.
void unwrapTiles(ControlPoint& control, const ControlPoint& last) {
  const auto along = std::bit_cast<float>(control.strand[1]);
  control.order = along - kTilePeriod * std::round((along - last.order) / kTilePeriod);
}

/// Follows strands, and lays the bands that they make end to end.
struct Tracer {
  /// Lays a strand's distinct control points as far as its tail. A gap starts a new band.
  void trace(std::span<const SortKey> strand) {
    // Copies, which the compiler knows that no store can change.
    ControlPoint* const all = controlPoints;
    const Spine to = spine;
    const float longest = maxGap * maxGap;
    const auto fetch = [all](const SortKey& key) -> ControlPoint& {
      const ControlPoint& coming = all[indexOf((&key)[kOverread / 2])];
      prefetch(&coming.position);
      prefetch(&coming.frame);
      return all[indexOf(key)];
    };
    std::size_t start = to.size, end = start;
    const ControlPoint* last = nullptr;
    const auto lay = [&](const ControlPoint& control) {
      const auto [x, y, z] = control.position;
      to.points[end] = last = &control;
      to.x[end] = x;
      to.y[end] = y;
      to.z[end] = z;
      to.continues[end++] = 1;
    };

    ControlPoint& head = fetch(strand[0]);
    if (head.order == kDeadControlPoint || head.surface.life > 1) return;
    if (hasFixedTiles) head.order = std::bit_cast<float>(head.strand[1]);
    lay(head);
    for (const SortKey& key : strand.subspan(1)) {
      ControlPoint& control = fetch(key);
      if (control.order >= kDeadControlPoint) break;
      if (hasFixedTiles) [[unlikely]]
        unwrapTiles(control, *last);
      const bool isPastTail = control.surface.life > 1;
      if (isPastTail) [[unlikely]]
        cutAtTail(control, *last);
      const Vec3 gap = control.position - last->position;
      const float squared = dot(gap, gap);
      if (squared > longest) [[unlikely]]
        start = end = close(start, end);
      if (squared > kLeastGap * kLeastGap) [[likely]]
        lay(control);
      if (isPastTail) break;
    }
    spine.size = close(start, end);
  }

  /// Ends a band, or takes it back if it wouldn't show. Gives where the next one starts.
  [[nodiscard]] std::size_t close(std::size_t start, std::size_t end) const {
    if (end - start < 2 || (frustum && !isSeen({spine.points + start, end - start}, *frustum, margin))) return start;
    spine.continues[end - 1] = 0;
    return end;
  }

  ControlPoint* controlPoints;
  Spine spine;
  const Frustum* frustum;  ///< Null if the camera doesn't cull.
  float maxGap;            ///< At least kLeastGap.
  float margin;
  bool hasFixedTiles;
};

}  // namespace

std::size_t RibbonBuilder::roomForControlPoint(const CompiledRenderer& renderer) {
  return static_cast<std::size_t>(renderer.smoothing) + 1;
}

void RibbonBuilder::reserve(std::size_t controlPoints, int smoothing) {
  if (controlPoints == 0) return;
  controlPoints_.resize(controlPoints);
  spine_.resize(controlPoints);
  rows_.resize(kRows * (1 + controlPoints + kOverread));
  pieces_.resize(static_cast<std::size_t>(smoothing) + 1);
}

void RibbonBuilder::addToStrands(std::span<const ControlPoint> controlPoints, const CompiledRenderer& renderer,
                                 Grouping& strands) {
  const auto nameBits = std::bit_cast<std::uint64_t>(std::array{~0U, renderer.hasFixedTiles ? 0U : ~0U});
  strands.add(static_cast<std::uint32_t>(controlPoints.size()), [=](std::uint32_t i) {
    return Grouping::Member{std::bit_cast<std::uint64_t>(controlPoints[i].strand) & nameBits, controlPoints[i].order};
  });
}

void RibbonBuilder::build(Grouping& strands, const Use& use, const Kernels& kernels, BandOutput& output) {
  const CompiledRenderer& renderer = use.renderer;
  const Frustum frustum(use.camera);
  const auto row = [&](std::size_t index) {
    float* const before = rows_.from(index * (rows_.size() / kRows));
    *before = 0;
    return before + 1;
  };
  Tracer tracer{controlPoints_.data(),
                {spine_.data(), row(0), row(1), row(2), row(3)},
                use.camera.culling ? &frustum : nullptr,
                std::max(renderer.maxGap * use.scale, kLeastGap),
                renderer.material.vertexOffset * use.scale,
                renderer.hasFixedTiles};
  const BandStyle style{sightOf(use.camera),
                        renderer.smoothing,
                        renderer.facesCamera,
                        renderer.hasFixedTiles,
                        renderer.tileLength * use.scale,
                        use.material};
  const auto write = [&] {
    kernels.writeBands(tracer.spine, style, pieces_.data(), output);
    tracer.spine.size = 0;
  };
  strands.drain(use.isSorted, kernels, [&](std::span<const SortKey> strand) {
    tracer.trace(strand);
    if (tracer.spine.size >= kWorthWriting) write();
  });
  write();
}

}  // namespace motes::draw
