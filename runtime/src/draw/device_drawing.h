// The part of a draw list that is on a device, and its order among the rest.
#pragma once

#include "device/draw_records.h"
#include "motes/draw_list.h"

namespace motes {

struct Instance;
struct WorldContext;
namespace draw {
struct Source;
}

/// Gathers a list's device sources, and deals them into batches between those of the CPU.
struct DeviceBatcher : DeviceDrawing {
  explicit DeviceBatcher(std::pmr::memory_resource* memory) : DeviceDrawing(memory), instances(memory) {}

  /// Empties the lists, but keeps `records` for the device to fill again.
  void clear();
  /// Adds a renderer of an instance's emitter. `rendererIndex` counts through the renderers of all the emitters.
  void add(const Instance& instance, std::uint32_t emitter, std::uint32_t rendererIndex, const draw::Source& drawnAs);
  /// The source that is next to be given a batch, if it is of that pass or an earlier one.
  [[nodiscard]] const DeviceSource* next(int pass) const;
  /// Puts the next source in a batch that is drawn just before the list's batch at index `before`.
  void placeNext(std::uint32_t before);

  std::pmr::vector<Instance*> instances;  ///< Valid only during an extraction.
};

namespace draw {

/// Puts the device sources in order, and marks the passes that need sorting for their sake.
void orderDeviceSources(DrawListData& list);
/// Has the device draw the list's sources, or only measure them, and adds their lights.
void drawOnDevice(WorldContext& world, DrawListData& list, bool fillsBatches);
bool canShareBatch(const Material& a, const Material& b);

}  // namespace draw
}  // namespace motes
