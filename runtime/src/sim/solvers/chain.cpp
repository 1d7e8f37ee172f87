#include "sim/solvers/chain.h"

namespace motes::solvers {
namespace {

/// The share of its length to which a pinned chain reaches. Any straighter, and its tensions have no bound.
constexpr float kFullReach = 0.995F;
/// A tip may cross this share of its chain's length in a step, however short the links are.
constexpr float kBriskTip = 0.1F;
/// Among moving walls, a particle presses on a collider with at most this many times its weight.
constexpr float kMostWeights = 16;
/// In metres. More than a particle rests above any collider.
constexpr float kTouching = 2e-3F;

Vec3 atMost(Vec3 way, float most) { return length(way) > most ? normalize(way) * most : way; }

/// Where a held end can be by the end of the step. A wall comes before its pin or its goal, which would otherwise drag
/// the chain against the wall ever faster. A still one stops only a root, whose speed has no limit, and not one that is
/// merely on its way: that may well be passing a ball or an edge.
Vec3 clearOfWalls(Vec3 wanted, const Body& body, const Task& task, bool isRoot) {
  for (int i = 0; i < task.pass.walls; ++i) {
    const Wall& wall = body.walls[i];
    const float speed = body.wallSpeeds[i], depth = wall.offset + speed * task.seconds - dot(wall.normal, wanted);
    const float explained = kTouching + 2 * std::max(-dot(wall.normal, body.velocity), 0.F) * task.seconds;
    if (speed != 0 ? depth > 0 : isRoot && depth > explained) wanted = wanted + wall.normal * depth;
  }
  return wanted;
}

}  // namespace

Chain::Chain(std::span<const LinkRecord> records, std::span<const std::uint32_t> members, const Task& task)
    : records_(records), members_(members), task_(&task), root_(records[members[0]].root) {
  const LinkRecord& first = (*this)[0];
  if (!pass().isPinned || first.isLinked == 0 || tip() == 0) return;
  root_ = clearOfWalls(root_, first.body, task, true);
  // A root that jumps out of reach, as in a teleport, takes its chain along. Pulled there, the chain would be flung.
  const Vec3 jump = root_ - first.body.position - first.carried * stepSeconds();
  if (length(jump) > (*this)[1].length && length(jump) > reach()) jump_ = jump;
}

float Chain::reach() const {
  float sum = 0;
  for (std::size_t i = 1; i <= tip(); ++i) sum += (*this)[i].length;
  return sum;
}

// A moving wall that hauls on a taut chain pushes without bound. Left to a collider that the particle then slips past,
// that would fling it.
Vec3 Chain::leftToColliders(const Body& body, Vec3 stopped) const {
  if (stopped == Vec3{}) return stopped;
  float fastest = 0, closing = 0;
  for (int i = 0; i < pass().walls; ++i) {
    fastest = std::max(fastest, std::abs(body.wallSpeeds[i]));
    closing = std::max(closing, body.wallSpeeds[i] - dot(body.walls[i].normal, body.velocity));
  }
  if (fastest == 0) return stopped;
  return atMost(stopped, closing + kMostWeights * length(body.acceleration) * stepSeconds());
}

// A newborn joins at its link's length, the way that it was born from the one before, and gains no speed by it.
Vec3 Chain::laidOut(std::size_t i, Vec3 before) const {
  const LinkRecord& own = (*this)[i];
  if (i == 0) return own.root;
  Vec3 way = own.body.position - (*this)[i - 1].body.position;
  way = length(way) > 1e-3F * own.length ? normalize(way) : own.direction;
  // A chain that is exactly straight could never buckle towards a goal on its own line.
  if (pass().hasGoal) way = normalize(way + jitter(own.body.id.value()) * 0.01F);
  // A chain that stands exactly upright could never fall. It falls in the XY plane, which suits 2D too.
  if (!pass().hasGoal && dot(way, normalize(own.body.acceleration)) < -0.9999F) {
    const Vec3 sway = jitter(own.body.id.value());
    way = normalize(way + Vec3{sway.x, sway.y, 0} * 0.01F);
  }
  return before + way * own.length;
}

Vec3 Chain::tipVelocity(Vec3 start) const {
  const float span = reach();
  Vec3 aim = (*this)[tip()].aim;
  if (pass().isPinned && !pass().hasSprings) aim = root_ + atMost(aim - root_, span * kFullReach);
  // Faster than a link in a substep, it would leave the rest of a short chain behind.
  const float farthest = std::max((*this)[tip()].length * static_cast<float>(pass().substeps), span * kBriskTip);
  const Vec3 way = atMost(aim - start, farthest), end = start + way;
  return (way + (clearOfWalls(end, (*this)[tip()].body, *task_, false) - end)) * (1 / stepSeconds());
}

}  // namespace motes::solvers
