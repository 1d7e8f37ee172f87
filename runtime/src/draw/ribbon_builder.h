// From the loose points of trails and ribbons to connected bands.
#pragma once

#include <cstdint>
#include <span>

#include "draw/buffer.h"
#include "draw/control_point.h"
#include "draw/grouping.h"
#include "draw/kernels.h"
#include "effect/compiled_renderer.h"

namespace motes::draw {

/// Joins control points into bands. Each thread has its own builder, which holds its scratch.
class RibbonBuilder {
 public:
  explicit RibbonBuilder(std::pmr::memory_resource* memory)
      : controlPoints_(memory), spine_(memory), rows_(memory), pieces_(memory) {}

  /// After this, `build` allocates nothing for up to this many control points, with that much smoothing.
  void reserve(std::size_t controlPoints, int smoothing);
  /// The most points, and the most segments, that a control point can add.
  static std::size_t roomForControlPoint(const CompiledRenderer& renderer);

  /// Where the control points are to be put.
  [[nodiscard]] ControlPoint* controlPoints() const { return controlPoints_.data(); }
  /// Adds the next of those to their strands.
  static void addToStrands(std::span<const ControlPoint> controlPoints, const CompiledRenderer& renderer,
                           Grouping& strands);
  /// How the strands are drawn.
  struct Use {
    const CompiledRenderer& renderer;
    const Camera& camera;
    float material;
    float scale;    ///< Multiplies the renderer's lengths.
    bool isSorted;  ///< Their order is then the same in every frame.
  };
  /// Adds the strands that the camera sees to the output. The control points are changed on the way.
  void build(Grouping& strands, const Use& use, const Kernels& kernels, BandOutput& output);

 private:
  Buffer<ControlPoint> controlPoints_;
  Buffer<const ControlPoint*> spine_;
  Buffer<float> rows_;
  Buffer<Pieces> pieces_;
};

}  // namespace motes::draw
