// From a program's outputs to children and signals, as in world/raise_events.cpp.

layout(std430, binding = kQueuesBinding) buffer Queues { uint queues[]; };

// Where an emitter's births wait. One that spawns into itself has a second half, to fill while the first is read.
struct Queue {
  uint emitter, first, room, runWords;
  uint shareSlot;  // The uniform that holds the share of births that its level of detail keeps.
};

struct Event {
  uvec2 key;
  uint index;  // Among its emitter's events.
  bool hasChildren, isSignal, inheritsNormal, isLocal, targetIsLocal;
  Queue target;
  int grid;  // Where it leaves a cell, or -1.
  uint material;
  bool passesTiles;
};

struct Motion {
  vec3 position, velocity, normal;
};

struct Children {
  uvec2 firstId;
  uint count;
  float remaining;
  Motion start;
  vec4 color;
  float size, depth;
  uvec2 parent;
};

// Gives where their payload belongs, or 0 if they are not queued.
uint enqueue(Queue queue, Children children) {
  float share = FLOAT(UNIFORM(queue.shareSlot));
  uint count = share < 1.0 ? uint(float(children.count) * share + unitOf(mix64(children.firstId))) : children.count;
  if (count == 0u) return 0u;
  uint slot = atomicAdd(TALLY(queue.emitter, kQueued), 1u);
  if (slot >= queue.room) {
    if (!uIsPreview) addToWideTally(queue.emitter, kDropped, count);
    return 0u;
  }
  uint at = queue.first + (TALLY(queue.emitter, kFilling) * queue.room + slot) * queue.runWords;
  STORE_WIDE(queues, at + kRunId, children.firstId);
  queues[at + kRunCount] = count;
  queues[at + kRunRemaining] = WORD(children.remaining);
  STORE_VEC3(queues, at + kRunOrigin, children.start.position);
  STORE_VEC3(queues, at + kRunVelocity, children.start.velocity);
  STORE_VEC3(queues, at + kRunNormal, children.start.normal);
  STORE_VEC4(queues, at + kRunColor, children.color);
  queues[at + kRunSize] = WORD(children.size);
  queues[at + kRunDepth] = WORD(children.depth);
  STORE_WIDE(queues, at + kRunParent, children.parent);
  return at + kRunPayload;
}

Motion fromLocal(Motion local, float remaining) {
  Pose pose = poseBefore(remaining);
  mat3 axes = axesOf(pose);
  return Motion(pose.position.xyz + axes * local.position, axes * local.velocity + UNIFORM_VECTOR(kVelocitySlot),
                unitOrZero(local.normal * inverseAxesOf(pose)));
}

Motion toLocal(Motion level, float remaining) {
  Pose pose = poseBefore(remaining);
  mat3 inverted = inverseAxesOf(pose);
  return Motion(inverted * (level.position - pose.position.xyz),
                inverted * (level.velocity - UNIFORM_VECTOR(kVelocitySlot)), unitOrZero(level.normal * axesOf(pose)));
}

void signal(uint emitter, uint event, uvec2 order, uvec2 particle, Motion met, float remaining) {
  uint slot = atomicAdd(counterBuffer[kSignalCount], 1u);
  if (slot >= kMostSignals) return;
  uint at = SIGNALS + slot * kSignalWords;
  STORE_WIDE(counterBuffer, at + kSignalOrder, order);
  STORE_WIDE(counterBuffer, at + kSignalParticle, particle);
  counterBuffer[at + kSignalEmitter] = emitter;
  counterBuffer[at + kSignalEvent] = event;
  counterBuffer[at + kSignalStep] = UNIFORM(kStepSlot);
  counterBuffer[at + kSignalRemaining] = WORD(remaining);
  STORE_VEC3(counterBuffer, at + kSignalPosition, met.position);
  STORE_VEC3(counterBuffer, at + kSignalVelocity, met.velocity);
  STORE_VEC3(counterBuffer, at + kSignalNormal, met.normal);
}

#ifdef HAS_EVENTS
// NaN gives 0.
uint wholeUpTo(float value, float most) { return value > 0.0 ? uint(min(value, most)) : 0u; }

uvec2 wideOf(float value) {
  float whole = value > 0.0 ? floor(min(value, 1e18)) : 0.0, high = floor(whole * (1.0 / 4294967296.0));
  return uvec2(whole - high * 4294967296.0, high);
}

// Copies what an event's children need of their run, from the outputs to a queue.
void storePayload(uint event, uint at);

// `at` is where the event's outputs start.
void raise(Event event, uint at) {
  uvec2 parent = WIDE(outputs, kOutcomeId);
  uint count = wholeUpTo(FLOAT(outputs[at + kOccurrenceCount]), float(kMostOccurrences));
  if (event.hasChildren && !uIsPreview && count == uint(kMostOccurrences)) {
    float excess = FLOAT(outputs[at + kOccurrenceCount]) - float(kMostOccurrences);
    float fired = floor(excess * FLOAT(outputs[at + kOccurrenceProbability]) + 0.5);
    addToWideTally(event.target.emitter, kDropped, wholeUpTo(fired * FLOAT(outputs[at + kOccurrenceChildren]), 4e9));
  }
  for (uint i = 0u; i < count; ++i) {
    uvec2 ordinal = add64(wideOf(FLOAT(outputs[at + kOccurrenceOrdinal])), uvec2(i, 0));
    uvec2 id = combine(combine(event.key, parent), ordinal);
    if (!(unitOf(combine(id, uvec2(uSeed, 0))) < FLOAT(outputs[at + kOccurrenceProbability]))) continue;
    precise float left = FLOAT(outputs[at + kOccurrenceRemaining]) - float(i) * FLOAT(outputs[at + kOccurrenceInterval]);
    float remaining = left > 0.0 ? min(left, uStepSeconds) : 0.0;
    precise vec3 position = VEC3(outputs, at + kOccurrencePosition) + VEC3(outputs, at + kOccurrenceStride) * float(i);
    vec3 normal = VEC3(outputs, at + kOccurrenceNormal);
    if (event.isSignal && uRaisesSignals) {
      Motion met = Motion(position, VEC3(outputs, at + kOccurrenceApproach), normal);
      if (event.isLocal) met = fromLocal(met, remaining);
      signal(EMITTER, event.index, id, parent, met, remaining);
    }
#ifdef LEAVES_CELLS
    if (event.grid >= 0 && !uIsPreview) {
      vec3 inEffect = event.isLocal ? position : toLocal(Motion(position, vec3(0), vec3(0)), remaining).position;
      leaveCell(uint(event.grid), event.material, id, inEffect);
    }
#endif
    if (!event.hasChildren) continue;
    Motion start = Motion(position, VEC3(outputs, at + kOccurrenceVelocity), event.inheritsNormal ? normal : vec3(0));
    if (event.isLocal && !event.targetIsLocal) start = fromLocal(start, remaining);
    if (!event.isLocal && event.targetIsLocal) start = toLocal(start, remaining);
    if (event.passesTiles) start.velocity = VEC3(outputs, at + kOccurrenceVelocity);
    Children children = Children(id, wholeUpTo(FLOAT(outputs[at + kOccurrenceChildren]), 16777216.0), remaining, start,
                                 VEC4(outputs, at + kOccurrenceColor), FLOAT(outputs[at + kOccurrenceSize]),
                                 FLOAT(outputs[kOutcomeDepth]) + 1.0, parent);
    uint payload = enqueue(event.target, children);
    if (payload != 0u) storePayload(event.index, payload);
  }
}
#endif
