#include "sim/solvers/workspace.h"

#include "base/hashing.h"

namespace motes::solvers {

void Workers::run(std::size_t tasks, const std::function<void(int, std::size_t)>& task) const {
  if (jobs_ && tasks > 1) return jobs_->forEach(tasks, std::cref(task));
  for (std::size_t i = 0; i < tasks; ++i) task(0, i);
}

Vec3 jitter(std::uint64_t id) {
  const auto part = [&](std::uint64_t axis) { return 2 * unitOf(combine(id, axis)) - 1; };
  return {part(0), part(1), part(2)};
}

void loadWalls(const Body& body, int walls, Columns to, std::size_t first, std::size_t row) {
  for (int i = 0; i < walls; ++i, first += wall::kCount) {
    to.setVector(first + wall::kNormal, row, body.walls[i].normal);
    to[first + wall::kOffset][row] = body.walls[i].offset;
    to[first + wall::kSpeed][row] = body.wallSpeeds[i];
  }
}

Response responseFor(const Body& body, Vec3 position, Vec3 velocity, Vec3 pushed, const Task& task) {
  // The update takes the velocity to change evenly. The shift is what that misses.
  Vec3 shift = position - body.position - (body.velocity + velocity) * (0.5F * task.seconds);
  for (int i = 0; i < task.pass.walls; ++i) {
    // The update's sweep starts where the shift ends, so that must be outside, however the wall then stood.
    const Wall& wall = body.walls[i];
    float room = std::max(dot(wall.normal, body.position) - wall.offset, 0.F);
    if (body.wallSpeeds[i] != 0) room -= body.wallTurn * length(shift - wall.normal * dot(wall.normal, shift));
    shift = shift + wall.normal * std::max(-dot(wall.normal, shift) - room, 0.F);
  }
  return {pushed * (1 / body.coast), shift};
}

}  // namespace motes::solvers
