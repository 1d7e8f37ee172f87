// Before a step, each particle of a run that a host waits for says that its run goes on.

void main() {
  FOR_EACH(i, TALLY(EMITTER, kAlive)) {
    runProgram(i);
    answer();
  }
}
