#include "gl/compute/drawer.h"

#include <algorithm>

#include "draw/ribbon_builder.h"
#include "model/diagnostics.h"
#include "render/passes.h"

namespace motes::gl {
namespace {

using namespace layout;

static_assert(sizeof(DeviceView) == 11 * kRowBytes, "records.glsl reads it as it is");

GpuInstance& partOf(const DeviceSource& source) { return static_cast<GpuInstance&>(*source.part); }
bool isStrip(const DeviceSource& source) { return source.renderer->material.facing == Facing::Ribbon; }

/// The most particles, or control points, that a source draws. A trail's points could be far more than they ever are,
/// so they get what is likely: some are missing for a few frames if they more than double at once.
std::size_t controlPointsOrParticles(const DeviceSource& source) {
  const GpuInstance& part = partOf(source);
  const std::uint32_t capacity = part.kernels().plan.emitters[source.emitter].capacity;
  const std::size_t own = std::min(part.mostAlive(source.emitter) + part.mostPreviewed(source.emitter), capacity);
  if (source.renderer->pointEmitter < 0) return own;
  return own + part.likelyCount(source.renderer->pointEmitter) + 2 * std::size_t{part.likelyCount(source.emitter)};
}

std::size_t roomFor(const DeviceSource& source) { return controlPointsOrParticles(source) * source.recordsEach; }

std::size_t pointsOf(std::span<const DeviceSource> sources) {
  std::size_t points = 0;
  for (const DeviceSource& source : sources) points += isStrip(source) ? roomFor(source) : 0;
  return points;
}

std::size_t mostRibbonPoints(const Context& context) { return context.largestRowTable / sizeof(RibbonPoint); }

std::uint32_t boundsWord(const DeviceSource& source) {
  return partOf(source).kernels().plan.bounds + source.rendererIndex * kBoundsWords;
}

}  // namespace

Drawer::~Drawer() {
  for (ListBuffers& own : lists_) {
    const std::lock_guard lock(own.names->inUse);
    context_.gl.release(own.names->filled);
    context_.gl.release(own.names->drawn);
    own.names->batches.clear();
  }
}

Drawer::ListBuffers& Drawer::buffersFor(DeviceDrawing& drawing) {
  auto own = std::ranges::find_if(lists_, [&](const ListBuffers& each) { return each.names == drawing.records; });
  if (own == lists_.end())
    own = std::ranges::find_if(lists_, [](const ListBuffers& each) { return each.names.use_count() == 1; });
  if (own == lists_.end()) own = lists_.insert(own, {std::make_shared<GpuRecords>()});
  drawing.records = own->names;
  return *own;
}

void Drawer::draw(DeviceDrawing& drawing, const DeviceView& view, bool fillsBatches,
                  std::vector<Diagnostic>& problems) {
  bound_ = nullptr;
  view_.replace(std::as_bytes(std::span(&view, 1)));
  context_.bindUniforms(kViewBinding, view_);

  // A kernel that only measures writes to none of these, but they must be bound.
  if (idle_.bytes() == 0) idle_.replace(std::as_bytes(std::span(view.view)));
  for (const std::uint32_t binding : {kRecordsBinding, kScratchBinding, kCountsBinding}) context_.bind(binding, idle_);
  for (const DeviceSource& source : drawing.lightSources) run(source, {});
  if (!fillsBatches) {
    for (const DeviceSource& source : drawing.sources) run(source, {});
    return;
  }

  ListBuffers& own = buffersFor(drawing);
  const std::lock_guard lock(own.names->inUse);
  // The GPU may still be drawing from these buffers for another context, though that thread has let go of the list.
  if (own.names->drawn) context_.gl.WaitSync(own.names->drawn, 0, kTimeoutIgnored);
  context_.gl.release(own.names->drawn);
  while (own.batches.size() < drawing.batches.size())
    own.batches.push_back({Storage(context_), Storage(context_), Storage(context_)});
  own.names->batches.assign(drawing.batches.size(), {});
  for (std::size_t i = 0; i < drawing.batches.size(); ++i) {
    const DeviceBatch& batch = drawing.batches[i];
    const auto sources = std::span(drawing.sources).subspan(batch.firstSource, batch.endSource - batch.firstSource);
    BatchBuffers& buffers = own.batches[i];
    if (std::ranges::all_of(sources, [](const DeviceSource& source) { return roomFor(source) == 0; })) continue;
    const Material& material = sources[0].renderer->material;
    if (pointsOf(sources) > mostRibbonPoints(context_)) {
      addOnce({.severity = Severity::Warning,
               .file = material.file,
               .pointer = material.pointer,
               .cause = "this driver draws at most " + std::to_string(mostRibbonPoints(context_)) +
                        " points of ribbons from the GPU at once, so some may be missing"},
              problems);
    }
    if (fill(batch, sources, buffers)) {
      own.names->batches[i] = {buffers.records.name(), buffers.ribbonPoints.name(),
                               pointsOf(sources) * sizeof(RibbonPoint), buffers.counts.name()};
    } else {
      addOnce({.file = material.file,
               .pointer = material.pointer,
               .cause = "out of GPU memory, so it isn't drawn: " + context_.allocationError()},
              problems);
    }
  }
  context_.prepareForDrawing();
  context_.gl.DeleteSync(own.names->filled);
  own.names->filled = context_.gl.FenceSync(kSyncGpuCommandsComplete, 0);
  context_.gl.Flush();
}

bool Drawer::fill(const DeviceBatch& batch, std::span<const DeviceSource> sources, BatchBuffers& buffers) {
  const std::size_t recordBytes = batch.isMesh ? sizeof(MeshInstance) + (batch.isRing ? sizeof(RingShape) : 0)
                                               : sizeof(Sprite) + (batch.hasDetail ? sizeof(SpriteDetail) : 0);
  std::size_t room = 0, controlPoints = 0, likely = 0;
  for (const DeviceSource& source : sources) {
    room += roomFor(source);
    likely += isStrip(source) ? roomFor(source) : partOf(source).likelyCount(source.emitter);
    if (!isStrip(source)) continue;
    controlPoints = std::max(controlPoints, controlPointsOrParticles(source));
  }
  // The room is an upper bound, which may not fit the driver's largest buffer where the likely count does.
  room = std::max(likely, std::min(room, context_.largestStorage / recordBytes));
  const std::size_t items = batch.isSorted ? room : 0;
  if (!(buffers.counts.reserve(kCountWords * sizeof(float)) && buffers.records.reserveAmply(room * recordBytes) &&
        buffers.ribbonPoints.reserveAmply(pointsOf(sources) * sizeof(RibbonPoint)) &&
        staged_.reserveAmply(items * recordBytes) &&
        controlPoints_.reserveAmply(controlPoints * sizeof(draw::ControlPoint)) &&
        // The sort swaps these three about.
        items_.reserveAmply(std::max(items, controlPoints) * Sorter::kItemBytes) &&
        spareItems_.reserveAmply(std::max(items, controlPoints) * Sorter::kItemBytes) &&
        links_.reserveAmply((controlPoints > 0 ? std::max(items, controlPoints) : 0) * Sorter::kItemBytes))) {
    return false;
  }

  constexpr std::array<std::uint32_t, kCountWords> kNoQuads{4};
  buffers.counts.write<std::uint32_t>(0, kNoQuads);
  Output output{batch.isSorted ? &staged_ : &buffers.records, &buffers, static_cast<std::uint32_t>(room),
                static_cast<std::uint32_t>(recordBytes / kRowBytes), batch.isSorted};
  for (const DeviceSource& source : sources) {
    if (roomFor(source) == 0) continue;
    if (isStrip(source)) {
      addStrips(source, output);
    } else {
      addRecords(source, output);
    }
  }
  if (const std::uint32_t shells = render::shellsOf(sources[0].renderer->material); shells > 1) {
    context_.bind(kCountsBinding, buffers.counts);
    context_.dispatchFor(*resources_.countShells, 1, {shells});
  }
  if (!batch.isSorted) return true;
  resources_.sorter.sort(items_, spareItems_, buffers.counts, kRecordCount, output.room, likely);
  context_.bind(kRecordsBinding, staged_);
  context_.bind(kScratchBinding, items_);
  context_.bind(kSpareBinding, buffers.records);
  context_.dispatchFor(*resources_.gather, likely * output.rows, {output.room, output.rows});
  return true;
}

void Drawer::addRecords(const DeviceSource& source, const Output& output) {
  const Storage& counts = output.buffers->counts;
  const bool goesByAge = output.isSorted && source.renderer->order != CompiledRenderer::Order::Depth;
  if (goesByAge) counts.copyTo(counts, kRecordCount * sizeof(float), kEarlierRecords * sizeof(float), sizeof(float));
  context_.bind(kRecordsBinding, *output.records);
  context_.bind(kScratchBinding, items_);
  context_.bind(kCountsBinding, counts);
  run(source, output);
  if (!goesByAge) return;
  context_.dispatchFor(*resources_.level, partOf(source).likelyCount(source.emitter),
                       {output.room, output.rows, true, source.material, boundsWord(source)});
}

void Drawer::addStrips(const DeviceSource& source, Output& output) {
  const CompiledRenderer& renderer = *source.renderer;
  const Storage& counts = output.buffers->counts;
  const auto controlPoints = static_cast<std::uint32_t>(controlPointsOrParticles(source));
  counts.clearWord(kControlPointCount);
  context_.bind(kRecordsBinding, controlPoints_);
  context_.bind(kScratchBinding, links_);
  context_.bind(kCountsBinding, counts);
  run(source, {.room = controlPoints});
  resources_.sorter.sort(links_, spareItems_, counts, kControlPointCount, controlPoints, controlPoints);

  bound_ = nullptr;
  context_.bind(kParticlesBinding, controlPoints_);
  context_.bind(kInputsBinding, links_);
  context_.bind(kRecordsBinding, *output.records);
  context_.bind(kScratchBinding, items_);
  context_.bind(kSpareBinding, output.buffers->ribbonPoints);
  const auto mostPoints = static_cast<std::uint32_t>(mostRibbonPoints(context_));
  context_.dispatchFor(
      *resources_.buildRibbons, controlPoints,
      {output.room, output.rows, output.isSorted, source.material, boundsWord(source), renderer.sortBias * source.scale,
       output.points, static_cast<std::uint32_t>(renderer.smoothing), renderer.facesCamera,
       renderer.maxGap * source.scale, renderer.tileLength * source.scale, mostPoints, renderer.hasFixedTiles});
  output.points += static_cast<std::uint32_t>(roomFor(source));
}

void Drawer::run(const DeviceSource& source, const Output& output) {
  GpuInstance& part = partOf(source);
  const EffectKernels& all = part.kernels();
  const RendererKernels& kernels =
      all.emitters[source.emitter].renderers[source.rendererIndex - all.plan.emitters[source.emitter].firstRenderer];
  const bool isBetweenSteps = part.isBetweenSteps();
  const auto runOn = [&](std::size_t emitter, const DrawKernels& both) {
    const auto dispatch = [&](const Kernel& kernel, std::uint32_t likely, bool living, bool previewed) {
      if (std::exchange(bound_, &part) != &part) part.bindForDrawing();
      part.bindParticles(emitter);
      context_.dispatchFor(kernel, likely,
                           {output.room, output.rows, output.isSorted, source.material, boundsWord(source),
                            source.renderer->sortBias * source.scale, living, previewed});
    };
    const bool hasLiving = part.mostAlive(emitter) > 0;
    const std::uint32_t likely = part.likelyCount(emitter), previewed = part.mostPreviewed(emitter);
    if (hasLiving) dispatch(isBetweenSteps ? *both.betweenSteps : *both.atStep, likely, true, false);
    if (previewed > 0) dispatch(*both.atStep, std::min(previewed, likely), false, true);
  };
  runOn(source.emitter, kernels.own);
  if (source.renderer->pointEmitter >= 0) runOn(source.renderer->pointEmitter, kernels.points);
}

}  // namespace motes::gl
