// Where an instance's `point` parameters are through time.
//
// The game gives a point once a frame, and steps fall anywhere among the frames. So, like the pose, a point travels
// evenly to its new position during the next update.
#pragma once

#include <cstdint>

#include "world/pose.h"

namespace motes {

class ArchiveReader;
class ArchiveWriter;
struct EffectMapping;
struct Instance;

/// In the level world, so a shift of origin leaves it alone.
struct PointPath {
  WorldPosition target{};  ///< The latest from the game.
  WorldPosition frameStart{}, atStep{};
};

void putPointsAtDefaults(Instance& instance, float unitsPerMetre);
/// Call it before the parameter is marked as set: the first position that the game gives is no move.
void movePoint(Instance& instance, std::uint32_t parameter, const WorldPosition& position);

/// Writes the uniforms for the step that has just begun. Returns whether a point is still on its way.
bool sweepPointsThroughStep(Instance& instance);
/// Writes the uniforms for the time since the last step.
void sweepPointsToNow(const Instance& instance);
/// Whether the uniforms have a point moving through the effect.
bool anyPointSlips(const Instance& instance);
/// Writes the positions at the last step, from the present anchor.
void showPointsAtStep(const Instance& instance);
/// After steps have been skipped.
void skipPoints(Instance& instance);
/// After the steps of an update in which the instance was `moving`.
void endFrameOfPoints(Instance& instance);
/// Every point is at once where the game last put it.
void settlePoints(Instance& instance);
/// Settles the points if one has moved since the last update. With the clock stopped, there is no time to travel in.
void dropUntimedPointMoves(Instance& instance);

void writePoints(ArchiveWriter& out, const Instance& instance);
/// A point that the game never set stays at the effect's default.
void readPoints(ArchiveReader& in, Instance& instance, const EffectMapping& mapping);

}  // namespace motes
