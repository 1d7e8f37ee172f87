// Reading a table's row four columns at a time.
#pragma once

#include <optional>
#include <vector>

#include "ir/program.h"

namespace motes {

struct ColumnLoads {
  Program program;
  std::vector<std::uint32_t> searchedTables;  ///< As in Executable.
};

/// The same program, with each Op::Fetch as a choice between its default and a result of an Op::Columns. None if it
/// searches no table.
std::optional<ColumnLoads> loadColumnsTogether(const Program& program);

}  // namespace motes
