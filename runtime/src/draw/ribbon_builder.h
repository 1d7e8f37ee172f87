// From the loose points of trails and ribbons to connected bands.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "draw/buffer.h"
#include "effect/compiled_renderer.h"
#include "motes/draw_list.h"

namespace motes::draw {

/// A particle that a strand runs through, as a draw program gives it. Until it is woven in, `along` is its order from
/// the newest end, the bits of `unused` name its strand, and a life above 1 is past the tail.
using ControlPoint = RibbonPoint;

/// Knots nearer than this are one: the direction between them would be noise.
inline constexpr float kLeastGap = 1e-4F;
/// The cosine of the bend, about 5 degrees, below which a piece looks straight without smoothing.
inline constexpr float kStraight = 0.996F;
/// A corner's mitre is at most this many times the width.
inline constexpr float kLongestMitre = 2;

/// One thread's scratch.
class RibbonBuilder {
 public:
  struct Output {
    RibbonPoint* points;
    Sprite* segments;  ///< Each `frame` is a place in `points`.
    float material;
    float scale;  ///< Multiplies the renderer's lengths.
    std::uint32_t pointCount = 0, segmentCount = 0;
  };

  explicit RibbonBuilder(std::pmr::memory_resource* memory)
      : table_(memory), named_(memory), strandOf_(memory), ends_(memory), links_(memory), spine_(memory) {}

  /// Makes sure that weaving this many knots allocates nothing.
  void reserve(std::size_t knots);
  /// The most points, and the most segments, that a knot can add.
  static std::size_t roomForKnot(const CompiledRenderer& renderer);

  /// Adds the strands that the camera sees to the output. With `isSorted`, their order is the same in every frame.
  /// It spoils the knots.
  void weave(std::span<ControlPoint> knots, const CompiledRenderer& renderer, const Camera& camera, bool isSorted,
             Output& output);

 private:
  /// A knot's order in its strand, above its place among the knots.
  using Link = std::uint64_t;
  struct Slot {
    std::uint64_t name;
    std::uint32_t strand;
  };

  /// Fills `links_` with the knots strand by strand, `ends_` with where each strand ends there, and `named_`.
  void groupByStrand(std::span<const ControlPoint> knots);
  /// Fills `spine_` with a strand's distinct knots, in order, as far as its tail.
  void traceSpine(std::span<ControlPoint> knots, std::span<Link> links);

  Buffer<Slot> table_, named_;
  Buffer<std::uint32_t> strandOf_, ends_;
  Buffer<Link> links_;
  std::pmr::vector<const ControlPoint*> spine_;
};

}  // namespace motes::draw
