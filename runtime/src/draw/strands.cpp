#include "draw/strands.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "compile/compiled_renderer.h"
#include "draw/extent.h"

namespace motes::draw {
namespace {

constexpr std::uint32_t kNoStrand = ~0U;
/// Knots nearer than this are one: the direction between them would be noise.
constexpr float kLeastGap = 1e-4F;
/// The cosine of the bend, about 5 degrees, below which a piece looks straight without smoothing.
constexpr float kStraight = 0.996F;
/// A corner's mitre is at most this many times the width.
constexpr float kLongestMitre = 2;

RibbonPoint mix(const RibbonPoint& from, const RibbonPoint& to, float fraction) {
  using Floats = std::array<float, sizeof(RibbonPoint) / sizeof(float)>;
  auto mixed = std::bit_cast<Floats>(from);
  const auto target = std::bit_cast<Floats>(to);
  for (std::size_t i = 0; i < mixed.size(); ++i) mixed[i] += (target[i] - mixed[i]) * fraction;
  return std::bit_cast<RibbonPoint>(mixed);
}

/// Writes the spine, and more points on a cubic wherever it bends. Returns their end.
RibbonPoint* smooth(std::span<const Knot> spine, int extraPoints, RibbonPoint* out) {
  const auto heading = [&](std::size_t from) {
    return normalizeOr(spine[from + 1].position - spine[from].position, {});
  };
  Vec3 chord = heading(0), leaving = chord;
  for (std::size_t i = 0; i + 1 < spine.size(); ++i) {
    const Knot &from = spine[i], &to = spine[i + 1];
    const Vec3 nextChord = i + 2 < spine.size() ? heading(i + 1) : chord;
    // The mean of unit directions shrinks at a sharp corner, so the curve turns tightly there and never loops.
    const Vec3 arriving = (chord + nextChord) * 0.5F;
    *out++ = from;
    if (2 * std::min(dot(leaving, chord), dot(arriving, chord)) - 1 < kStraight) {
      const float distance = length(to.position - from.position);
      for (int k = 1; k <= extraPoints; ++k) {
        const float t = static_cast<float>(k) / static_cast<float>(extraPoints + 1);
        const Vec3 bulge = ((leaving - chord) * (1 - t) - (arriving - chord) * t) * (t * (1 - t) * distance);
        *out = mix(from, to, t);
        out->position = out->position + bulge;
        ++out;
      }
    }
    chord = nextChord;
    leaving = arriving;
  }
  *out++ = spine.back();
  return out;
}

bool isSeen(std::span<const Knot> spine, const Frustum& frustum) {
  if (frustum.contains(spine[0].position)) return true;
  Hull hull;
  for (std::size_t i = 0; i < spine.size(); ++i) {
    // Smoothing bulges by less than a third of the way to the next knot.
    const float bulge = length(spine[i].position - spine[std::min(i + 1, spine.size() - 1)].position) / 3;
    const float reach = kLongestMitre * length(spine[i].side) + bulge;
    hull.add({spine[i].position, {reach, reach, reach}});
  }
  return frustum.sees(hull.extent());
}

void mapTexture(std::span<RibbonPoint> points, float tileLength) {
  float distance = 0;
  points[0].along = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    points[i].along = distance += length(points[i].position - points[i - 1].position);
  const float scale = 1 / (tileLength > 0 ? tileLength : distance);
  for (RibbonPoint& point : points) point.along *= scale;
}

/// Sets each side across the strand as the camera sees it, mitred at corners.
void faceCamera(std::span<RibbonPoint> points, const Camera& camera) {
  const Vec3 eye = camera.position();
  const auto across = [&](std::size_t from, Vec3 fallback) {
    const Vec3 toEye = camera.isOrthographic() ? camera.forward() * -1 : eye - points[from].position;
    return normalizeOr(cross(toEye, points[from + 1].position - points[from].position), fallback);
  };
  Vec3 before = across(0, unrotate(camera.view, {1, 0, 0}));
  for (std::size_t i = 0; i < points.size(); ++i) {
    Vec3 after = i + 1 < points.size() ? across(i, before) : before;
    // At a hairpin the band folds over. Keeping to the same edge stops it from twisting through nothing.
    if (dot(before, after) < 2 / (kLongestMitre * kLongestMitre) - 1) after = after * -1;
    points[i].side = (before + after) * (points[i].side.x / (1 + dot(before, after)));
    before = after;
  }
}

void addBand(std::span<const Knot> spine, const CompiledRenderer& renderer, const Camera& camera,
             Weaver::Output& output) {
  RibbonPoint* first = output.points + output.pointCount;
  const std::span<RibbonPoint> points(first, smooth(spine, renderer.smoothing, first));
  mapTexture(points, renderer.tileLength);
  if (renderer.facesCamera) faceCamera(points, camera);
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    output.segments[output.segmentCount++] = {.position = (points[i].position + points[i + 1].position) * 0.5F,
                                              .material = output.material,
                                              .width = 1,
                                              .height = 1,
                                              .frame = static_cast<float>(output.pointCount + i),
                                              .color = points[i].color};
  }
  output.pointCount += static_cast<std::uint32_t>(points.size());
}

}  // namespace

std::size_t Weaver::roomForKnot(const CompiledRenderer& renderer) {
  return static_cast<std::size_t>(renderer.smoothing) + 1;
}

void Weaver::reserve(std::size_t knots) {
  table_.resize(std::bit_ceil(2 * knots));
  strandOf_.resize(knots);
  ends_.resize(knots);
  links_.resize(knots);
  spine_.resize(knots);
}

void Weaver::groupByStrand(std::span<const Knot> knots) {
  reserve(knots.size());
  std::ranges::fill(table_.span(), Slot{0, kNoStrand});

  std::uint32_t strands = 0;
  for (std::size_t i = 0; i < knots.size(); ++i) {
    const auto name = std::bit_cast<std::uint64_t>(knots[i].unused);
    std::size_t slot = (name ^ (name >> 23U)) * 0x9e3779b97f4a7c15U >> 32U;
    for (;; ++slot) {
      slot &= table_.size() - 1;
      if (table_[slot].strand == kNoStrand) {
        ends_[strands] = 0;
        table_[slot] = {name, strands++};
      }
      if (table_[slot].name == name) break;
    }
    ++ends_[strandOf_[i] = table_[slot].strand];
  }
  ends_.resize(strands);
  std::uint32_t start = 0;
  for (std::uint32_t& count : ends_.span()) start += std::exchange(count, start);

  for (std::uint32_t i = 0; i < knots.size(); ++i) links_[ends_[strandOf_[i]]++] = {knots[i].along, i};
}

void Weaver::orderByName() {
  const std::span slots = table_.span();
  std::ranges::sort(slots.begin(), std::ranges::remove(slots, kNoStrand, &Slot::strand).begin(), {}, &Slot::name);
}

void Weaver::traceSpine(std::span<const Knot> knots, std::span<Link> links) {
  std::ranges::sort(links, {}, &Link::order);
  spine_.resize(links.size());
  std::size_t count = 0;
  for (const Link& link : links) {
    if (link.order == kDeadKnot) break;
    Knot& knot = spine_[count] = knots[link.knot];
    knot.unused[0] = knot.unused[1] = 0;
    const bool isPastTail = knot.surface.life > 1;
    if (isPastTail && count == 0) break;
    if (count > 0) {
      const Knot& last = spine_[count - 1];
      if (isPastTail) {
        const float kept = (1 - last.surface.life) / (knot.surface.life - last.surface.life);
        knot.position = last.position + (knot.position - last.position) * kept;
        knot.surface.life = 1;
      }
      const Vec3 gap = knot.position - last.position;
      if (dot(gap, gap) > kLeastGap * kLeastGap) ++count;
    } else {
      ++count;
    }
    if (isPastTail) break;
  }
  spine_.resize(count);
}

void Weaver::weave(std::span<const Knot> knots, const CompiledRenderer& renderer, const Camera& camera, bool isSorted,
                   Output& output) {
  groupByStrand(knots);
  if (isSorted) orderByName();
  const Frustum frustum(camera);
  const auto isGap = [limit = renderer.maxGap * renderer.maxGap](const Knot& a, const Knot& b) {
    return dot(a.position - b.position, a.position - b.position) > limit;
  };
  for (std::size_t i = 0; i < ends_.size(); ++i) {
    const std::size_t strand = isSorted ? table_[i].strand : i;
    const std::uint32_t start = strand == 0 ? 0 : ends_[strand - 1];
    traceSpine(knots, links_.span().subspan(start, ends_[strand] - start));
    for (std::span<const Knot> rest = spine_.span(); rest.size() >= 2;) {
      const auto gap = std::ranges::adjacent_find(rest, isGap);
      const std::span piece(rest.begin(), gap == rest.end() ? gap : gap + 1);
      if (piece.size() >= 2 && isSeen(piece, frustum)) addBand(piece, renderer, camera, output);
      rest = rest.subspan(piece.size());
    }
  }
}

}  // namespace motes::draw
