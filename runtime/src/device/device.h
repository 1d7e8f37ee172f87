// What a world asks of a GPU. The runtime knows no graphics API: gl::Compute is the one device that there is.
//
// The world keeps the clocks, poses and spawners, and hands each step's scheduled births over. All else that happens to
// a particle happens on the device, which tells of it later, in reports.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "device/draw_records.h"
#include "device/step_records.h"
#include "effect/compiled_effect.h"

namespace motes {

namespace grid {
class DeviceGrid;
}

/// When a report was asked for. It comes back with the report.
struct Stamp {
  std::int64_t step = -1;                   ///< The last that the device had taken.
  std::array<double, 3> anchor{}, shift{};  ///< Of the instance, and of the world's origin.
  bool hasBounds = false;                   ///< Asked for after a drawing, so the report has bounds and lights.
};

struct DeviceReport {
  struct Emitter {
    std::uint32_t alive = 0;
    Counters counters{};  ///< `scheduled` leaves out the births that were skipped.
  };
  struct Signal {
    std::uint64_t order, particle;
    std::uint32_t emitter, event;
    std::uint32_t step;  ///< The low word.
    float remaining;
    Vec3 position, velocity, normal;  ///< With Y up, and from the instance's anchor.
    float unused;
  };
  /// The boxes round what one renderer drew, in the game's world.
  struct RendererBounds {
    Bounds positions{}, extents{};  ///< Meaningless if `shown` is 0.
    std::uint32_t shown = 0;
  };

  Stamp stamp{};
  std::vector<Emitter> emitters{};
  std::vector<Signal> signals{};
  std::uint32_t signalsRaised = 0;       ///< Those that the device had no room to keep included.
  std::vector<RendererBounds> bounds{};  ///< For each renderer of the effect, in order.
  std::vector<Light> lights{};
};

/// The emitters and grids of one instance that are on the device.
class DeviceInstance {
 public:
  virtual ~DeviceInstance() = default;

  virtual void advance(const DeviceStep& step) = 0;
  /// Comes before each Device::draw that has sources of this instance. `present` must last until that returns.
  virtual void beginDrawing(const DeviceStep& present) = 0;
  /// Takes an offset from each emitter's CompiledEmitter::anchored streams.
  virtual void shift(Vec3 offset) = 0;
  /// Replaces the particles and counters of each emitter. Reports that are on their way are forgotten.
  virtual void upload(std::span<const HostParticles> emitters) = 0;
  /// Waits for the device, and gives each emitter's present counts.
  virtual std::vector<DeviceReport::Emitter> readCounts() = 0;
  /// Copies an emitter's particles out. `into` has room for as many as `readCounts` gave.
  virtual void download(std::size_t emitter, const HostParticles& into) = 0;
  /// Removes the particles, and keeps the counters. Reports that are on their way are forgotten.
  virtual void removeParticles() = 0;

  virtual void requestReport(const Stamp& stamp) = 0;
  /// The oldest report that has arrived, valid until the next call. Null if there is none, or with `wait` if none is on
  /// its way.
  virtual const DeviceReport* nextReport(bool wait) = 0;

  [[nodiscard]] virtual std::size_t bytes(std::size_t emitter) const = 0;
  /// Only if the grids are placed there.
  [[nodiscard]] virtual grid::DeviceGrid& grid(std::size_t index) = 0;
};

class Device {
 public:
  virtual ~Device() = default;

  /// Why the device can run nothing. Empty if it works.
  [[nodiscard]] virtual std::string_view whyUnusable() const = 0;
  /// Compiles what the placed parts need, if it hasn't yet, and reserves their memory.
  virtual Result<std::unique_ptr<DeviceInstance>> create(const std::shared_ptr<const CompiledEffect>& effect,
                                                         const Placement& placement) = 0;
  /// Measures the bounds of the drawing's sources and, with `fillsBatches`, fills its `records`.
  virtual void draw(DeviceDrawing& drawing, const DeviceView& view, bool fillsBatches,
                    std::vector<Diagnostic>& problems) = 0;

  /// Between these the device has the host's context, so that many calls save and restore its state once. They nest.
  virtual void enter() = 0;
  virtual void leave() = 0;
};

/// Calls `enter` now and `leave` at the end of the scope. With a null pointer it does nothing.
template <class Target>
class EnteredScope {
 public:
  explicit EnteredScope(Target* target) : target_(target) {
    if (target_) target_->enter();
  }
  ~EnteredScope() {
    if (target_) target_->leave();
  }
  EnteredScope(const EnteredScope&) = delete;
  EnteredScope& operator=(const EnteredScope&) = delete;

 private:
  Target* target_;
};
using DeviceScope = EnteredScope<Device>;

}  // namespace motes
