// A large table whose columns each take few distinct values, such as the positions and colours of pixels.
#pragma once

#include <functional>
#include <vector>

#include "program/graph.h"

namespace motes {

/// Each column has a palette of the values that it uses. A row holds only indices into those, and they share the 24
/// bits that a float holds exactly. So a photograph takes 8 bytes a pixel in place of 24, and a flat logo 4.
class PackedColumns {
 public:
  struct Source {
    std::vector<float> values;                        ///< All that the column could hold.
    std::function<std::size_t(std::size_t)> indexAt;  ///< Which of them a row holds.
  };

  PackedColumns(std::size_t rows, const std::vector<Source>& sources);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// The vector of `count` columns from `first` on, at floor(row). There must be a row.
  [[nodiscard]] Expr lookUp(Graph& graph, std::size_t first, int count, const Expr& row) const;

 private:
  struct Column {
    Table palette;
    std::size_t word = 0;
    int shift = 0, bits = 0;
  };

  std::size_t rows_;
  std::vector<Column> columns_;
  std::vector<Table> words_;
};

}  // namespace motes
