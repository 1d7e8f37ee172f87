// Gives the births that admit.comp has counted. Their inputs are those of world/birth_inputs.cpp.

// The emitter's clock at the end of the window, in ticks, from which a birth's own is counted back.
#define END_TICKS uvec2(ARGUMENT(4), ARGUMENT(5))
#define LOOP_TICKS uvec2(ARGUMENT(6), ARGUMENT(7))

// A birth's moment is found in doubles, as on the CPU, since its last bit can decide the step on which it dies.
Double remainingAt(uint run, uint k) {
  return excessOf(unpackDouble(WIDE(inputs, run + kRunFirstRemaining)),
                  times(unpackDouble(WIDE(inputs, run + kRunSpacing)), k));
}

// These two give a coarse part and a fine one, as effect/clock.h does.
vec2 clockAt(Double remaining) {
  Whole ticks = excessOf(toWhole(END_TICKS), nearestWhole(times(remaining, kTicksPerSecond)));
  if (LOOP_TICKS != uvec2(0)) divide(ticks, toWhole(LOOP_TICKS));
  Whole rest = ticks;
  uint seconds = max(lowWord(divide(rest, toWhole(uvec2(kTicksPerSecond, 0)))), 1u) - 1u;
  uint coarse = seconds - seconds % (seconds < 0x10000000u ? 16u : 256u);
  return vec2(float(coarse), ratioOf(excessOf(ticks, productOf(coarse, kTicksPerSecond)), kTicksPerSecond));
}

vec2 splitIndex(uvec2 index) {
  uint fine = index.x & ((1u << clamp(findMSB(index.y) + 9, 12, 31)) - 1u);
  return vec2(toFloat(toWhole(index - uvec2(fine, 0))), float(fine));
}

// How many births of the spaced runs, but for one of them, come before a turn.
uint spacedBefore(Turn turn, uint except) {
  uint count = 0u;
  for (uint each = 0u; each < SPACED_RUNS; ++each) {
    uint run = spacedRun(each), low = 0u, high = each == except ? 0u : inputs[run + kRunCount];
    SEARCH(low, high, comesBefore(Turn(toFloat(remainingAt(run, middle)), WIDE(inputs, run + kRunId)), turn))
    count += low;
  }
  return count;
}

uint instantBefore(uint queue, Turn turn) {
  uint runs = TALLY(EMITTER, kRuns), low = 0u, high = runs;
  SEARCH(low, high, comesBefore(turnOf(queue, RUN_AT(middle)), turn))
  if (low < runs) return BIRTHS_BEFORE(low);
  return TALLY(EMITTER, kInstantBirths);
}

struct Birth {
  bool isQueued;
  uint run;  // Its first word, in `queues` or in `inputs`.
  uint k;
  uint rank;  // Among the round's births.
};

Birth findBirth(uint thread) {
  uint queue = TALLY(EMITTER, kReading);
  bool isOrdered = TALLY(EMITTER, kIsOrdered) != 0u;
  Birth birth = Birth(false, 0u, thread, thread);
  if (thread < SPACED_BIRTHS) {
    uint spaced = 0u;
    for (; birth.k >= inputs[spacedRun(spaced) + kRunCount]; ++spaced) birth.k -= inputs[spacedRun(spaced) + kRunCount];
    birth.run = spacedRun(spaced);
    if (isOrdered) {
      Turn turn = Turn(toFloat(remainingAt(birth.run, birth.k)), WIDE(inputs, birth.run + kRunId));
      birth.rank = birth.k + spacedBefore(turn, spaced) + instantBefore(queue, turn);
    }
    return birth;
  }
  uint wanted = thread - SPACED_BIRTHS, next = 1u, high = TALLY(EMITTER, kRuns);
  SEARCH(next, high, BIRTHS_BEFORE(middle) <= wanted)
  uint run = RUN_AT(next - 1u);
  birth.isQueued = run >= GIVEN_RUNS;
  birth.run = birth.isQueued ? queue + (run - GIVEN_RUNS) * RUN_WORDS : givenRun(run);
  birth.k = wanted - BIRTHS_BEFORE(next - 1u);
  if (isOrdered) birth.rank = wanted + spacedBefore(turnOf(queue, run), SPACED_RUNS);
  return birth;
}

void writeRows(Birth birth) {
  mat3 axes = IS_LOCAL ? mat3(1) : INSTANCE_AXES;
  Children from = Children(uvec2(0), 0u, 0.0, Motion(vec3(0), vec3(0), vec3(0)), vec4(1), 1.0, 0.0, uvec2(0));
  vec3 added = vec3(0);
  uint atEmitter = 0u;
  Double remaining;
  uint at = birth.run;
  if (IS_TARGET && birth.isQueued) {
    from = Children(WIDE(queues, at + kRunId), 0u, FLOAT(queues[at + kRunRemaining]),
                    Motion(VEC3(queues, at + kRunOrigin), VEC3(queues, at + kRunVelocity), VEC3(queues, at + kRunNormal)),
                    VEC4(queues, at + kRunColor), FLOAT(queues[at + kRunSize]), FLOAT(queues[at + kRunDepth]),
                    WIDE(queues, at + kRunParent));
    remaining = toDouble(from.remaining);
    LOAD_PAYLOAD(queues, at + kRunPayload);
    if (from.start.normal != vec3(0)) axes = turnedUpTo(axes, from.start.normal);
  } else {
    from.firstId = WIDE(inputs, at + kRunId);
    from.start.position = VEC3(inputs, at + kRunOrigin);
    from.start.velocity = VEC3(inputs, at + kRunVelocity);
    added = VEC3(inputs, at + kRunAddedVelocity);
    atEmitter = inputs[at + kRunAtEmitter];
    LOAD_PAYLOAD(inputs, at + kRunPayload);
    remaining = remainingAt(at, birth.k);
    if (!IS_LOCAL && inputs[at + kRunFollowsPath] != 0u) {
      Pose pose = spawnerPose(toFloat(remaining));
      axes = axesOf(pose);
      from.start.position = pose.position.xyz + axes * EMITTER_POSITION;
    }
  }
  uvec2 id = add64(from.firstId, uvec2(birth.k, 0));
  uvec2 wide = add64(WIDE_TALLY(kFirstIndex), uvec2(birth.rank, 0));
  Whole turn = toWhole(wide);
  divide(turn, toWhole(uvec2(TURN_PERIOD, 0)));
  rows[kBirthId] = id.x;
  rows[kBirthId + 1u] = id.y & kHighIdBits;
  rows[kBirthRemaining] = WORD(toFloat(remaining));
  vec2 clock = clockAt(remaining), indexParts = splitIndex(wide);
  rows[kBirthCoarseTime] = WORD(clock.x);
  rows[kBirthTime] = WORD(clock.y);
  rows[kBirthCoarseIndex] = WORD(indexParts.x);
  rows[kBirthIndex] = WORD(indexParts.y);
  rows[kBirthTurn] = WORD(toFloat(turn));
  rows[kBirthSibling] = WORD(float(birth.k));
  STORE_VEC3(rows, kBirthOrigin, from.start.position);
  STORE_VEC3(rows, kBirthBasis, axes[0]);
  STORE_VEC3(rows, kBirthBasis + 3u, axes[1]);
  STORE_VEC3(rows, kBirthBasis + 6u, axes[2]);
  STORE_VEC3(rows, kBirthSourceVelocity, from.start.velocity);
  STORE_VEC3(rows, kBirthAddedVelocity, added);
  STORE_VEC4(rows, kBirthColor, from.color);
  rows[kBirthSize] = WORD(from.size);
  rows[kBirthDepth] = WORD(from.depth);
  rows[kBirthParent] = from.parent.x;
  rows[kBirthParent + 1u] = from.parent.y & kHighIdBits;
  rows[kBirthAtEmitter] = atEmitter;
  STORE_VEC3(rows, kBirthNormal, from.start.normal);
}

void main() {
  uint room = TALLY(EMITTER, kRoom);
  FOR_EACH(thread, room > 0u ? SPACED_BIRTHS + TALLY(EMITTER, kInstantBirths) : 0u) {
    Birth birth = findBirth(thread);
    if (birth.rank >= room) continue;
    writeRows(birth);
    runProgram(0u);
    raiseEvents();
    if (FLOAT(outputs[kOutcomeDead]) == 0.0) {
      // Provisional births lie after the living, where the next step writes over them.
      uint index;
      if (uIsPreview) {
        index = TALLY(EMITTER, kAlive) + atomicAdd(TALLY(EMITTER, kPreviewed), 1u);
      } else {
        index = atomicAdd(TALLY(EMITTER, kAlive), 1u);
      }
      storeRows(index);
    } else if (!uIsPreview && FLOAT(outputs[kOutcomeNonFinite]) != 0.0) {
      addToWideTally(EMITTER, kNonFinite, 1u);
    }
  }
}
