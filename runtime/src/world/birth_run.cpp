#include "world/birth_run.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace motes {
namespace {

/// For one instance. A particle can ask for kMaxOccurrences, so this bounds their memory by something smaller.
constexpr std::size_t kMostCellsInStep = 1U << 17U;

}  // namespace

std::uint64_t countSignals(Instance& instance, std::uint64_t count) {
  const std::uint64_t before = std::atomic_ref(instance.notices.signals).fetch_add(count, std::memory_order_relaxed);
  return std::min(count, kMaxSignals - std::min(before, kMaxSignals));
}

void StepOutput::drop(Instance& instance, int emitter, std::uint64_t count) {
  Counters& counters = instance.emitters[emitter].counters;
  std::atomic_ref(counters.scheduled).fetch_add(count, std::memory_order_relaxed);
  std::atomic_ref(counters.dropped).fetch_add(count, std::memory_order_relaxed);
  birthsDropped += count;
}

void StepOutput::addSignal(Instance& instance, const RaisedEvent& signal) {
  hasSignals = true;
  // A signal that can't be stored is still counted, so the game hears of it in a SignalsDropped event.
  if (countSignals(instance, 1) > 0) static_cast<void>(signals.add(signal));
}

void StepOutput::addCell(const LeftCell& cell) {
  if (cells.size() >= 2 * std::max(cellsKept, kMostCellsInStep)) orderCells();
  static_cast<void>(cells.add(cell));
}

void StepOutput::orderCells() {
  const std::span<LeftCell> all = cells.items();
  std::ranges::sort(all, {}, [](const LeftCell& cell) { return std::pair(cell.instance->handle.index, cell.order); });
  const Instance* owner = nullptr;
  std::size_t ofOwner = 0;
  cellsKept = 0;
  for (const LeftCell cell : all) {
    if (std::exchange(owner, cell.instance) != cell.instance) ofOwner = 0;
    if (++ofOwner <= kMostCellsInStep) all[cellsKept++] = cell;
  }
  cells.truncate(cellsKept);
}

void StepOutput::release() {
  deaths.release();
  births.release();
  series.release();
  payloads.release();
  signals.release();
  cells.release();
}

}  // namespace motes
