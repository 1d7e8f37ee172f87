// How an instance's solids move between the game's frames: with its pose, with its parameters, and as its colliders.
//
// The game gives each once a frame, and steps fall anywhere among the frames. So, like the pose, a collider or a
// parameter of a solid travels evenly to its new value during the next update.
#pragma once

#include <span>

#include "device/step_records.h"
#include "world/pose.h"

namespace motes {

class ArchiveReader;
class ArchiveWriter;
struct Instance;

/// Positions are from where the game last put the collider, so a shift of origin leaves them alone. A pose's scale
/// holds the collider's normal, radius or size.
struct ColliderPath {
  Pose atStep{}, frameStart{};
  SweptCollider swept{};
};

/// In the game's world.
SweptCollider sweptCollider(const Instance& instance, std::size_t index);

bool areAlike(const Collider& a, const Collider& b);

// Call these before the instance takes the new value. `slot` counts four for each parameter.
void noteParameterChange(Instance& instance, std::size_t slot, float value);
void noteColliderChanges(Instance& instance, std::span<const Collider> colliders);

/// Writes the uniforms for the step that has just begun. Returns whether a collider or a parameter is still on its way.
bool sweepSolidsThroughStep(Instance& instance);
/// Writes the uniforms for the time since the last step.
void sweepSolidsToNow(Instance& instance);
/// After the steps of an update in which the instance was `moving`.
void endFrameOfSolids(Instance& instance);
/// Every solid is at once where the game last put it.
void settleSolids(Instance& instance);
/// Settles the solids if one has moved since the last update. With the clock stopped, there is no time to travel in.
void dropUntimedSolidMoves(Instance& instance);

void writeSolidMotion(ArchiveWriter& out, const Instance& instance);
void readSolidMotion(ArchiveReader& in, Instance& instance);

}  // namespace motes
