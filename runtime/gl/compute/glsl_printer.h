// Prints a program of the IR as GLSL.
#pragma once

#include <map>
#include <string>

#include "program/program.h"

namespace motes::gl {

/// The tables of many programs, one after another as in the buffer that kernels read.
class TableSet {
 public:
  /// The table's first word. It is added if it is new.
  std::uint32_t placeOf(const Table& table);
  [[nodiscard]] std::span<const float> entries() const { return entries_; }

 private:
  std::map<Table, std::uint32_t> places_;
  std::vector<float> entries_;
};

/// Declares `uint outputs[]`, and `void runProgram(uint index)`, which fills them. For Layout::Chunks the streams are
/// those of the stored particle at `index`; for Layout::Rows, they are `uint rows[]`, which must be declared already.
std::string printProgram(const Program& program, Layout layout, TableSet& tables);

/// A float as an expression with just those bits.
std::string floatText(float number);
std::string wordText(std::uint32_t word);

}  // namespace motes::gl
