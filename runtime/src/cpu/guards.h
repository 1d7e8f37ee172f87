// Finding the work that only one choice of a Select needs, so that it can be skipped where no particle takes that one.
#pragma once

#include <vector>

#include "ir/program.h"

namespace motes {

/// A statement to run or, if `guarded` isn't 0, a test of that value: the next `guarded` entries are needed only where
/// it isn't 0. Guards nest.
struct OrderEntry {
  ValueId value = 0;
  std::uint32_t guarded = 0;
};

/// The order in which to run a program's statements, constants and streams included.
struct StatementOrder {
  std::vector<OrderEntry> prologue, body;
};

/// Whether a value is worked out once for each instance, in the prologue.
inline bool isHoisted(const Program& program, ValueId id) {
  return program.layout == Layout::Chunks && program.statements[id].rate == Rate::Instance;
}

/// In `select(c, a, b)`, all that only `a` needs is put behind a guard if `c` is the same for a whole instance, or if
/// the Select is marked kSeldom.
StatementOrder orderStatements(const Program& program);

}  // namespace motes
