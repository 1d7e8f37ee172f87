#include "gl/renderer/batch_painter.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "gl/renderer/particle_shader.h"

namespace motes::gl {
namespace {

constexpr int kDetailAttribute = 3, kVertexAttribute = 7;
constexpr std::size_t kRowBytes = RowTable::kRowBytes;

/// Uploads the records that the batches of a kind span, and gives the first of them.
template <class Record>
std::uint32_t uploadRange(const Api& gl, Name buffer, std::span<const Record> records,
                          std::span<const DrawBatch> batches, DrawBatch::Kind kind) {
  std::uint32_t first = std::numeric_limits<std::uint32_t>::max(), end = 0;
  for (const DrawBatch& batch : batches) {
    if (batch.kind != kind) continue;
    first = std::min(first, batch.first);
    end = std::max(end, batch.first + batch.count);
  }
  if (end == 0) return 0;
  gl.BindBuffer(kArrayBuffer, buffer);
  gl.BufferData(kArrayBuffer, static_cast<Size>((end - first) * sizeof(Record)), &records[first], kStreamDraw);
  return first;
}

}  // namespace

void pointAtRecords(const Api& gl, Name buffer, int firstAttribute, std::size_t recordBytes, std::size_t firstRecord,
                    Name instances) {
  gl.BindBuffer(kArrayBuffer, buffer);
  for (Name row = 0; row < recordBytes / kRowBytes; ++row) {
    const Name attribute = firstAttribute + row;
    gl.EnableVertexAttribArray(attribute);
    gl.VertexAttribDivisor(attribute, instances);
    gl.VertexAttribPointer(attribute, 4, kFloat, 0, static_cast<int>(recordBytes),
                           bufferOffset(firstRecord * recordBytes + row * kRowBytes));
  }
}

void pointAtMesh(const Api& gl, const CachedMesh& mesh) {
  gl.BindBuffer(kArrayBuffer, mesh.vertices);
  gl.BindBuffer(kElementArrayBuffer, mesh.indices);
  Name attribute = kVertexAttribute;
  for (const auto& [floats, offset] : {std::pair{3, offsetof(MeshVertex, position)},
                                       {3, offsetof(MeshVertex, normal)},
                                       {2, offsetof(MeshVertex, uv)},
                                       {4, offsetof(MeshVertex, color)}}) {
    gl.EnableVertexAttribArray(attribute);
    gl.VertexAttribDivisor(attribute, 0);  // A ring may have had it for each instance.
    gl.VertexAttribPointer(attribute++, floats, kFloat, 0, sizeof(MeshVertex), bufferOffset(offset));
  }
}

void pointAtRingMesh(const Api& gl, const CachedMesh& mesh) {
  constexpr Name kAttribute = kVertexAttribute + sizeof(RingShape) / kRowBytes;
  gl.BindBuffer(kArrayBuffer, mesh.vertices);
  gl.BindBuffer(kElementArrayBuffer, mesh.indices);
  gl.EnableVertexAttribArray(kAttribute);
  gl.VertexAttribPointer(kAttribute, 2, kFloat, 0, sizeof(MeshVertex), bufferOffset(offsetof(MeshVertex, uv)));
}

BatchPainter::BatchPainter(const Api& gl) : gl_(gl), mostRibbonPoints_(RowTable::mostBytes(gl) / sizeof(RibbonPoint)) {}

void BatchPainter::bindRibbonPoints() const { ribbonPoints_.bind(kRibbonUnit); }

void BatchPainter::upload(const DrawList& list, std::span<const DrawBatch> batches) {
  firstSprite_ = uploadRange(gl_, sprites_, list.sprites(), batches, DrawBatch::Kind::Sprites);
  firstMesh_ = uploadRange(gl_, meshes_, list.meshes(), batches, DrawBatch::Kind::Meshes);
  if (!list.ringShapes().empty()) uploadRange(gl_, ringShapes_, list.ringShapes(), batches, DrawBatch::Kind::Meshes);
  if (list.ribbonPoints().size() <= mostRibbonPoints_)
    ribbonPoints_.upload(kRibbonUnit, std::as_bytes(list.ribbonPoints()));

  // Only the batches that have details pay for them.
  gl_.BindBuffer(kArrayBuffer, details_);
  const auto bytes = [](std::size_t records) { return static_cast<Size>(records * sizeof(SpriteDetail)); };
  std::uint32_t end = firstSprite_;
  for (const DrawBatch& batch : batches) {
    if (batch.hasDetail) end = std::max(end, batch.first + batch.count);
  }
  gl_.BufferData(kArrayBuffer, bytes(end - firstSprite_), nullptr, kStreamDraw);
  for (const DrawBatch& batch : batches) {
    if (!batch.hasDetail) continue;
    gl_.BufferSubData(kArrayBuffer, bytes(batch.first - firstSprite_), bytes(batch.count),
                      &list.details()[batch.first]);
  }
}

void BatchPainter::drawSprites(const DrawList& list, const DrawBatch& batch) {
  if (list.ribbonPoints().size() > mostRibbonPoints_) return drawInParts(list, batch);
  drawUploaded(sprites_, batch.first - firstSprite_, batch);
}

void BatchPainter::drawInParts(const DrawList& list, const DrawBatch& batch) {
  std::vector<Sprite> sprites;
  std::vector<RibbonPoint> points;
  const std::uint32_t end = batch.first + batch.count;
  for (DrawBatch part = batch; part.first < end; part.first += part.count) {
    part.count = std::min(end - part.first, static_cast<std::uint32_t>(mostRibbonPoints_ / 2));
    sprites.clear();
    points.clear();
    for (Sprite sprite : list.sprites().subspan(part.first, part.count)) {
      if (list.materials()[static_cast<std::size_t>(sprite.material)]->facing == Facing::Ribbon) {
        const auto ends = list.ribbonPoints().subspan(static_cast<std::size_t>(sprite.frame), 2);
        sprite.frame = static_cast<float>(points.size());
        points.insert(points.end(), ends.begin(), ends.end());
      }
      sprites.push_back(sprite);
    }
    ribbonPoints_.upload(kRibbonUnit, std::as_bytes(std::span(points)));
    gl_.BindBuffer(kArrayBuffer, spritesOfPart_);
    gl_.BufferData(kArrayBuffer, static_cast<Size>(std::span(sprites).size_bytes()), sprites.data(), kStreamDraw);
    drawUploaded(spritesOfPart_, 0, part);
  }
}

void BatchPainter::drawUploaded(Name sprites, std::size_t first, const DrawBatch& batch) const {
  gl_.BindVertexArray(spriteArray_);
  pointAtRecords(gl_, sprites, 0, sizeof(Sprite), first);
  if (batch.hasDetail) {
    pointAtRecords(gl_, details_, kDetailAttribute, sizeof(SpriteDetail), batch.first - firstSprite_);
  } else {
    for (Name attribute = kDetailAttribute; attribute < kVertexAttribute; ++attribute)
      gl_.DisableVertexAttribArray(attribute);
  }
  gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, static_cast<int>(batch.count));
}

void BatchPainter::drawMeshes(const DrawBatch& batch, const CachedMesh& mesh, Name shells) const {
  gl_.BindVertexArray(meshArray_);
  pointAtRecords(gl_, meshes_, 0, sizeof(MeshInstance), batch.first - firstMesh_, shells);
  pointAtMesh(gl_, mesh);
  gl_.DrawElementsInstanced(kTriangles, mesh.indexCount, kUnsignedInt, nullptr, static_cast<int>(batch.count * shells));
}

void BatchPainter::drawRings(const DrawBatch& batch, const CachedMesh& mesh, Name shells) const {
  gl_.BindVertexArray(ringArray_);
  pointAtRecords(gl_, meshes_, 0, sizeof(MeshInstance), batch.first - firstMesh_, shells);
  pointAtRecords(gl_, ringShapes_, kVertexAttribute, sizeof(RingShape), batch.first - firstMesh_, shells);
  pointAtRingMesh(gl_, mesh);
  gl_.DrawElementsInstanced(kTriangles, mesh.indexCount, kUnsignedInt, nullptr, static_cast<int>(batch.count * shells));
}

}  // namespace motes::gl
