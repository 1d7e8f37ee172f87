// What a step finds to do: births to give, particles to remove and events to tell the game.
#pragma once

#include <memory_resource>
#include <vector>

#include "world/instance.h"

namespace motes {

/// Ids fit a double, so that any JSON reader gets them whole.
inline constexpr std::uint64_t kIdMask = (std::uint64_t{1} << 53U) - 1;

/// Births into one emitter with consecutive ids, evenly spaced in time. Birth k has id `firstId` + k.
struct BirthRun {
  enum class Source : std::uint8_t { Spawner, Event, Hand };

  Instance* instance = nullptr;
  int emitter = 0;
  Source source = Source::Spawner;
  std::uint64_t firstId = 0;
  std::uint64_t first = 0, end = 0;  ///< The range of k.
  double firstRemaining = 0, spacing = 0;
  std::uint64_t index = 0;  ///< Of birth `first`.

  // A spawner's births take these from the instance. They are in the emitter's space.
  Vec3 origin{}, velocity{};
  Vec3 normal{};  ///< If not zero, the shape's up.
  Color color{};
  float size = 1, depth = 0;
  std::uint64_t parentId = 0;

  [[nodiscard]] std::uint64_t count() const { return end - first; }
  /// Seconds from birth k to the end of the window.
  [[nodiscard]] double remaining(std::uint64_t k) const {
    const double seconds = firstRemaining - spacing * static_cast<double>(static_cast<std::int64_t>(k));
    return seconds > 0 ? seconds : 0;
  }
};

struct RaisedEvent {
  Event event;
  std::uint64_t order = 0;  ///< Breaks ties in time, whatever the order in memory.
};

struct Death {
  Instance* instance;
  std::uint32_t index;
  bool nonFinite;
};

/// A cell that a particle leaves in a grid.
struct LeftCell {
  Instance* instance;
  std::uint64_t order;  ///< Decides between two for one place, whatever their order in memory.
  Vec3 position;        ///< In the effect's space.
  int grid;
  CellMaterial material;
};

/// What one job gathers. Jobs' harvests are merged in the order of their chunks.
struct Harvest {
  explicit Harvest(std::pmr::memory_resource* memory)
      : deaths(memory), births(memory), signals(memory), cells(memory) {}

  std::pmr::vector<Death> deaths;
  std::pmr::vector<BirthRun> births;
  std::pmr::vector<RaisedEvent> signals;
  std::pmr::vector<LeftCell> cells;
};

}  // namespace motes
