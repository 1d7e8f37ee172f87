// What a draw list holds of the GPU's: the buffers of its device batches.
#pragma once

#include <mutex>
#include <vector>

#include "device/draw_records.h"
#include "gl/compute/compute_api.h"

namespace motes::gl {

/// Only OpenGL names, since a list may be destroyed on any thread. The Drawer owns the buffers: it uses them again
/// once no list holds this object, and empties this object when it is itself destroyed.
struct GpuRecords final : DeviceRecords {
  struct Batch {
    /// Sprites, each followed by its SpriteDetail if the batch has those, or MeshInstances, each followed by its
    /// RingShape if they are rings. 0 if there is nothing.
    Name records = 0;
    Name ribbonPoints = 0;
    std::size_t ribbonBytes = 0;  ///< How many of that buffer's may be in use.
    Name command = 0;  ///< For an indirect draw. A mesh's count of indices is left for the renderer to write.
  };

  std::vector<Batch> batches;
  /// For a renderer in another context to wait on.
  Sync filled = nullptr;
  /// For the Drawer to wait on before it fills the buffers again. The renderer sets it.
  mutable Sync drawn = nullptr;
  /// Held to draw from it and to empty it, which may happen on different threads.
  mutable std::mutex inUse;
};

}  // namespace motes::gl
