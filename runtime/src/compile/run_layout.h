// Which emitters are compiled, and in which runs they play.
//
// All runs that one event starts share their programs and their particle stores, so an emitter is compiled once for
// each kind of run that it can be in. Most are in none, or in one.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "compile/context.h"

namespace motes {

/// How a run takes its rotation, scale or colour from its parent.
enum class FromParent : std::uint8_t { None, Birth, Live };

/// All that makes one kind of run need other programs than another.
struct RunKind {
  /// The file whose event starts it. The links below that file place and delay their emitters within the run.
  const EffectContext* file = nullptr;
  const EffectContext* link = nullptr;  ///< What it plays: a linked file, or else an emitter of `file`.
  std::size_t emitter = 0;
  /// It is started by no event, but with the effect. A delay that isn't a constant is counted in such a run.
  bool startsWithEffect = false;
  /// Its frame is kept within the instance's, as a local parent's position is. Otherwise it is kept in the world.
  bool isCarried = false;
  bool isAttached = false, endsWithHost = false;
  FromParent axes = FromParent::None, stretch = FromParent::None, tint = FromParent::None;
  /// The live parts that each particle keeps as they were when it spawned. Only the source follows those.
  bool keepsOrigin = false, keepsAxes = false, keepsStretch = false, keepsTint = false;
  bool standsAtEffect = false;  ///< Its origin is the instance's, and not its parent's position.
  /// How many attachments lead to it. Its hosts are one level up, and are stepped first.
  int level = 0;
  int leastDepth = 0;  ///< Of its particles. It ends the unrolling of an emitter that attaches runs of itself.

  friend bool operator==(const RunKind&, const RunKind&) = default;
};

struct Run : RunKind {
  std::uint64_t key = 0;
  std::vector<std::size_t> spawning{};  ///< The copies whose spawners run in it.
  std::vector<std::size_t> hosts{};     ///< The copy that has each event that starts it. Its index tags their ids.
  std::optional<std::uint32_t> hostTable{}, rollTable{};  ///< See run_state.h.
};

/// An emitter of one file, as it plays in one kind of run or in none.
struct EmitterCopy {
  EffectContext* file;
  std::size_t emitter;
  const Run* run;
  bool spawns = false;  ///< Whether its own spawners run. Otherwise only events and the game spawn into it.
  Inheritance inherits{};
  std::vector<EventRoute> routes{};  ///< For each event that is switched on.
  /// In CompiledEffect::emitters: its own index, and that of its source (see run_source.h) if it has one.
  int index = -1, sourceIndex = -1;
};

struct RunLayout {
  std::deque<Run> runs;
  std::deque<EmitterCopy> copies;
  std::size_t emitterCount = 0;             ///< With the sources.
  std::vector<std::uint32_t> tableColumns;  ///< For CompiledEffect.
};

/// `files` has the root first, and each linked file after the one that links it. Errors go to those.
RunLayout layOutRuns(std::deque<EffectContext>& files);

/// Each copy comes after the copies in runs that its events lead to, unless those lead back to it.
std::vector<std::size_t> childrenFirst(const RunLayout& layout);

}  // namespace motes
