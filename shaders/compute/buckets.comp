// Sorts a fluid's or a heap's particles on a spatial hash. A define picks the job, and they run in this order.

#ifdef START
// Once in a step.
void main() {
  FOR_EACH(i, COUNT) {
    vec3 position = RECORD(i, kPositionRow).xyz, velocity = RECORD(i, kVelocityRow).xyz;
    advance(i, position, velocity, SECONDS / 2.0, SECONDS);
    PUSHED(i) = uvec4(0);
    uint reach = WORD(max(reachOf(i), 1e-6));
    if (reach > LONGEST_REACH) atomicMax(LONGEST_REACH, reach);
  }
}
#endif

#ifdef CLEAR
void main() {
  if (threadIndex() == 0u) SLOTS_TAKEN = 0u;
  FOR_EACH(bucket, BUCKETS) BUCKET_COUNT(bucket) = 0u;
}
#endif

#define OWN_BUCKET(i) bucketOf(cellOf(FLOAT(POSITION(i).xyz)))

#ifdef ARRIVE
void main() {
  FOR_EACH(i, COUNT) {
    uint bucket = OWN_BUCKET(i);
    ARRIVAL(i) = atomicAdd(BUCKET_COUNT(bucket), 1u);
  }
}
#endif

#ifdef ALLOT
void main() {
  FOR_EACH(bucket, BUCKETS) {
    uint count = BUCKET_COUNT(bucket);
    BUCKET_START(bucket) = count > 0u ? atomicAdd(SLOTS_TAKEN, count) : 0u;
  }
}
#endif

#ifdef LIST
void main() {
  FOR_EACH(i, COUNT) MEMBER(BUCKET_START(OWN_BUCKET(i)) + ARRIVAL(i)) = i;
}
#endif

#ifdef COPY
// In order of id, so that every run sums alike. That is too slow for a great crowd, which keeps its order of arrival.
void main() {
  const uint kMostOrdered = 2048u;
  FOR_EACH(i, COUNT) {
    uint bucket = OWN_BUCKET(i), first = BUCKET_START(bucket), count = BUCKET_COUNT(bucket);
    uint slot = first + (count > kMostOrdered ? ARRIVAL(i) : 0u);
    uvec2 id = idOf(i);
    for (uint k = 0u; k < count && count <= kMostOrdered; ++k) {
      uint other = MEMBER(first + k);
      uvec2 otherId = idOf(other);
      slot += uint(otherId == id ? other < i : less64(otherId, id));
    }
    NEAR_POSITION(slot) = uvec4(POSITION(i).xyz, WORD(reachOf(i)));
    NEAR_VELOCITY(slot) = uvec4(VELOCITY(i).xyz, i);
    vec4 own = vec4(RECORD(i, kIdRow).w, RECORD(i, kOwnRow).xyz);
#ifdef FLUID
    // Halves of the pull, the push and the viscosity, and the most acceleration.
    own.x = min(own.x, kStiffest / (SECONDS * SECONDS) * RECORD(i, kIdRow).z / kStiffnessOfLaw);
    own.xy *= RECORD(i, kPositionRow).w / WHOLE_SECONDS * (0.5 / kPeak);
    own.z *= 0.5 / kUsualWeights;
#else
    // Halves of the bounce, the friction and the weight, and the mass.
    NEAR_SHARES(slot) = WORD(vec4(1, 1, own.z, 0));
    own = vec4(0.5 * vec3(own.xy, length(RECORD(i, kAccelerationRow).xyz)), RECORD(i, kVelocityRow).w);
#endif
    NEAR_LAW(slot) = WORD(own);
  }
}
#endif
