// Takes the steps of a render::PassPlan, in one framebuffer.
#pragma once

#include <vector>

#include "gl/core/framebuffers.h"
#include "gl/renderer/batch_painter.h"
#include "gl/renderer/device_painter.h"
#include "gl/renderer/grid_painter.h"
#include "gl/renderer/liquid_painter.h"
#include "gl/renderer/output_programs.h"
#include "render/light_set.h"
#include "render/passes.h"

namespace motes::gl {

/// What draws each kind of thing, kept from frame to frame.
struct Painters {
  explicit Painters(const ComputeApi& gl);

  BatchPainter batches;
  DevicePainter device;
  GridPainter grids;
  LiquidPainter liquids;
  /// Samplers of our own, so that the host's textures need no particular settings.
  Sampler nearestSampler, linearSampler;
};

/// The framebuffer that is bound, and how to read the scene that is in it.
struct Destination {
  FramebufferView view;
  Target target;
  SceneTextures scene;             ///< From before any particle was drawn. 0 for what there is no copy of yet.
  FramebufferCopy *color, *depth;  ///< Null if it is not to be copied.
};

/// One call of Renderer::draw, whose list has been uploaded.
class PassPainter {
 public:
  PassPainter(const Api& gl, Painters& painters, AssetCache& assets, OutputPrograms& programs, const DrawList& list,
              const DrawOptions& options, std::vector<Diagnostic>& problems);

  void paint(std::span<const render::Step> steps, const Destination& destination);
  [[nodiscard]] const DrawStats& stats() const { return stats_; }

 private:
  void setUp(const Program& program) const;
  void copyScene(const render::Step& step);
  /// Readies the program and the state for a batch. False if it can't be drawn.
  bool use(const Material& material, render::Pixels pixels);
  void setBlendAndDepth(const Material& material, render::Pixels pixels) const;
  [[nodiscard]] Name shellsOf(const Material& material, render::Pixels pixels) const;
  /// Calls `drawRecords` once or, for a liquid, as often as its surface needs.
  template <class Draw>
  void drawAs(const Material& material, const Draw& drawRecords);
  void drawBatch(const render::Step& step);
  void drawDeviceBatch(const render::Step& step);
  [[nodiscard]] bool isDebugView() const { return options_.debugView != DebugView::Off; }

  const Api& gl_;
  Painters& painters_;
  AssetCache& assets_;
  OutputPrograms& programs_;
  const DrawList& list_;
  const DrawOptions& options_;
  std::vector<Diagnostic>& problems_;
  Level level_;
  render::LightSet lights_;

  Destination destination_{};
  bool coversSamples_ = false;  ///< Whether a cut-out's edge can take some of a pixel's samples.
  const Program* inUse_ = nullptr;
  std::size_t allowance_;  ///< How many records may be drawn before DrawOptions::pace is asked again.
  bool isStopped_ = false;
  DrawStats stats_;
};

}  // namespace motes::gl
