#include "stage/playback.h"

#include <algorithm>

namespace motes::stage {

void Playback::start(const Effect& effect, Setup setup) {
  for (const Handle instance : instances_) world_.kill(instance);
  instances_.clear();
  setup_ = std::move(setup);
  for (const auto& [seed, position] : setup_.instances) {
    instances_.push_back(world_.play(effect, {.position = position,
                                              .seed = seed,
                                              .prewarm = setup_.prewarm ? std::optional(0.0) : std::nullopt,
                                              .keep = true,
                                              .backend = setup_.backend}));
  }
  setParameters(setup_.parameters);
  time_ = 0 - setup_.prewarm.value_or(0);
}

void Playback::setParameters(const Parameters& parameters) {
  for (const Handle instance : instances_) {
    for (const auto& [name, value] : parameters) world_.setParameter(instance, name, value);
  }
}

void Playback::advanceTo(double time, double framesPerSecond, const std::function<void()>& afterFrame) {
  const double start = time_;
  std::int64_t frame = 0;
  do {
    // Differences of the frames' ends add up to the whole, where equal frames would drift.
    const double end = std::max(time_, std::min(start + static_cast<double>(++frame) / framesPerSecond, time));
    playFrame(end - time_, end);
    if (afterFrame) afterFrame();
  } while (time_ < time);
}

void Playback::playFrame(double seconds, double end) {
  time_ = end;
  for (int i = 0; setup_.path && i < std::ssize(instances_); ++i) {
    const Transform transform{.position = setup_.path(i, std::max(end, 0.0))};
    setup_.teleports ? world_.teleport(instances_[i], transform) : world_.move(instances_[i], transform);
  }
  world_.update(seconds);
  for (const Event& event : world_.events()) {
    if (event.type == Event::Type::Finished && event.instance == instances_[setup_.watched] && !finishedAt_)
      finishedAt_ = event.seconds - setup_.prewarm.value_or(0);
  }
}

bool Playback::restore(const Checkpoint& checkpoint, const Effect& effect) {
  if (!world_.restore(checkpoint.bytes, std::span(&effect, 1))) return false;
  instances_ = checkpoint.instances;
  time_ = checkpoint.time;
  return true;
}

bool Playback::restoreWhatFits(const Checkpoint& checkpoint, const Effect& effect) {
  const Result<Restored> restored = world_.restoreWhatFits(checkpoint.bytes, std::span(&effect, 1));
  if (!restored) return false;
  instances_ = checkpoint.instances;
  time_ = checkpoint.time;
  return restored->instances == instances_.size();
}

}  // namespace motes::stage
