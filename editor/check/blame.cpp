#include "check/blame.h"

#include <span>

#include "document/blocks.h"

namespace motes::check {
namespace {

using editor::BlockLocation;

/// What loading one more copy of an emitter costs.
constexpr double kCostOfCompiling = 1e-3;

/// A property that varies or, with none, a whole module.
struct Suspect {
  std::string block, property;

  [[nodiscard]] std::string pointer() const { return property.empty() ? block : block + editor::pointerStep(property); }
};

/// In the order in which they act on a particle.
std::vector<Suspect> suspectsIn(const EffectDesc& desc, int emitter) {
  std::vector<Suspect> suspects;
  editor::forEachBlock(desc, [&](const Block& block, const BlockLocation& location) {
    using enum Family;
    if (location.emitter != emitter || location.family == Spawner || location.family == Event ||
        location.family == Renderer)
      return;
    // These two are integrated exactly. They may set off an unstable spring, but are never unstable themselves.
    if (location.family == Module && block.type != "gravity" && block.type != "drag")
      suspects.push_back({location.pointer, {}});
    for (const Property& property : block.properties) {
      const auto* value = std::get_if<Value>(&property.data);
      if (value && !std::holds_alternative<Constant>(value->form))
        suspects.push_back({location.pointer, property.name});
    }
  });
  return suspects;
}

void leaveOut(std::span<const Suspect> suspects, int emitter, Scenario& scenario) {
  editor::forEachBlock(scenario.sources.fileOf(emitter).desc, [&](Block& block, const BlockLocation& location) {
    for (const Suspect& suspect : suspects) {
      if (suspect.block != location.pointer) continue;
      if (suspect.property.empty()) {
        block.set({"enabled", false});
      } else if (scenario.catalog->find(location.family, block.type)->find(suspect.property)->isRequired) {
        block.set({suspect.property, editor::numberValue(1)});
      } else {
        block.erase(suspect.property);
      }
    }
  });
}

}  // namespace

std::string blame(const Sighting& sighting, const Scenario& scenario, const Effect& real, Allowance& allowance) {
  const std::vector<Suspect> suspects = suspectsIn(scenario.sources.fileOf(sighting.emitter).desc,
                                                   static_cast<int>(scenario.sources.origin(sighting.emitter).index));
  // Whether the fault comes with only the first `count` suspects. None if that can't be told.
  const auto comesWith = [&](std::size_t count) -> std::optional<bool> {
    allowance.cost -= kCostOfCompiling * scenario.sources.emitterCount();
    if (allowance.isSpent()) return std::nullopt;
    Scenario changed = scenario;
    leaveOut(std::span(suspects).subspan(count), sighting.emitter, changed);
    Trial trial(std::move(changed), real);
    const auto hasCome = [&] { return trial.emitters()[sighting.emitter].first(sighting.fault).has_value(); };
    if (!trial.play(allowance, [&] { return hasCome() || trial.time() > 1.5 * sighting.time + 0.5; }))
      return std::nullopt;
    return hasCome();
  };

  // Bisects for the shortest run of suspects that brings the fault. The last of that run is the culprit.
  std::size_t least = 0, most = suspects.size();
  while (least < most) {
    const std::size_t middle = (least + most) / 2;
    const std::optional<bool> comes = comesWith(middle);
    if (!comes) {
      most = 0;
    } else if (*comes) {
      most = middle;
    } else {
      least = middle + 1;
    }
  }
  return most > 0 ? suspects[most - 1].pointer() : scenario.sources.pointerOf(sighting.emitter);
}

}  // namespace motes::check
