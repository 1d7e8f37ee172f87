#include "sim/solvers/matching.h"

namespace motes::solvers {
namespace {

/// Halving goes on in this many jobs, once it has made that many parts.
constexpr std::size_t kParts = 16;
constexpr std::size_t kFewForJobs = 1024;
constexpr int kSweeps = 6;
/// Up to this many, every pair is tried.
constexpr std::size_t kFewPairs = 256;

Vec3 extentOf(std::span<const Matching::Item> items) {
  Box box(items[0].position);
  for (const Matching::Item& item : items) box.add(item.position);
  return box.size();
}

/// Rounds the particles' positions to a fine grid. Those that lie on one plane or line then do so exactly, whatever
/// rounding the instance's pose has left in them, and their ties are broken by id.
void snap(std::span<Matching::Item> particles, std::span<const Matching::Item> points) {
  constexpr float kCellsAcross = 4096;
  if (points.empty()) return;
  const float cell = std::max(length(extentOf(points)), 1e-6F) / kCellsAcross;
  const auto snapped = [cell](float part) { return std::floor(part / cell + 0.5F) * cell; };
  for (Matching::Item& item : particles)
    item.position = {snapped(item.position.x), snapped(item.position.y), snapped(item.position.z)};
}

}  // namespace

void Matching::halve(std::size_t first, std::size_t end) {
  const std::span particles(&particles_[first], end - first), points(&points_[first], end - first);
  // Along an axis on which either is flat, any order is as good as another.
  const Vec3 a = extentOf(particles), b = extentOf(points);
  const Vec3 worth{a.x * b.x, a.y * b.y, a.z * b.z};
  const auto axis = worth.x >= worth.y && worth.x >= worth.z ? &Vec3::x : worth.y >= worth.z ? &Vec3::y : &Vec3::z;
  for (const std::span<Item> items : {particles, points}) {
    std::nth_element(items.begin(), items.begin() + items.size() / 2, items.end(),
                     [axis](const Item& p, const Item& q) {
                       return p.position.*axis != q.position.*axis ? p.position.*axis < q.position.*axis : p.id < q.id;
                     });
  }
}

void Matching::halveAll(std::size_t first, std::size_t end) {
  if (end - first < 2) return;
  halve(first, end);
  halveAll(first, first + (end - first) / 2);
  halveAll(first + (end - first) / 2, end);
}

void Matching::uncross(std::size_t count, const Task& task) {
  for (int sweep = 0; sweep < kSweeps && count <= kFewPairs; ++sweep) {
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = a + 1; b < count; ++b) {
        const auto between = [&](std::size_t column) {
          return matches_.vector(column, a) - matches_.vector(column, b);
        };
        if (dot(between(match::kPosition), between(match::kTarget)) >= 0) continue;
        for (std::size_t column = match::kTarget; column < match::kCount; ++column)
          std::swap(matches_[column][a], matches_[column][b]);
      }
    }
  }
  // Rows that are near in this order are near in space. Each sweep tries other distances and other starts.
  for (std::size_t sweep = 0; sweep < kSweeps && count > kFewPairs; ++sweep) {
    for (std::size_t apart = count / 2 - sweep * count / 64; apart >= kLanes; apart = apart * 7 / 8) {
      for (std::size_t first = sweep * apart / 3; first + apart + kLanes <= count; first += 2 * apart)
        task.kernels.uncross(matches_, first, apart, std::min(apart, count - first - apart) / kLanes * kLanes);
    }
  }
}

std::size_t Matching::solve(std::span<const MatchRecord> records, const Task& task) {
  makeRoom(particles_, records.size());
  makeRoom(points_, records.size());
  makeRoom(table_, records.size() * match::kCount);
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < records.size(); ++i) {
    if (records[i].isWanted == 0) continue;
    particles_[count] = {records[i].position, i, records[i].id.value()};
    points_[count++] = {records[i].target, i, records[i].id.value()};
  }
  snap({particles_.data(), count}, {points_.data(), count});

  std::array<std::size_t, kParts + 1> bounds{};
  bounds[kParts] = count;
  std::size_t width = kParts;
  for (; width > 1 && count > kFewForJobs; width /= 2) {
    task.workers.forEach(kParts / width, [&](int, std::size_t part) {
      const std::size_t first = bounds[part * width], end = bounds[(part + 1) * width];
      halve(first, end);
      bounds[part * width + width / 2] = first + (end - first) / 2;
    });
  }
  task.workers.forEach(kParts / width,
                       [&](int, std::size_t part) { halveAll(bounds[part * width], bounds[(part + 1) * width]); });

  matches_ = {table_.data(), count};
  for (std::size_t i = 0; i < count; ++i) {
    matches_.setVector(match::kPosition, i, particles_[i].position);
    matches_.setVector(match::kTarget, i, points_[i].position);
    matches_[match::kDonor][i] = static_cast<float>(points_[i].record);
  }
  uncross(count, task);
  return count;
}

}  // namespace motes::solvers
