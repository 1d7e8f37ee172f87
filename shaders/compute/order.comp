// The steps round the sort of a batch. A define picks one.

#ifdef LEVEL
// Gives all the records of a renderer that goes by age one depth, so that their ages decide.
void main() {
  float middle = 0.5 * (fromOrdered(counterBuffer[BOUNDS + kBoundsDepths + 1u]) - fromOrdered(counterBuffer[BOUNDS + kBoundsDepths]));
  uint first = counts[kEarlierRecords];
  FOR_EACH(i, counts[kRecordCount] - first) items[first + i].x = ~ordered(middle);
}
#endif

#ifdef COUNT_SHELLS
#define SHELLS ARGUMENT(0)

void main() {
  FOR_EACH(i, 1u) counts[kShellCommand + kRecordCount] = counts[kRecordCount] * SHELLS;
}
#endif

#ifdef GATHER
layout(std430, binding = kSpareBinding) writeonly buffer Sorted { uvec4 sorted[]; };

void main() {
  FOR_EACH(row, counts[kRecordCount] * ROWS) sorted[row] = records[items[row / ROWS].w * ROWS + row % ROWS];
}
#endif
