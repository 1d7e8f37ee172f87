// Sorting on the GPU, of as many items as the GPU alone knows.
#pragma once

#include "gl/compute/context.h"

namespace motes::gl {

/// Items are four words, compared from the first, and no two may be equal. The last is usually an index.
class Sorter {
 public:
  static constexpr std::size_t kItemBytes = 16;

  explicit Sorter(Context& context);

  /// Sorts the start of `items` in rising order. Their count is a word of `counts`, and at most `room`. `spare` must
  /// have that room too, and the two may be swapped. `likely` is a guess at the count. It changes the scratch, spare
  /// and counts bindings.
  void sort(Storage& items, Storage& spare, const Storage& counts, std::uint32_t countWord, std::uint32_t room,
            std::size_t likely) const;

  const std::shared_ptr<const Kernel> tiles, merge;

 private:
  Context& context_;
};

}  // namespace motes::gl
