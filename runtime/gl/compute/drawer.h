// Fills a draw list's device batches from the particles on the GPU, sorted and ready for an indirect draw.
#pragma once

#include "gl/compute/gpu_instance.h"
#include "gl/compute/gpu_records.h"

namespace motes::gl {

class Drawer {
 public:
  explicit Drawer(SharedResources& resources) : resources_(resources), context_(resources.context) {}
  ~Drawer();
  Drawer(const Drawer&) = delete;
  Drawer& operator=(const Drawer&) = delete;

  /// See Device::draw.
  void draw(DeviceDrawing& drawing, const DeviceView& view, bool fillsBatches, std::vector<Diagnostic>& problems);

 private:
  struct BatchBuffers {
    Storage records, ribbonPoints, counts;
  };
  /// The buffers of one list.
  struct ListBuffers {
    std::shared_ptr<GpuRecords> names;
    std::vector<BatchBuffers> batches{};
  };
  /// Where a batch's kernels write. With no room, they only measure.
  struct Output {
    const Storage* records = nullptr;
    const BatchBuffers* buffers = nullptr;
    std::uint32_t room = 0, rows = 0;
    bool isSorted = false;
    std::uint32_t points = 0;  ///< Those handed out so far.
  };

  ListBuffers& buffersFor(DeviceDrawing& drawing);
  bool fill(const DeviceBatch& batch, std::span<const DeviceSource> sources, BatchBuffers& buffers);
  void addRecords(const DeviceSource& source, const Output& output);
  void addStrips(const DeviceSource& source, Output& output);
  /// Runs a renderer's programs, with the buffers that are bound.
  void run(const DeviceSource& source, const Output& output);

  SharedResources& resources_;
  Context& context_;
  std::vector<ListBuffers> lists_;
  Storage view_{context_}, staged_{context_}, items_{context_}, spareItems_{context_}, controlPoints_{context_},
      links_{context_}, idle_{context_};
  const GpuInstance* bound_ = nullptr;
};

}  // namespace motes::gl
