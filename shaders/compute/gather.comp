// Keeps what a solver's gather program gives for each particle. The argument is the room for them.

layout(std430, binding = kRecordsBinding) writeonly buffer Records { uvec4 records[]; };

void main() {
  FOR_EACH(i, min(TALLY(EMITTER, kAlive), ARGUMENT(0))) {
    runProgram(i);
    for (uint row = 0u; row < RECORD_ROWS; ++row) records[i * RECORD_ROWS + row] = UVEC4(outputs, 4u * row);
  }
}
