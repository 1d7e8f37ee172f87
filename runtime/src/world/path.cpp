#include "world/path.h"

namespace motes {
namespace {

Vec3 velocityBetween(const Pose& from, const Pose& to, Ticks ticks) {
  return ticks > 0 ? (to.position - from.position) * static_cast<float>(1 / toSeconds(ticks)) : Vec3{};
}

}  // namespace

Pose Path::poseInFrame(Ticks time, Ticks now) const {
  const Ticks frame = now - frameStartTime;
  if (frame <= 0) return frameStart;
  return interpolate(frameStart, target, static_cast<double>(time - frameStartTime) / static_cast<double>(frame));
}

Pose Path::poseBefore(const Window& window, double seconds) const {
  if (!window.moves) return moving ? to : target;
  return interpolate(from, to, 1 - seconds / toSeconds(std::max<Ticks>(window.end - window.begin, 1)));
}

void Path::standAt(const Pose& pose) {
  target = frameStart = atStep = atStop = pose;
  velocity = {};
  moving = false;
}

bool Path::beginStep(const InstanceClock& clock) {
  from = atStep;
  to = atStep = poseInFrame(clock.window.end, clock.now);
  // Step 0 has no length, so what is born at the very start takes the first frame's velocity.
  velocity = clock.step == 0 && clock.prewarm == 0 ? velocityBetween(frameStart, target, clock.now - frameStartTime)
                                                   : velocityBetween(from, to, clock.window.end - clock.window.begin);
  return from != to;
}

Vec3 Path::beginPreview(const Window& window, bool isSliver) {
  from = atStep;
  to = target;
  // Over a sliver of a step, or after a move that no update has yet timed, the last step is the better guide.
  return frameStart == target && !isSliver ? velocityBetween(from, to, window.end - window.begin) : velocity;
}

}  // namespace motes
