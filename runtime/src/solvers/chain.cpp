#include "solvers/chain.h"

namespace motes::solvers {
namespace {

/// The share of its length to which a pinned chain reaches. Any straighter, and its tensions have no bound.
constexpr float kFullReach = 0.995F;
/// A tip may cross this share of its chain's length in a step, however short the links are.
constexpr float kBriskTip = 0.1F;

Vec3 atMost(Vec3 way, float most) { return length(way) > most ? normalize(way) * most : way; }

}  // namespace

// A newborn joins at its link's length, the way that it was born from the one before, and gains no speed by it.
Vec3 Chain::laidOut(std::size_t i, Vec3 before) const {
  const LinkRecord& own = (*this)[i];
  if (i == 0) return own.root;
  Vec3 way = own.body.position - (*this)[i - 1].body.position;
  way = length(way) > 1e-3F * own.length ? normalize(way) : own.direction;
  // A chain that is exactly straight could never buckle towards a goal on its own line.
  if (pass().hasGoal) way = normalize(way + jitter(own.body.id.value()) * 0.01F);
  return before + way * own.length;
}

Vec3 Chain::tipVelocity(Vec3 start) const {
  const Vec3 root = (*this)[0].root;
  float reach = 0;
  for (std::size_t i = 1; i <= tip(); ++i) reach += (*this)[i].length;
  Vec3 aim = (*this)[tip()].aim;
  if (pass().isPinned && !pass().hasSprings) aim = root + atMost(aim - root, reach * kFullReach);
  // Faster than a link in a substep, it would leave the rest of a short chain behind.
  const float farthest = std::max((*this)[tip()].length * static_cast<float>(pass().substeps), reach * kBriskTip);
  return atMost(aim - start, farthest) * (1 / stepSeconds());
}

}  // namespace motes::solvers
