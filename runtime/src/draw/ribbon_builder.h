// From the loose points of trails and ribbons to connected bands.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "draw/buffer.h"
#include "effect/compiled_renderer.h"
#include "motes/draw_list.h"

namespace motes::draw {

/// A particle that a strand (one trail or ribbon) runs through, as a draw program writes it. It is laid out as the
/// RibbonPoint that it becomes, whose `along` replaces `order`, and whose `unused` is `strand` set to zeros.
struct ControlPoint {
  Vec3 position;
  float order;  ///< Within its strand, lowest at the newest end. kDeadControlPoint for a particle that has died.
  Vec3 side;
  float erosion;
  Color color;
  Surface surface;  ///< A `life` above 1 is past the strand's tail.
  float frame, additive;
  /// The same for all the control points of one strand. With fixed tiles the first word alone is, and the second is the
  /// float `along`, give or take some kTilePeriods.
  std::array<std::uint32_t, 2> strand;
};

/// Control points nearer than this are one: the direction between them would be noise.
inline constexpr float kLeastGap = 1e-4F;
/// The cosine of the bend, about 5 degrees, below which a piece looks straight without smoothing.
inline constexpr float kStraight = 0.996F;
/// A corner's mitre is at most this many times the width.
inline constexpr float kLongestMitre = 2;

/// Joins control points into bands. Each thread has its own builder, which holds its scratch.
class RibbonBuilder {
 public:
  struct Output {
    RibbonPoint* points;
    Sprite* segments;  ///< Each `frame` is an index into `points`.
    float material;
    float scale;  ///< Multiplies the renderer's lengths.
    std::uint32_t pointCount = 0, segmentCount = 0;
  };

  explicit RibbonBuilder(std::pmr::memory_resource* memory)
      : table_(memory), named_(memory), strandOf_(memory), ends_(memory), links_(memory), spine_(memory) {}

  /// After this, `build` allocates nothing for up to this many control points.
  void reserve(std::size_t controlPoints);
  /// The most points, and the most segments, that a control point can add.
  static std::size_t roomForControlPoint(const CompiledRenderer& renderer);

  /// Adds the strands that the camera sees to the output. With `isSorted`, their order is the same in every frame.
  /// The control points are changed on the way, and can't be used again.
  void build(std::span<ControlPoint> controlPoints, const CompiledRenderer& renderer, const Camera& camera,
             bool isSorted, Output& output);

 private:
  /// A sort key: a control point's `order` in the high word, and its index in the low word.
  using Link = std::uint64_t;
  struct Slot {
    std::uint64_t name;
    std::uint32_t strand;
  };

  /// Fills `links_` with the control points strand by strand, `ends_` with where each strand ends there, and `named_`.
  void groupByStrand(std::span<const ControlPoint> controlPoints, bool hasFixedTiles);
  /// Fills `spine_` with a strand's distinct control points, in order, as far as its tail.
  void traceSpine(std::span<ControlPoint> controlPoints, std::span<Link> links, bool hasFixedTiles);

  Buffer<Slot> table_, named_;
  Buffer<std::uint32_t> strandOf_, ends_;
  Buffer<Link> links_;
  std::pmr::vector<const ControlPoint*> spine_;
};

}  // namespace motes::draw
