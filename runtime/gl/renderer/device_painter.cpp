#include "gl/renderer/device_painter.h"

#include "gl/compute/layout.h"
#include "gl/renderer/batch_painter.h"
#include "gl/renderer/particle_shader.h"

namespace motes::gl {

bool DevicePainter::draw(const DeviceDrawing& drawing, std::size_t batch, const CachedMesh* mesh, Name shells) {
  const auto* all = static_cast<const GpuRecords*>(drawing.records.get());
  if (!gl_.hasCompute || !all) return false;
  const std::lock_guard lock(all->inUse);
  if (batch >= all->batches.size() || all->batches[batch].records == 0) return false;
  const GpuRecords::Batch& names = all->batches[batch];
  gl_.WaitSync(all->filled, 0, kTimeoutIgnored);
  const int hostCommands = gl_.integer(kDrawIndirectBufferBinding);
  gl_.BindBuffer(kDrawIndirectBuffer, names.command);
  gl_.BindVertexArray(vertexArray_);
  for (Name attribute = 0; attribute < kAttributeCount; ++attribute) gl_.DisableVertexAttribArray(attribute);
  if (mesh) {
    const bool isRing = drawing.batches[batch].isRing;
    pointAtRecords(gl_, names.records, 0, sizeof(MeshInstance) + (isRing ? sizeof(RingShape) : 0), 0, shells);
    (isRing ? pointAtRingMesh : pointAtMesh)(gl_, *mesh);
    const std::size_t command = shells > 1 ? layout::kShellCommand * sizeof(float) : 0;
    gl_.BufferSubData(kDrawIndirectBuffer, static_cast<Size>(command), sizeof(mesh->indexCount), &mesh->indexCount);
    gl_.DrawElementsIndirect(kTriangles, kUnsignedInt, bufferOffset(command));
  } else {
    pointAtRecords(gl_, names.records, 0,
                   sizeof(Sprite) + (drawing.batches[batch].hasDetail ? sizeof(SpriteDetail) : 0), 0);
    ribbonPoints_.takeFrom(kRibbonUnit, names.ribbonPoints, names.ribbonBytes);
    gl_.DrawArraysIndirect(kTriangleStrip, nullptr);
  }
  gl_.BindBuffer(kDrawIndirectBuffer, hostCommands);
  return true;
}

void DevicePainter::finish(const DeviceDrawing& drawing) const {
  const auto* all = static_cast<const GpuRecords*>(drawing.records.get());
  if (!gl_.hasCompute || !all) return;
  const std::lock_guard lock(all->inUse);
  if (all->batches.empty()) return;
  // An earlier draw may have been in yet another context, so the new fence stands for that one too.
  if (all->drawn) gl_.WaitSync(all->drawn, 0, kTimeoutIgnored);
  gl_.release(all->drawn);
  all->drawn = gl_.FenceSync(kSyncGpuCommandsComplete, 0);
  gl_.Flush();
}

}  // namespace motes::gl
