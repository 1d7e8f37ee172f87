// One round of births into one emitter, as admit.comp and spawn.comp both see it.
//
// A run is births with consecutive ids. A spaced one, from a rate, is spread over the step. An instant one is a burst or
// a spawn by hand, from the CPU, or the children of one occurrence, from the emitter's queue. Each takes RUN_WORDS.

// For each instant run in order: its number, and how many births come before it.
layout(std430, binding = kScratchBinding) coherent buffer Scratch { uint scratch[]; };
#define RUN_AT(index) scratch[2u * (index)]
#define BIRTHS_BEFORE(index) scratch[2u * (index) + 1u]

#define FIRST_SPACED ARGUMENT(0)  // In words of `inputs`. The CPU's instant runs follow its spaced ones.
#define SPACED_RUNS ARGUMENT(1)
#define SPACED_BIRTHS ARGUMENT(2)
#define GIVEN_RUNS ARGUMENT(3)

uint spacedRun(uint run) { return FIRST_SPACED + run * RUN_WORDS; }
uint givenRun(uint run) { return spacedRun(SPACED_RUNS + run); }

// `queue` is where the half that is being read starts.
uint instantWord(uint queue, uint run, uint word) {
  if (run < GIVEN_RUNS) return inputs[givenRun(run) + word];
  return queues[queue + (run - GIVEN_RUNS) * RUN_WORDS + word];
}

struct Turn {
  float remaining;
  uvec2 firstId;
};

Turn turnOf(uint queue, uint run) {
  return Turn(FLOAT(instantWord(queue, run, kRunRemaining)),
              uvec2(instantWord(queue, run, kRunId), instantWord(queue, run, kRunId + 1u)));
}

// The order of world/admission.cpp.
bool comesBefore(Turn a, Turn b) {
  return a.remaining != b.remaining ? a.remaining > b.remaining : less64(a.firstId, b.firstId);
}
