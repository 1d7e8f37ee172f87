#include "sim/solvers/body_grid.h"

#include <bit>
#include <cstring>

#include "effect/solver_laws.h"

namespace motes::solvers {
namespace {

/// Several times what a cell holds at rest.
constexpr double kCrowd = 128, kLargestCrowd = 2048;
/// With fewer than four cells along an axis, a cell could be its own neighbour.
constexpr std::uint32_t kLeastBits = 2;
/// The volume within reach of a particle, as a share of the 27 cells around it.
constexpr float kShareInReach = 0.155F;

/// In 1,024ths of a cell, from an origin so low that it is never negative.
std::uint64_t fineCell(float position, double cellsInMetre) {
  return static_cast<std::uint64_t>(
      static_cast<std::int64_t>(std::clamp(position * cellsInMetre * 1024, -0x1p48, 0x1p48) + 0x1p48));
}

/// Eight at a time, which compilers turn into vectors.
void fillEvenly(float* column, std::size_t count, float value) {
  std::array<float, 8> eight;
  eight.fill(value);
  for (; count >= eight.size(); count -= eight.size()) column = std::ranges::copy(eight, column).out;
  std::fill_n(column, count, value);
}

/// Rows that lie one after another.
struct Stretch {
  std::uint32_t first, end;
};

}  // namespace

void BodyGrid::start(std::size_t count, const Task& task) {
  count_ = count;
  columns_ = body::kWalls + wall::kCount * task.pass.walls;
  // An odd number of cache lines, so that the columns don't compete for the same sets.
  const std::size_t stride = ((count + kLanes + 15) / 16 | 1U) * 16;
  makeRoom(table_, columns_ * stride);
  makeRoom(spare_, columns_ * stride);
  makeRoom(ids_, count);
  makeRoom(cells_, count);
  makeRoom(keys_, count);
  makeRoom(entries_, count);
  bodies_ = {table_.data(), stride};
  std::fill_n(table_.begin(), columns_ * stride, 0.F);
}

void BodyGrid::loadBody(std::size_t row, const Body& body) {
  bodies_.setVector(body::kPosition, row, body.position);
  bodies_.setVector(body::kVelocity, row, body.velocity);
  bodies_.setVector(body::kAcceleration, row, body.acceleration);
  bodies_[body::kRecord][row] = static_cast<float>(row);
  ids_[row] = body.id.value();
  loadWalls(body, static_cast<int>((columns_ - body::kWalls) / wall::kCount), bodies_, body::kWalls, row);
}

void BodyGrid::advance(const Advance& by, const Task& task) const {
  task.workers.forRanges(count_, kRowsForAJob, [&](int, std::size_t first, std::size_t end) {
    task.kernels.advance(bodies_, first, end, by);
  });
}

void BodyGrid::beginSubsteps(const Task& task) const {
  advance({0, task.substepSeconds() / 2, task.substepSeconds(), task.pass.walls}, task);
}

void BodyGrid::endSubstep(int substep, const Task& task) const {
  const float seconds = task.substepSeconds();
  const bool isLast = substep + 1 == task.pass.substeps;
  advance({(static_cast<float>(substep) + 0.5F) * seconds, isLast ? seconds / 2 : seconds, isLast ? 0 : seconds,
           task.pass.walls},
          task);
}

float BodyGrid::usualReach() const {
  // A sum of whole numbers is the same in any order, and a float's bits are nearly its logarithm.
  std::uint64_t sum = 0;
  for (std::size_t row = 0; row < count_; ++row)
    sum += std::bit_cast<std::uint32_t>(std::max(1e-6F, bodies_[body::kReach][row]));
  return std::bit_cast<float>(static_cast<std::uint32_t>(sum / count_));
}

void BodyGrid::chooseCells(float leastSide) {
  Box box(bodies_.vector(body::kPosition, 0));
  float reach = 1e-6F;
  for (std::size_t row = 0; row < count_; ++row) {
    box.add(bodies_.vector(body::kPosition, row));
    reach = std::max(reach, bodies_[body::kReach][row]);
  }
  cellsInMetre_ = 1 / (1.001 * std::max(2 * reach, leastSide));
  // One large particle makes all cells large, and they then hold more of the small ones.
  const double ratio = reach / usualReach();
  crowd_ = static_cast<std::uint32_t>(std::min(kCrowd * std::max(ratio * ratio * ratio, 1.0), kLargestCrowd));

  const std::array sides = {box.size().x, box.size().y, box.size().z};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto cells = static_cast<std::uint32_t>(std::min(sides[axis] * cellsInMetre_ + 2, 1e6));
    bits_[axis] = std::max<std::uint32_t>(std::bit_width(cells), kLeastBits);
  }
  const auto most = std::max<std::uint32_t>(std::bit_width(count_) + 1, 3 * kLeastBits);
  while (bits_[0] + bits_[1] + bits_[2] > most) --*std::ranges::max_element(bits_);
  makeRoom(starts_, (std::size_t{1} << most) + 2);
}

void BodyGrid::orderByCell(const Task& task) {
  task.workers.forRanges(count_, kRowsForAJob, [&](int, std::size_t first, std::size_t end) {
    for (std::size_t row = first; row < end; ++row) {
      std::array<std::uint32_t, 3> within{};
      std::uint32_t cell = 0;
      for (std::size_t axis = 3; axis-- > 0;) {
        const std::uint64_t fine = fineCell(bodies_[body::kPosition + axis][row], cellsInMetre_);
        within[axis] = static_cast<std::uint32_t>(fine);
        cell = cell << bits_[axis] | (static_cast<std::uint32_t>(fine >> 10U) & ((1U << bits_[axis]) - 1));
      }
      cells_[row] = cell;
      keys_[row] = mortonKey(within[0], within[1], within[2]);
    }
  });

  // A counting sort. Cell c is counted at c + 2 and dealt out through c + 1, which leaves its start at c.
  const std::uint32_t cells = 1U << (bits_[0] + bits_[1] + bits_[2]);
  std::fill_n(starts_.begin(), cells + 2, 0);
  for (std::size_t row = 0; row < count_; ++row) ++starts_[cells_[row] + 2];
  groups_.clear();
  groups_.reserve(entries_.size());
  for (std::uint32_t cell = 0; cell < cells; ++cell) {
    std::uint32_t first = starts_[cell + 1], left = starts_[cell + 2];
    starts_[cell + 2] += first;
    for (auto groups = static_cast<std::uint32_t>((left + kLanes - 1) / kLanes); groups > 0; --groups) {
      const std::uint32_t count = left / groups;
      groups_.push_back({first, count, cell});
      first += count;
      left -= count;
    }
  }
  for (std::uint32_t row = 0; row < count_; ++row) entries_[starts_[cells_[row] + 1]++] = {keys_[row], row};

  const auto isBefore = [&](const Entry& a, const Entry& b) {
    return a.key != b.key ? a.key < b.key : ids_[recordOf(a.row)] < ids_[recordOf(b.row)];
  };
  task.workers.forRanges(groups_.size(), kRowsForAJob / kLanes, [&](int, std::size_t first, std::size_t end) {
    for (const Group& group : std::span(groups_).subspan(first, end - first)) {
      if (group.first == starts_[group.cell])
        std::sort(entries_.begin() + group.first, entries_.begin() + starts_[group.cell + 1], isBefore);
    }
  });
}

void BodyGrid::sort(float leastSide, const Task& task) {
  chooseCells(leastSide);
  orderByCell(task);
  const Columns sorted{spare_.data(), bodies_.stride};
  // A column at a time, since it is read out of order and one fits in the cache.
  task.workers.forRanges(columns_, count_ > kRowsForAJob ? 1 : columns_, [&](int, std::size_t first, std::size_t end) {
    for (std::size_t column = first; column < end; ++column) {
      const float* from = bodies_[column];
      float* to = sorted[column];
      // Many columns hold one value, such as a property that no particle has its own of.
      if (column < body::kPosition || std::memcmp(from, from + 1, (count_ - 1) * sizeof(float)) == 0) {
        fillEvenly(to, count_, column < body::kPosition ? 0 : from[0]);
        continue;
      }
      for (std::size_t row = 0; row < count_; ++row) to[row] = from[entries_[row].row];
    }
  });
  table_.swap(spare_);
  bodies_ = sorted;
  partCoincident();
  makeRoom(found_, task.workers.count() * (9 * mostOthers()));
}

void BodyGrid::partCoincident() {
  for (std::size_t first = 0, end = 1; first < count_; first = end++) {
    const Vec3 position = bodies_.vector(body::kPosition, first);
    const auto isThere = [&](std::size_t row) {
      const Vec3 way = bodies_.vector(body::kPosition, row) - position;
      return dot(way, way) == 0;
    };
    while (end < count_ && entries_[end].key == entries_[first].key && isThere(end)) ++end;
    for (std::size_t row = first; end - first > 1 && row < end; ++row)
      bodies_.setVector(body::kPosition, row,
                        position + jitter(ids_[recordOf(row)]) * (kParting * bodies_[body::kReach][row]));
  }
}

std::span<const std::uint32_t> BodyGrid::findOthers(const Group& group, int worker, std::uint32_t expected,
                                                    const Task& task) {
  Box box(bodies_.vector(body::kPosition, group.first));
  float reach = 0;
  for (std::size_t row = group.first; row < group.first + group.count; ++row) {
    box.add(bodies_.vector(body::kPosition, row));
    reach = std::max(reach, bodies_[body::kReach][row]);
  }

  // Three cells along X are one stretch, or two where the grid wraps.
  std::array<Stretch, 18> stretches;
  std::size_t stretchCount = 0;
  std::uint32_t around = 0;
  const auto addStretch = [&](std::uint32_t first, std::uint32_t end) {
    stretches[stretchCount] = {starts_[first], starts_[end]};
    around += starts_[end] - starts_[first];
    stretchCount += starts_[end] > starts_[first] ? 1 : 0;
  };
  const std::uint32_t width = 1U << bits_[0], height = 1U << bits_[1], depth = 1U << bits_[2];
  const std::uint32_t x = group.cell & (width - 1), y = group.cell >> bits_[0], z = y >> bits_[1];
  for (std::uint32_t i = 0; i < 9; ++i) {
    const std::uint32_t line = (((z + i / 3 - 1) & (depth - 1)) * height + ((y + i % 3 - 1) & (height - 1))) * width;
    addStretch(line + std::max(x, 1U) - 1, line + std::min(x + 2, width));
    if (x == 0) addStretch(line + width - 1, line + width);
    if (x == width - 1) addStretch(line, line + 1);
  }

  Search search{box.low, box.high, reach, 1.001F};
  for (float found = kShareInReach * static_cast<float>(std::min(around, 27 * crowd_));
       expected > 0 && found > 3 * static_cast<float>(expected); found *= 0.729F)
    search.scale *= 0.9F;

  std::uint32_t* const list = &found_[worker * (9 * mostOthers())];
  std::uint32_t* end = list;
  for (const Stretch& stretch : std::span(stretches).first(stretchCount)) {
    const std::uint32_t stride = (stretch.end - stretch.first - 1) / (3 * crowd_) + 1;
    if (stride == 1) end = task.kernels.findNear(bodies_, stretch.first, stretch.end, search, end);
    for (std::uint32_t row = stretch.first; stride > 1 && row < stretch.end; row += stride) *end++ = row;
  }
  const auto count = static_cast<std::size_t>(end - list);
  if (count <= mostOthers()) return {list, count};
  for (std::size_t i = 0; i < mostOthers(); ++i) list[i] = list[i * count / mostOthers()];
  return {list, mostOthers()};
}

}  // namespace motes::solvers
