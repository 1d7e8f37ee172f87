#include "sim/solvers/chains.h"

#include <cmath>
#include <numeric>

namespace motes::solvers {
namespace {

/// The most particles in a chain that the SIMD kernel is given.
constexpr std::size_t kMostInLane = 256;
/// A tension that moves a particle by more than this share of a link in a substep sets the kernel's chain zigzagging.
constexpr float kMostLoad = 0.2F;
/// The kernel has also failed if a fixed link ends the step off its length by this share.
constexpr float kMostStretch = 0.02F;

/// A chain in one lane of the kernel's table.
class Lane {
 public:
  Lane(const Chain& chain, Columns table, std::size_t lane) : chain_(chain), links_{table.data + lane, table.stride} {}

  void load() const {
    const SolverPass& pass = chain_.pass();
    Vec3 start{};
    for (std::size_t i = 0; i < chain_.size(); ++i) {
      const LinkRecord& own = chain_[i];
      const std::size_t row = i * kLanes;
      start = chain_.start(i, start);
      set(link::kPosition, i, start);
      set(link::kVelocity, i, own.body.velocity);
      set(link::kAcceleration, i, own.body.acceleration);
      links_[link::kInverseMass][row] = 1 / own.body.mass;
      links_[link::kLength][row] = i > 0 ? own.length : 0;
      const Chain::Rates rates = chain_.rates(i);
      links_[link::kCompliance][row] = rates.compliance;
      links_[link::kDamping][row] = rates.damping;
      links_[link::kStraighten][row] = rates.straighten;
      links_[link::kGrip][row] = rates.grip;
      loadWalls(own.body, pass.walls, links_, link::kWalls, row);
    }
    if (pass.isPinned) {
      set(link::kLean, 0, chain_.lean());
      carry(0, chain_.rootVelocity(at(link::kPosition, 0)));
    }
    if (chain_.isLed()) carry(chain_.tip(), chain_.tipVelocity(start));
  }

  /// False if the chain was too much for the kernel.
  [[nodiscard]] bool respond(std::span<Response> responses) const {
    if (!(links_[link::kLoad][0] <= kMostLoad) || (!chain_.pass().hasSprings && !makeLinksExact())) return false;
    for (std::size_t i = 0; i < chain_.size(); ++i)
      chain_.respond(i, at(link::kPosition, i), at(link::kVelocity, i), at(link::kStopped, i), responses);
    return true;
  }

 private:
  [[nodiscard]] Vec3 at(std::size_t column, std::size_t i) const { return links_.vector(column, i * kLanes); }
  void set(std::size_t column, std::size_t i, Vec3 value) const { links_.setVector(column, i * kLanes, value); }

  /// Keeps a particle at that velocity, whatever pulls at it.
  void carry(std::size_t i, Vec3 velocity) const {
    set(link::kVelocity, i, velocity);
    links_[link::kInverseMass][i * kLanes] = 0;
  }

  /// False if the substeps left more than a little to do.
  [[nodiscard]] bool makeLinksExact() const {
    bool wereNear = true;
    chain_.forLinksFromHeldEnd([&](std::size_t follower, std::size_t leader, float wanted) {
      const Vec3 way = at(link::kPosition, follower) - at(link::kPosition, leader);
      set(link::kPosition, follower, at(link::kPosition, leader) + normalize(way) * wanted);
      wereNear = wereNear && std::abs(length(way) - wanted) < wanted * kMostStretch;
    });
    return wereNear;
  }

  const Chain& chain_;
  Columns links_;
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
  std::size_t longest = 0, rows = 0;
  for (std::uint32_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && records[order[end]].chain == records[order[first]].chain) ++end;
    starts_.push_back(first);
    longest = std::max<std::size_t>(longest, end - first);
    if (end - first <= kMostInLane) rows = std::max<std::size_t>(rows, end - first);
    for (std::uint32_t i = first; i < end; ++i)
      along_[order[i]] = static_cast<float>(i - first) / static_cast<float>(std::max(end - first - 1, 1U));
  }
  const std::size_t chains = starts_.size();
  starts_.push_back(static_cast<std::uint32_t>(order.size()));

  const SolverPass& pass = task.pass;
  const std::size_t workers = chains > kLanes ? task.workers.count() : 1;
  const std::size_t stride = (rows + 1) * kLanes, tableSize = stride * (link::kWalls + wall::kCount * pass.walls);
  makeRoom(tables_, tableSize * workers);
  makeRoom(nodes_, longest * workers);
  task.workers.forRanges(chains, kLanes, [&](int worker, std::size_t first, std::size_t end) {
    const Columns table{&tables_[worker * tableSize], stride};
    std::fill_n(table.data, tableSize, 0.F);
    const auto chainAt = [&](std::size_t i) {
      return Chain(records, order.subspan(starts_[i], starts_[i + 1] - starts_[i]), task);
    };
    std::size_t lanes = 0;
    for (std::size_t i = first; i < end; ++i) {
      if (const Chain chain = chainAt(i); chain.size() <= rows) Lane(chain, table, lanes++).load();
    }
    const float seconds = task.substepSeconds();
    for (int substep = 1; substep <= pass.substeps; ++substep)
      task.kernels.stepChains(table, lanes, rows, pass.walls, seconds, seconds * static_cast<float>(substep));
    for (std::size_t i = first, lane = 0; i < end; ++i) {
      const Chain chain = chainAt(i);
      if (chain.size() > rows || !Lane(chain, table, lane++).respond(responses))
        solveImplicitly(chain, {&nodes_[worker * longest], chain.size()}, responses);
    }
  });
}

}  // namespace motes::solvers
