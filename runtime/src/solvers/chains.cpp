#include "solvers/chains.h"

#include <cmath>
#include <numeric>

namespace motes::solvers {
namespace {

/// The share of its length to which a pinned chain reaches. Any straighter, and its tensions have no bound.
constexpr float kFullReach = 0.995F;
/// In 1/s², at a `straighten` of 1.
constexpr float kStraightest = 12000;
// The most that stays stable in one substep.
constexpr float kMostStraightening = 0.06F, kMostDamping = 0.5F;
/// A link that ends a step longer by this share has been overloaded.
constexpr float kOverload = 0.02F;

/// One lane of a table, and the records that go there.
class Chain {
 public:
  Chain(std::span<const LinkRecord> records, std::span<const std::uint32_t> members, Columns table, std::size_t lane,
        const Task& task)
      : records_(records), members_(members), links_{table.data + lane, table.stride}, task_(task) {}

  void load() const {
    const SolverPass& pass = task_.pass;
    const float seconds = task_.seconds / static_cast<float>(pass.substeps);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const LinkRecord& own = record(i);
      const std::size_t row = i * kLanes;
      set(link::kPosition, i, own.isLinked > 0 ? own.body.position : laidOut(i));
      set(link::kVelocity, i, own.body.velocity);
      set(link::kAcceleration, i, own.body.acceleration);
      links_[link::kInverseMass][row] = 1 / own.body.mass;
      links_[link::kLength][row] = i > 0 ? own.length : 0;
      links_[link::kCompliance][row] =
          pass.hasSprings ? 1 / (own.stiffness * afterDrag(own.body, task_) * seconds * seconds) : 0;
      links_[link::kDamping][row] = std::min(2 * own.damping * seconds, kMostDamping);
      links_[link::kStraighten][row] =
          std::min(own.straighten * own.straighten * kStraightest * seconds * seconds, kMostStraightening);
      links_[link::kGrip][row] = own.grip * seconds / (1 + own.grip * seconds);
      for (int wall = 0; wall < pass.walls; ++wall) {
        set(link::kWalls + 4 * wall, i, own.body.walls[wall].normal);
        links_[link::kWalls + 4 * wall + 3][row] = own.body.walls[wall].offset;
      }
    }
    if (pass.isPinned) {
      set(link::kLean, 0, record(0).direction * record(std::min<std::size_t>(1, tip())).length);
      carry(0, record(0).root - at(link::kPosition, 0));
    }
    if (isLed()) carry(tip(), wayToAim());
  }

  void respond(std::span<Response> responses) const {
    if (!task_.pass.hasSprings) {
      const bool fromTip = isLed() && !task_.pass.isPinned;
      bool isOverloaded = false;
      for (std::size_t i = 1; i <= tip(); ++i) {
        const std::size_t link = fromTip ? members_.size() - i : i;
        isOverloaded |= !follow(fromTip ? link - 1 : link, fromTip ? link : link - 1, record(link).length);
      }
      if (isOverloaded && !task_.pass.hasGoal) shedGainedEnergy();
    }
    for (std::size_t i = 0; i < members_.size(); ++i) {
      const Body& body = record(i).body;
      const Vec3 velocity = at(link::kVelocity, i);
      const Vec3 pushed = velocity - body.velocity - body.acceleration * task_.seconds - at(link::kStopped, i);
      responses[members_[i]] = responseFor(body, at(link::kPosition, i), velocity, pushed, task_);
    }
  }

 private:
  [[nodiscard]] const LinkRecord& record(std::size_t i) const { return records_[members_[i]]; }
  [[nodiscard]] std::size_t tip() const { return members_.size() - 1; }
  [[nodiscard]] Vec3 at(std::size_t column, std::size_t i) const { return links_.vector(column, i * kLanes); }
  void set(std::size_t column, std::size_t i, Vec3 value) const { links_.setVector(column, i * kLanes, value); }
  [[nodiscard]] bool isLed() const {
    return task_.pass.hasGoal && record(tip()).isLinked > 0 && (tip() > 0 || !task_.pass.isPinned);
  }

  /// A newborn joins at its link's length, the way that it was born from the one before, and gains no speed by it.
  [[nodiscard]] Vec3 laidOut(std::size_t i) const {
    const LinkRecord& own = record(i);
    if (i == 0) return own.root;
    Vec3 way = own.body.position - record(i - 1).body.position;
    way = length(way) > 1e-3F * own.length ? normalize(way) : own.direction;
    // A chain that is exactly straight could never buckle towards a goal on its own line.
    if (task_.pass.hasGoal) way = normalize(way + jitter(own.body.id.value()) * 0.01F);
    return at(link::kPosition, i - 1) + way * own.length;
  }

  /// Takes a particle that far in the step, whatever pulls at it.
  void carry(std::size_t i, Vec3 way) const {
    set(link::kVelocity, i, way * (1 / task_.seconds));
    links_[link::kInverseMass][i * kLanes] = 0;
  }

  [[nodiscard]] Vec3 wayToAim() const {
    const auto atMost = [](Vec3 way, float most) { return length(way) > most ? normalize(way) * most : way; };
    Vec3 aim = record(tip()).aim;
    if (task_.pass.isPinned && !task_.pass.hasSprings) {
      float reach = 0;
      for (std::size_t i = 1; i <= tip(); ++i) reach += record(i).length;
      aim = record(0).root + atMost(aim - record(0).root, reach * kFullReach);
    }
    // Faster than a link in a substep, it would leave the rest behind.
    return atMost(aim - at(link::kPosition, tip()), record(tip()).length * static_cast<float>(task_.pass.substeps));
  }

  /// Makes a link exact. The substeps leave little to do here, unless it bears more than they can carry: then it
  /// returns false.
  [[nodiscard]] bool follow(std::size_t follower, std::size_t leader, float wanted) const {
    const Vec3 way = at(link::kPosition, follower) - at(link::kPosition, leader);
    const Vec3 heading = length(way) > 0 ? normalize(way) : record(follower).direction;
    set(link::kPosition, follower, at(link::kPosition, leader) + heading * wanted);
    if (length(way) < wanted * (1 + kOverload)) return true;
    const Vec3 velocity = at(link::kVelocity, follower);
    set(link::kVelocity, follower,
        velocity - heading * std::max(dot(velocity - at(link::kVelocity, leader), heading), 0.F));
    return false;
  }

  /// The velocity of the pinned root, or else of the centre of mass.
  [[nodiscard]] Vec3 frameVelocity() const {
    if (task_.pass.isPinned) return at(link::kVelocity, 0);
    Vec3 momentum{};
    float mass = 0;
    for (std::size_t i = 0; i <= tip(); ++i) {
      momentum = momentum + at(link::kVelocity, i) * record(i).body.mass;
      mass += record(i).body.mass;
    }
    return momentum * (1 / mass);
  }

  /// Fixed links do no work in that frame, but overloaded ones zigzag and would gain energy without end. So the chain
  /// keeps no more than it would have with no links. That doesn't hold with a led tip, which does work.
  void shedGainedEnergy() const {
    const Vec3 frame = frameVelocity();
    const auto squared = [&](Vec3 velocity) { return double{dot(velocity - frame, velocity - frame)}; };
    double energy = 0, most = 0;
    for (std::size_t i = task_.pass.isPinned ? 1 : 0; i <= tip(); ++i) {
      const Body& body = record(i).body;
      energy += body.mass * squared(at(link::kVelocity, i));
      most += body.mass * squared(body.velocity + body.acceleration * task_.seconds);
    }
    if (energy <= most) return;
    const auto share = static_cast<float>(std::sqrt(most / energy));
    for (std::size_t i = 0; i <= tip(); ++i) set(link::kVelocity, i, frame + (at(link::kVelocity, i) - frame) * share);
  }

  std::span<const LinkRecord> records_;
  std::span<const std::uint32_t> members_;
  Columns links_;
  const Task& task_;
};

}  // namespace

void Chains::solve(std::span<const LinkRecord> records, const Task& task, std::span<Response> responses) {
  makeRoom(order_, records.size());
  makeRoom(along_, records.size());
  const std::span order(order_.data(), records.size());
  std::iota(order.begin(), order.end(), 0);
  const auto rank = [&](std::uint32_t i) {
    return std::pair(double{records[i].coarseIndex} + records[i].index, records[i].body.id.value());
  };
  if (!std::ranges::is_sorted(order, {}, rank)) std::ranges::sort(order, {}, rank);

  starts_.clear();
  std::size_t longest = 0;
  for (std::uint32_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && records[order[end]].chain == records[order[first]].chain) ++end;
    starts_.push_back(first);
    longest = std::max<std::size_t>(longest, end - first);
    for (std::uint32_t i = first; i < end; ++i)
      along_[order[i]] = static_cast<float>(i - first) / static_cast<float>(std::max(end - first - 1, 1U));
  }
  const std::size_t chains = starts_.size();
  starts_.push_back(static_cast<std::uint32_t>(order.size()));

  const SolverPass& pass = task.pass;
  const std::size_t stride = (longest + 1) * kLanes, tableSize = stride * (link::kWalls + 4 * pass.walls);
  makeRoom(tables_, tableSize * (chains > kLanes ? task.workers.count() : 1));
  task.workers.forRanges(chains, kLanes, [&](int worker, std::size_t first, std::size_t end) {
    const Columns table{&tables_[worker * tableSize], stride};
    std::fill_n(table.data, tableSize, 0.F);
    const auto chain = [&](std::size_t i) {
      return Chain(records, order.subspan(starts_[i], starts_[i + 1] - starts_[i]), table, i - first, task);
    };
    for (std::size_t i = first; i < end; ++i) chain(i).load();
    for (int substep = 0; substep < pass.substeps; ++substep)
      task.kernels.stepChains(table, end - first, longest, pass.walls,
                              task.seconds / static_cast<float>(pass.substeps));
    for (std::size_t i = first; i < end; ++i) chain(i).respond(responses);
  });
}

}  // namespace motes::solvers
