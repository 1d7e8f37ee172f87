#include "world/run_tables.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace motes {
namespace {

constexpr std::uint32_t kLeastRows = 8;
/// Programs name a row by a float.
constexpr std::uint32_t kMostRows = 1U << 24U;

void markEmpty(KeyedTable& table) {
  for (std::uint32_t index = 0; index < table.capacity; ++index) table.row(index)[1] = KeyedTable::kEmpty;
  table.count = 0;
}

void release(KeyedTable& table, Pool& pool) {
  if (table.words) pool.release(reinterpret_cast<std::byte*>(table.words));
  table = {.stride = table.stride};
}

bool grow(KeyedTable& table, Pool& pool) {
  KeyedTable larger{.capacity = std::max(2 * table.capacity, kLeastRows), .stride = table.stride};
  if (larger.capacity > kMostRows) return false;
  larger.words =
      reinterpret_cast<std::uint32_t*>(pool.tryAllocate(sizeof(std::uint32_t) * larger.capacity * larger.stride));
  if (!larger.words) return false;
  markEmpty(larger);
  for (std::uint32_t index = 0; index < table.capacity; ++index) {
    const std::uint32_t* row = table.row(index);
    if (!table.isEmpty(index)) std::copy_n(row, table.stride, larger.row(larger.probe(row[0], row[1])));
  }
  larger.count = table.count;
  release(table, pool);
  table = larger;
  return true;
}

}  // namespace

void beginRunTables(const StepTask& task, Interpreter& interpreter, Pool& pool, std::vector<ChunkRange>& ranges) {
  for (const Instance* instance : task.instances) {
    for (KeyedTable& table : instance->runTables()) {
      // One that has been nearly empty starts small again, so that emptying it stays cheap.
      if (table.count <= table.capacity / 16) release(table, pool);
      markEmpty(table);
    }
  }
  for (int emitter = 0; emitter < std::ssize(task.effect.emitters); ++emitter) {
    const std::optional<RollCall>& rollCall = task.effect.emitters[emitter].rollCall;
    if (!rollCall) continue;
    task.findRanges(emitter, ranges);
    forEachBatch(interpreter, rollCall->program, ranges, [&](const SourcedBatch& batch) {
      postAll(interpreter, {&rollCall->posting, 1}, pool,
              [&](int particle) -> Instance& { return batch.instanceOf(particle); });
    });
  }
}

void releaseRunTables(const Instance& instance, Pool& pool) {
  for (KeyedTable& table : instance.runTables()) release(table, pool);
}

void post(const Interpreter& interpreter, int particle, const Posting& posting, const Instance& instance, Pool& pool) {
  KeyedTable& table = instance.runTables()[posting.table];
  if (2 * (table.count + 1) > table.capacity && !grow(table, pool)) return;
  const auto word = [&](std::uint32_t index) {
    return std::bit_cast<std::uint32_t>(interpreter.output(posting.firstOutput + 1 + index, particle));
  };
  const std::uint32_t index = table.probe(word(0), word(1));
  table.count += table.isEmpty(index) ? 1 : 0;
  for (std::uint32_t i = 0; i < table.stride; ++i) table.row(index)[i] = word(i);
}

}  // namespace motes
