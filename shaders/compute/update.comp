// One step of each particle, in place. The dead are listed, for upkeep.comp.

layout(std430, binding = kScratchBinding) writeonly buffer Scratch { uint dead[]; };

void main() {
  FOR_EACH(i, TALLY(EMITTER, kAlive)) {
    runProgram(i);
    raiseEvents();
#ifndef LOOKS_AHEAD
    if (FLOAT(outputs[kOutcomeDead]) == 0.0) continue;
    PARTICLE(i, MARK_STREAM) = kDeadMark;
    dead[atomicAdd(TALLY(EMITTER, kDead), 1u)] = i;
    if (FLOAT(outputs[kOutcomeNonFinite]) != 0.0) addToWideTally(EMITTER, kNonFinite, 1u);
#endif
  }
}
