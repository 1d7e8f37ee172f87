#include "gl/compute/sorter.h"

#include "compute_shaders.h"
#include "gl/compute/kernel_text.h"

namespace motes::gl {

using namespace layout;

Sorter::Sorter(Context& context)
    : tiles(context.kernel(KernelText().define("TILES").add(shaders::sort_comp))),
      merge(context.kernel(KernelText().add(shaders::sort_comp))),
      context_(context) {}

void Sorter::sort(Storage& items, Storage& spare, const Storage& counts, std::uint32_t countWord, std::uint32_t room,
                  std::size_t likely) const {
  constexpr std::uint32_t kTile = 2 * kGroup;
  context_.bind(kCountsBinding, counts);
  context_.bind(kScratchBinding, items);
  context_.dispatch(*tiles, (room + kTile - 1) / kTile, {countWord, room});
  for (std::uint32_t length = kTile; length < room; length *= 2) {
    context_.bind(kScratchBinding, items);
    context_.bind(kSpareBinding, spare);
    context_.dispatchFor(*merge, likely, {countWord, room, length});
    std::swap(items, spare);
  }
}

}  // namespace motes::gl
