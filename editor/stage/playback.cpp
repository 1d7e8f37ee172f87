#include "stage/playback.h"

#include <algorithm>
#include <cmath>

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
  direct(Cue::Start);
}

void Playback::direct(Cue cue) {
  if (cue == Cue::Start) lastSignals_.clear();
  if (cue == Cue::Restored) std::erase_if(lastSignals_, [this](const auto& last) { return last.second > time_; });
  for (int i = 0; setup_.direct && i < std::ssize(instances_); ++i)
    setup_.direct(world_, i, instances_[i], std::max(time_, 0.0), cue);
}

std::vector<std::string> Playback::presentSignals() const {
  std::vector<std::string> names;
  for (const auto& [name, time] : lastSignals_) {
    if (std::abs(time - time_) < 1e-6) names.push_back(name);
  }
  return names;
}

void Playback::keepSignal(std::string_view name, double time) {
  if (time < 0) return;
  const auto last = lastSignals_.find(name);
  if (last != lastSignals_.end() && time - last->second < 1.0 / 60) return;
  lastSignals_[std::string(name)] = time;
  signals_.push_back({std::string(name), time});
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
  direct(Cue::Frame);
  world_.update(seconds);
  for (const Event& event : world_.events()) {
    if (event.instance != instances_[setup_.watched]) continue;
    const double time = event.seconds - setup_.prewarm.value_or(0);
    if (event.type == Event::Type::Finished && !finishedAt_) finishedAt_ = time;
    if (event.type == Event::Type::Signal && setup_.keepsSignals) keepSignal(event.signal, time);
  }
}

bool Playback::restore(const Checkpoint& checkpoint, const Effect& effect) {
  if (!world_.restore(checkpoint.bytes, std::span(&effect, 1))) return false;
  instances_ = checkpoint.instances;
  time_ = checkpoint.time;
  direct(Cue::Restored);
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
