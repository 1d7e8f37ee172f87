// The tables through which hosts and their runs find one another, as in world/run_tables.cpp. No kernel both posts in a
// table and reads it.
//
// A table is a count, an index and rows, all in the counter buffer. The index is a hash table from keys to rows. Rows
// are handed out in turn, and each starts with where its slot is, so emptying a table costs what was posted.

struct KeyedTable {
  uint count, index;
  uint slots;  // A power of two, and at least twice the room.
  uint rows, room, columns;
};

uint rowAt(KeyedTable table, uint row) { return table.rows + row * (1u + table.columns); }

// Atomics take one word at a time, so each word of a slot needs a value for "free". That is 0. No key's high word is all
// ones, and the lowest bit of its low word picks the odd slots or the even ones, so it needn't be kept.
uint keptHigh(uint high) { return high + 1u; }
uint keptLow(uint low) { return low | 1u; }

uint slotAt(KeyedTable table, uint low, uint high, uint probe) {
  return table.index + ((2u * (mix32(low + high) + probe) + (low & 1u)) & (table.slots - 1u)) * kSlotWords;
}

// Op::Find.
float findRow(KeyedTable table, uint low, uint high) {
  for (uint probe = 0u; probe < table.slots / 2u; ++probe) {
    uint slot = slotAt(table, low, high, probe), held = counterBuffer[slot + kSlotHigh];
    if (held == 0u) break;
    if (held == keptHigh(high) && counterBuffer[slot + kSlotLow] == keptLow(low))
      return float(int(counterBuffer[slot + kSlotRow]));
  }
  return -1.0;
}

// Op::Fetch.
uint fetchColumn(KeyedTable table, uint column, float row, uint otherwise) {
  uint word = counterBuffer[rowAt(table, uint(max(row, 0.0))) + 1u + column];
  return row < 0.0 ? otherwise : word;
}

// Fills a free word, and gives what it held. Most of a roll call repeats a key, and needs only the plain read.
uint claim(uint at, uint word) {
  uint held = counterBuffer[at];
  if (held != 0u) return held;
  return atomicCompSwap(counterBuffer[at], 0u, word);
}

// Adds a key. Gives where its columns belong, or 0 if it was there already or the table is full.
uint post(KeyedTable table, uint low, uint high) {
  if (counterBuffer[table.count] >= table.room) return 0u;
  for (uint probe = 0u; probe < table.slots / 2u; ++probe) {
    uint slot = slotAt(table, low, high, probe), held = claim(slot + kSlotHigh, keptHigh(high));
    if (held != 0u && held != keptHigh(high)) continue;
    held = claim(slot + kSlotLow, keptLow(low));
    if (held == keptLow(low)) break;
    if (held != 0u) continue;
    uint row = atomicAdd(counterBuffer[table.count], 1u);
    counterBuffer[slot + kSlotRow] = row < table.room ? row : ~0u;
    if (row >= table.room) break;
    counterBuffer[rowAt(table, row)] = slot;
    return rowAt(table, row) + 1u;
  }
  return 0u;
}
