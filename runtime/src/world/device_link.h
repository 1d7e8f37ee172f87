// An instance's tie to the part of it that is on a device, and what the device has told of that so far.
#pragma once

#include "device/device.h"
#include "world/admission.h"
#include "world/world_context.h"

namespace motes {

class DeviceLink {
 public:
  /// Decides which parts of a newly attached instance run on the device, and gives the instance a link if any do.
  /// Warnings and errors go to the world. False if the device refuses the instance.
  static bool connect(WorldContext& world, Instance& instance, const std::shared_ptr<const CompiledEffect>& effect);

  DeviceLink(WorldContext& world, std::unique_ptr<DeviceInstance> part, Placement placement)
      : world_(world), part_(std::move(part)), placement_(std::move(placement)) {}

  /// Takes the device through the instance's window, with the births that have been scheduled for it.
  void advance(Instance& instance, std::span<const BirthRun> runs, const Detail& detail, bool preview);
  /// Tells the device how the instance is at present, for a drawing that follows.
  void beginDrawing(const Instance& instance);
  /// Call it before the instance's anchor moves by the offset.
  void shift(const Instance& instance, Vec3 offset);
  void removeParticles(Instance& instance);
  /// Moves what the instance's stores and counters hold to the device, in place of what was there.
  void upload(Instance& instance);

  void requestReport(const Instance& instance, bool hasBounds = false);
  /// Takes in the reports that have arrived or, with `wait`, all that were asked for.
  void receive(Instance& instance, bool wait);
  /// The signals that have arrived from the device. The caller clears them.
  FallibleList<RaisedEvent>& signals() { return signals_; }

  /// False only once a report has shown that the last births have all died.
  [[nodiscard]] bool mayHaveParticles() const { return reportedAlive_ > 0 || reportedStep_ < lastBirthStep_; }
  /// Whether more may be alive than the last report showed, or the sources of runs that it showed may have given births
  /// since. Only a report from after a stop can tell that paused sources are all that is left.
  [[nodiscard]] bool mayHaveUnreportedBirths() const {
    return reportedStep_ < lastBirthStep_ || (reportedAlive_ > 0 && reportedStep_ < lastUnstoppedStep_);
  }
  /// Whether the instance's parameters bound the lifetimes of all that may be alive.
  [[nodiscard]] bool hasKnownLifetimes() const { return !mayHaveParticles() || areParametersSteady_; }
  /// Whether bounds have been asked for since the instance last changed.
  [[nodiscard]] bool areBoundsRequested() const { return areBoundsRequested_; }
  /// `renderer` counts through the renderers of all the emitters. Empty until the first report.
  [[nodiscard]] DeviceReport::RendererBounds reportedBounds(std::size_t renderer) const;
  /// As last reported, so each is to be moved by `shiftSinceReport`.
  [[nodiscard]] std::span<const Light> lights() const { return lights_; }
  /// How far the game has shifted the origin since the bounds and lights were reported.
  [[nodiscard]] Vec3 shiftSinceReport() const;
  [[nodiscard]] const Placement& placement() const { return placement_; }
  [[nodiscard]] DeviceInstance& part() const { return *part_; }

 private:
  void describe(const Instance& instance, std::span<const BirthRun> runs, const Detail& detail, bool preview);
  void takeIn(Instance& instance, const DeviceReport& report);
  void raise(const Instance& instance, const Stamp& stamp, const DeviceReport::Signal& signal);
  void forgetReports(Instance& instance);

  WorldContext& world_;
  std::unique_ptr<DeviceInstance> part_;
  Placement placement_;
  std::int64_t lastStep_ = -1, lastBirthStep_ = -1, lastUnstoppedStep_ = -1, reportedStep_ = -1;
  std::size_t reportedAlive_ = 0;
  int stepsUnreported_ = 0;
  std::pmr::vector<float> parameters_{&world_.memory};  ///< At the last births.
  bool areParametersSteady_ = true, areBoundsRequested_ = false;
  FallibleList<RaisedEvent> signals_{&world_.memory};
  std::pmr::vector<DeviceReport::RendererBounds> bounds_{&world_.memory};
  std::pmr::vector<Light> lights_{&world_.memory};
  WorldPosition reportedShift_{};
  DeviceStep step_;  ///< Kept, so that a steady frame allocates nothing.
  std::pmr::vector<Interval> intervals_;
};

/// While a ReadBack exists, the instance's stores and counters hold the device's particles too. It waits for the GPU.
class ReadBack {
 public:
  ReadBack(WorldContext& world, Instance& instance);
  ~ReadBack();
  ReadBack(const ReadBack&) = delete;
  ReadBack& operator=(const ReadBack&) = delete;

 private:
  void swapCounters();

  Pool& pool_;
  Instance& instance_;
  std::vector<DeviceReport::Emitter> swapped_;  ///< Holds the instance's own counters in the meantime.
};

}  // namespace motes
