// How much buffer space the emitters that run on the GPU get, and at which offsets.
#pragma once

#include <vector>

#include "device/placement.h"

namespace motes::gl {

struct EmitterPlan {
  bool isPlaced = false;  ///< Whether it runs on the GPU.
  /// The emitter's reservation. For a trail's points, as many as a full emitter can leave behind it.
  std::uint32_t capacity = 0;
  std::uint32_t markStream = 0;     ///< The high word of the id, where a dead particle holds kDeadMark.
  std::uint32_t firstRenderer = 0;  ///< The index of its first renderer among the effect's.
  /// Where events queue their children, in words, and how many runs fit. With no room, nothing spawns into it.
  std::uint32_t queue = 0, queueRoom = 0;
  bool spawnsIntoItself = false;
};

struct EffectPlan {
  EffectPlan(const CompiledEffect& compiled, const Placement& placement, std::size_t largestStorage);

  /// The bytes that so many of an emitter's particles take, in whole chunks.
  [[nodiscard]] std::size_t bytesOf(std::size_t emitter, std::size_t particles) const;
  /// The uniform that holds the share of an emitter's births that take place.
  [[nodiscard]] std::uint32_t shareSlot(std::size_t emitter) const {
    return effect.uniformCount + static_cast<std::uint32_t>(emitter);
  }

  const CompiledEffect& effect;
  std::vector<EmitterPlan> emitters;
  std::uint32_t rendererCount = 0;
  /// Where the counter buffer's sections start, in words.
  std::uint32_t bounds = 0, lights = 0, signals = 0, counterWords = 0;
  std::size_t queueWords = 0;
};

/// Whether an event can occur in one of its emitter's programs that advance particles.
bool canOccur(const Program& program, std::size_t event);

}  // namespace motes::gl
