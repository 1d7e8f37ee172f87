// A merge sort of items of four words, the first word first. TILES sorts each tile in shared memory, and each pass
// without it merges runs in pairs. No two items may be equal.

layout(std430, binding = kScratchBinding) buffer From { uvec4 from[]; };
layout(std430, binding = kSpareBinding) writeonly buffer To { uvec4 to[]; };
layout(std430, binding = kCountsBinding) readonly buffer Counts { uint counts[]; };

#define COUNT min(counts[ARGUMENT(0)], ARGUMENT(1))
#define RUN_LENGTH ARGUMENT(2)

bool isLess(uvec4 a, uvec4 b) {
  return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z != b.z ? a.z < b.z : a.w < b.w;
}

#ifdef TILES
const uint kTile = 2u * uint(GROUP);
shared uvec4 tile[kTile];

void main() {
  uint first = groupIndex() * kTile, count = COUNT, pair = gl_LocalInvocationIndex;
  if (first >= count) return;
  count = min(count - first, kTile);
  for (uint i = pair; i < count; i += uint(GROUP)) tile[i] = from[first + i];
  syncShared();
  for (uint size = 2u; size < 2u * count; size *= 2u) {
    for (uint gap = size / 2u; gap > 0u; gap /= 2u) {
      uint low = 2u * pair - (pair & (gap - 1u)), high = low ^ (2u * gap == size ? size - 1u : gap);
      if (high < count) {
        uvec4 a = tile[low], b = tile[high];
        if (isLess(b, a)) {
          tile[low] = b;
          tile[high] = a;
        }
      }
      syncShared();
    }
  }
  for (uint i = pair; i < count; i += uint(GROUP)) from[first + i] = tile[i];
}
#else
// Each item finds its own index, from how many of the other run are less.
void main() {
  uint count = COUNT;
  FOR_EACH(i, count) {
    uvec4 item = from[i];
    uint own = i & ~(RUN_LENGTH - 1u), other = own ^ RUN_LENGTH;
    uint low = other, high = min(other + RUN_LENGTH, count);
    SEARCH(low, high, isLess(from[middle], item))
    to[min(own, other) + (i - own) + (low - other)] = item;
  }
}
#endif
