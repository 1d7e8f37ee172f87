// What a step finds to do: births to give, particles to remove and events to tell the game.
#pragma once

#include <memory_resource>

#include "base/out_of_memory.h"
#include "world/instance.h"

namespace motes {

/// Ids fit a double, so that any JSON reader gets them whole.
inline constexpr std::uint64_t kIdMask = (std::uint64_t{1} << 53U) - 1;

/// Births into one emitter with consecutive ids, evenly spaced in time. Birth k has id `firstId` + k.
struct BirthRun {
  enum class Source : std::uint8_t { Spawner, Event, Request };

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
  /// If its event occurs again for the same parent in this step: the index of the EventSeries that has the rest.
  std::int32_t series = -1;
  std::uint64_t parentId = 0;
  /// Where the words of its emitter's CompiledEmitter::payload start, if a parent has given them.
  std::int32_t payload = -1;
  bool atEmitter = false;  ///< For Source::Request.

  [[nodiscard]] std::uint64_t count() const { return end - first; }
  /// Seconds from birth k to the end of the window.
  [[nodiscard]] double remaining(std::uint64_t k) const {
    const double seconds = firstRemaining - spacing * static_cast<double>(static_cast<std::int64_t>(k));
    return seconds > 0 ? seconds : 0;
  }
};

/// The occurrences of one event for one particle in one step, in order of time. There may be hundreds, of which few
/// find room, so each becomes a BirthRun only when its turn comes.
struct EventSeries {
  Instance* instance;
  const CompiledEvent* event;
  std::uint64_t parentId, firstOrdinal;
  std::uint32_t next, end;  ///< The occurrences that are left.
  std::uint32_t children;   ///< For each.
  std::int32_t payload;     ///< As for a BirthRun.
  float probability;
  float remaining, interval;  ///< Seconds from occurrence 0 to the end of the window, and from each to the next.
  Vec3 position, stride, velocity, normal;
  Color color;
  float size, depth;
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
  std::uint64_t order;  ///< Decides between two for the same cell, whatever their order in memory.
  Vec3 position;        ///< In the effect's space.
  int grid;
  CellMaterial material;
};

/// What one job gathers. Jobs' outputs are merged in the order of their chunks. Several jobs may work for one instance
/// at once, and adding to an output never throws: what has no memory is counted as dropped.
struct StepOutput {
  explicit StepOutput(std::pmr::memory_resource* memory)
      : deaths(memory), births(memory), series(memory), payloads(memory), signals(memory), cells(memory) {}

  /// Inlined, so that the run is built where it will stay. Copying one that has just been written stalls.
  [[gnu::always_inline]] void addBirths(const BirthRun& run) {
    if (!births.add(run)) drop(*run.instance, run.emitter, run.count());
  }
  void addSignal(Instance& instance, const RaisedEvent& signal);
  void addCell(const LeftCell& cell);
  /// Counts births that there is no memory even to ask for.
  void drop(Instance& instance, int emitter, std::uint64_t count);
  /// Sorts the cells by instance and order, and keeps as many as one step may leave.
  void orderCells();
  void release();

  FallibleList<Death> deaths;
  FallibleList<BirthRun> births;
  FallibleList<EventSeries> series;
  FallibleList<std::uint32_t> payloads;
  FallibleList<RaisedEvent> signals;
  FallibleList<LeftCell> cells;
  std::size_t cellsKept = 0;  ///< By the last `orderCells`.
  std::uint64_t birthsDropped = 0;
  bool hasSignals = false;  ///< Also if all were dropped.
};

/// Counts signals towards an instance's Notices, and returns how many of them are within kMaxSignals. Jobs may call it
/// at once.
std::uint64_t countSignals(Instance& instance, std::uint64_t count);

}  // namespace motes
