// The part of a draw list that is on a device, and its place among the rest.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

#include "motes/draw_list.h"

namespace motes {

struct CompiledRenderer;
struct Instance;
struct WorldState;

/// One renderer of one instance. Against what the CPU draws, it is sorted as a whole.
struct DeviceSource {
  Instance* instance;
  const CompiledRenderer* renderer;
  std::uint32_t emitter;
  std::uint32_t look;      ///< The renderer's place among all of the effect's.
  std::uint32_t material;  ///< In the list.
  int pass;
  float scale = 1;  ///< Multiplies the renderer's lengths.
  float depth = 0;  ///< Of the middle of its particles.
  std::uint32_t slice = 0;
  bool isSorted = false;
};

/// Neighbouring sources that one draw call can take. Their particles are sorted together.
struct DeviceBatch {
  std::uint32_t material = 0;
  std::uint32_t before = 0;  ///< The place in DrawList::batches() of the one that follows it.
  std::uint32_t slice = 0;
  std::uint32_t firstSource = 0, endSource = 0;
  std::uint32_t shown = 0;  ///< Particles and knots, as last reported.
  bool isMesh = false, hasDetail = false, isSorted = false;
};

/// The device's own buffers for a list's batches.
class DeviceRecords {
 public:
  virtual ~DeviceRecords() = default;
};

struct DeviceDrawing {
  explicit DeviceDrawing(std::pmr::memory_resource* memory)
      : instances(memory), sources(memory), lightSources(memory), batches(memory) {}

  /// It keeps `records`, to fill again.
  void clear();
  /// The source that is next to be given a batch, if it is of that pass or an earlier one.
  [[nodiscard]] const DeviceSource* next(int pass) const;
  /// Gives it one, ahead of the list's batch at `before`.
  void placeNext(std::uint32_t before);

  // Valid only during an extraction.
  std::pmr::vector<Instance*> instances;
  std::pmr::vector<DeviceSource> sources, lightSources;

  std::pmr::vector<DeviceBatch> batches;
  std::shared_ptr<DeviceRecords> records;
};

namespace draw {

/// Puts the device sources in order, and marks the passes that need sorting for their sake.
void orderDeviceSources(DrawListData& list);
/// Has the device draw the list's sources, or only measure them, and adds their lights.
void drawOnDevice(WorldState& world, DrawListData& list, bool fillsBatches);
bool canShareBatch(const Material& a, const Material& b);

}  // namespace draw
}  // namespace motes
