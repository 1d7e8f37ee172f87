// What a grid asks of a GPU. The device then has the true cells, and the Grid a copy that follows them.
#pragma once

#include <functional>
#include <span>

#include "effect/grid_rules.h"

namespace motes::grid {

/// What a source adds in one tick.
struct Pouring {
  std::uint32_t count = 0, key = 0;
};

struct PaintedCell {
  std::uint32_t index;  ///< Along x, then y, then z.
  std::uint32_t bits;
};

/// How far up a cell that a particle leaves may climb to find room, as when many particles land on one spot in a step.
inline constexpr int kLongestClimb = 16;
/// A reaction's particles are born on a face. Within this many metres of one, a path starts on its open side, so that
/// rounding doesn't choose.
inline constexpr double kOnFace = 2e-5;

class DeviceGrid {
 public:
  /// Gets a whole chunk's cells along x, then y, then z. Those outside the grid mean nothing.
  using Receiver = std::function<void(std::uint32_t chunk, std::span<const CellBits> cells)>;

  virtual ~DeviceGrid() = default;

  /// Replaces the cells, which are by Lattice::indexOf. Changes that are on their way are forgotten.
  virtual void upload(std::span<const CellBits> cells, std::uint32_t seed, std::uint32_t nextTick) = 0;
  /// The tick runs when the device next advances the instance. `pourings` has one for each source, or none.
  virtual void queue(const Tick& tick, std::span<const Pouring> pourings) = 0;
  /// By the rules of Grid::paint.
  virtual void paint(std::span<const PaintedCell> cells, bool replaces) = 0;
  /// Hands over the changed chunks that have arrived, and sends for the next. With `wait`, all of them.
  virtual void receive(bool wait, const Receiver& receiver) = 0;
};

}  // namespace motes::grid
