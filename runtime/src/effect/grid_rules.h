// What a cell holds, and how the passes of a tick divide a grid. shaders/compute/cells* repeat this and the passes bit
// for bit, and all of it shows in the golden hashes.
//
// Each pass cuts the grid into small groups that share no cell, and changes a group by what is in it and by a hash of
// its index. So no order of groups, on any threads, can change the result.
#pragma once

#include <array>
#include <cstdint>

#include "base/hashing.h"
#include "motes/grid_view.h"

namespace motes::grid {

/// A shade, the falling bit and a material, as in motes::Cell. An empty cell is 0.
using CellBits = std::uint16_t;

inline constexpr std::uint32_t kShadeBits = 0x7f, kFallingBit = Cell::kFalling, kCellBits = 0x3fff;
inline constexpr int kMaterialShift = 8;
inline constexpr std::uint32_t kMaterialSlots = 64;
/// The material of the layer of cells round a grid, which spares the passes any test for its edge.
inline constexpr std::uint32_t kWall = kMaterialSlots - 1;
inline constexpr CellBits kWallCell = kWall << kMaterialShift;

constexpr std::uint32_t materialOf(std::uint32_t cell) { return (cell & kCellBits) >> kMaterialShift; }

/// What the passes need of a material. It lies above kCellBits, so that one word carries a cell and its traits.
using Traits = std::uint32_t;

inline constexpr int kMotionShift = 14, kFlowShift = 16, kDragShift = 21, kWeightShift = 25;
inline constexpr Traits kMotionBits = 3U << kMotionShift;
inline constexpr Traits kLiquidBit = 1U << kMotionShift, kFirmBit = 2U << kMotionShift;  ///< A static one has both.
inline constexpr Traits kFlowBits = 31U << kFlowShift;                                   ///< In 32nds.
inline constexpr Traits kDragBits = 15U << kDragShift;                                   ///< In 16ths.
inline constexpr Traits kWeightBits = 63U << kWeightShift;  ///< Its rank by density, with all gases first.
/// It ages, or it is the one of a reacting pair by which the pair is found.
inline constexpr Traits kAgentBit = 1U << 31U;

constexpr CellMotion motionOf(Traits traits) { return static_cast<CellMotion>((traits & kMotionBits) >> kMotionShift); }
constexpr bool isGas(Traits traits) { return (traits & kMotionBits) == 0; }
constexpr bool isLiquid(Traits traits) { return (traits & kMotionBits) == kLiquidBit; }
constexpr bool isFluid(Traits traits) { return (traits & kFirmBit) == 0; }
constexpr bool isStatic(Traits traits) { return (traits & kMotionBits) == kMotionBits; }
/// Of a cell with its traits: a liquid or a powder that is not falling.
constexpr bool bearsDown(std::uint32_t cell) { return !isGas(cell) && !isStatic(cell) && (cell & kFallingBit) == 0; }
constexpr bool isHeavier(Traits a, Traits b) { return (a & kWeightBits) > (b & kWeightBits); }

/// What sets apart the random numbers of one tick.
enum class Draw : std::uint32_t { ReactX, ReactY, ReactZ, Age, Move, Pressure, Source };

/// A tick's numbers, which are the same for all cells.
struct Tick {
  std::uint32_t number = 0;  ///< It may wrap.
  std::uint32_t seed = 0;
  std::array<std::uint8_t, kMaterialSlots> ageing{};  ///< How many shades each material moves on.

  [[nodiscard]] std::uint32_t key(Draw draw, std::uint32_t which = 0) const {
    return mix32(seed + static_cast<std::uint32_t>(draw) + which);
  }
  /// Blocks of 2 x 2 (x 2) cells start this far below even coordinates. Upwards it changes on each tick, so that a
  /// grain falls on each. Sideways it changes on every second: each time that a resting cell is in a block's top row.
  [[nodiscard]] int upOffset() const { return static_cast<int>(number & 1U); }
  [[nodiscard]] int sideOffset() const { return static_cast<int>(number >> 1U & 1U); }
};

/// After this many ticks, the passes have divided the grid in every way that they can.
inline constexpr std::uint32_t kPhaseCycle = 32;

/// How many cells to either side of its middle a run of the pressure pass reaches.
constexpr int pressureReach(bool isFlat) { return isFlat ? 8 : 4; }

}  // namespace motes::grid
