// Counts a round's births and hands out the room, in one work group. Runs are sorted only if their order matters: when
// room is short, or when the emitter reads `index`.

#define EMITTER ARGUMENT(4)
#define CAPACITY ARGUMENT(5)
#define QUEUE ARGUMENT(6)
#define QUEUE_ROOM ARGUMENT(7)
#define HAS_TWO_HALVES ARGUMENT(8)
#define READS_INDEX ARGUMENT(9)
#define EXCESS uvec2(ARGUMENT(10), ARGUMENT(11))  // Births beyond the capacity, cut from the CPU's runs.
#define SKIPPED uvec2(ARGUMENT(12), ARGUMENT(13))   // Births that never reached the GPU, which `index` counts.
// A birth at least this long before the end of the step is sure to die within it, and needs no room.
#define LONGEST_LIFE FLOAT(ARGUMENT(14))
#define SPACED_SHORT_LIVED ARGUMENT(15)
#define MOST_SHORT_LIVED ARGUMENT(16)

// More than any room, and small enough to add.
const uint kPlenty = 1u << 30;

shared uint sums[GROUP];
shared uint askedLow, askedHigh, shortLived;

uint leftOf(uint most, uint taken) { return most - min(taken, most); }

void waitForGroup() {
  groupMemoryBarrier();
  barrier();
}

// A bitonic network in which every comparison points the same way, so it takes any count.
void sortRuns(uint queue, uint runs) {
  for (uint size = 2u; size < 2u * runs; size *= 2u) {
    for (uint gap = size / 2u; gap > 0u; gap /= 2u) {
      for (uint pair = gl_LocalInvocationIndex; pair < runs; pair += uint(GROUP)) {
        uint low = 2u * pair - (pair & (gap - 1u)), high = low ^ (2u * gap == size ? size - 1u : gap);
        if (low >= runs) break;
        if (high >= runs) continue;
        uint a = RUN_AT(low), b = RUN_AT(high);
        if (!comesBefore(turnOf(queue, b), turnOf(queue, a))) continue;
        RUN_AT(low) = b;
        RUN_AT(high) = a;
      }
      waitForGroup();
    }
  }
}

void addUp(uint queue, uint runs) {
  uint thread = gl_LocalInvocationIndex, each = (runs + uint(GROUP) - 1u) / uint(GROUP);
  uint first = min(thread * each, runs), last = min(first + each, runs), sum = 0u;
  for (uint index = first; index < last; ++index) {
    BIRTHS_BEFORE(index) = sum;
    sum = min(sum + instantWord(queue, RUN_AT(index), kRunCount), kPlenty);
  }
  sums[thread] = sum;
  waitForGroup();
  for (uint gap = 1u; gap < min(runs, uint(GROUP)); gap *= 2u) {
    uint earlier = thread >= gap ? sums[thread - gap] : 0u;
    waitForGroup();
    sums[thread] = min(sums[thread] + earlier, kPlenty);
    waitForGroup();
  }
  for (uint index = first; index < last && thread > 0u; ++index) BIRTHS_BEFORE(index) += sums[thread - 1u];
}

void setWideTally(uint word, uvec2 value) { STORE_WIDE(counterBuffer, kTallies + EMITTER * kTallyWords + word, value); }

void record(uvec2 asked, uint taken) {
  uvec2 scheduled = WIDE_TALLY(kScheduled);
  setWideTally(kFirstIndex, add64(add64(scheduled, SKIPPED), uvec2(TALLY(EMITTER, kPreviewScheduled), 0)));
  TALLY(EMITTER, kBorn) += taken;
  if (uIsPreview) {
    TALLY(EMITTER, kPreviewScheduled) += asked.x;
    return;
  }
  setWideTally(kScheduled, add64(scheduled, asked));
  setWideTally(kSpawned, add64(WIDE_TALLY(kSpawned), uvec2(taken, 0)));
  setWideTally(kDropped, add64(WIDE_TALLY(kDropped), subtract64(asked, taken)));
}

void main() {
  uint thread = gl_LocalInvocationIndex;
  uint filled = TALLY(EMITTER, kFilling), queue = QUEUE + filled * QUEUE_ROOM * RUN_WORDS;
  uint runs = GIVEN_RUNS + min(TALLY(EMITTER, kQueued), QUEUE_ROOM);
  uint born = TALLY(EMITTER, kBorn);
  uint room = min(CAPACITY - TALLY(EMITTER, kAlive) - TALLY(EMITTER, kPreviewed), leftOf(CAPACITY + MOST_SHORT_LIVED, born));
  if (thread == 0u) askedLow = askedHigh = shortLived = 0u;
  waitForGroup();

  uvec2 own = uvec2(0);
  uint ownShortLived = 0u;
  for (uint run = thread; run < runs; run += uint(GROUP)) {
    RUN_AT(run) = run;
    uint count = instantWord(queue, run, kRunCount);
    own = add64(own, uvec2(count, 0));
    if (turnOf(queue, run).remaining >= LONGEST_LIFE) ownShortLived = min(ownShortLived + count, MOST_SHORT_LIVED + 1u);
  }
  if (ownShortLived > 0u) atomicAdd(shortLived, ownShortLived);
  if (own != uvec2(0)) atomicAdd(askedHigh, own.y + uint(atomicAdd(askedLow, own.x) > ~own.x));
  waitForGroup();

  // The short-lived are the earliest, so if they don't all fit then nothing after them does.
  uint allShortLived = shortLived + SPACED_SHORT_LIVED, shortLivedRoom = CAPACITY > 0u ? leftOf(MOST_SHORT_LIVED, born) : 0u;
  room = allShortLived > shortLivedRoom ? shortLivedRoom : allShortLived + room;
  uvec2 instant = uvec2(askedLow, askedHigh), asked = add64(add64(instant, uvec2(SPACED_BIRTHS, 0)), EXCESS);
  bool isShort = less64(uvec2(room, 0), asked), isOrdered = isShort || READS_INDEX != 0u;
  sortRuns(queue, isOrdered && room > 0u ? runs : 0u);
  addUp(queue, runs);
  if (thread != 0u) return;

  record(asked, isShort ? room : asked.x);
  TALLY(EMITTER, kRuns) = runs;
  TALLY(EMITTER, kInstantBirths) = less64(uvec2(room, 0), instant) ? room : instant.x;
  TALLY(EMITTER, kRoom) = room;
  TALLY(EMITTER, kIsOrdered) = uint(isOrdered);
  TALLY(EMITTER, kReading) = queue;
  TALLY(EMITTER, kFilling) = filled ^ HAS_TWO_HALVES;
  TALLY(EMITTER, kQueued) = 0u;
}
