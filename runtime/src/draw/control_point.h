// What a trail's or a ribbon's draw program writes, and the limits by which both back ends join those into bands.
#pragma once

#include <array>
#include <cstdint>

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

}  // namespace motes::draw
