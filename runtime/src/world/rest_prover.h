// Finds out whether an instance that has been left alone has bounds, and whether it can sleep.
#pragma once

#include "effect/population.h"
#include "effect/reach.h"
#include "world/instance.h"

namespace motes {

class RestProver {
 public:
  explicit RestProver(std::pmr::memory_resource* memory) : population_(memory), reach_(memory) {}

  /// Starts an allowance of proofs. No instance may be freed or changed from here to the turn's last `prove`.
  void beginTurn();
  /// Takes the instance as many Rest::Stages on as it can now.
  void prove(Instance& instance, const WorldSpace& space);

 private:
  void beginSettling(Instance& instance);
  void findBounds(Instance& instance);

  PopulationForecast population_;
  ReachForecast reach_;
  const Instance* lastProven_ = nullptr;
  int proofsLeft_ = 0;
};

/// One of Rest::emitterBoxes, or any box that is given as they are, in the game's world.
ReachBox placeBox(const ReachBox& box, const Instance& instance, const WorldSpace& space);
/// Sets Rest::box from Rest::emitterBoxes.
void placeBounds(Instance& instance, const WorldSpace& space);

}  // namespace motes
