#include "sim/solvers/nbody.h"

#include <bit>
#include <cmath>

#include "effect/solver_laws.h"

namespace motes::solvers {
namespace {

/// The same bits everywhere, which std::cbrt doesn't promise.
double cubeRoot(double value) {
  // A third of the exponent is a first guess, for Newton's method.
  auto root = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) / 3 + (std::uint64_t{682} << 52U));
  for (int i = 0; i < 4; ++i) root = (2 * root + value / (root * root)) / 3;
  return root;
}

/// The hardest that the emitter could pull, with all of it on one point. It doesn't change as the particles move, so
/// nor does the length of a substep that follows from it, and only substeps of a steady length keep the energy.
struct WorstCase {
  WorstCase(std::span<const NBodyRecord> records, const MortonOrder& order) {
    double mass = 0, charge = 0;
    float gravity = 0, electric = 0, softeningSquared = records[0].softeningSquared;
    for (std::size_t i = 0; i < records.size(); ++i) {
      const NBodyRecord& record = records[order.record(i)];
      mass += record.mass;
      charge += std::abs(record.charge);
      gravity = std::max(gravity, std::abs(record.gravity));
      electric = std::max(electric, std::abs(record.electric));
      softeningSquared = std::min(softeningSquared, record.softeningSquared);
    }
    pull = gravity * mass + electric * charge;
    stiffness = pull / (softeningSquared * std::sqrt(double{softeningSquared}));
  }

  double pull;  ///< At one metre.
  double stiffness;
};

/// The kick and the push with which the update adds just so much to a particle's position and velocity. A kick, where
/// other solvers shift the start, keeps the path in one piece for the colliders: a detour can be many metres long.
Response responseFor(const NBodyRecord& record, Vec3 position, Vec3 velocity) {
  const float coast = record.coast, decay = 1 - record.drag * coast;
  const Vec3 kick = (position * coast - velocity * record.travel) * (1 / (coast * coast - decay * record.travel));
  return {.push = (velocity - kick * decay) * (1 / coast), .kick = kick};
}

}  // namespace

void NBody::solve(std::span<const NBodyRecord> records, const Task& task, std::span<Response> responses) {
  sums_ = 1;
  const MortonOrder& order = fields_.sort(records);
  const float squaredSeconds = task.seconds * task.seconds;
  const auto count = static_cast<float>(records.size());
  const auto takeWhole = [&](std::span<const FieldSum::Force> forces) {
    for (std::size_t i = 0; i < records.size(); ++i) responses[i].push = forces[i].acceleration;
  };
  if (task.pass.stiffestPair * squaredSeconds <= kSmoothOrbit / count)
    return takeWhole(fields_.sum(records, task.pass.method, false, task));

  const WorstCase worst(records, order);
  const double needed = std::ceil(std::sqrt(worst.stiffness * squaredSeconds / kSmoothOrbit));
  const std::span<const FieldSum::Force> forces = fields_.sum(records, task.pass.method, needed > 1, task);
  const float smooth = kSmoothOrbit * std::min(count / kCrowdOfBodies, 1.F) / squaredSeconds;
  if (std::ranges::none_of(forces, [&](const FieldSum::Force& force) { return force.stiffness > smooth; }))
    return takeWhole(forces);

  // If the tightest orbit needs more substeps than the step can afford, gravity is softened until fewer are stable.
  const auto affordable = std::clamp<std::size_t>(kOrbitWork / records.size(), 1, kMostOrbitSubsteps);
  const double substeps = std::min(needed, static_cast<double>(affordable));
  const double softening = cubeRoot(worst.pull * squaredSeconds / (substeps * substeps * kTightestOrbit));
  takeSubsteps(records, static_cast<unsigned>(substeps), static_cast<float>(softening), task, responses);
}

void NBody::takeSubsteps(std::span<const NBodyRecord> records, unsigned substeps, float leastSoftening,
                         const Task& task, std::span<Response> responses) {
  sums_ += substeps;
  makeRoom(moved_, records.size());
  makeRoom(detours_, records.size());
  const std::span moved(moved_.data(), records.size());
  const float seconds = task.seconds / static_cast<float>(substeps);
  for (std::size_t i = 0; i < records.size(); ++i) {
    moved[i] = records[i];
    moved[i].position = records[i].position + records[i].velocity * ((seconds - task.seconds) / 2);
    moved[i].softeningSquared = std::max(records[i].softeningSquared, leastSoftening * leastSoftening);
    detours_[i] = {};
  }

  // The clusters' errors change from one sum to the next, and would heat a dense ball in many substeps.
  const NBodyMethod method =
      task.pass.method == NBodyMethod::Mipmap && substeps > 1 ? NBodyMethod::Tree : task.pass.method;
  for (unsigned substep = 0; substep < substeps; ++substep) {
    fields_.sort(moved);
    const std::span<const FieldSum::Force> forces = fields_.sum(moved, method, false, task);
    for (std::size_t i = 0; i < records.size(); ++i) {
      NBodyRecord& body = moved[i];
      Detour& detour = detours_[i];
      const Vec3 pull = isFinite(forces[i].acceleration) ? forces[i].acceleration : Vec3{};
      const float kept = 1 / (1 + body.drag * seconds);
      body.velocity = body.velocity * kept;
      detour.velocity = (detour.velocity + pull * seconds) * kept;
      detour.position = detour.position + detour.velocity * seconds;
      // The sort needs finite positions.
      if (const Vec3 next = body.position + (body.velocity + detour.velocity) * seconds; std::isfinite(dot(next, next)))
        body.position = next;
    }
  }
  for (std::size_t i = 0; i < records.size(); ++i) {
    // The last drift went half a substep past the end.
    const auto [position, velocity] = detours_[i];
    responses[i] = responseFor(records[i], position - velocity * (seconds / 2), velocity);
  }
}

}  // namespace motes::solvers
