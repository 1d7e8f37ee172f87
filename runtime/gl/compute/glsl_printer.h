// Prints a program of the IR as GLSL.
#pragma once

#include <map>
#include <string>

#include "ir/program.h"

namespace motes::gl {

/// The tables of many programs, one after another as in the buffer that kernels read.
class TableSet {
 public:
  /// Where the table starts in the buffer, in words. A new table is appended.
  std::uint32_t offsetOf(const Table& table);
  [[nodiscard]] std::span<const float> entries() const { return entries_; }

 private:
  std::map<Table, std::uint32_t> offsets_;
  std::vector<float> entries_;
};

/// Declares `uint outputs[]`, and `void runProgram(uint index)`, which fills them. For Layout::Chunks the streams are
/// those of the stored particle at `index`; for Layout::Rows, they are `uint rows[]`, which must be declared already.
std::string printProgram(const Program& program, TableSet& tables);

/// What a printed program calls the KeyedTable of an Op::Find or an Op::Fetch, which must be declared already.
std::string keyedTableName(std::uint32_t table);

/// Defines the larger operations that the program calls, such as `sinCos` and `perlin`, with the interpreter's
/// arithmetic. GLSL's own sine and exponential are as loose as the driver likes.
std::string printMathFunctions(const Program& program);
/// `moveBlock`: the rule of motion for a block of cells. It returns whether other random numbers could change the
/// block.
std::string printMoveRule(bool isFlat);

/// A float as an expression with just those bits.
std::string floatText(float number);
std::string wordText(std::uint32_t word);
/// A uvec2 of the low word and the high one.
std::string wideText(std::uint64_t number);

}  // namespace motes::gl
