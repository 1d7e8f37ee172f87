// A taut chain resists a kink in proportion to its tension, and with many short links that is far stiffer than any
// substep can follow: the chain zigzags and gains energy. Here that stiffness is implicit, as a viscosity between the
// two ends of each link. It smooths what a substep can't follow, takes little from a slow swing, and adds no energy.
//
// All velocities are found at once, in two sweeps, as for any articulated body. The first goes from the tip to the
// root, and folds all that lies beyond a particle into one inertia and one momentum. The second hands velocities back.
#include "sim/solvers/implicit_chain.h"

namespace motes::solvers {
namespace {

/// In radians. A link that would turn farther in a substep is made more viscous.
constexpr double kMostTurn = 0.25;
/// How often a substep may be solved, until its tensions and its walls have settled.
constexpr int kMostSolves = 6;
/// A tip's goal and a wall weigh this many times the whole chain. The weight is finite so that they can always give.
constexpr double kHeavy = 300;

double lengthOf(const Double3& v) { return std::sqrt(dot(v, v)); }

/// How a particle, with all beyond it, answers to an impulse: inertia · velocity = momentum + impulse.
struct Load {
  Symmetric3 inertia;
  Double3 momentum;
};

class ImplicitChain {
 public:
  ImplicitChain(const Chain& chain, std::span<ChainNode> nodes)
      : chain_(chain), nodes_(nodes), seconds_(chain.substepSeconds()), isLed_(chain.isLed()) {
    Vec3 start{};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Body& body = chain[i].body;
      start = chain.start(i, start);
      ChainNode& node = nodes[i] = {};
      node.position = widened(start);
      node.velocity = widened(body.velocity);
      node.rates = chain.rates(i);
      node.mass = body.mass;
      if (i > 0) node.damping = node.rates.damping / (1 / node.mass + 1 / nodes[i - 1].mass);
      heavy_ += kHeavy * node.mass;
    }
    rootVelocity_ = widened(chain.rootVelocity(narrowed(nodes[0].position)));
    tipEnd_ = widened(start) + widened(chain.tipVelocity(start)) * chain.stepSeconds();
  }

  void substep(int left) {
    measureLinks();
    findWanted();
    tipVelocity_ = (tipEnd_ - nodes_.back().position) * (1 / (seconds_ * left));
    for (int solves = 1; solves <= kMostSolves; ++solves) {
      sweepToTip(sweepToRoot());
      if (solves == kMostSolves || !revise()) break;
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) move(i);
    if (!chain_.pass().hasSprings) keepLengths();
    elapsed_ += seconds_;
  }

  void respond(std::span<Response> responses) const {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const ChainNode& node = nodes_[i];
      chain_.respond(i, narrowed(node.position), narrowed(node.velocity), narrowed(node.stopped), responses);
    }
  }

 private:
  [[nodiscard]] bool leads(std::size_t i) const { return isLed_ && i == chain_.tip(); }
  [[nodiscard]] bool isHeld(std::size_t i) const { return leads(i) || (i == 0 && chain_.pass().isPinned); }
  [[nodiscard]] Double3 link(std::size_t i) const {
    return i > 0 && i < nodes_.size() ? nodes_[i].position - nodes_[i - 1].position : Double3{};
  }
  /// Calls `visit(bit, normal, speed)` for each of a free particle's walls, with the least speed that stays outside.
  template <class Visit>
  void forWalls(std::size_t i, Visit visit) const {
    for (int wall = 0; wall < chain_.pass().walls && !isHeld(i); ++wall) {
      const Wall& plane = chain_[i].body.walls[wall];
      const Double3 normal = widened(plane.normal);
      const double speed = chain_[i].body.wallSpeeds[wall], offset = plane.offset + speed * elapsed_;
      visit(1U << wall, normal, speed + std::min(offset - dot(normal, nodes_[i].position), 0.0) / seconds_);
    }
  }
  [[nodiscard]] double viscosityFor(const ChainNode& node) const {
    return node.damping + std::abs(node.impulse) * seconds_ / node.length;
  }

  void measureLinks() {
    for (std::size_t i = 1; i < nodes_.size(); ++i) {
      ChainNode& node = nodes_[i];
      const double length = lengthOf(link(i));
      node.heading = length > 0 ? link(i) * (1 / length) : widened(chain_[i].direction);
      node.strain = chain_.pass().hasSprings ? (length - chain_[i].length) / seconds_ : 0;
      node.length = std::max<double>(length, chain_[i].length);
      node.viscosity = viscosityFor(node);
    }
  }

  /// Outside forces, grip and straightening, as in chain-inl.h.
  void findWanted() {
    const auto bendAt = [&](std::size_t i) {
      if (i + 1 >= nodes_.size() || (i == 0 && !chain_.pass().isPinned)) return Double3{};
      return (link(i + 1) - (i > 0 ? link(i) : widened(chain_.lean()))) * (nodes_[i].rates.straighten / seconds_);
    };
    Double3 before, bend = bendAt(0);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      ChainNode& node = nodes_[i];
      const Double3 after = bendAt(i + 1), tangent = link(i) + link(i + 1);
      node.wanted = node.velocity + widened(chain_[i].body.acceleration) * seconds_ + bend + bend - before - after;
      if (node.rates.grip > 0 && dot(tangent, tangent) > 0) {
        const Double3 sideways = node.velocity - tangent * (dot(node.velocity, tangent) / dot(tangent, tangent));
        node.wanted = node.wanted - sideways * node.rates.grip;
      }
      before = bend;
      bend = after;
    }
  }

  /// Adds a particle's own mass, and what holds it, to the load beyond it.
  void addOwn(std::size_t i, Load& load) const {
    const ChainNode& node = nodes_[i];
    const double mass = leads(i) ? heavy_ : node.mass;
    load.inertia = load.inertia.scaled(1, mass);
    load.momentum = load.momentum + (leads(i) ? tipVelocity_ : node.wanted) * mass;
    if (node.walls == 0) return;
    forWalls(i, [&](unsigned bit, const Double3& normal, double speed) {
      if ((node.walls & bit) == 0) return;
      load.inertia.addOuter(normal, heavy_);
      load.momentum = load.momentum + normal * (speed * heavy_);
    });
  }

  /// Gives the root's velocity.
  Double3 sweepToRoot() {
    Load load;
    for (std::size_t i = chain_.tip(); i > 0; --i) {
      ChainNode& node = nodes_[i];
      addOwn(i, load);
      const double viscosity = node.viscosity;
      const Symmetric3 inverse = load.inertia.scaled(1, viscosity).inverse();
      node.following = inverse.scaled(viscosity);
      node.drift = inverse * load.momentum;
      node.yield = inverse * node.heading;
      node.impulsePerSpeed = 1 / (dot(node.yield, node.heading) + node.rates.compliance);
      const Double3 passed = node.heading - node.yield * viscosity;
      load.inertia = node.following.scaled(-viscosity, viscosity);
      load.inertia.addOuter(passed, node.impulsePerSpeed);
      load.momentum =
          node.drift * viscosity + passed * (node.impulsePerSpeed * (dot(node.drift, node.heading) + node.strain));
    }
    if (chain_.pass().isPinned) return rootVelocity_;
    addOwn(0, load);
    return load.inertia.inverse() * load.momentum;
  }

  void sweepToTip(const Double3& rootVelocity) {
    nodes_[0].velocity = rootVelocity;
    for (std::size_t i = 1; i < nodes_.size(); ++i) {
      ChainNode& node = nodes_[i];
      const Double3& before = nodes_[i - 1].velocity;
      const Double3 slack = node.drift + node.following * before;
      node.impulse = node.impulsePerSpeed * (dot(slack - before, node.heading) + node.strain);
      node.velocity = slack - node.yield * node.impulse;
    }
  }

  /// Fits the viscosities and the walls to the last solve. False if they were near enough.
  bool revise() {
    bool hasChanged = false;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      ChainNode& node = nodes_[i];
      forWalls(i, [&](unsigned bit, const Double3& normal, double speed) {
        if ((dot(normal, node.velocity) < speed) == ((node.walls & bit) != 0)) return;
        node.walls ^= bit;
        hasChanged = true;
      });
      if (i == 0) continue;
      const Double3 apart = node.velocity - nodes_[i - 1].velocity,
                    across = apart - node.heading * dot(apart, node.heading);
      const double turn = lengthOf(across) * seconds_ / (node.length * kMostTurn);
      // The inertia of a link's two particles holds it back too. A turn falls more slowly than the viscosity rises.
      const double needed = viscosityFor(node), inertia = node.viscosity + node.mass / 8;
      hasChanged = hasChanged || needed > 1.5 * inertia || turn > 2;
      node.viscosity = std::max({node.viscosity, needed, turn > 1 ? inertia * turn * turn : 0});
    }
    return hasChanged;
  }

  /// A wall gives a little, being of finite weight, and that tells how hard it has pushed.
  void move(std::size_t i) {
    ChainNode& node = nodes_[i];
    forWalls(i, [&](unsigned bit, const Double3& normal, double speed) {
      const double shortfall = std::max(speed - dot(normal, node.velocity), 0.0);
      node.stopped = node.stopped + normal * (shortfall * ((node.walls & bit) != 0 ? heavy_ / node.mass : 1));
      node.velocity = node.velocity + normal * shortfall;
    });
    node.position = node.position + node.velocity * seconds_;
  }

  /// A link that has turned is a little too long. Moving its end adds no speed.
  void keepLengths() {
    chain_.forLinksFromHeldEnd([&](std::size_t follower, std::size_t leader, float wanted) {
      const Double3 way = nodes_[follower].position - nodes_[leader].position;
      const double length = lengthOf(way);
      nodes_[follower].position = nodes_[leader].position +
                                  (length > 0 ? way * (wanted / length) : widened(chain_[follower].direction) * wanted);
    });
  }

  const Chain& chain_;
  std::span<ChainNode> nodes_;
  double seconds_;
  bool isLed_;
  double heavy_ = 0, elapsed_ = 0;
  Double3 rootVelocity_, tipVelocity_, tipEnd_;
};

}  // namespace

void solveImplicitly(const Chain& chain, std::span<ChainNode> nodes, std::span<Response> responses) {
  ImplicitChain solver(chain, nodes);
  for (int left = chain.pass().substeps; left > 0; --left) solver.substep(left);
  solver.respond(responses);
}

}  // namespace motes::solvers
