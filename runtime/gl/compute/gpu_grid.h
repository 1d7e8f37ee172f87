// One grid of one instance on the GPU: the dispatches of its ticks, and the chunks on their way back.
#pragma once

#include "gl/compute/effect_kernels.h"
#include "sim/grid/device_grid.h"

namespace motes::gl {

class GpuGrid final : public grid::DeviceGrid {
 public:
  /// `memory` is the buffer of all the instance's grids.
  GpuGrid(const EffectKernels& kernels, std::uint32_t index, const Storage& memory);
  ~GpuGrid() override { forgetTransfer(); }
  GpuGrid(const GpuGrid&) = delete;
  GpuGrid& operator=(const GpuGrid&) = delete;

  /// Allocates the buffer that carries changed chunks to the CPU. Nothing else may be called unless this succeeds.
  [[nodiscard]] bool reserve();

  void upload(std::span<const grid::CellBits> cells, std::uint32_t seed, std::uint32_t nextTick) override;
  void queue(const grid::Tick& tick, std::span<const grid::Pouring> pourings) override;
  void paint(std::span<const grid::PaintedCell> cells, bool replaces) override;
  void receive(bool wait, const Receiver& receiver) override;

  /// Runs what is queued, and returns whether there was any. All that a particle's step has must be bound.
  bool runTicks();
  /// Call it when other kernels may have changed cells.
  void noteChange() { hasUnsentChanges_ = true; }

 private:
  void runPass(const grid::Tick& tick, GridPass pass, int offset = 0) const;
  void send();
  void open(const Receiver& receiver);
  void forgetTransfer();

  const EffectKernels& kernels_;
  Context& context_;
  const CompiledGrid& grid_;
  std::uint32_t index_;
  const Storage& memory_;
  std::size_t wordsInChunk_;
  std::vector<grid::Tick> ticks_;
  std::vector<grid::Pouring> pourings_;  ///< For each tick, one for each source.
  Storage stroke_{context_}, transfer_{context_};
  Sync transferFence_ = nullptr;  ///< Null unless changed chunks are on their way to the CPU.
  bool hasUnsentChanges_ = false;
  std::vector<grid::CellBits> received_;
};

}  // namespace motes::gl
