// All that happens to grids besides their passes: sources and drains as in src/sim/grid/grid.cpp, brushes, left cells as
// in src/world/grid/grids.cpp, and the copies that go back to the CPU.

layout(std430, binding = kScratchBinding) buffer Transfer { uint transfer[]; };

#define TASK ARGUMENT(0)
#define GRID kGrids[ARGUMENT(1)]
#define BOX_LOW ivec3(ARGUMENT(2), ARGUMENT(3), ARGUMENT(4))
#define BOX_SIZE uvec3(ARGUMENT(5), ARGUMENT(6), ARGUMENT(7))

void pour(Grid grid, uint material, uint count, uint key) {
  uint volume = BOX_SIZE.x * BOX_SIZE.y * BOX_SIZE.z, stretch = volume / count;
  FOR_EACH(i, count) {
    uint random = mix32(key + 1u + i);
    ivec3 cell = cellInBox((key % volume + i * stretch + random % stretch) % volume, BOX_LOW, BOX_SIZE);
    if (isGas(cellOf(grid, cell))) setCell(grid, cell, newCell(grid, material, mix32(random)));
  }
}

void drain(Grid grid, bool isChoosy, uint material) {
  FOR_EACH(i, BOX_SIZE.x * BOX_SIZE.y * BOX_SIZE.z) {
    ivec3 cell = cellInBox(i, BOX_LOW, BOX_SIZE);
    uint bits = cellOf(grid, cell);
    if (isChoosy ? MATERIAL_OF(bits) == material : !isStatic(bits)) setCell(grid, cell, 0u);
  }
}

// The transfer has a cell's index and its new bits for each.
void paint(Grid grid, uint count, bool replaces) {
  FOR_EACH(i, count) {
    ivec3 cell = cellInBox(transfer[2u * i], ivec3(0), uvec3(grid.size));
    uint was = cellOf(grid, cell), bits = transfer[2u * i + 1u];
    bool isSame = MATERIAL_OF(was) == MATERIAL_OF(bits) && memory[grid.lifespans + MATERIAL_OF(bits)] >> 16 == 0u;
    if (!isSame && (replaces || isGas(was))) setCell(grid, cell, bits);
  }
}

void leave(uint at) {
  Grid grid = kGrids[memory[at + 3u] >> 8];
  uint material = memory[at + 3u] & 255u;
  ivec3 cell = ivec3(memory[at + 4u], memory[at + 5u], memory[at + 6u]);
  if (material == 0u) {
    if (isGas(cellOf(grid, cell)) && cell.y > 0) --cell.y;
    if (MATERIAL_OF(cellOf(grid, cell)) != kStone) setCell(grid, cell, 0u);
    return;
  }
  int highest = min(cell.y + int(kLongestClimb), grid.size.y - 1);
  while (!isGas(cellOf(grid, cell)) && cell.y < highest) ++cell.y;
  uint random = combine(WIDE(memory, at + 1u), uvec2(memory[grid.clock + 1u], 0)).x;
  if (isGas(cellOf(grid, cell))) setCell(grid, cell, newCell(grid, material, random));
}

// Each thread takes whole columns, in the CPU's order. A crowded spot is full long before the last of its rounds.
void leaveAll() {
  const int kMostRounds = 256;
  if (threadIndex() == 0u) memory[LEFT_COUNT] = 0u;
  FOR_EACH(bucket, LEFT_BUCKETS) {
    uint head = LEFT_HEADS + bucket;
    for (int turn = 0; turn < kMostRounds && memory[head] != 0u; ++turn) {
      uint linkToFirst = head;
      for (uint link = memory[head]; memory[link] != 0u; link = memory[link]) {
        if (less64(WIDE(memory, memory[link] + 1u), WIDE(memory, memory[linkToFirst] + 1u))) linkToFirst = link;
      }
      uint first = memory[linkToFirst];
      memory[linkToFirst] = memory[first];
      leave(first);
    }
    memory[head] = 0u;
  }
}

shared uint slot;

// A work group packs a chunk that has changed, two cells to a word, after its index. The transfer starts with a count.
void pack(Grid grid) {
  ivec3 counts = chunksOf(grid);
  uint chunk = groupIndex(), side = 1u << grid.chunkShift, words = side * side * (isFlat(grid) ? 1u : side) / 2u;
  if (gl_LocalInvocationIndex == 0u) {
    bool hasChanged = chunk < uint(counts.x * counts.y * counts.z) && memory[grid.changed + chunk] != 0u;
    slot = hasChanged ? 1u + atomicAdd(transfer[0], 1u) * (words + 1u) : 0u;
    if (hasChanged) memory[grid.changed + chunk] = 0u, transfer[slot] = chunk;
  }
  barrier();
  ivec3 first = cellInBox(chunk, ivec3(0), uvec3(counts)) * int(side);
  for (uint i = gl_LocalInvocationIndex; slot != 0u && i < words; i += uint(GROUP)) {
    ivec3 cell = cellInBox(2u * i, first, uvec3(side));
    uint at = grid.cells + indexOfCell(grid, cell);
    transfer[slot + 1u + i] = all(lessThan(cell, grid.size)) ? memory[at] | memory[at + 1u] << 16 : 0u;
  }
}

void main() {
#ifdef PACKS
  pack(GRID);
#else
  if (TASK == kPourTask) pour(GRID, ARGUMENT(8), ARGUMENT(9), ARGUMENT(10));
  if (TASK == kDrainTask) drain(GRID, ARGUMENT(8) != 0u, ARGUMENT(9));
  if (TASK == kPaintTask) paint(GRID, ARGUMENT(2), ARGUMENT(3) != 0u);
  if (TASK == kLeaveTask) leaveAll();
  if (TASK == kClockTask && threadIndex() == 0u) memory[GRID.clock] = ARGUMENT(2);
#endif
}
