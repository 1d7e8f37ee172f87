// The small jobs on stored particles that are the same for every emitter. A define picks one.

#define EMITTER ARGUMENT(0)
#define STREAMS ARGUMENT(1)

#ifdef BEGIN
// Before a step or a preview. The arguments are the count of emitters, and the first and the number of the keyed
// tables' counts.
void main() {
  FOR_EACH(emitter, ARGUMENT(0)) {
    for (uint word = kPreviewed; word <= kPreviewScheduled; ++word) TALLY(emitter, word) = 0u;
  }
  FOR_EACH(table, ARGUMENT(2)) counterBuffer[ARGUMENT(1) + table] = 0u;
}
#endif

#ifdef SHIFT
// The anchor has moved. The arguments are a stream that holds one axis of a position, and the offset along it.
void main() {
  uint stream = ARGUMENT(2);
  FOR_EACH(i, TALLY(EMITTER, kAlive)) PARTICLE(i, stream) = WORD(FLOAT(PARTICLE(i, stream)) - FLOAT(ARGUMENT(3)));
}
#endif

// Compaction costs what has died, and not what lives: the living among the last particles fill the holes before them.
// The scratch holds the dead, and then a hole and a mover for each move.
layout(std430, binding = kScratchBinding) buffer Scratch { uint scratch[]; };
#define CAPACITY ARGUMENT(2)
#define MARK_STREAM ARGUMENT(3)

#ifdef PAIR
void main() {
  uint dead = TALLY(EMITTER, kDead), left = TALLY(EMITTER, kAlive) - dead;
  FOR_EACH(i, dead) {
    if (scratch[i] < left) scratch[CAPACITY + 2u * atomicAdd(TALLY(EMITTER, kHoles), 1u)] = scratch[i];
    if (PARTICLE(left + i, MARK_STREAM) != kDeadMark)
      scratch[CAPACITY + 2u * atomicAdd(TALLY(EMITTER, kMovers), 1u) + 1u] = left + i;
  }
}
#endif

#ifdef MOVE
void main() {
  FOR_EACH(i, TALLY(EMITTER, kHoles)) {
    uint hole = scratch[CAPACITY + 2u * i], mover = scratch[CAPACITY + 2u * i + 1u];
    for (uint stream = 0u; stream < STREAMS; ++stream) PARTICLE(hole, stream) = PARTICLE(mover, stream);
  }
  if (threadIndex() == 0u) TALLY(EMITTER, kAlive) -= TALLY(EMITTER, kDead);
}
#endif
