// Frees the slots of a keyed table. Its count goes back to 0 afterwards, in upkeep.comp.

#define HOLDS_GARBAGE (ARGUMENT(6) != 0u)

void main() {
  KeyedTable table = KeyedTable(ARGUMENT(0), ARGUMENT(1), ARGUMENT(2), ARGUMENT(3), ARGUMENT(4), ARGUMENT(5));
  uint count = counterBuffer[table.count];
  // A key that found no row has taken a slot that no row names.
  bool freesAll = HOLDS_GARBAGE || count > table.room;
  FOR_EACH(i, freesAll ? table.slots : count) {
    uint slot = freesAll ? table.index + i * kSlotWords : counterBuffer[rowAt(table, i)];
    counterBuffer[slot + kSlotHigh] = 0u;
    counterBuffer[slot + kSlotLow] = 0u;
  }
}
