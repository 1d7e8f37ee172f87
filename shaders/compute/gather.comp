// Keeps what a solver's gather program gives for each particle. The argument is the room for them.

layout(std430, binding = kRecordsBinding) writeonly buffer Records { uvec4 records[]; };

void main() {
  FOR_EACH(i, min(TALLY(EMITTER, kAlive), ARGUMENT(0))) {
    runProgram(i);
    for (uint row = 0u, at = 0u; row < RECORD_ROWS; ++row, at += 4u)
      records[i * RECORD_ROWS + row] = uvec4(outputs[at], outputs[at + 1u], outputs[at + 2u], outputs[at + 3u]);
  }
}
