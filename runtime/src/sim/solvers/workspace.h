// What a solver works with, and what it gives back.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory_resource>
#include <vector>

#include "base/jobs.h"
#include "base/vector_math.h"
#include "effect/solver_pass.h"
#include "effect/solver_records.h"
#include "sim/solvers/kernels.h"

namespace motes::solvers {

/// The world's jobs, or just the calling thread. Tasks must not depend on which, or on their order.
class Workers {
 public:
  explicit Workers(const Jobs* jobs) : jobs_(jobs) {}

  [[nodiscard]] std::size_t count() const { return jobs_ ? jobs_->threads() : 1; }
  /// Calls `task(worker, i)` for each i below `tasks`.
  template <class Task>
  void forEach(std::size_t tasks, Task task) const {
    run(tasks, std::ref(task));
  }
  /// Calls `task(worker, first, end)` for ranges of `size` that make up `total`.
  template <class Task>
  void forRanges(std::size_t total, std::size_t size, Task task) const {
    forEach((total + size - 1) / size,
            [&](int worker, std::size_t i) { task(worker, i * size, std::min(total, (i + 1) * size)); });
  }

 private:
  void run(std::size_t tasks, const std::function<void(int, std::size_t)>& task) const;

  const Jobs* jobs_;
};

/// One run of a pass.
struct Task {
  const SolverPass& pass;
  const Kernels& kernels;
  Workers workers;
  float seconds;

  [[nodiscard]] float substepSeconds() const { return seconds / static_cast<float>(pass.substeps); }
};

/// A solver's answer for one particle. It starts as zeros.
struct Response {
  Vec3 push;
  Vec3 shift{}, kick{};  ///< Added to the position and to the velocity, before the update.
};

/// Never shrinks, and grows with room to spare, so that a count that wavers settles on one allocation.
template <class Item>
void makeRoom(std::pmr::vector<Item>& items, std::size_t count) {
  if (count > items.size()) items.resize(count + count / 4);
}

struct Box {
  Vec3 low, high;

  explicit Box(Vec3 position = {}) : low(position), high(position) {}
  void add(Vec3 position) {
    low = lowest(low, position);
    high = highest(high, position);
  }
  [[nodiscard]] Vec3 size() const { return high - low; }
  [[nodiscard]] Vec3 nearest(Vec3 position) const { return lowest(highest(position, low), high); }
};

/// Interleaves the low ten bits of each.
constexpr std::uint32_t mortonKey(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  const auto spread = [](std::uint32_t bits) {
    bits = ((bits & 0x3ffU) | (bits & 0x3ffU) << 16U) & 0x030000ffU;
    bits = (bits | bits << 8U) & 0x0300f00fU;
    bits = (bits | bits << 4U) & 0x030c30c3U;
    return (bits | bits << 2U) & 0x09249249U;
  };
  return spread(x) << 2U | spread(y) << 1U | spread(z);
}

/// A fixed random offset for the particle with that id, from -1 to 1 along each axis.
Vec3 jitter(std::uint64_t id);

/// Drag has already taken this share of a body's outside forces, so a force that must balance them is scaled alike.
inline float afterDrag(const Body& body, const Task& task) { return body.coast / task.seconds; }

/// Writes a body's walls to the columns from `first` on.
void loadWalls(const Body& body, int walls, Columns to, std::size_t first, std::size_t row);

/// What makes the update carry a body to that end. `pushed` is the velocity that it got from other particles. The
/// update's own colliders then do again what the walls did, with their bounce, friction and events.
Response responseFor(const Body& body, Vec3 position, Vec3 velocity, Vec3 pushed, const Task& task);

}  // namespace motes::solvers
