// The operations of the IR. Every value is 32 bits: a float or, where it says so, a word.
#pragma once

#include <array>
#include <cstdint>

namespace motes {

/// Each gives the same bits on every target, for every input. Only a NaN's payload may differ, and nothing reads it.
enum class Op : std::uint8_t {
  Constant,  ///< The immediate's bits.
  Stream,    ///< The particle's word in the stream that the immediate names.
  Uniform,   ///< The instance's word in the slot that the immediate names.
  Result,    ///< Of an operation that has several results, the one that the immediate names.
  Coarse,    ///< Marks its argument as a coarse part (see program/growth.h). Lowering removes it.
  // Only the interpreter has these four: see cpu/executable.h.
  Guard,
  Loop,
  Uniforms,
  Copy,

  Add,
  Subtract,
  Multiply,
  Divide,
  MultiplyAdd,  ///< Only the interpreter has it, to save a pass. It rounds twice.
  Min,          ///< a < b ? a : b
  Max,          ///< a > b ? a : b
  Saturate,     ///< Clamps to 0 to 1. NaN gives 0.
  Abs,
  Floor,
  Sqrt,
  Less,  ///< Comparisons give 1 or 0.
  LessEqual,
  Equal,
  Select,  ///< a != 0 ? b : c. Its immediate may be kSeldom.

  SinCos,  ///< Two results.
  Exp,
  Log,
  Atan2,
  Noise,  ///< Perlin noise at (a, b, c). The word d moves it by whole cells: see kNoiseStrides.
  Curl,   ///< Three results: the curl of three such noises.

  ProductError,  ///< What rounding takes from a * b.
  Remainder,     ///< Two results: a whole number n near a / (b + c), and a - n * (b + c) with no digits lost.

  Difference,       ///< Two words' signed difference, as a float.
  SplitDifference,  ///< The same, exactly, in two results: a multiple of 1,024 and the rest.
  Advance,          ///< The word a, plus the whole number b times the word c, modulo 2^32.
  Hash,             ///< Mixes two words into one.
  Random,           ///< Mixes two words into a float from 0 up to 1.
  Table,            ///< The entry at floor(a), clamped, of the table that the immediate names.
  /// A ray's two ends, its instance, the seconds that it takes and its radius, which only the instance's colliders
  /// heed; four results: fraction and normal. The immediate is a CastTarget.
  Cast,
  /// A key of two words, and an instance. It gives the row with that key, or -1, in the instance's table that the
  /// immediate names. Other programs have filled the table earlier in the step.
  Find,
  /// Such a row, its instance, and what to give for -1. The immediate is the table times kMaxColumns, plus a column.
  Fetch,
  Columns,  ///< Only the interpreter has it, in place of Fetch: see cpu/executable.h.

  // Only a material has these: see material_program.h.
  Input,     ///< The float of PixelInputs that the immediate names.
  Number,    ///< The one of Material::numbers that it names.
  Sample,    ///< Four results: the texture that it names, at (a, b) in frame c.
  Gradient,  ///< Four results: the colour at a, of those in Material::numbers from the immediate on.
};

/// Says of a Select that whole chunks of particles often have no use for `b`, so that it pays to test before working it
/// out. It never changes the result.
inline constexpr std::uint32_t kSeldom = 1;

inline constexpr std::uint32_t kMaxColumns = 64;

enum class CastTarget : std::uint8_t {
  GameWorld,
  InstanceColliders,
  Cells,
  /// As InstanceColliders, but the normal's three results hold the surface's velocity. If that isn't 0, the fraction's
  /// result holds how much faster the surface advances at the ray's start than at the hit.
  ColliderVelocity,
  NearestMover,  ///< No ray: the normal of the moving instance collider that is nearest to its start.

  // The rest ask what the game has supplied (see effect/compiled_supply.h).
  Field,  ///< In place of the seconds, the radius of a ball. The results are those of sweepField.
  /// No ray: its start is three draws from 0 to 1. Its end's x is 1 to choose among vertices, and its y is 1 for an
  /// emitter that moves with the instance. The results are the triangle or vertex that is chosen, and the position.
  SurfacePoint,
  // These take that choice in place of the first draw. A vector is in the last three results, and alpha in the first.
  SurfaceNormal,
  SurfaceVelocity,
  SurfaceColor,
};

inline constexpr int kMaxArguments = 9;

/// What one cell along each axis adds to the word from which noise hashes a corner of its lattice.
inline constexpr std::array<std::uint32_t, 3> kNoiseStrides = {0x9e3779b1U, 0x85ebca77U, 0xc2b2ae3dU};

constexpr int resultCount(Op op) {
  switch (op) {
    case Op::Guard:
    case Op::Loop: return 0;
    case Op::SinCos:
    case Op::Remainder:
    case Op::SplitDifference: return 2;
    case Op::Curl: return 3;
    case Op::Uniforms:
    case Op::Columns:
    case Op::Sample:
    case Op::Gradient:
    case Op::Cast: return 4;
    default: return 1;
  }
}

}  // namespace motes
