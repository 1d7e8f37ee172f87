#include "sim/solvers/short_range.h"

namespace motes::solvers {
namespace {

constexpr std::size_t kGroupsForAJob = 64;
/// How many neighbours a group in a heap has, with room to spare.
constexpr std::size_t kUsualOthers = 96;
// In radii of a usual ball.
constexpr float kSkin = 0.6F, kCellSide = 3.6F;

}  // namespace

void Contacts::listOthers(float cellSide, const Task& task) {
  grid_.sort(cellSide, task);
  const std::span<const BodyGrid::Group> groups = grid_.groups();
  const std::size_t batches = groups.size() / kGroupsForAJob + 1;
  if (batches > batches_.size()) {
    makeRoom(batches_, batches);
    for (auto& batch : batches_) batch.reserve(2 * kGroupsForAJob * kUsualOthers);
  }
  task.workers.forRanges(groups.size(), kGroupsForAJob, [&](int worker, std::size_t first, std::size_t end) {
    std::pmr::vector<std::uint32_t>& batch = batches_[first / kGroupsForAJob];
    batch.clear();
    for (const BodyGrid::Group& group : groups.subspan(first, end - first)) {
      const std::span<const std::uint32_t> others = grid_.findOthers(group, worker, 0, task);
      batch.push_back(static_cast<std::uint32_t>(others.size()));
      batch.insert(batch.end(), others.begin(), others.end());
      batch.resize(batch.size() + 1 + others.size());
    }
  });
  makeRoom(listedAt_, grid_.size());
  for (std::size_t row = 0; row < grid_.size(); ++row) listedAt_[row] = grid_.bodies().vector(body::kPosition, row);
}

float Contacts::strayed() const {
  const Columns bodies = grid_.bodies();
  Box moves(bodies.vector(body::kPosition, 0) - listedAt_[0]);
  for (std::size_t row = 1; row < grid_.size(); ++row) moves.add(bodies.vector(body::kPosition, row) - listedAt_[row]);
  return length(moves.size());
}

void Contacts::collide(const ContactStep& step, const Task& task) {
  // Every count must be known before any kick.
  for (const bool isCounting : {true, false}) {
    task.workers.forRanges(grid_.groups().size(), kGroupsForAJob, [&](int, std::size_t first, std::size_t end) {
      std::uint32_t* list = batches_[first / kGroupsForAJob].data();
      for (const BodyGrid::Group& group : grid_.groups().subspan(first, end - first)) {
        const Neighborhood listed{group.first, group.count, {list + 1, *list}};
        std::uint32_t* touching = list + 1 + *list;
        if (isCounting) *touching = task.kernels.findTouching(grid_.bodies(), listed, touching + 1) - (touching + 1);
        const auto kernel = isCounting ? task.kernels.countContacts : task.kernels.kickContacts;
        kernel(grid_.bodies(), {group.first, group.count, {touching + 1, *touching}}, step);
        list = touching + 1 + *list;
      }
    });
  }
}

void Contacts::solve(std::span<const ContactRecord> records, const Task& task, std::span<Response> responses) {
  grid_.load(records, task, [&](Columns bodies, std::size_t row, const ContactRecord& record) {
    bodies[body::kReach][row] = bodies[body::kRadius][row] = record.radius;
    bodies[body::kMass][row] = record.body.mass;
    bodies[body::kGive][row] = record.give;
    bodies[body::kBounce][row] = record.bounce / 2;
    bodies[body::kFriction][row] = record.friction / 2;
    bodies[body::kWeight][row] = length(record.body.acceleration) / 2;
  });
  const float radius = grid_.usualReach(), skin = kSkin * radius;
  for (std::size_t row = 0; row < records.size(); ++row) grid_.bodies()[body::kReach][row] += skin / 2;

  const ContactStep step{task.substepSeconds(), task.seconds, task.pass.hasFriction};
  grid_.beginSubsteps(task);
  for (int substep = 0; substep < task.pass.substeps; ++substep) {
    if (substep == 0 || strayed() > skin) listOthers(kCellSide * radius, task);
    collide(step, task);
    grid_.endSubstep(substep, task);
  }
  grid_.respond(records, task, responses);
}

}  // namespace motes::solvers
