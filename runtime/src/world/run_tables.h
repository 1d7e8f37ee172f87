// The tables through which hosts and their runs find one another within a step (see compile/run_state.h).
//
// They hold no state: each step, and each look ahead, fills them afresh from the particles.
#pragma once

#include "world/step_task.h"

namespace motes {

/// Empties the instances' tables, and holds the roll call. `ranges` is scratch.
void beginRunTables(const StepTask& task, Interpreter& interpreter, Pool& pool, std::vector<ChunkRange>& ranges);
void releaseRunTables(const Instance& instance, Pool& pool);

/// Adds the records, each of which is a row of the table, that ask to be posted. With no memory for one, a run takes
/// its host for dead.
void post(std::span<const float> records, KeyedTable& table, Pool& pool);

/// Makes each posting for each particle of the interpreter's last run that asks. `instanceOf(particle)` gives each
/// one's instance. With `kMixesInstances`, that may change within a chunk.
template <bool kMixesInstances = false, class InstanceOf>
void postAll(Interpreter& interpreter, const CompiledEffect& effect, std::span<const Posting> postings, Pool& pool,
             InstanceOf instanceOf) {
  for (const auto [table, firstOutput] : postings) {
    if (effect.tablesToRead[table] != table) continue;
    const std::size_t stride = KeyedTable::strideFor(effect.tableColumns[table]);
    const float* records = interpreter.packInScratch(firstOutput, stride).data();
    const std::span<const std::uint8_t> counts = interpreter.counts();
    for (int chunk = 0; chunk < std::ssize(counts); ++chunk) {
      const int together = kMixesInstances ? 1 : counts[chunk];
      for (int lane = 0; lane < counts[chunk]; lane += together, records += together * stride)
        post({records, together * stride}, instanceOf(chunk * kChunkLanes + lane).runTables()[table], pool);
    }
  }
}

}  // namespace motes
