#include "sim/solvers/chain.h"

namespace motes::solvers {
namespace {

/// The share of its length to which a pinned chain reaches. Any straighter, and its tensions have no bound.
constexpr float kFullReach = 0.995F;
/// A tip may cross this share of its chain's length in a step, however short the links are.
constexpr float kBriskTip = 0.1F;

Vec3 atMost(Vec3 way, float most) { return length(way) > most ? normalize(way) * most : way; }

}  // namespace

Chain::Chain(std::span<const LinkRecord> records, std::span<const std::uint32_t> members, const Task& task)
    : records_(records), members_(members), task_(&task) {
  // A root that jumps out of reach, as in a teleport, takes its chain along. Pulled there, the chain would be flung.
  const LinkRecord& first = (*this)[0];
  if (!pass().isPinned || first.isLinked == 0 || tip() == 0) return;
  const Vec3 jump = first.root - first.body.position - first.carried * stepSeconds();
  if (length(jump) > (*this)[1].length && length(jump) > reach()) jump_ = jump;
}

float Chain::reach() const {
  float sum = 0;
  for (std::size_t i = 1; i <= tip(); ++i) sum += (*this)[i].length;
  return sum;
}

// A newborn joins at its link's length, the way that it was born from the one before, and gains no speed by it.
Vec3 Chain::laidOut(std::size_t i, Vec3 before) const {
  const LinkRecord& own = (*this)[i];
  if (i == 0) return own.root;
  Vec3 way = own.body.position - (*this)[i - 1].body.position;
  way = length(way) > 1e-3F * own.length ? normalize(way) : own.direction;
  // A chain that is exactly straight could never buckle towards a goal on its own line.
  if (pass().hasGoal) way = normalize(way + jitter(own.body.id.value()) * 0.01F);
  // Nor could one that stands straight against its weight ever fall. It falls in the XY plane, which suits 2D too.
  if (!pass().hasGoal && dot(way, normalize(own.body.acceleration)) < -0.9999F) {
    const Vec3 sway = jitter(own.body.id.value());
    way = normalize(way + Vec3{sway.x, sway.y, 0} * 0.01F);
  }
  return before + way * own.length;
}

Vec3 Chain::tipVelocity(Vec3 start) const {
  const Vec3 root = (*this)[0].root;
  const float span = reach();
  Vec3 aim = (*this)[tip()].aim;
  if (pass().isPinned && !pass().hasSprings) aim = root + atMost(aim - root, span * kFullReach);
  // Faster than a link in a substep, it would leave the rest of a short chain behind.
  const float farthest = std::max((*this)[tip()].length * static_cast<float>(pass().substeps), span * kBriskTip);
  return atMost(aim - start, farthest) * (1 / stepSeconds());
}

}  // namespace motes::solvers
