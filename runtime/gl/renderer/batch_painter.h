// The buffers and the draw calls.
#pragma once

#include <span>

#include "gl/core/row_table.h"
#include "gl/renderer/asset_cache.h"

namespace motes::gl {

/// The most that a draw uses: a MeshInstance, its RingShape and the mesh's coordinates.
inline constexpr Name kAttributeCount = 14;

inline const void* bufferOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets so.
}

/// Points attributes at a buffer's records, four floats each. OpenGL 3.3 has no other way to start at an instance.
/// Each record serves that many instances in a row.
void pointAtRecords(const Api& gl, Name buffer, int firstAttribute, std::size_t recordBytes, std::size_t firstRecord,
                    Name instances = 1);
void pointAtMesh(const Api& gl, const CachedMesh& mesh);
/// A RingShape takes the place of all of a vertex but its coordinates, which this points at.
void pointAtRingMesh(const Api& gl, const CachedMesh& mesh);

class BatchPainter {
 public:
  explicit BatchPainter(const Api& gl);

  /// Uploads the records of these batches of the list.
  void upload(const DrawList& list, std::span<const DrawBatch> batches);
  /// Call it when another table has taken their unit.
  void bindRibbonPoints() const;
  // Each draws a batch of that list, with the program that is in use.
  void drawSprites(const DrawList& list, const DrawBatch& batch);
  void drawMeshes(const DrawBatch& batch, const CachedMesh& mesh, Name shells) const;
  void drawRings(const DrawBatch& batch, const CachedMesh& mesh, Name shells) const;

 private:
  void drawUploaded(Name sprites, std::size_t first, const DrawBatch& batch) const;
  /// For a list with more ribbon points than a RowTable holds: each part takes only its own.
  void drawInParts(const DrawList& list, const DrawBatch& batch);

  const Api& gl_;
  VertexArray spriteArray_{gl_}, meshArray_{gl_}, ringArray_{gl_};
  Buffer sprites_{gl_}, details_{gl_}, meshes_{gl_}, ringShapes_{gl_}, spritesOfPart_{gl_};
  RowTable ribbonPoints_{gl_};
  std::size_t mostRibbonPoints_;
  std::uint32_t firstSprite_ = 0, firstMesh_ = 0;  ///< The records at which the buffers start.
};

}  // namespace motes::gl
