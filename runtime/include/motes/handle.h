// How a game names a playing effect.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "motes/language.h"

namespace motes {

/// Names one playing instance of one world. Once that has ended the handle is stale, and using it does nothing. So is a
/// handle whose play has been rolled back, unless the same effect is played again in its turn, with the same seed and
/// options. It can be the key of any standard container, though its order means nothing.
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// False for the handle that a refused `play` returns. World::isAlive says whether it is stale.
  explicit operator bool() const { return generation != 0; }
  friend std::strong_ordering operator<=>(const Handle&, const Handle&) = default;
};

}  // namespace motes

template <>
struct std::hash<motes::Handle> {
  std::size_t operator()(motes::Handle handle) const noexcept {
    return std::hash<std::uint64_t>()(std::uint64_t{handle.index} << 32U | handle.generation);
  }
};
