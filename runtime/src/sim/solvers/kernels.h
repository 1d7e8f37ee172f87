// The solvers' SIMD kernels, compiled once for each target.
//
// A lane is a particle that is acted on. What acts on it comes one at a time, in a fixed order, so no sum depends on
// how many lanes there are.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "motes/types.h"

namespace motes::solvers {

/// The most lanes that a kernel uses. It may read, and where it says so write, this far past the end of a column.
inline constexpr std::size_t kLanes = 8;

/// Numbers for each particle, one column after another.
struct Columns {
  float* data = nullptr;
  std::size_t stride = 0;

  float* operator[](std::size_t column) const { return data + column * stride; }
  [[nodiscard]] Vec3 vector(std::size_t column, std::size_t row) const {
    return {(*this)[column][row], (*this)[column + 1][row], (*this)[column + 2][row]};
  }
  void setVector(std::size_t column, std::size_t row, Vec3 value) const {
    (*this)[column][row] = value.x;
    (*this)[column + 1][row] = value.y;
    (*this)[column + 2][row] = value.z;
  }
};

/// The columns of one wall, from its first.
namespace wall {
enum : std::uint8_t { kNormal, kOffset = 3, kSpeed, kCount };
}

/// A mass or a charge, or many taken as one.
struct Source {
  Vec3 position;
  float strength;
  float spreadSquared;  ///< Adds to the softening.
};

/// Many masses, or many charges of one sign, as they seem from afar.
struct Multipole {
  Vec3 position;
  float strength;
  // The mean products of their offsets from there.
  Vec3 squares;   ///< xx, yy and zz.
  Vec3 products;  ///< yz, zx and xy.
};

/// The columns of positions at which a field is wanted.
namespace probe {
enum : std::uint8_t { kPosition, kSofteningSquared = 3, kField, kStiffness = kField + 3, kCount };
}

/// The columns of a fluid's or a heap's particles.
namespace body {
enum : std::uint8_t {
  // What a substep's pairs do. These are not kept when the rows are sorted.
  kKick,
  kNudge = kKick + 3,
  kImpactShare = kNudge + 3,
  kRestShare,

  kPosition,
  kVelocity = kPosition + 3,
  kAcceleration = kVelocity + 3,
  kPushed = kAcceleration + 3,  ///< The sum of its kicks.
  kRecord = kPushed + 3,        ///< Which one it came from.
  kTouched,                     ///< Not 0 once it has been kicked or nudged.
  kReach,                       ///< Two can meet within the sum of theirs.
  kOwn,                         ///< Six more, below.
  kWalls = kOwn + 6,            ///< Those of `wall`, for each.
};
// A fluid's. A pair adds its two, so the first four are halves.
enum : std::uint8_t { kDistance = kOwn, kPull, kPush, kViscosity, kMaxAcceleration };
// Those of contacts. The last three are halves.
enum : std::uint8_t { kRadius = kOwn, kMass, kGive, kBounce, kFriction, kWeight };
}  // namespace body

/// Up to kLanes particles that lie together, and all that may act on one of them.
struct Neighborhood {
  std::uint32_t first, count;
  std::span<const std::uint32_t> others;
};

/// One stretch of free motion: the kick and the nudge, then a drift, then the outside forces. Walls bound all three.
struct Advance {
  float elapsed;  ///< Of the step, before it.
  float driftSeconds, forceSeconds;
  int walls;
};

/// Where to look for neighbours.
struct Search {
  Vec3 low, high;
  float reach;
  float scale;  ///< Multiplies the reach of each pair.
};

struct FluidStep {
  float seconds;
  float stiffest;  ///< The most acceleration for each metre from the resting distance.
  std::uint32_t maxNeighbors;
  bool hasViscosity;
};

struct ContactStep {
  float seconds, wholeSeconds;
  bool hasFriction;
};

/// The columns of chains that are solved together. Row `link * kLanes + lane` is a particle of chain `lane`.
namespace link {
enum : std::uint8_t {
  kPosition,
  kVelocity = kPosition + 3,
  kAcceleration = kVelocity + 3,
  kStopped = kAcceleration + 3,  ///< The velocity that walls have given it.
  kLean = kStopped + 3,          ///< Only for a root: the link that would lead into it, if it were straight.
  kInverseMass = kLean + 3,      ///< 0 for one that keeps its velocity, and past the tip.
  kLength,                       ///< Of the link to the one before. 0 for a root, and past the tip.
  kCompliance,
  kLoad,  ///< Only for a root: the most that a link's tension has moved a particle in a substep, as a share of the
          ///< link.
  // Shares for each substep.
  kDamping,
  kStraighten,
  kGrip,
  // Scratch.
  kPrevious,
  kHeading = kPrevious + 3,
  kUpper = kHeading + 3,
  kTension,
  kFullTension,  ///< That which would move a particle by the whole link.
  kWalls,
};
}  // namespace link

/// The columns of particles, and of the points that they are matched with.
namespace match {
enum : std::uint8_t { kPosition, kTarget = 3, kDonor = 6, kCount };
}

/// Each adds to the field of the first `count` probes, and may write past them.
struct FieldKernels {
  void (*addNear)(Columns probes, std::size_t count, std::span<const Source> sources);
  void (*addFar)(Columns probes, std::size_t count, std::span<const Multipole> multipoles);
};

struct Kernels {
  FieldKernels field;
  /// These add to the stiffness too, as for a particle whose coupling to the field is 1.
  FieldKernels fieldAndStiffness;

  /// `first` is a multiple of kLanes. It may write past `end`, and clears the kick and the nudge.
  void (*advance)(Columns bodies, std::size_t first, std::size_t end, const Advance& by);
  /// Lists the rows from `first` to `end` that are in reach, and returns the list's end. It may write past that.
  std::uint32_t* (*findNear)(Columns bodies, std::uint32_t first, std::uint32_t end, const Search& search,
                             std::uint32_t* found);
  /// Sets the kick. `scratch` has kLanes for each of the others.
  void (*kickFluid)(Columns bodies, const Neighborhood& near, const FluidStep& step, float* scratch);
  /// Lists the others that may touch one of the balls, and returns the list's end.
  std::uint32_t* (*findTouching)(Columns bodies, const Neighborhood& near, std::uint32_t* found);
  /// Sets the shares.
  void (*countContacts)(Columns bodies, const Neighborhood& near, const ContactStep& step);
  /// Sets the kick and the nudge.
  void (*kickContacts)(Columns bodies, const Neighborhood& near, const ContactStep& step);

  /// One substep of up to kLanes chains. The longest has `particles`, and a row of empty ones follows. It
  /// ends `elapsed` seconds into the step.
  void (*stepChains)(Columns links, std::size_t chains, std::size_t particles, int walls, float seconds, float elapsed);

  /// Swaps the targets of rows `first + i` and `first + apart + i` where that shortens their paths, for each i below
  /// `count`, which is a multiple of kLanes and at most `apart`.
  void (*uncross)(Columns matches, std::size_t first, std::size_t apart, std::size_t count);
};

/// Those of the interpreter's target, by Highway's name for it.
const Kernels& kernelsFor(const char* target);

}  // namespace motes::solvers
