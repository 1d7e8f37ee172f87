// Extraction's SIMD kernels, compiled once for each target. Every target gives the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "cpu/executable.h"
#include "draw/control_point.h"
#include "draw/depth_sort.h"

namespace motes::draw {

/// A kernel may read this many values past the end of its input.
inline constexpr std::size_t kOverread = 32;

/// The control points of several bands, one band after another.
struct Spine {
  const ControlPoint** points;
  /// Their positions again, as rows. Each row has a value before its first, which is 0.
  float *x, *y, *z;
  float* continues;  ///< 0 at the last of a band, and otherwise 1.
  std::size_t size = 0;
};

/// One straight piece of each of some chords. A chord is the way from a control point to the next.
struct alignas(64) Pieces {
  static constexpr std::size_t kChords = 128;
  using Row = float[kChords];

  Row start[3], middle[3], length;
  Row across[3];  ///< A unit vector, square to the piece and to the line of sight. NaN if those are parallel.
};

/// What a band needs of the camera. From a position, the eye lies along `eye` - position · `nearness`.
struct Sight {
  Vec3 eye;
  float nearness;
  Vec3 right;
};

struct BandStyle {
  Sight sight;
  int smoothing;
  bool facesCamera, hasFixedTiles;
  float tileLength, material;
};

/// Where the next records go.
struct BandOutput {
  RibbonPoint* point;
  Sprite* segment;
  float frame;  ///< By which a segment refers to that point.
};

/// The positions of a batch's records, in chunks. A record with no width is hidden.
struct DepthRows {
  const float *x, *y, *z, *width;
  std::span<const std::uint8_t> counts;  ///< Of each chunk's records, which follow one another with no gaps.
  std::uint32_t firstRecord;             ///< As for SortItem::record.
};

struct FoundDepths {
  std::uint32_t items = 0;
  DepthSpan all{};
  DepthSpan ties{};  ///< Of the depths that one record shares with the next.
};

struct SpriteArrays {
  Sprite* sprites;
  SpriteDetail* details;  ///< Null if none has one.
};
/// The most for one call of `copySprites`.
inline constexpr std::size_t kCopiesInTask = 4096;

struct Kernels {
  /// The most keys for which `sortFew` is quicker than parting them first.
  std::size_t few;
  /// Sorts distinct keys that are below 2^63.
  void (*sortFew)(const std::uint64_t* keys, std::size_t count, std::uint64_t* sorted);
  /// `scratch` has room for one more than the smoothing.
  void (*writeBands)(const Spine& spine, const BandStyle& style, Pieces* scratch, BandOutput& output);
  /// Writes an item for each record that shows, with the bits of its depth, less the bias, for a key. It may write
  /// kOverread more.
  FoundDepths (*findDepths)(const DepthRows& rows, const Matrix& view, float bias, SortItem* items);
  /// Copies `from[order[i] & kIndexBits]` to `to[i]`, and likewise the details of those with kDetailBit.
  void (*copySprites)(std::span<const std::uint32_t> order, SpriteArrays from, SpriteArrays to);
};

/// For the target of the interpreter's kernels.
const Kernels& kernelsFor(const char* target);

}  // namespace motes::draw
