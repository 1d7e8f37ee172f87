#include "modules/packed_columns.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace motes {
namespace {

constexpr int kWordBits = std::numeric_limits<float>::digits;

float powerOfTwo(int exponent) { return static_cast<float>(std::uint32_t{1} << exponent); }

}  // namespace

PackedColumns::PackedColumns(std::size_t rows, const std::vector<Source>& sources) : rows_(rows) {
  std::vector<std::vector<float>> words;
  std::vector<int> bitsTaken;
  for (const Source& source : sources) {
    std::vector<bool> isUsed(source.values.size());
    for (std::size_t row = 0; row < rows; ++row) isUsed[source.indexAt(row)] = true;
    std::vector<float> palette, codes(isUsed.size());
    for (std::size_t i = 0; i < isUsed.size(); ++i) {
      codes[i] = static_cast<float>(palette.size());
      if (isUsed[i]) palette.push_back(source.values[i]);
    }
    const int bits = palette.empty() ? 0 : static_cast<int>(std::bit_width(palette.size() - 1));
    Column& column = columns_.emplace_back(Column{std::make_shared<std::vector<float>>(std::move(palette))});
    if (bits == 0) continue;

    column.bits = bits;
    column.word =
        std::ranges::find_if(bitsTaken, [&](int taken) { return taken + bits <= kWordBits; }) - bitsTaken.begin();
    if (column.word == words.size()) {
      words.emplace_back(rows);
      bitsTaken.push_back(0);
    }
    column.shift = bitsTaken[column.word];
    bitsTaken[column.word] += bits;
    for (std::size_t row = 0; row < rows; ++row)
      words[column.word][row] += codes[source.indexAt(row)] * powerOfTwo(column.shift);
  }
  for (std::vector<float>& word : words) words_.push_back(std::make_shared<std::vector<float>>(std::move(word)));
}

Expr PackedColumns::lookUp(Graph& graph, std::size_t first, int count, const Expr& row) const {
  return vectorOf(count, [&](int i) -> Expr {
    const Column& column = columns_[first + i];
    if (column.bits == 0) return column.palette->front();
    // Scaling by a power of two is exact on every back end. The palette ignores the lower bits, which are a fraction.
    const Expr above = graph.lookUp(words_[column.word], row) * (1 / powerOfTwo(column.shift + column.bits));
    return graph.lookUp(column.palette, (above - floor(above)) * powerOfTwo(column.bits));
  });
}

}  // namespace motes
