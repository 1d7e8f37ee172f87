// The draw calls for a list's device batches, whose counts only the GPU knows.
#pragma once

#include "gl/compute/gpu_records.h"
#include "gl/core/row_table.h"
#include "gl/renderer/asset_cache.h"

namespace motes::gl {

class DevicePainter {
 public:
  explicit DevicePainter(const ComputeApi& gl) : gl_(gl), vertexArray_(gl), ribbonPoints_(gl) {}

  /// One indirect draw, with the program that is in use. `mesh` is null for sprites. False if there was nothing to
  /// draw. `shells` is 1, or the material's render::shellsOf. It leaves its own table on kRibbonUnit.
  bool draw(const DeviceDrawing& drawing, std::size_t batch, const CachedMesh* mesh, Name shells);
  /// Call it after the last draw, so that the buffers aren't filled again before the GPU has read them.
  void finish(const DeviceDrawing& drawing) const;

 private:
  const ComputeApi& gl_;
  VertexArray vertexArray_;
  RowTable ribbonPoints_;
};

}  // namespace motes::gl
