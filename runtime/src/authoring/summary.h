// What tools may know of a compiled effect, as plain data. Times are seconds from the start of the prewarm.
#pragma once

#include <optional>
#include <vector>

#include "motes/draw_list.h"
#include "motes/effect.h"

namespace motes::authoring {

struct EmitterSummary {
  Backend backend = Backend::Cpu;
  std::uint32_t capacity = 0;
  std::uint32_t mostShortLived = 0;  ///< The limit on particles that are born and die within one step.
  bool isEnabled = true, isAtMostCapacity = false;
  bool hasSpawners = false, spawnsByTime = false, spawnsByDistance = false;
  bool hasEvents = false, hasChildren = false, hasRenderers = false;
  /// It has renderers, and none of them draws a particle whose size or alpha is 0.
  bool needsSizeAndAlpha = false;
  bool mayDieEarly = false;  ///< Before its lifetime is over.
  double lastStart = 0;      ///< When the last of its spawners begins.
  double lastBirth = 0;
};

struct EffectSummary {
  double prewarm = 0;
  /// When spawning ends, counted from the end of the prewarm. None for an endless effect.
  std::optional<double> spawnDuration{};
  bool hasSolvers = false;
  bool hasStreamedRibbons = false;  ///< A ribbon joins particles that are born one after another.
  int mostOccurrences = 0;          ///< The limit on one particle's repeats of an event within one step.
  std::vector<double> periods{};    ///< Of each emitter that loops, and each burst that repeats.
  std::vector<EmitterSummary> emitters{};
  std::vector<Backend> gridBackends{};
};

/// In the effect's own seconds, as its file gives them.
EffectSummary summarize(const Effect& effect);
/// In a World's seconds, which differ by the effect's `timeScale`.
EffectSummary summarizeAsPlayed(const Effect& effect);

/// Two effects with the same hash hold the same state at every moment.
std::uint64_t stateHash(const Effect& effect);
/// The most seconds that a catch-up steps through, if no emitter is full. It skips the rest.
double horizon(const Effect& effect);

/// `choice` overrides the file's back ends.
bool asksForGpu(const Effect& effect, std::optional<Backend> choice = {});
/// For the parts that ask for a GPU, and can run on none.
std::vector<Diagnostic> gpuWarnings(const Effect& effect);

struct Asset {
  std::string path;
  bool isMesh = false;
};
std::vector<Asset> assets(const Effect& effect);
/// Valid for as long as the effect is.
std::vector<const Material*> materials(const Effect& effect);

}  // namespace motes::authoring
