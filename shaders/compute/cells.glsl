// An instance's grids, as src/effect/grid_rules.h and compiled_grid.h have them, with a word for each cell. kGrids comes
// before this; gl/compute/grid_memory.h says what lies where.

layout(std430, binding = kCellsBinding) buffer Cells { uint memory[]; };

#define MATERIAL_OF(cell) (((cell) & kCellBits) >> kMaterialShift)

vec3 cornerOf(Grid grid) { return FLOAT(grid.cornerAndCellSize.xyz); }
float cellSizeOf(Grid grid) { return FLOAT(grid.cornerAndCellSize.w); }
bool isFlat(Grid grid) { return grid.size.z == 1; }
ivec3 chunksOf(Grid grid) { return (grid.size >> grid.chunkShift) + 1; }
uvec3 stridesOf(Grid grid) { return uvec3(1, grid.size.x + 2, (grid.size.x + 2) * (grid.size.y + 2)); }

uint indexOfCell(Grid grid, ivec3 cell) {
  uvec3 steps = uvec3(cell + ivec3(1, 1, isFlat(grid) ? 0 : 1)) * stridesOf(grid);
  return steps.x + steps.y + steps.z;
}

uint indexOfChunk(Grid grid, ivec3 chunk) {
  ivec3 counts = chunksOf(grid);
  return uint(chunk.x + counts.x * (chunk.y + counts.y * chunk.z));
}

ivec3 cellInBox(uint i, ivec3 low, uvec3 size) { return low + ivec3(i % size.x, i / size.x % size.y, i / size.x / size.y); }

uint traitsOf(Grid grid, uint material) { return memory[grid.traits + material]; }

// A cell, with its traits.
uint cellOf(Grid grid, ivec3 cell) {
  uint bits = memory[grid.cells + indexOfCell(grid, cell)];
  return bits | traitsOf(grid, MATERIAL_OF(bits));
}

bool isGas(uint traits) { return (traits & kMotionBits) == 0u; }
bool isLiquid(uint traits) { return (traits & kMotionBits) == kLiquidBit; }
bool isFluid(uint traits) { return (traits & kFirmBit) == 0u; }
bool isStatic(uint traits) { return (traits & kMotionBits) == kMotionBits; }
bool isHeavier(uint a, uint b) { return (a & kWeightBits) > (b & kWeightBits); }

uint newCell(Grid grid, uint material, uint random) {
  if (material == 0u) return 0u;
  uint traits = traitsOf(grid, material), firstShades = memory[grid.lifespans + material] & 255u;
  return material << kMaterialShift | (isGas(traits) || isStatic(traits) ? 0u : kFallingBit) |
         (random >> 25) * firstShades >> 7;
}

// Sleep is simpler than on the CPU: a chunk runs every pass for a whole cycle of phases after anything changes near it.
void wakeChunk(Grid grid, ivec3 chunk) { memory[grid.wokenAt + indexOfChunk(grid, chunk)] = memory[grid.clock]; }

void setCell(Grid grid, ivec3 cell, uint bits) {
  uint at = grid.cells + indexOfCell(grid, cell);
  if (memory[at] == (bits & kCellBits)) return;
  memory[at] = bits & kCellBits;
  memory[grid.changed + indexOfChunk(grid, cell >> grid.chunkShift)] = 1u;
  ivec3 reach = ivec3(grid.reach, 1, grid.reach);
  ivec3 low = max(cell - reach, 0) >> grid.chunkShift, high = min((cell + reach) >> grid.chunkShift, chunksOf(grid) - 1);
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) wakeChunk(grid, ivec3(x, y, z));
    }
  }
}

// In cells, from a position in the effect. A 2D grid reaches any distance along z.
vec3 inCells(Grid grid, vec3 offset) { return offset / cellSizeOf(grid) * vec3(1, 1, isFlat(grid) ? 0 : 1); }

// What src/sim/grid/cast-inl.h needs, which follows this file.
#define Real float
#define Reals vec3
#define Ints ivec3
#define GridIn Grid
#define isfinite(a) (!isnan(a) && !isinf(a))
const vec3 kUp = vec3(0, 1, 0);
bool isBlocked(Grid grid, ivec3 cell) { return !isGas(cellOf(grid, cell)); }
RayHit walkCells(Grid grid, ivec3 size, vec3 from, vec3 path, float onFace, bool sinks);

vec4 castAtCells(vec3 start, vec3 end) {
  RayHit first = kMiss;
  for (int i = 0; i < kGrids.length(); ++i) {
    Grid grid = kGrids[i];
    RayHit hit = walkCells(grid, grid.size, inCells(grid, start - cornerOf(grid)), inCells(grid, end - start),
                           kOnFace / cellSizeOf(grid), end.y < start.y);
    if (hit.fraction < first.fraction) first = hit;
  }
  return resultsOf(first);
}

// Left cells wait until the end of the step, in a list for each bucket of columns.
void leaveCell(uint which, uint material, uvec2 order, vec3 position) {
  Grid grid = kGrids[which];
  vec3 inGrid = inCells(grid, position - cornerOf(grid));
  if (!(all(greaterThanEqual(inGrid, vec3(0))) && all(lessThan(inGrid, vec3(grid.size))))) return;
  uint slot = atomicAdd(memory[LEFT_COUNT], 1u);
  if (slot >= LEFT_ROOM) return;
  ivec3 cell = ivec3(inGrid);
  uint at = LEFT_CELLS + slot * kLeftWords, bucket = mix32(indexOfCell(grid, ivec3(cell.x, 0, cell.z))) % LEFT_BUCKETS;
  memory[at] = atomicExchange(memory[LEFT_HEADS + bucket], at);
  memory[at + 1u] = order.x;
  memory[at + 2u] = order.y;
  memory[at + 3u] = which << 8 | material;
  for (int i = 0; i < 3; ++i) memory[at + 4u + uint(i)] = uint(cell[i]);
}
