// From a graph of expressions to a program.
#pragma once

#include "program/graph.h"

namespace motes {

struct StreamWrite {
  std::uint32_t stream = 0;
  Expr value;
};

/// Keeps what the writes and the outputs need, and nothing else. Each part of a vector is an output of its own.
Program lower(Graph& graph, Layout layout, std::span<const StreamWrite> writes, std::span<const Expr> outputs);

}  // namespace motes
