// The passes of a tick of the grid kGrid, as src/sim/grid/react.cpp, move.cpp and pressure.cpp have them. A work group takes
// a chunk, and a thread a block or a run. `raiseReaction` and `moveBlock` come before this, and REACTS, MOVES or PRESSURE.

#define NUMBER ARGUMENT(0)
#define OFFSET int(ARGUMENT(1))  // Of the blocks of the reacting pass.
#define KEY(draw) mix32(ARGUMENT(2) + (draw))
#define AGEING(material) (ARGUMENT(3u + (material) / 4u) >> (material) % 4u * 8u & 255u)

const int kSlices = kGrid.size.z == 1 ? 1 : 2;
const int kCorners = 4 * kSlices;

// Bits 0, 1 and 2 of a corner are its x, y and z.
uint block[kCorners];
bool couldChange = false;

ivec3 offsetOf(int corner) { return ivec3(corner, corner >> 1, corner >> 2) & 1; }

// Reactions and ageing.

void meet(inout uint first, inout uint second, ivec3 cell, int axis) {
  uint at = memory[kGrid.pairs + MATERIAL_OF(first) * kMaterialSlots + MATERIAL_OF(second)];
  if (at == 0u) return;
  couldChange = true;
  uint index = indexOfCell(kGrid, cell), random = mix32(index + KEY(kDrawReact + uint(axis)));
  for (at = kGrid.outcomes + at * kOutcomeWords; random >> 8 >= memory[at]; at += kOutcomeWords) {
    if (memory[at + 1u] >> 16 != 0u) return;
  }
  uint firstAfter = memory[at + 1u] & 255u, secondAfter = memory[at + 1u] >> 8 & 255u;
  if (firstAfter != MATERIAL_OF(first)) first = newCell(kGrid, firstAfter, mix32(random + 1u));
  if (secondAfter != MATERIAL_OF(second)) second = newCell(kGrid, secondAfter, mix32(random + 2u));
  if (mix32(random + 3u) >> 8 < memory[at + 2u]) raiseReaction(memory[at + 3u], reactionAt(NUMBER, cell, axis));
}

void meetAlong(ivec3 low, int axis) {
  for (int i = 0; i < kCorners; ++i) {
    if ((i >> axis & 1) == 0) meet(block[i], block[i | 1 << axis], low + offsetOf(i), axis);
  }
}

void age(inout uint bits, ivec3 cell) {
  uint material = MATERIAL_OF(bits), lifespan = memory[kGrid.lifespans + material], shades = AGEING(material);
  if (lifespan >> 16 == 0u) return;
  couldChange = true;
  bool dies = (bits & kShadeBits) + shades > kShadeBits;
  bits = dies ? newCell(kGrid, lifespan >> 8 & 255u, mix32(indexOfCell(kGrid, cell) + KEY(kDrawAge))) : bits + shades;
}

void react(ivec3 low) {
  uint traits = 0u;
  for (int i = 0; i < kCorners; ++i) traits |= block[i];
  if ((traits & kAgentBit) == 0u) return;
  for (int turn = 0; turn <= kSlices; ++turn) meetAlong(low, (NUMBER & 2u) == 0u ? turn : kSlices - turn);
  for (int i = 0; OFFSET == 0 && i < kCorners; ++i) age(block[i], low + offsetOf(i));
}

// Pressure.

bool isPressed(uint own, ivec3 from, ivec3 to, ivec3 inward) {
  const ivec3 kUp = ivec3(0, 1, 0);
  if (isGas(own) || isStatic(own) || (own & kFallingBit) != 0u) return false;
  if (((own ^ cellOf(kGrid, from + kUp)) & kMotionBits) != 0u) return false;
  uint over = cellOf(kGrid, (isLiquid(own) ? to : from + inward) + kUp);
  return isLiquid(own) ? !isLiquid(over) || isHeavier(own, over) : isFluid(over) && isHeavier(own, over);
}

void mirrorRun(ivec3 middle, ivec3 along) {
  bool isOpen = true;
  for (int i = 0; isOpen && i < kGrid.reach; ++i) {
    ivec3 low = middle - (i + 1) * along, high = middle + i * along;
    uint left = cellOf(kGrid, low), right = cellOf(kGrid, high);
    isOpen = isFluid(left | right);
    if (((left ^ right) & kWeightBits) == 0u) continue;
    bool back = isHeavier(right, left);
    ivec3 from = back ? high : low, to = back ? low : high;
    uint heavy = back ? right : left, flow = (heavy & kFlowBits) >> kFlowShift;
    if (!isFluid(back ? left : right) || flow * uint(kGrid.reach) <= (isOpen ? 32u : 64u) * uint(i)) continue;
    if (!isPressed(heavy, from, to, back ? -along : along)) continue;
    couldChange = true;
    if ((mix32(indexOfCell(kGrid, from) + KEY(kDrawPressure)) & 31u) >= flow) continue;
    setCell(kGrid, low, right);
    setCell(kGrid, high, left);
  }
}

// A chunk has two runs in each of its rows.
void runPressurePass(ivec3 first, int run) {
  bool alongZ = kSlices == 2 && (NUMBER & 4u) != 0u;
  int pairs = 16 / kSlices, y = first.y - int(NUMBER & 1u) + 2 * (run / 2 % pairs);
  int row = (alongZ ? first.x : first.z) + run / 2 / pairs;
  uint shifted = mix32(uint(y) + (uint(row) << 16)) + uint(kGrid.reach) * (NUMBER >> 1 & 1u) +
                 (kSlices == 1 ? NUMBER & 4u : 0u) + (NUMBER >> 2 & 2u) + (NUMBER >> 4 & 1u);
  int at = (alongZ ? first.z : first.x) + int(shifted & uint(2 * kGrid.reach - 1)) + run % 2 * 2 * kGrid.reach;
  ivec3 middle = alongZ ? ivec3(row, y, at) : ivec3(at, y, row);
  if (y >= 0 && all(lessThan(middle, kGrid.size))) mirrorRun(middle, alongZ ? ivec3(0, 0, 1) : ivec3(1, 0, 0));
}

void main() {
  ivec3 counts = chunksOf(kGrid);
  int thread = int(gl_LocalInvocationIndex);
  ivec3 chunk = cellInBox(groupIndex(), ivec3(0), uvec3(counts));
  // A neighbour may wake it while this is read. Either answer does, since nothing in it can change in this pass.
  if (chunk.z >= counts.z || int(NUMBER - memory[kGrid.wokenAt + groupIndex()]) > int(kPhaseCycle)) return;
  ivec3 first = chunk << kGrid.chunkShift;
#ifdef PRESSURE
  if (kSlices == 2 || thread < 32) runPressurePass(first, thread);
#else
#ifdef REACTS
  ivec3 offset = ivec3(OFFSET);
#else
  ivec3 offset = ivec3(NUMBER >> 1, NUMBER, NUMBER >> 1) & 1;
#endif
  if (kSlices == 1) offset.z = 0;
  const int kSide = 16 / kSlices;
  for (int i = thread; i < 256 * kSlices; i += GROUP) {
    ivec3 low = first - offset + 2 * ivec3(i % kSide, i / kSide % kSide, i / kSide / kSide);
    if (any(greaterThanEqual(low, kGrid.size))) continue;
    for (int corner = 0; corner < kCorners; ++corner) block[corner] = cellOf(kGrid, low + offsetOf(corner));
    uint before[kCorners] = block;
#ifdef REACTS
    react(low);
#else
    if (moveBlock(before, block, mix32(indexOfCell(kGrid, low) + KEY(kDrawMove)), NUMBER)) couldChange = true;
#endif
    uint changed = 0u;
    for (int corner = 0; corner < kCorners; ++corner) {
      changed |= uint(((block[corner] ^ before[corner]) & kCellBits) != 0u) << corner;
    }
    for (; changed != 0u; changed &= changed - 1u) setCell(kGrid, low + offsetOf(findLSB(changed)), block[findLSB(changed)]);
  }
#endif
  if (couldChange) wakeChunk(kGrid, chunk);
}
