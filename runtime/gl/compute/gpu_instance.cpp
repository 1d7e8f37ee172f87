// An instance's memory, and what passes between it and the CPU. gpu_step.cpp has its steps.
#include "gl/compute/gpu_instance.h"

#include <algorithm>
#include <cstring>

namespace motes::gl {
namespace {

using namespace layout;

/// Particles pass to and from the GPU in pieces of this many chunks.
constexpr std::uint32_t kChunksInPiece = 4096;

/// Calls `move(firstChunk, chunks, lanes)` for each piece of that many particles, with room for its streams.
template <class Move>
void forEachPiece(std::uint32_t particles, std::uint32_t streams, Move move) {
  const std::uint32_t allChunks = (particles + kChunkLanes - 1) / kChunkLanes;
  std::vector<Lanes> piece;
  for (std::uint32_t first = 0; first < allChunks; first += kChunksInPiece) {
    const std::uint32_t chunks = std::min(kChunksInPiece, allChunks - first);
    piece.resize(std::size_t{chunks} * streams);
    move(first, chunks, std::span(piece));
  }
}

}  // namespace

GpuInstance::GpuInstance(SharedResources& resources, std::shared_ptr<const EffectKernels> kernels)
    : resources_(resources),
      context_(resources.context),
      kernels_(std::move(kernels)),
      plan_(kernels_->plan),
      mostBorn_(plan_.emitters.size()),
      mostBornAtReport_(plan_.emitters.size()),
      zeros_(plan_.lights) {
  for (std::size_t i = 0; i < plan_.emitters.size(); ++i) emitters_.push_back({Storage(context_)});
}

std::optional<Diagnostic> GpuInstance::reserve() {
  const auto outOfMemory = [&](const std::string& file, std::string pointer, const std::string& what) {
    return Diagnostic{.file = file,
                      .pointer = std::move(pointer),
                      .cause = "out of GPU memory for " + what + ": " + context_.allocationError()};
  };
  for (std::size_t i = 0; i < emitters_.size(); ++i) {
    const EmitterPlan& plan = plan_.emitters[i];
    const CompiledEmitter& owner = plan_.effect.emitters[plan.sizedBy];
    // The scratch takes the dead and their moves, or the order of the queued runs.
    const std::size_t scratchWords = 2 * std::size_t{std::max(plan.capacity, plan.queueRoom)};
    if (plan.isPlaced && !(emitters_[i].particles.reserve(plan_.bytesOf(i, plan.capacity)) &&
                           resources_.scratch.reserve(scratchWords * sizeof(float)) &&
                           resources_.solvers.reserve(plan_.effect.emitters[i], plan.capacity))) {
      return outOfMemory(owner.file, owner.pointer + "/capacity", "a capacity of " + std::to_string(owner.reservation));
    }
  }
  if (!resources_.queues.reserve(plan_.queueWords * sizeof(float)) ||
      !counterBuffer_.reserve(plan_.counterBufferBytes) || !readback_.addStagingBuffer())
    return outOfMemory(plan_.effect.path, "", "its events");
  context_.bind(kCountersBinding, counterBuffer_);
  emptyKeyedTables(true);
  counterBuffer_.write<std::uint32_t>(plan_.counterWords * sizeof(float),
                                      std::vector<std::uint32_t>(plan_.keyedTables.size()));
  if (!kernels_->placement.grids) return std::nullopt;
  const GridMemory& memory = kernels_->gridMemory;
  if (!cells_.reserve(memory.words * sizeof(float))) return outOfMemory(plan_.effect.path, "/grids", "its cells");
  cells_.write<std::uint32_t>(0, std::vector<std::uint32_t>(1 + memory.leftBuckets));
  for (std::uint32_t i = 0; i < memory.grids.size(); ++i) {
    if (!grids_.emplace_back(*kernels_, i, cells_).reserve())
      return outOfMemory(plan_.effect.path, "/grids/" + std::to_string(i), "its cells");
  }
  return std::nullopt;
}

void GpuInstance::bindShared() const {
  context_.bind(kCountersBinding, counterBuffer_);
  context_.bind(kTablesBinding, kernels_->tables);
  if (!grids_.empty()) context_.bind(kCellsBinding, cells_);
}

void GpuInstance::bindForDrawing() {
  inputs_.send(resources_, plan_, *drawn_);
  bindShared();
}

void GpuInstance::bindParticles(std::size_t emitter) const {
  context_.bind(kParticlesBinding, emitters_[emitter].particles);
  // Sorting and building ribbons use the same binding.
  if (!grids_.empty()) context_.bind(kCellsBinding, cells_);
}

void GpuInstance::beginDrawing(const DeviceStep& present) {
  const ContextScope scope(&context_);
  drawn_ = &present;
  counterBuffer_.clearWord(kLightCount);
  counterBuffer_.write<std::uint32_t>(plan_.bounds * sizeof(float), std::span(zeros_).subspan(plan_.bounds));
}

std::uint32_t GpuInstance::mostAlive(std::size_t emitter) const {
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(emitters_[emitter].reportedAlive + (mostBorn_[emitter] - mostBornAtReport_[emitter]),
                              plan_.emitters[emitter].capacity));
}

std::uint32_t GpuInstance::likelyCount(std::size_t emitter) const {
  constexpr std::uint64_t kSuddenChildren = 8192;
  const Emitter& own = emitters_[emitter];
  const EmitterPlan& plan = plan_.emitters[emitter];
  const std::uint32_t most = std::min(mostAlive(emitter) + own.mostPreviewed, plan.capacity);
  if (plan.queueRoom == 0) return most;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(
      most,
      2 * std::uint64_t{own.reportedAlive} + own.lastGiven + std::max<std::uint64_t>(kSuddenChildren, most / 32)));
}

void GpuInstance::forgetReports() {
  readback_.forget();
  mostBornAtReport_ = mostBorn_;
  for (Emitter& emitter : emitters_) emitter.reportedAlive = emitter.mostPreviewed = 0;
}

void GpuInstance::removeParticles() {
  const ContextScope scope(&context_);
  forgetReports();
  for (std::size_t i = 0; i < emitters_.size(); ++i) {
    for (const std::uint32_t word : {kAlive, kPreviewed}) counterBuffer_.clearWord(kTallies + i * kTallyWords + word);
  }
}

void GpuInstance::upload(std::span<const HostParticles> emitters) {
  const ContextScope scope(&context_);
  forgetReports();
  std::vector<std::uint32_t> counterBuffer = zeros_;
  for (std::size_t i = 0; i < emitters_.size(); ++i) {
    if (!plan_.emitters[i].isPlaced) continue;
    const HostParticles& given = emitters[i];
    const std::uint32_t streams = plan_.effect.emitters[i].streamCount;
    std::uint32_t* tally = &counterBuffer[kTallies + i * kTallyWords];
    // A snapshot from the CPU may have more points of a trail than there is room for.
    tally[kAlive] = emitters_[i].reportedAlive = std::min(given.count, plan_.emitters[i].capacity);
    for (const auto& [word, count] : {std::pair{kSpawned, given.counters.spawned},
                                      {kDropped, given.counters.dropped},
                                      {kNonFinite, given.counters.nonFinite}}) {
      tally[word] = static_cast<std::uint32_t>(count);
      tally[word + 1] = static_cast<std::uint32_t>(count >> 32U);
    }
    forEachPiece(given.count, streams, [&](std::uint32_t first, std::uint32_t chunks, std::span<Lanes> piece) {
      for (std::uint32_t row = 0; row < chunks * streams; ++row)
        std::memcpy(&piece[row], given.lanes(first + row / streams, row % streams), sizeof(Lanes));
      const std::size_t start = plan_.bytesOf(i, first * kChunkLanes), end = plan_.bytesOf(i, tally[kAlive]);
      if (start < end)
        emitters_[i].particles.write<Lanes>(start, piece.first(std::min(piece.size(), (end - start) / sizeof(Lanes))));
    });
  }
  counterBuffer_.write<std::uint32_t>(0, counterBuffer);
}

std::vector<DeviceReport::Emitter> GpuInstance::readCounts() {
  const ContextScope scope(&context_);
  ++context_.stats.waits;
  std::vector<std::uint32_t> counterBuffer(plan_.bounds);
  counterBuffer_.read(0, std::span(counterBuffer));
  std::vector<DeviceReport::Emitter> all(emitters_.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = tallyOf(counterBuffer, i);
  return all;
}

void GpuInstance::download(std::size_t emitter, const HostParticles& into) {
  const ContextScope scope(&context_);
  const std::uint32_t streams = plan_.effect.emitters[emitter].streamCount;
  forEachPiece(into.count, streams, [&](std::uint32_t first, std::uint32_t chunks, std::span<Lanes> piece) {
    emitters_[emitter].particles.read(plan_.bytesOf(emitter, first * kChunkLanes), piece);
    for (std::uint32_t row = 0; row < chunks * streams; ++row)
      std::memcpy(into.lanes(first + row / streams, row % streams), &piece[row], sizeof(Lanes));
  });
}

void GpuInstance::requestReport(const Stamp& stamp) {
  const ContextScope scope(&context_);
  readback_.post(counterBuffer_, stamp, mostBorn_);
}

const DeviceReport* GpuInstance::nextReport(bool wait) {
  if (!readback_.take(wait, report_, mostBornAtReport_)) return nullptr;
  for (std::size_t i = 0; i < emitters_.size(); ++i) emitters_[i].reportedAlive = report_.emitters[i].alive;
  return &report_;
}

}  // namespace motes::gl
