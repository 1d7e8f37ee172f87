#include "world/run_tables.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace motes {
namespace {

constexpr std::uint32_t kLeastRows = 4;
/// So that a row's offset fits in a slot.
constexpr std::uint32_t kMostRows = 1U << 24U;

void release(KeyedTable& table, Pool& pool) {
  if (table.slots) pool.release(reinterpret_cast<std::byte*>(table.slots));
  table = {.stride = table.stride};
}

/// There must be room. A row with the same key is replaced.
inline void insert(const float* row, KeyedTable& table) {
  std::uint32_t& slot = table.probe(std::bit_cast<std::uint32_t>(row[KeyedTable::kKey]),
                                    std::bit_cast<std::uint32_t>(row[KeyedTable::kKey + 1]));
  if (slot == 0) slot = table.offsetOfRow(table.count++);
  std::uint32_t* const to = table.slots + slot;
  for (std::uint32_t word = 0, end = table.stride; word < end; word += 4)
    std::memcpy(to + word, row + word, 4 * sizeof(float));
}

[[gnu::noinline]] bool grow(KeyedTable& table, Pool& pool) {
  KeyedTable larger{.capacity = std::max(2 * table.capacity, kLeastRows), .stride = table.stride};
  if (larger.capacity > kMostRows) return false;
  larger.slots = reinterpret_cast<std::uint32_t*>(pool.tryAllocate(larger.bytes()));
  if (!larger.slots) return false;
  std::fill_n(larger.slots, larger.slotCount(), 0);
  for (std::uint32_t index = 0; index < table.count; ++index)
    insert(reinterpret_cast<const float*>(table.slots + table.offsetOfRow(index)), larger);
  release(table, pool);
  table = larger;
  return true;
}

}  // namespace

void beginRunTables(const StepTask& task, Interpreter& interpreter, Pool& pool, std::vector<ChunkRange>& ranges) {
  for (const Instance* instance : task.instances) {
    for (KeyedTable& table : instance->runTables()) {
      if (table.capacity == 0) continue;
      // One that has been nearly empty starts small again, so that emptying it stays cheap.
      if (table.count <= table.capacity / 16) release(table, pool);
      std::fill_n(table.slots, table.slotCount(), 0);
      table.count = 0;
    }
  }
  for (int emitter = 0; emitter < std::ssize(task.effect.emitters); ++emitter) {
    const std::optional<RollCall>& rollCall = task.effect.emitters[emitter].rollCall;
    if (!rollCall) continue;
    task.findRanges(emitter, ranges);
    forEachBatch(interpreter, rollCall->program, ranges, [&](const SourcedBatch& batch) {
      postAll(interpreter, task.effect, {&rollCall->posting, 1}, pool,
              [&](int particle) -> Instance& { return batch.instanceOf(particle); });
    });
  }
}

void releaseRunTables(const Instance& instance, Pool& pool) {
  for (KeyedTable& table : instance.runTables()) release(table, pool);
}

void post(std::span<const float> records, KeyedTable& table, Pool& pool) {
  for (const float* row = records.data(); row < records.data() + records.size(); row += table.stride) {
    if (row[0] != 0 && (table.count < table.capacity || grow(table, pool))) insert(row, table);
  }
}

}  // namespace motes
