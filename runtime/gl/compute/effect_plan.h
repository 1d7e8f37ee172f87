// How much buffer space the emitters that run on the GPU get, and at which offsets.
#pragma once

#include <span>
#include <vector>

#include "device/placement.h"

namespace motes::gl {

struct EmitterPlan {
  bool isPlaced = false;  ///< Whether it runs on the GPU.
  /// The emitter's reservation. For a trail's points, as many as a full emitter can leave behind it.
  std::uint32_t capacity = 0;
  std::size_t sizedBy = 0;  ///< The emitter whose reservation decides that: itself, or the one that leaves the trail.
  std::uint32_t markStream = 0;     ///< The high word of the id, where a dead particle holds kDeadMark.
  std::uint32_t firstRenderer = 0;  ///< The index of its first renderer among the effect's.
  /// Where events queue their children, in words, and how many runs fit. With no room, nothing spawns into it.
  std::uint32_t queue = 0, queueRoom = 0;
  std::uint32_t runWords = 0;  ///< Of each run of births, queued or scheduled, with its payload.
  bool spawnsIntoItself = false;
};

/// One of the tables of Op::Find: see keyed_tables.glsl. The offsets are in words of the counter buffer.
struct KeyedTablePlan {
  std::vector<std::size_t> posters;  ///< The emitters on the GPU that post in it. With none it takes no room.
  std::uint32_t count = 0, index = 0, rows = 0;
  std::uint32_t slots = 0, room = 0, columns = 0;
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
  /// They follow `counterWords`, and are never read back. A draw kernel has no binding left for a buffer of their own.
  std::vector<KeyedTablePlan> keyedTables;
  std::size_t counterBufferBytes = 0;

 private:
  void planKeyedTables();
};

/// CompiledEmitter::payload.
std::span<const std::uint8_t> payloadOf(const CompiledEmitter& emitter);

/// Whether an event can occur in one of its emitter's programs that advance particles.
bool canOccur(const Program& program, std::size_t event);

}  // namespace motes::gl
