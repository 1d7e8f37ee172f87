// Particles that act at short range, sorted on a spatial hash and carried through a step's substeps.
#pragma once

#include "base/prefetch.h"
#include "sim/solvers/workspace.h"

namespace motes::solvers {

/// The hash is a grid that wraps round, with about as many cells as particles, so that its cost doesn't depend on how
/// far they have spread. Rows are in order of cell, position within it and id: never in that of memory.
class BodyGrid {
 public:
  /// Up to kLanes rows of one cell.
  struct Group {
    std::uint32_t first, count, cell;
  };

  explicit BodyGrid(std::pmr::memory_resource* memory) : memory_(memory) {}

  /// `fill(bodies, row, record)` sets a row's reach and the solver's own columns.
  template <class Record, class Fill>
  void load(std::span<const Record> records, const Task& task, Fill fill) {
    start(records.size(), task);
    task.workers.forRanges(count_, kRowsForAJob, [&](int, std::size_t first, std::size_t end) {
      for (std::size_t row = first; row < end; ++row) {
        loadBody(row, records[row].body);
        fill(bodies_, row, records[row]);
      }
    });
  }
  [[nodiscard]] Columns bodies() const { return bodies_; }
  [[nodiscard]] std::size_t size() const { return count_; }

  /// Moves to the middle of the first substep, or from that of one to that of the next or to the end of the step.
  void beginSubsteps(const Task& task) const;
  void endSubstep(int substep, const Task& task) const;

  /// Sorts the rows into cells of at least that side, and parts any that coincide.
  void sort(float leastSide, const Task& task);
  [[nodiscard]] std::span<const Group> groups() const { return groups_; }
  /// The rows that may be in reach of a group. Of a crowd it takes an even sample, which keeps the cost linear.
  /// With `expected`, it searches only far enough for well over that many each. Valid until the worker's next call.
  std::span<const std::uint32_t> findOthers(const Group& group, int worker, std::uint32_t expected, const Task& task);
  /// No list of others is longer.
  [[nodiscard]] std::size_t mostOthers() const { return 8 * std::size_t{crowd_}; }
  /// The geometric mean of the reaches.
  [[nodiscard]] float usualReach() const;

  template <class Record>
  void respond(std::span<const Record> records, const Task& task, std::span<Response> responses) const {
    task.workers.forRanges(count_, kRowsForAJob, [&](int, std::size_t first, std::size_t end) {
      for (std::size_t row = first; row < end; ++row) {
        const std::uint32_t coming = recordOf(std::min(row + kAhead, end - 1));
        prefetch(&records[coming].body.position.x);
        prefetch(&records[coming].body.velocity.z);
        prefetch(&responses[coming]);
        if (bodies_[body::kTouched][row] == 0) continue;
        const std::uint32_t record = recordOf(row);
        responses[record] = responseFor(records[record].body, bodies_.vector(body::kPosition, row),
                                        bodies_.vector(body::kVelocity, row), bodies_.vector(body::kPushed, row), task);
      }
    });
  }

 private:
  static constexpr std::size_t kRowsForAJob = 2048;
  /// How many rows early a record is fetched.
  static constexpr std::size_t kAhead = 24;

  struct Entry {
    std::uint32_t key, row;
  };

  [[nodiscard]] std::uint32_t recordOf(std::size_t row) const {
    return static_cast<std::uint32_t>(bodies_[body::kRecord][row]);
  }
  void start(std::size_t count, const Task& task);
  void loadBody(std::size_t row, const Body& body);
  void advance(const Advance& by, const Task& task) const;
  void chooseCells(float leastSide);
  void orderByCell(const Task& task);
  void partCoincident();

  std::pmr::memory_resource* memory_;
  std::size_t count_ = 0, columns_ = 0;
  Columns bodies_;
  std::pmr::vector<float> table_{memory_}, spare_{memory_};
  std::pmr::vector<std::uint64_t> ids_{memory_};  ///< For each record.

  double cellsInMetre_ = 1;
  std::array<std::uint32_t, 3> bits_{};  ///< Of the count of cells along each axis.
  std::uint32_t crowd_ = 0;              ///< More in a cell than this are sampled.
  std::pmr::vector<std::uint32_t> cells_{memory_}, keys_{memory_}, starts_{memory_};
  std::pmr::vector<Entry> entries_{memory_};
  std::pmr::vector<Group> groups_{memory_};
  std::pmr::vector<std::uint32_t> found_{memory_};  ///< A stretch for each worker.
};

}  // namespace motes::solvers
