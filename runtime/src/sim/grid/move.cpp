// The pass of motion, on a vector of blocks at a time. Highway compiles this file again for each target.
#include <algorithm>
#include <bit>
#include <cstring>

#include "base/prefetch.h"
#include "base/simd_targets.h"
#include "sim/grid/passes.h"

// A chunk's row would not fill a vector of AVX-512.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (MOTES_UNUSED_TARGETS | HWY_AVX3)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/grid/move.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::grid::HWY_NAMESPACE {
namespace {

static_assert(std::endian::native == std::endian::little, "a word is read as two cells, the left one first");

namespace hn = hwy::HWY_NAMESPACE;

#include "sim/grid/move-inl.h"

constexpr int kWidth = static_cast<int>(hn::MaxLanes(Ints()));

/// A pair of cells for each block. Past the last block they are walls, which never change.
HWY_INLINE Cells loadPairs(const CellBits* cells, int blocks) {
  if (blocks >= kWidth) return hn::LoadU(Ints(), reinterpret_cast<const std::int32_t*>(cells));
  std::array<std::int32_t, kWidth> pairs;
  pairs.fill(kWallCell << 16 | kWallCell);
  std::memcpy(pairs.data(), cells, blocks * sizeof(pairs[0]));
  return hn::LoadU(Ints(), pairs.data());
}

HWY_INLINE void storePairs(Cells pairs, CellBits* cells, int blocks) {
  if (blocks >= kWidth) return hn::StoreU(pairs, Ints(), reinterpret_cast<std::int32_t*>(cells));
  std::array<std::int32_t, kWidth> stored;
  hn::StoreU(pairs, Ints(), stored.data());
  std::memcpy(cells, stored.data(), blocks * sizeof(stored[0]));
}

/// Adds their traits to cells. Most grids have so few materials that two vectors hold them, which is quicker than a
/// gather.
class TraitsTable {
 public:
  explicit TraitsTable(const CompiledGrid& grid)
      : all_(reinterpret_cast<const std::int32_t*>(grid.traits.data())),
        isShort_(std::ssize(grid.looks) < 2 * kWidth),
        low_(hn::LoadU(Ints(), all_)),
        high_(hn::LoadU(Ints(), all_ + kWidth)) {}

  HWY_INLINE Cells operator()(Cells cells) const {
    const Cells material = shiftedDown<kMaterialShift>(cells);
    if (!isShort_) return hn::Or(cells, hn::GatherIndex(Ints(), all_, material));
    // A wall comes to the last lane of `high_`: a spare slot, and those have a wall's traits.
    const auto lanes = hn::IndicesFromVec(Ints(), part(material, kWidth - 1));
    return hn::Or(cells, hn::IfThenElse(lacks(material, kWidth), hn::TableLookupLanes(low_, lanes),
                                        hn::TableLookupLanes(high_, lanes)));
  }

 private:
  const std::int32_t* all_;
  bool isShort_;
  Cells low_, high_;
};

/// A block is one slice of 2 x 2 cells in 2D, and two in 3D.
template <std::size_t kSlices>
DirtyRegion moveBlocks(const Pass& pass, std::uint32_t chunk) {
  const Lattice lattice = pass.grid.lattice;
  const Box box = lattice.blocksOf(chunk, pass.tick.sideOffset(), pass.tick.upOffset());
  const std::size_t up = lattice.strideY(), back = lattice.strideZ();
  constexpr std::size_t kAhead = 64 / kSlices;
  const std::size_t last = lattice.count() - 1;
  const TraitsTable withTraits(pass.grid);
  const auto pairOf = [](Cells left, Cells right)
                          HWY_ATTR { return hn::Or(part(left, kCellBits), hn::ShiftLeft<16>(part(right, kCellBits))); };
  const std::uint32_t key = pass.tick.key(Draw::Move);
  const Cells along = hn::ShiftLeft<1>(hn::Iota(Ints(), 0));

  DirtyRegion dirty;
  Blocks blocks{along, all(pass.tick.number & 7U), hn::FirstN(Ints(), 0)};
  Cells seen = hn::Zero(Ints()), lowest = all(Box::kFar), highest = hn::Neg(lowest);
  Mask loaded = blocks.couldChange;
  for (int z = box.low.z; z <= box.high.z; z += 2) {
    for (int y = box.low.y; y <= box.high.y; y += 2) {
      for (int x = box.low.x; x <= box.high.x; x += 2 * kWidth) {
        const int count = (box.high.x - x) / 2 + 1;
        const std::uint32_t index = lattice.indexOf({x, y, z});
        CellBits* first = pass.cells + index;
        std::array<Column, kSlices> before;
        Cells any = hn::Zero(Ints());
        for (std::size_t i = 0; i < kSlices; ++i) {
          before[i] = {loadPairs(first + i * back + up, count), loadPairs(first + i * back, count)};
          // A chunk's rows are too short and far apart for the processor to foresee those of the chunks that follow.
          for (const std::size_t row : {i * back, i * back + up})
            prefetch(pass.cells + std::min(index + row + kAhead, last));
          any = hn::Or(any, hn::Or(before[i].top, before[i].bottom));
        }
        if (hn::AllTrue(Ints(), lacks(any, ~0U))) continue;

        std::array<Column, 2 * kSlices> columns;
        for (std::size_t i = 0; i < kSlices; ++i) {
          const auto [top, bottom] = before[i];
          columns[2 * i] = {withTraits(part(top, kCellBits)), withTraits(part(bottom, kCellBits))};
          columns[2 * i + 1] = {withTraits(shiftedDown<16>(top)), withTraits(shiftedDown<16>(bottom))};
        }
        blocks.random = mixed(hn::BitCast(Ints(), hn::Add(hn::BitCast(Words(), along), hn::Set(Words(), index + key))));
        blocks.run(columns);

        Cells difference = hn::Zero(Ints());
        for (std::size_t i = 0; i < kSlices; ++i) {
          const Cells top = pairOf(columns[2 * i].top, columns[2 * i + 1].top);
          const Cells bottom = pairOf(columns[2 * i].bottom, columns[2 * i + 1].bottom);
          difference = hn::Or(difference, hn::Or(hn::Xor(top, before[i].top), hn::Xor(bottom, before[i].bottom)));
          storePairs(top, first + i * back + up, count);
          storePairs(bottom, first + i * back, count);
        }
        const Mask same = lacks(difference, ~0U);
        if (hn::AllTrue(Ints(), same)) continue;
        for (const Column& column : columns) {
          seen = hn::Or(seen, hn::Or(column.top, column.bottom));
          loaded = hn::Or(loaded, hn::Or(bears(column.top), bears(column.bottom)));
        }
        const Cells blockXs = hn::Add(along, all(x));
        lowest = hn::IfThenElse(same, lowest, hn::Min(lowest, blockXs));
        highest = hn::IfThenElse(same, highest, hn::Max(highest, blockXs));
        dirty.changed.add({x, y, z});
      }
    }
  }
  dirty.couldChange = !hn::AllFalse(Ints(), blocks.couldChange);
  if (dirty.changed.isEmpty()) return dirty;
  dirty.changed.low.x = hn::GetLane(hn::MinOfLanes(Ints(), lowest));
  dirty.changed.high = {hn::GetLane(hn::MaxOfLanes(Ints(), highest)) + 1, dirty.changed.high.y + 1,
                        dirty.changed.high.z + static_cast<int>(kSlices) - 1};
  dirty.seen = {.agents = !hn::AllTrue(Ints(), lacks(seen, kAgentBit)), .loads = !hn::AllFalse(Ints(), loaded)};
  return dirty;
}

}  // namespace

DirtyRegion moveChunk(const Pass& pass, std::uint32_t chunk) {
  return pass.grid.lattice.isFlat() ? moveBlocks<1>(pass, chunk) : moveBlocks<2>(pass, chunk);
}

}  // namespace motes::grid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::grid {

MovePass movePass(bool simd) {
  static const std::pair<MovePass, MovePass> widestAndPlainest = [] {
    const std::array<std::pair<std::int64_t, MovePass>, 5> widestFirst = {
        {{HWY_AVX2, HWY_CHOOSE_AVX2(moveChunk)},
         {HWY_SSE4, HWY_CHOOSE_SSE4(moveChunk)},
         {HWY_NEON, HWY_CHOOSE_NEON(moveChunk)},
         {HWY_STATIC_TARGET, &HWY_STATIC_DISPATCH(moveChunk)},
         {-1, HWY_CHOOSE_FALLBACK(moveChunk)}}};
    std::pair<MovePass, MovePass> found{};
    for (const auto& [target, pass] : widestFirst) {
      if (pass && (target & HWY_SUPPORTED_TARGETS) != 0) found = {found.first ? found.first : pass, pass};
    }
    return found;
  }();
  return simd ? widestAndPlainest.first : widestAndPlainest.second;
}

}  // namespace motes::grid
#endif
