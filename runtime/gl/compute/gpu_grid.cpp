#include "gl/compute/gpu_grid.h"

#include <algorithm>
#include <utility>

#include "effect/compiled_grid.h"

namespace motes::gl {
namespace {

using namespace layout;
using grid::CellBits;

/// Cells pass to and from the GPU in pieces of about this many.
constexpr std::size_t kCellsInPiece = std::size_t{1} << 18U;
constexpr std::size_t kWordBytes = sizeof(std::uint32_t);

template <class Number>
Word word(Number number) {
  return static_cast<std::uint32_t>(number);
}

}  // namespace

GpuGrid::GpuGrid(const EffectKernels& kernels, std::uint32_t index, const Storage& memory)
    : kernels_(kernels),
      context_(kernels.context),
      grid_(*kernels.plan.effect.grids[index]),
      index_(index),
      memory_(memory),
      wordsInChunk_((std::size_t{1} << grid_.lattice.chunkShift() * (grid_.lattice.isFlat() ? 2 : 3)) / 2) {}

bool GpuGrid::reserve() {
  transfer_.useForReading();
  if (!transfer_.reserve((1 + grid_.lattice.chunkCount() * (1 + wordsInChunk_)) * kWordBytes)) return false;
  const GridMemory& plan = kernels_.gridMemory;
  memory_.write<std::uint32_t>(plan.grids[index_].traits * kWordBytes, plan.tablesOf(index_));
  return true;
}

void GpuGrid::upload(std::span<const CellBits> cells, std::uint32_t seed, std::uint32_t nextTick) {
  const ContextScope scope(&context_);
  forgetTransfer();
  hasUnsentChanges_ = false;
  const GridSections& at = kernels_.gridMemory.grids[index_];
  // Every chunk is awake, and none has changed.
  std::vector<std::uint32_t> words = {nextTick, seed, static_cast<std::uint32_t>(grid_.key),
                                      static_cast<std::uint32_t>(grid_.key >> 32U)};
  words.resize(at.changed - at.clock, nextTick);
  words.resize(at.cells - at.clock, 0);
  memory_.write<std::uint32_t>(at.clock * kWordBytes, words);
  for (std::size_t first = 0; first < cells.size(); first += kCellsInPiece) {
    const auto piece = cells.subspan(first, std::min(kCellsInPiece, cells.size() - first));
    words.assign(piece.begin(), piece.end());
    memory_.write<std::uint32_t>((at.cells + first) * kWordBytes, words);
  }
}

void GpuGrid::queue(const grid::Tick& tick, std::span<const grid::Pouring> pourings) {
  ticks_.push_back(tick);
  pourings_.insert(pourings_.end(), pourings.begin(), pourings.end());
  pourings_.resize(ticks_.size() * grid_.sources.size());
}

void GpuGrid::runPass(const grid::Tick& tick, GridPass pass, int offset) const {
  const auto a = std::bit_cast<std::array<std::uint32_t, 16>>(tick.ageing);
  context_.dispatch(*kernels_.gridPasses[index_ * word(GridPass::Count).bits + word(pass).bits],
                    grid_.lattice.chunkCount(),
                    {tick.number, word(offset), tick.seed, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9],
                     a[10], a[11], a[12], a[13], a[14], a[15]});
}

// In the order of Grid::tick.
bool GpuGrid::runTicks() {
  if (ticks_.empty()) return false;
  const auto runInBox = [&](GridTask task, const grid::Box& box, std::size_t items, Word first, Word second,
                            Word third) {
    const CellIndex low = box.low, size = box.size();
    context_.dispatchFor(*kernels_.gridUpkeep, items,
                         {word(task), index_, word(low.x), word(low.y), word(low.z), word(size.x), word(size.y),
                          word(size.z), first, second, third});
  };
  context_.dispatch(*kernels_.gridUpkeep, 1, {word(GridTask::Clock), index_, ticks_.back().number + 1});
  auto pouring = pourings_.begin();
  for (const grid::Tick& tick : ticks_) {
    for (const grid::Source& source : grid_.sources) {
      const auto [count, key] = *pouring++;
      if (count > 0) runInBox(GridTask::Pour, source.box, count, word(source.material), count, key);
    }
    for (const int offset : {tick.upOffset(), 1 - tick.upOffset()}) runPass(tick, GridPass::React, offset);
    runPass(tick, GridPass::Move);
    runPass(tick, GridPass::Pressure);
    for (const auto& [box, material] : grid_.drains) {
      runInBox(GridTask::Drain, box, static_cast<std::size_t>(box.size().x) * box.size().y * box.size().z,
               material.has_value(), word(material.value_or(CellMaterial::Empty)), 0U);
    }
  }
  ticks_.clear();
  pourings_.clear();
  return hasUnsentChanges_ = true;
}

void GpuGrid::paint(std::span<const grid::PaintedCell> cells, bool replaces) {
  const ContextScope scope(&context_);
  context_.bind(kCellsBinding, memory_);
  for (std::size_t first = 0; first < cells.size(); first += kCellsInPiece) {
    const auto piece = cells.subspan(first, std::min(kCellsInPiece, cells.size() - first));
    stroke_.replace(std::as_bytes(piece));
    context_.bind(kScratchBinding, stroke_);
    context_.dispatchFor(*kernels_.gridUpkeep, piece.size(),
                         {word(GridTask::Paint), index_, word(piece.size()), replaces});
    hasUnsentChanges_ = true;
  }
}

void GpuGrid::receive(bool wait, const Receiver& receiver) {
  const ContextScope scope(&context_);
  do {
    if (transferFence_) {
      if (!context_.hasPassed(transferFence_, wait)) return;
      open(receiver);
      forgetTransfer();
    }
    if (std::exchange(hasUnsentChanges_, false)) send();
  } while (wait && transferFence_);
}

void GpuGrid::send() {
  transfer_.clearWord(0);
  context_.bind(kCellsBinding, memory_);
  context_.bind(kScratchBinding, transfer_);
  context_.dispatch(*kernels_.gridPack, grid_.lattice.chunkCount(), {0U, index_});
  // The barrier for reading must be behind the fence too, or the read would wait for it.
  context_.prepareForDrawing();
  transferFence_ = context_.gl.FenceSync(kSyncGpuCommandsComplete, 0);
}

void GpuGrid::open(const Receiver& receiver) {
  std::uint32_t count = 0;
  transfer_.read(0, std::span(&count, 1));
  // Each starts with its index, which takes the room of two cells.
  const std::size_t each = 2 * (1 + wordsInChunk_), atOnce = kCellsInPiece / each;
  for (std::size_t first = 0; first < count; first += atOnce) {
    received_.resize(std::min<std::size_t>(atOnce, count - first) * each);
    transfer_.read(kWordBytes + first * each * sizeof(CellBits), std::span(received_));
    for (std::span<const CellBits> left = received_; !left.empty(); left = left.subspan(each)) {
      receiver(left[0] | static_cast<std::uint32_t>(left[1]) << 16U, left.subspan(2, each - 2));
    }
  }
}

void GpuGrid::forgetTransfer() { context_.gl.release(transferFence_); }

}  // namespace motes::gl
