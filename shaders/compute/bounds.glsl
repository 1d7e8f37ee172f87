// The bounds that a renderer reports: of its positions, extents and depths. Each thread gathers its own, then each group,
// and then the counter buffer. Lows are kept negated, so that all are maxima, and 0 stands for none.
vec3 gLowPosition = vec3(3e38), gHighPosition = vec3(-3e38), gLow = vec3(3e38), gHigh = vec3(-3e38);
vec2 gDepths = vec2(3e38, -3e38);
uint gShown = 0u;
shared uint groupBounds[kBoundsWords];

void addToBounds(vec3 position, float depth, vec3 middle, vec3 reach) {
  gLowPosition = min(gLowPosition, position);
  gHighPosition = max(gHighPosition, position);
  gLow = min(gLow, middle - reach);
  gHigh = max(gHigh, middle + reach);
  gDepths = vec2(min(gDepths.x, depth), max(gDepths.y, depth));
  ++gShown;
}

void shareBox(uint at, vec3 low, vec3 high) {
  for (uint axis = 0u; axis < 3u; ++axis) {
    atomicMax(groupBounds[at + axis], ordered(-low[axis]));
    atomicMax(groupBounds[at + 3u + axis], ordered(high[axis]));
  }
}

// Every thread of the group must call it.
void reportBounds() {
  uint word = gl_LocalInvocationIndex;
  if (word < kBoundsWords) groupBounds[word] = 0u;
  syncShared();
  if (gShown > 0u) {
    shareBox(kBoundsPositions, gLowPosition, gHighPosition);
    shareBox(kBoundsExtents, gLow, gHigh);
    atomicMax(groupBounds[kBoundsDepths], ordered(-gDepths.x));
    atomicMax(groupBounds[kBoundsDepths + 1u], ordered(gDepths.y));
    atomicAdd(groupBounds[kBoundsShown], gShown);
  }
  syncShared();
  if (word >= kBoundsWords || groupBounds[kBoundsShown] == 0u) return;
  if (word == kBoundsShown) {
    atomicAdd(counterBuffer[BOUNDS + word], groupBounds[word]);
  } else {
    atomicMax(counterBuffer[BOUNDS + word], groupBounds[word]);
  }
}
