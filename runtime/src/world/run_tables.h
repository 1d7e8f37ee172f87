// The tables through which hosts and their runs find one another within a step (see compile/run_state.h).
//
// They hold no state: each step, and each look ahead, fills them afresh from the particles.
#pragma once

#include "world/step_task.h"

namespace motes {

/// Empties the instances' tables, and holds the roll call. `ranges` is scratch.
void beginRunTables(const StepTask& task, Interpreter& interpreter, Pool& pool, std::vector<ChunkRange>& ranges);
void releaseRunTables(const Instance& instance, Pool& pool);

/// Adds one particle of the interpreter's last run to a table. With no memory for it, a run takes its host for dead.
void post(const Interpreter& interpreter, int particle, const Posting& posting, const Instance& instance, Pool& pool);

/// Makes each posting for each particle that asks. `instanceOf(particle)` gives each one's instance.
template <class InstanceOf>
void postAll(const Interpreter& interpreter, std::span<const Posting> postings, Pool& pool, InstanceOf instanceOf) {
  for (const Posting& posting : postings) {
    interpreter.forEachNonZero(posting.firstOutput,
                               [&](int particle) { post(interpreter, particle, posting, instanceOf(particle), pool); });
  }
}

}  // namespace motes
