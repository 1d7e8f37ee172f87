// One chain's records, and what both of its solvers start from.
#pragma once

#include "sim/solvers/workspace.h"

namespace motes::solvers {

class Chain {
 public:
  /// `members` are its records, from the root to the tip.
  Chain(std::span<const LinkRecord> records, std::span<const std::uint32_t> members, const Task& task);

  [[nodiscard]] const LinkRecord& operator[](std::size_t i) const { return records_[members_[i]]; }
  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] std::size_t tip() const { return members_.size() - 1; }
  [[nodiscard]] const SolverPass& pass() const { return task_->pass; }
  [[nodiscard]] float stepSeconds() const { return task_->seconds; }
  [[nodiscard]] float substepSeconds() const { return task_->substepSeconds(); }
  /// Whether its tip follows a goal or a path.
  [[nodiscard]] bool isLed() const {
    return pass().hasGoal && (*this)[tip()].isLinked > 0 && (tip() > 0 || !pass().isPinned);
  }

  /// Where a particle starts the step, given where the one before it does.
  [[nodiscard]] Vec3 start(std::size_t i, Vec3 before) const {
    return (*this)[i].isLinked > 0 ? (*this)[i].body.position + jump_ : laidOut(i, before);
  }
  /// The link that would lead into a pinned root, if the chain were straight.
  [[nodiscard]] Vec3 lean() const { return (*this)[0].direction * (*this)[std::min<std::size_t>(1, tip())].length; }
  /// What takes a pinned root, or a led tip, from its start to where it should end the step.
  [[nodiscard]] Vec3 rootVelocity(Vec3 start) const { return (root_ - start) * (1 / stepSeconds()); }
  [[nodiscard]] Vec3 tipVelocity(Vec3 start) const;

  /// What one substep does to a particle, and to the link before it. All but the first are shares.
  struct Rates {
    float compliance, damping, straighten, grip;
  };
  [[nodiscard]] Rates rates(std::size_t i) const {
    constexpr float kStraightest = 12000;  // In 1/s², at a `straighten` of 1.
    // The most that stays stable in one substep.
    constexpr float kMostStraightening = 0.06F, kMostDamping = 0.5F;
    const LinkRecord& own = (*this)[i];
    const float seconds = substepSeconds();
    return {pass().hasSprings ? 1 / (own.stiffness * afterDrag(own.body, *task_) * seconds * seconds) : 0,
            std::min(2 * own.damping * seconds, kMostDamping),
            std::min(own.straighten * own.straighten * kStraightest * seconds * seconds, kMostStraightening),
            own.grip * seconds / (1 + own.grip * seconds)};
  }

  /// Calls `follow(follower, leader, length)` for each link, starting from the end that is held.
  template <class Follow>
  void forLinksFromHeldEnd(Follow follow) const {
    const bool fromTip = isLed() && !pass().isPinned;
    for (std::size_t i = 1; i <= tip(); ++i) {
      const std::size_t link = fromTip ? size() - i : i;
      follow(fromTip ? link - 1 : link, fromTip ? link : link - 1, (*this)[link].length);
    }
  }

  /// Answers for a particle that ends the step so. `stopped` is the velocity that walls have given it.
  void respond(std::size_t i, Vec3 position, Vec3 velocity, Vec3 stopped, std::span<Response> responses) const {
    const Body& body = (*this)[i].body;
    const Vec3 pushed = velocity - body.velocity - body.acceleration * stepSeconds() - leftToColliders(body, stopped);
    // Links are to be exact, so even what drag does to the update's path is allowed for.
    responses[members_[i]] =
        responseFor(body, position - (velocity - body.velocity) * body.lead, velocity, pushed, *task_);
  }

 private:
  [[nodiscard]] float reach() const;
  /// The part of what walls have done to a particle that the update's colliders are to do again.
  [[nodiscard]] Vec3 leftToColliders(const Body& body, Vec3 stopped) const;
  [[nodiscard]] Vec3 laidOut(std::size_t i, Vec3 before) const;

  std::span<const LinkRecord> records_;
  std::span<const std::uint32_t> members_;
  const Task* task_;
  Vec3 root_;    ///< Where a pinned root ends the step.
  Vec3 jump_{};  ///< Moves the whole chain before the step.
};

}  // namespace motes::solvers
