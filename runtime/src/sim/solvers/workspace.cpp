#include "sim/solvers/workspace.h"

#include "base/hashing.h"
#include "base/jobs.h"

namespace motes::solvers {

std::size_t Workers::count() const { return jobs_ ? jobs_->threads() : 1; }

void Workers::run(std::size_t tasks, const std::function<void(int, std::size_t)>& task) const {
  if (jobs_ && tasks > 1) return jobs_->forEach(tasks, std::cref(task));
  for (std::size_t i = 0; i < tasks; ++i) task(0, i);
}

Vec3 jitter(std::uint64_t id) {
  const auto part = [&](std::uint64_t axis) { return 2 * unitOf(combine(id, axis)) - 1; };
  return {part(0), part(1), part(2)};
}

Response responseFor(const Body& body, Vec3 position, Vec3 velocity, Vec3 pushed, const Task& task) {
  // The update takes the velocity to change evenly. The shift is what that misses.
  Vec3 shift = position - body.position - (body.velocity + velocity) * (0.5F * task.seconds);
  for (const Wall& wall : std::span(body.walls).first(task.pass.walls)) {
    const float room = std::max(dot(wall.normal, body.position) - wall.offset, 0.F);
    shift = shift + wall.normal * std::max(-dot(wall.normal, shift) - room, 0.F);
  }
  return {pushed * (1 / body.coast), shift};
}

}  // namespace motes::solvers
