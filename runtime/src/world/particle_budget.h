// Keeps a world within Budget::particles.
#pragma once

#include "effect/population.h"
#include "world/event_queue.h"
#include "world/instance_table.h"
#include "world/world_context.h"

namespace motes {

class ParticleBudget {
 public:
  ParticleBudget(WorldContext& world, InstanceTable& instances, EventQueue& events)
      : world_(world), instances_(instances), events_(events) {}

  /// It may throw, so that `enforce` needn't.
  void reserve(std::size_t instances) { contenders_.reserve(instances); }
  /// Gives the room to the instances in order of importance. Of those that don't fit, an endless one is suspended until
  /// it does, and any other is killed.
  void enforce();
  /// Call it for an instance that may have been suspended elsewhere, as one from a snapshot.
  void adopt(const Instance& instance) { hasSuspended_ = hasSuspended_ || instance.life.suspended; }

 private:
  class PeakForecast;
  /// Whether an instance alone will come to have more particles than the budget.
  enum class Outlook : std::uint8_t { Fits, MayOutgrow, Outgrows };
  struct Contender {
    Instance* instance;
    Outlook outlook = Outlook::Fits;
  };

  /// Lists the instances that the budget counts, and returns whether any of them may have to change.
  bool findContenders();
  bool outgrowsBudget(const Instance& instance);
  void dropWhatKeepsItOut(Instance& instance, PeakForecast& peak);
  void evict(Instance& instance);

  WorldContext& world_;
  InstanceTable& instances_;
  EventQueue& events_;
  bool hasSuspended_ = false;  ///< False promises that no instance is suspended.
  std::pmr::vector<Contender> contenders_{&world_.memory};
  std::pmr::vector<Interval> intervals_{&world_.memory};
  PopulationForecast forecast_{&world_.memory};
};

}  // namespace motes
