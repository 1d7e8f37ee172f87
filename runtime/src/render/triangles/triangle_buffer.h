// The vertices, indices and batches of one build.
#pragma once

#include <vector>

#include "draw/buffer.h"
#include "motes/triangles.h"
#include "render/triangles/patch.h"
#include "render/triangles/screen_estimate.h"

namespace motes::render {

inline Rgba8 bytesOf(glm::vec4 color) { return {byteOf(color.r), byteOf(color.g), byteOf(color.b), byteOf(color.a)}; }
inline glm::vec4 colorOf(Rgba8 bytes) { return glm::vec4(bytes.r, bytes.g, bytes.b, bytes.a) * (1.F / 255); }

/// The same triangles may be drawn several times over, each time with vertices of their own.
struct Layers {
  std::uint32_t first = 0;   ///< The first layer's first vertex.
  std::uint32_t stride = 0;  ///< From one layer's to the next.
  std::uint8_t count = 1;
  TriangleBlend firstBlend = TriangleBlend::Premultiplied, laterBlend = TriangleBlend::Premultiplied;
};

class TriangleBuffer {
 public:
  explicit TriangleBuffer(std::pmr::memory_resource* memory) : vertices_(memory), indices_(memory) {}

  void clear();
  /// Sets `first`, and gives room for the vertices of all the layers.
  TriangleVertex* addVertices(Layers& layers) {
    layers.first = static_cast<std::uint32_t>(vertices_.grow(std::size_t{layers.stride} * layers.count));
    return vertices_.from(layers.first);
  }
  /// Draws them now, one layer after another.
  void add(std::span<const Patch::Triangle> triangles, const Layers& layers);

  /// There is no depth buffer, so a solid's triangles wait until all that is behind them has been drawn.
  void addSolid(const Patch::Triangle& triangle, const Layers& layers, float depth, Rgba8 meanColor);
  /// Call it once all are known.
  void sortSolids();
  [[nodiscard]] bool hasSolids() const { return !solids_.empty(); }
  /// How many are at that depth or beyond.
  [[nodiscard]] std::uint32_t solidsBehind(float depth) const;
  /// Draws those of the farthest `count` that are still waiting, and tells the estimate if there is one.
  void drawSolids(std::uint32_t count, ScreenEstimate* screen);

  [[nodiscard]] Triangles triangles() const { return {{}, vertices_.span(), indices_.span(), batches_}; }

 private:
  struct Solid {
    Patch::Triangle triangle;
    Layers layers;
    Rgba8 meanColor;
  };

  draw::Buffer<TriangleVertex> vertices_;
  draw::Buffer<std::uint32_t> indices_;
  std::vector<TriangleBatch> batches_;
  std::vector<Solid> solids_;
  std::vector<std::uint64_t> order_, sortScratch_;  ///< A key that falls with depth, above an index in `solids_`.
  std::uint32_t drawnSolids_ = 0;
};

}  // namespace motes::render
