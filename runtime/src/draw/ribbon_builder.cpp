#include "draw/ribbon_builder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "draw/extent.h"

namespace motes::draw {
namespace {

constexpr std::uint32_t kNoStrand = ~0U;

using Spine = std::span<const ControlPoint* const>;

RibbonPoint pointOf(const ControlPoint& control) { return std::bit_cast<RibbonPoint>(control); }

void mix(const ControlPoint& from, const ControlPoint& to, float fraction, RibbonPoint& mixed) {
  // Four at a time, which compilers turn into one vector.
  using Quad = std::array<float, 4>;
  for (std::size_t at = 0; at < sizeof(RibbonPoint); at += sizeof(Quad)) {
    Quad a, b;
    std::memcpy(&a, reinterpret_cast<const std::byte*>(&from) + at, sizeof a);
    std::memcpy(&b, reinterpret_cast<const std::byte*>(&to) + at, sizeof b);
    for (std::size_t i = 0; i < a.size(); ++i) a[i] += (b[i] - a[i]) * fraction;
    std::memcpy(reinterpret_cast<std::byte*>(&mixed) + at, &a, sizeof a);
  }
}

/// The way from one control point to the next, which are never on the same spot.
struct Chord {
  Chord(const ControlPoint& from, const ControlPoint& to)
      : distance(length(to.position - from.position)), heading((to.position - from.position) * (1 / distance)) {}

  float distance;
  Vec3 heading;
};

/// Writes the spine, and more points on a cubic wherever it bends. Returns their end.
RibbonPoint* smooth(Spine spine, int extraPoints, RibbonPoint* out) {
  if (extraPoints == 0) return std::ranges::transform(spine, out, [](auto* control) { return pointOf(*control); }).out;
  const float stride = 1 / static_cast<float>(extraPoints + 1);
  Chord chord(*spine[0], *spine[1]);
  Vec3 leaving = chord.heading;
  for (std::size_t i = 0; i + 1 < spine.size(); ++i) {
    const ControlPoint &from = *spine[i], &to = *spine[i + 1];
    const Chord next = i + 2 < spine.size() ? Chord(to, *spine[i + 2]) : chord;
    // The mean of unit directions shrinks at a sharp corner, so the curve turns tightly there and never loops.
    const Vec3 heading = chord.heading, arriving = (heading + next.heading) * 0.5F;
    *out++ = pointOf(from);
    if (2 * std::min(dot(leaving, heading), dot(arriving, heading)) - 1 < kStraight) {
      const Vec3 first = leaving - heading, last = arriving - heading;
      for (int k = 1; k <= extraPoints; ++k, ++out) {
        const float t = static_cast<float>(k) * stride;
        mix(from, to, t, *out);
        out->position = out->position + (first * (1 - t) - last * t) * (t * (1 - t) * chord.distance);
      }
    }
    chord = next;
    leaving = arriving;
  }
  *out++ = pointOf(*spine.back());
  return out;
}

bool isSeen(Spine spine, const Frustum& frustum, float margin) {
  if (frustum.contains(spine[0]->position)) return true;
  Hull hull;
  for (std::size_t i = 0; i < spine.size(); ++i) {
    // Smoothing bulges by less than a third of the way to the next control point.
    const float bulge = length(spine[i]->position - spine[std::min(i + 1, spine.size() - 1)]->position) / 3;
    const float reach = kLongestMitre * length(spine[i]->side) + bulge + margin;
    hull.add({spine[i]->position, {reach, reach, reach}});
  }
  return frustum.sees(hull.extent());
}

/// What a band needs of the camera. From a position, the eye lies along `eye` - position · `nearness`. A view that
/// mirrors the world reverses that, so that a band's texture lies the same way round on the screen.
struct Sight {
  explicit Sight(const Camera& camera)
      : eye((camera.isOrthographic() ? camera.forward() * -1 : camera.position()) * handednessOf(camera.view)),
        nearness(camera.isOrthographic() ? 0 : handednessOf(camera.view)),
        right(unrotate(camera.view, {1, 0, 0})) {}

  Vec3 eye;
  float nearness;
  Vec3 right;
};

/// Sets a side across the strand as the camera sees it, mitred between the pieces before and after.
void mitre(RibbonPoint& point, Vec3 before, Vec3 after) {
  point.side = (before + after) * (point.side.x / (1 + dot(before, after)));
}

void addBand(Spine spine, const CompiledRenderer& renderer, const Sight& view, RibbonBuilder::Output& output) {
  RibbonPoint* const first = output.points + output.pointCount;
  const std::span<RibbonPoint> points(first, smooth(spine, renderer.smoothing, first));
  const bool facesCamera = renderer.facesCamera, measures = !renderer.hasFixedTiles;
  const float material = output.material;
  Sprite* const segments = output.segments + output.segmentCount;
  float distance = 0, frame = static_cast<float>(output.pointCount);
  Vec3 before = view.right;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    RibbonPoint& point = points[i];
    const Vec3 position = point.position, piece = points[i + 1].position - position;
    if (measures) point.along = distance;
    distance += length(piece);
    if (facesCamera) {
      Vec3 after = normalizeOr(cross(view.eye - position * view.nearness, piece), before);
      if (i == 0) before = after;
      // At a hairpin the band folds over. Keeping to the same edge stops it from twisting through nothing.
      if (dot(before, after) < 2 / (kLongestMitre * kLongestMitre) - 1) after = after * -1;
      mitre(point, std::exchange(before, after), after);
    }
    Sprite& segment = segments[i];
    segment.position = position + piece * 0.5F;
    segment.material = material;
    segment.width = segment.height = 1;
    segment.rotation = 0;
    segment.frame = frame++;
    segment.color = point.color;
  }
  if (facesCamera) mitre(points.back(), before, before);
  if (measures) {
    points.back().along = distance;
    const float tileLength = renderer.tileLength * output.scale;
    const float scale = 1 / (tileLength > 0 ? tileLength : distance);
    for (RibbonPoint& point : points) point.along *= scale;
  }
  output.segmentCount += static_cast<std::uint32_t>(points.size() - 1);
  output.pointCount += static_cast<std::uint32_t>(points.size());
}

/// Maps floats to whole numbers that sort in the same order.
std::uint32_t rankOf(float order) {
  const auto bits = std::bit_cast<std::uint32_t>(order);
  return (bits >> 31U) != 0 ? ~bits : bits | 1U << 31U;
}

/// No two are equal. A short strand is sorted by counting, which has no branches to mispredict.
void sortLinks(std::span<std::uint64_t> links) {
  constexpr std::size_t kShort = 12;
  if (links.size() > kShort) return void(std::ranges::sort(links));
  std::array<std::uint64_t, kShort> unsorted;
  for (std::size_t i = 0; i < kShort; ++i) unsorted[i] = i < links.size() ? links[i] : ~std::uint64_t{0};
  for (const std::uint64_t link : std::span(unsorted).first(links.size())) {
    links[static_cast<std::size_t>(
        std::ranges::count_if(unsorted, [link](std::uint64_t other) { return other < link; }))] = link;
  }
}

}  // namespace

std::size_t RibbonBuilder::roomForControlPoint(const CompiledRenderer& renderer) {
  return static_cast<std::size_t>(renderer.smoothing) + 1;
}

void RibbonBuilder::reserve(std::size_t controlPoints) {
  table_.resize(std::bit_ceil(2 * controlPoints));
  named_.resize(controlPoints);
  strandOf_.resize(controlPoints);
  ends_.resize(controlPoints);
  links_.resize(controlPoints);
  spine_.reserve(std::bit_ceil(controlPoints));
}

void RibbonBuilder::groupByStrand(std::span<const ControlPoint> controlPoints, bool hasFixedTiles) {
  reserve(controlPoints.size());
  std::ranges::fill(table_.span(), Slot{0, kNoStrand});

  const auto nameBits = std::bit_cast<std::uint64_t>(std::array{~0U, hasFixedTiles ? 0U : ~0U});
  std::uint32_t strands = 0;
  for (std::size_t i = 0; i < controlPoints.size(); ++i) {
    const auto name = std::bit_cast<std::uint64_t>(controlPoints[i].strand) & nameBits;
    std::size_t slot = (name ^ (name >> 23U)) * 0x9e3779b97f4a7c15U >> 32U;
    for (;; ++slot) {
      slot &= table_.size() - 1;
      if (table_[slot].strand == kNoStrand) {
        ends_[strands] = 0;
        table_[slot] = named_[strands] = {name, strands};
        ++strands;
      }
      if (table_[slot].name == name) break;
    }
    ++ends_[strandOf_[i] = table_[slot].strand];
  }
  ends_.resize(strands);
  named_.resize(strands);
  std::exclusive_scan(ends_.data(), ends_.from(strands), ends_.data(), 0U);

  for (std::uint32_t i = 0; i < controlPoints.size(); ++i)
    links_[ends_[strandOf_[i]]++] = Link{rankOf(controlPoints[i].order)} << 32U | i;
}

void RibbonBuilder::traceSpine(std::span<ControlPoint> controlPoints, std::span<Link> links, bool hasFixedTiles) {
  sortLinks(links);
  spine_.clear();
  for (const Link link : links) {
    ControlPoint& control = controlPoints[static_cast<std::uint32_t>(link)];
    const bool isPastTail = control.surface.life > 1;
    if (control.order == kDeadControlPoint || (isPastTail && spine_.empty())) break;
    float& along = control.order;
    if (hasFixedTiles) along = std::bit_cast<float>(control.strand[1]);
    control.strand = {};
    if (spine_.empty()) {
      spine_.push_back(&control);
      continue;
    }
    const ControlPoint& last = *spine_.back();
    if (hasFixedTiles) along -= kTilePeriod * std::round((along - last.order) / kTilePeriod);
    if (isPastTail) {
      const float kept = (1 - last.surface.life) / (control.surface.life - last.surface.life);
      control.position = last.position + (control.position - last.position) * kept;
      along = last.order + (along - last.order) * kept;
      control.surface.life = 1;
    }
    const Vec3 gap = control.position - last.position;
    if (dot(gap, gap) > kLeastGap * kLeastGap) spine_.push_back(&control);
    if (isPastTail) break;
  }
}

void RibbonBuilder::build(std::span<ControlPoint> controlPoints, const CompiledRenderer& renderer, const Camera& camera,
                          bool isSorted, Output& output) {
  groupByStrand(controlPoints, renderer.hasFixedTiles);
  if (isSorted) std::ranges::sort(named_.span(), {}, &Slot::name);
  const Frustum frustum(camera);
  const Sight view(camera);
  const float maxGap = renderer.maxGap * output.scale;
  const auto isGap = [limit = maxGap * maxGap](const ControlPoint* a, const ControlPoint* b) {
    return dot(a->position - b->position, a->position - b->position) > limit;
  };
  for (const Slot& slot : named_.span()) {
    const std::uint32_t start = slot.strand == 0 ? 0 : ends_[slot.strand - 1];
    traceSpine(controlPoints, links_.span().subspan(start, ends_[slot.strand] - start), renderer.hasFixedTiles);
    for (Spine rest = spine_; rest.size() >= 2;) {
      const auto gap = std::ranges::adjacent_find(rest, isGap);
      const Spine piece(rest.begin(), gap == rest.end() ? gap : gap + 1);
      if (piece.size() >= 2 && isSeen(piece, frustum, renderer.material.vertexOffset * output.scale))
        addBand(piece, renderer, view, output);
      rest = rest.subspan(piece.size());
    }
  }
}

}  // namespace motes::draw
