// Reactions and ageing.
#include "sim/grid/passes.h"

namespace motes::grid {
namespace {

class Reactor {
 public:
  Reactor(const Pass& pass, FallibleList<Occurrence>& occurrences)
      : grid_(pass.grid),
        tick_(pass.tick),
        cells_(pass.cells),
        occurrences_(occurrences),
        strides_{1, grid_.lattice.strideY(), grid_.lattice.strideZ()},
        keys_{tick_.key(Draw::ReactX), tick_.key(Draw::ReactY), tick_.key(Draw::ReactZ)} {}

  template <std::uint32_t kCorners>
  DirtyRegion run(const Box& blocks, bool ages) {
    if (blocks.isEmpty()) return dirty_;
    for (int z = blocks.low.z; z <= blocks.high.z; z += 2) {
      for (int y = blocks.low.y; y <= blocks.high.y; y += 2) {
        std::uint32_t index = grid_.lattice.indexOf({blocks.low.x, y, z});
        bool isInert = true;
        for (std::uint32_t i = 0; isInert && i < kCorners; i += 2) {
          const CellBits* row = cells_ + cornerOf(index, i);
          isInert = (grid_.traitsOf(*row) & kAgentBit) == 0 && isUniform(row, (blocks.size().x + 1) / 2 * 2);
        }
        if (isInert) continue;
        for (int x = blocks.low.x; x <= blocks.high.x; x += 2, index += 2) {
          Traits any = 0;
          for (std::uint32_t i = 0; i < kCorners; ++i)
            any |= grid_.traits[cells_[cornerOf(index, i)] >> kMaterialShift];
          if ((any & kAgentBit) == 0) continue;
          dirty_.seen.agents = true;
          if (!changeBlock<kCorners>(index, ages)) continue;
          dirty_.changed.add({x, y, z});
          dirty_.changed.add({x + 1, y + 1, kCorners == 4 ? z : z + 1});
        }
      }
    }
    return dirty_;
  }

 private:
  /// Bits 0, 1 and 2 of a corner are its x, y and z.
  [[nodiscard]] std::uint32_t cornerOf(std::uint32_t block, std::uint32_t corner) const {
    return block + (corner & 1U) + (corner >> 1U & 1U) * strides_[1] + (corner >> 2U) * strides_[2];
  }

  template <std::uint32_t kCorners>
  bool changeBlock(std::uint32_t block, bool ages) {
    changed_ = false;
    constexpr std::uint32_t kAxes = kCorners == 4 ? 2 : 3;
    for (std::uint32_t turn = 0; turn < kAxes; ++turn) {
      // Where two pairs compete for a cell, the axes take turns to go first.
      const std::uint32_t axis = tick_.sideOffset() == 0 ? turn : kAxes - 1 - turn;
      for (std::uint32_t i = 0; i < kCorners; ++i) {
        if ((i >> axis & 1U) != 0) continue;
        const std::uint32_t index = cornerOf(block, i), other = index + strides_[axis];
        const std::uint32_t start = grid_.pairs[materialOf(cells_[index]) * kMaterialSlots + materialOf(cells_[other])];
        if (start != 0) meet(index, axis, start);
      }
    }
    for (std::uint32_t i = 0; ages && i < kCorners; ++i) age(cornerOf(block, i));
    return changed_;
  }

  /// `start` is the index of the pair's first outcome.
  void meet(std::uint32_t index, std::uint32_t axis, std::uint32_t start) {
    const std::uint32_t other = index + strides_[axis];
    dirty_.couldChange = true;
    const std::uint32_t random = mix32(index + keys_[axis]);
    const Outcome* outcome = &grid_.outcomes[start];
    for (; random >> 8U >= outcome->threshold; ++outcome) {
      if (outcome->isLast) return;
    }
    if (outcome->first != materialOf(cells_[index])) become(index, outcome->first, mix32(random + 1));
    if (outcome->second != materialOf(cells_[other])) become(other, outcome->second, mix32(random + 2));
    if (outcome->raises >= 0 && mix32(random + 3) >> 8U < grid_.raisers[outcome->raises].threshold) {
      static_cast<void>(occurrences_.add({tick_.number, index, axis, static_cast<std::uint32_t>(outcome->raises)}));
    }
  }

  void age(std::uint32_t index) {
    const std::uint32_t material = materialOf(cells_[index]), shades = tick_.ageing[material];
    if (grid_.lifespans[material].pace == 0) return;
    dirty_.couldChange = true;
    if ((cells_[index] & kShadeBits) + shades > kShadeBits) {
      become(index, grid_.lifespans[material].becomes, mix32(index + tick_.key(Draw::Age)));
    } else if (shades > 0) {
      cells_[index] += shades;
      changed_ = true;
    }
  }

  void become(std::uint32_t index, std::uint32_t material, std::uint32_t random) {
    cells_[index] = grid_.newCell(material, random);
    dirty_.seen.add(grid_.traits[material]);
    changed_ = true;
  }

  const CompiledGrid& grid_;
  const Tick& tick_;
  CellBits* cells_;
  FallibleList<Occurrence>& occurrences_;
  std::array<std::uint32_t, 3> strides_, keys_;
  DirtyRegion dirty_;
  bool changed_ = false;
};

}  // namespace

DirtyRegion react(const Pass& pass, std::uint32_t chunk, int offset, FallibleList<Occurrence>& occurrences) {
  const Box blocks = pass.grid.lattice.blocksOf(chunk, offset, offset);
  Reactor reactor(pass, occurrences);
  return pass.grid.lattice.isFlat() ? reactor.run<4>(blocks, offset == 0) : reactor.run<8>(blocks, offset == 0);
}

}  // namespace motes::grid
