#include "effect/solver_laws.h"
#include "sim/solvers/short_range.h"

namespace motes::solvers {
namespace {

constexpr std::size_t kGroupsForAJob = 32;

}  // namespace

void Fluid::solve(std::span<const FluidRecord> records, const Task& task, std::span<Response> responses) {
  const SolverPass& pass = task.pass;
  const float seconds = task.substepSeconds();
  const FluidStep step{seconds, kStiffest / (seconds * seconds), pass.maxNeighbors, pass.hasViscosity};
  grid_.load(records, task, [&](Columns bodies, std::size_t row, const FluidRecord& record) {
    bodies[body::kReach][row] = record.distance * (kFluidRange / 2);
    bodies[body::kDistance][row] = record.distance / 2;
    // A pull that the substeps can't balance with their push would collapse the fluid.
    const float pull = std::min(record.pull, step.stiffest * record.distance / kStiffnessOfLaw);
    bodies[body::kPull][row] = pull * afterDrag(record.body, task) * (0.5F / kPeak);
    bodies[body::kPush][row] = record.push * afterDrag(record.body, task) * (0.5F / kPeak);
    bodies[body::kViscosity][row] = record.viscosity * (0.5F / kUsualWeights);
    bodies[body::kMaxAcceleration][row] = record.maxAcceleration;
  });

  grid_.beginSubsteps(task);
  for (int substep = 0; substep < pass.substeps; ++substep) {
    grid_.sort(0, task);
    const std::size_t scratchSize = pass.maxNeighbors > 0 ? grid_.mostOthers() * kLanes : 0;
    makeRoom(scratch_, scratchSize * task.workers.count());
    task.workers.forRanges(grid_.groups().size(), kGroupsForAJob, [&](int worker, std::size_t first, std::size_t end) {
      for (const BodyGrid::Group& group : grid_.groups().subspan(first, end - first)) {
        const Neighborhood near{group.first, group.count, grid_.findOthers(group, worker, pass.maxNeighbors, task)};
        task.kernels.kickFluid(grid_.bodies(), near, step, scratch_.data() + worker * scratchSize);
      }
    });
    grid_.endSubstep(substep, task);
  }
  grid_.respond(records, task, responses);
}

}  // namespace motes::solvers
