// Where an instance is through time. The game gives a pose once a frame, and steps fall anywhere among the frames.
#pragma once

#include "world/instance_clock.h"
#include "world/pose.h"

namespace motes {

struct Path {
  Pose target{};      ///< The latest from the game.
  Pose frameStart{};  ///< At `frameStartTime`.
  Pose atStep{};      ///< At the end of the last step.
  Pose atStop{};
  Ticks frameStartTime = 0;
  Pose from{}, to{};        ///< The ends of the window.
  WorldPosition anchor{};   ///< Particles are stored as offsets from it, so that floats suffice far from the origin.
  Vec3 velocity{};          ///< Through the last step.
  std::uint32_t jumps = 0;  ///< Trails and ribbons never join what was born either side of one.
  bool moving = false;      ///< False promises that it and its solids are still, and that the uniforms hold its pose.
  bool resumed = false;     ///< Until the next update, a move is a teleport.

  /// At a time in the frame that ends at `now`.
  [[nodiscard]] Pose poseInFrame(Ticks time, Ticks now) const;
  /// That long before the end of the window.
  [[nodiscard]] Pose poseBefore(const Window& window, double seconds) const;
  void standAt(const Pose& pose);
  /// Moves on through the step that the clock has begun, and returns whether the pose changes in it.
  bool beginStep(const InstanceClock& clock);
  /// Sets the ends to the last step and the game's latest pose, and returns the velocity to draw with.
  Vec3 beginPreview(const Window& window, bool isSliver);
};

}  // namespace motes
