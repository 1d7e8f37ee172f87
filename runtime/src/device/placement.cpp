#include "device/placement.h"

#include <algorithm>
#include <numeric>

#include "base/internal.h"
#include "effect/compiled_grid.h"
#include "model/diagnostics.h"

namespace motes {
namespace {

/// An emitter, or all of the grids.
struct Part {
  std::string name{}, file{}, pointer{};  ///< Empty for a hidden emitter.
  bool asks = false;
  std::string_view obstacle{};
};

bool gridsAskForGpu(const CompiledEffect& effect) {
  return std::ranges::any_of(effect.grids, [](const auto& grid) { return grid->backend == Backend::Gpu; });
}

std::vector<Part> partsOf(const CompiledEffect& effect, std::optional<Backend> choice) {
  std::vector<Part> parts(effect.emitters.size());
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const CompiledEmitter& emitter = effect.emitters[i];
    if (emitter.role != CompiledEmitter::Role::Particles) continue;
    parts[i] = {
        "the emitter \"" + effect.emitterNames[emitter.owner] + '"', emitter.file, emitter.pointer,
        choice.value_or(emitter.backend) == Backend::Gpu,
        casts(emitter.update.source, CastTarget::GameWorld) ? "collision with the game's ray casts" : emitter.needsCpu};
  }
  if (effect.grids.empty()) return parts;
  parts.push_back({"the grid \"" + effect.gridInfos[0].name + '"', effect.path, "/grids/0",
                   choice ? choice == Backend::Gpu : gridsAskForGpu(effect)});
  return parts;
}

/// For each part, the first of those that it is joined to.
std::vector<std::size_t> familiesOf(const CompiledEffect& effect, std::size_t parts) {
  std::vector<std::size_t> families(parts);
  std::iota(families.begin(), families.end(), 0);
  const auto join = [&](std::size_t a, std::size_t b) {
    const std::size_t first = std::min(families[a], families[b]), other = std::max(families[a], families[b]);
    std::ranges::replace(families, other, first);
  };
  const std::size_t grids = effect.emitters.size();
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    for (const CompiledEvent& event : effect.emitters[i].events) {
      if (event.target >= 0) join(i, event.target);
      if (event.grid >= 0) join(i, grids);
    }
    if (!effect.grids.empty() && casts(effect.emitters[i].update.source, CastTarget::Cells)) join(i, grids);
    if (isFedByGrids(effect, i)) join(i, grids);
  }
  return families;
}

}  // namespace

bool asksForGpu(const CompiledEffect& effect, std::optional<Backend> choice) {
  if (choice) return choice == Backend::Gpu;
  return std::ranges::find(effect.emitters, Backend::Gpu, &CompiledEmitter::backend) != effect.emitters.end() ||
         gridsAskForGpu(effect);
}

Placement place(const CompiledEffect& effect, std::optional<Backend> choice, std::string_view noDevice,
                std::vector<Diagnostic>& warnings) {
  const std::vector<Part> parts = partsOf(effect, choice);
  const std::vector<std::size_t> families = familiesOf(effect, parts.size());
  std::vector<bool> isAsked(parts.size());
  std::vector<const Part*> hindrances(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].asks) isAsked[families[i]] = true;
    if (!parts[i].obstacle.empty()) hindrances[families[i]] = &parts[i];
  }

  Placement placement;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Part& part = parts[i];
    const Part* hindrance = part.obstacle.empty() ? hindrances[families[i]] : &part;
    const bool isPlaced = isAsked[families[i]] && !hindrance && noDevice.empty();
    if (i < effect.emitters.size()) {
      placement.emitters.push_back(isPlaced);
    } else {
      placement.grids = isPlaced;
    }
    if (isPlaced || !part.asks) continue;
    const std::string reason = !hindrance           ? std::string(noDevice)
                               : hindrance == &part ? std::string(part.obstacle) + " doesn't run on the GPU"
                                                    : "events join it to " + hindrance->name + ", and " +
                                                          std::string(hindrance->obstacle) + " doesn't run on the GPU";
    addOnce({Severity::Warning, part.file, part.pointer, 0, 0, part.name + " plays on the CPU: " + reason}, warnings);
  }
  return placement;
}

bool isFedByGrids(const CompiledEffect& effect, std::size_t emitter) {
  return std::ranges::any_of(effect.grids, [&](const auto& grid) {
    return std::ranges::find(grid->raisers, static_cast<int>(emitter), &grid::Raiser::emitter) != grid->raisers.end();
  });
}

std::vector<Diagnostic> placementWarnings(const Effect& effect) {
  std::vector<Diagnostic> warnings;
  if (asksForGpu(*Internal::compiled(effect), {})) place(*Internal::compiled(effect), {}, {}, warnings);
  return warnings;
}

bool casts(const Program& program, CastTarget target) {
  const auto isCast = [target](const Statement& statement) {
    return statement.op == Op::Cast && statement.immediate == static_cast<std::uint32_t>(target);
  };
  return std::ranges::any_of(program.statements, isCast);
}

}  // namespace motes
