// The hashes behind ids, random numbers and digests. They are part of the format: a change alters every effect.
#pragma once

#include <cstdint>
#include <string_view>

namespace motes {

inline constexpr std::uint32_t kMixFirst = 0x7feb352dU;
inline constexpr std::uint32_t kMixSecond = 0x846ca68bU;
inline constexpr std::uint64_t kMix64First = 0xbf58476d1ce4e5b9ULL, kMix64Second = 0x94d049bb133111ebULL;
inline constexpr std::uint64_t kCombineFactor = 0x9e3779b97f4a7c15ULL;

constexpr std::uint32_t mix32(std::uint32_t x) {
  x = (x ^ (x >> 16U)) * kMixFirst;
  x = (x ^ (x >> 15U)) * kMixSecond;
  return x ^ (x >> 16U);
}

constexpr std::uint64_t mix64(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * kMix64First;
  x = (x ^ (x >> 27U)) * kMix64Second;
  return x ^ (x >> 31U);
}

/// The order of the two matters.
constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
  return mix64(hash * kCombineFactor + value + 1);
}

constexpr std::uint64_t hashText(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325ULL;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3ULL;
  return mix64(hash);
}

/// From 0 up to 1.
constexpr float unitOf(std::uint64_t hash) { return static_cast<float>(hash >> 40U) * 0x1p-24F; }

}  // namespace motes
