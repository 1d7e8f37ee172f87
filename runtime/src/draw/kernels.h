// Extraction's SIMD kernels, compiled once for each target. Every target gives the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "draw/control_point.h"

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

struct Kernels {
  /// The most keys for which `sortFew` is quicker than parting them first.
  std::size_t few;
  /// Sorts distinct keys that are below 2^63.
  void (*sortFew)(const std::uint64_t* keys, std::size_t count, std::uint64_t* sorted);
  /// `scratch` has room for one more than the smoothing.
  void (*writeBands)(const Spine& spine, const BandStyle& style, Pieces* scratch, BandOutput& output);
};

/// For the target of the interpreter's kernels.
const Kernels& kernelsFor(const char* target);

}  // namespace motes::draw
