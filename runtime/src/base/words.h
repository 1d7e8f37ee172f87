// Streams, rows and uniforms are floats, and some of them hold words: ids, seeds and step numbers.
//
// On 32-bit x86 a function returns a float through the x87, which changes the bits of one that reads as a signalling
// NaN. std::bit_cast<float> is such a function unless it is inlined. So a word goes straight to its slot, and is read
// from there by reference.
#pragma once

#include <cstdint>
#include <cstring>

namespace motes {

inline void storeWord(std::uint32_t word, float& slot) { std::memcpy(&slot, &word, sizeof slot); }

}  // namespace motes
