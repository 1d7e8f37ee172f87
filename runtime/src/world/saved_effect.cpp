#include "world/saved_effect.h"

#include <algorithm>
#include <tuple>

#include "base/internal.h"
#include "effect/compiled_grid.h"

namespace motes {
namespace {

using Index = EffectMapping::Index;

// This serves both directions, so that the two can't drift apart. Its order is the format.
template <class Archive, class Saved>
void transfer(Archive& archive, Saved& effect) {
  archive(effect.fingerprint, effect.simulationHash, effect.name, effect.path, effect.stepRate, effect.scale);
  archive.list(effect.parameters, [&](auto& parameter) { archive(parameter.name, parameter.type); });
  archive.list(effect.emitters, [&](auto& emitter) {
    archive(emitter.name, emitter.identity, emitter.isLocal, emitter.isTrail);
    archive.list(emitter.spawners, [&](auto& spawner) { archive(spawner); });
    archive.list(emitter.fields, [&](auto& field) { archive(field.name, field.varies, field.constant); });
  });
  archive.list(effect.grids, [&](auto& grid) {
    archive(grid.name, grid.key, grid.size.x, grid.size.y, grid.size.z);
    archive.list(grid.materials, [&](auto& material) { archive(material); });
  });
}

/// Pairs saved parts with present ones, each at most once: first by name, and what is left by the `id` that a rename
/// keeps. `isSame(saved, present, byName)` compares two by their indices.
template <class IsSame>
std::vector<Index> pairUp(std::size_t savedCount, std::size_t presentCount, IsSame isSame) {
  std::vector<Index> pairs(savedCount);
  std::vector<bool> isTaken(presentCount);
  for (const bool byName : {true, false}) {
    for (std::size_t saved = 0; saved < savedCount; ++saved) {
      for (std::uint32_t present = 0; present < presentCount && !pairs[saved]; ++present) {
        if (isTaken[present] || !isSame(saved, present, byName)) continue;
        isTaken[present] = true;
        pairs[saved] = present;
      }
    }
  }
  return pairs;
}

EffectMapping::Emitter mapEmitter(const SavedEmitter& saved, Index index, const CompiledEffect& effect) {
  EffectMapping::Emitter mapped{index, std::vector<Index>(saved.spawners.size()),
                                std::vector<const StateField*>(saved.fields.size())};
  if (!index) return mapped;
  const CompiledEmitter& emitter = effect.emitters[*index];
  mapped.spawners = pairUp(saved.spawners.size(), emitter.spawners.size(), [&](std::size_t from, std::size_t to, bool) {
    return saved.spawners[from] == emitter.spawners[to].firstId;
  });
  for (Index& spawner : mapped.spawners) {
    if (spawner) *spawner += emitter.firstSpawner;
  }
  std::ranges::transform(saved.fields, mapped.fields.begin(),
                         [&](const SavedField& field) { return emitter.findField(field.name); });
  return mapped;
}

/// How many names at the ends of two paths are the same.
int sharedTail(std::string_view a, std::string_view b) {
  const auto takeLast = [](std::string_view& path) {
    const std::size_t slash = path.find_last_of("/\\");
    const std::string_view name = path.substr(slash + 1);
    path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    return name;
  };
  int shared = 0;
  while (!a.empty() && !b.empty() && takeLast(a) == takeLast(b)) ++shared;
  return shared;
}

}  // namespace

SavedEffect describe(const CompiledEffect& effect) {
  SavedEffect saved{effect.fingerprint, effect.simulationHash, effect.name, effect.path, effect.stepRate, effect.scale};
  for (const ParameterInfo& parameter : effect.parameters)
    saved.parameters.push_back({parameter.name, parameter.fallback.type});
  for (const CompiledEmitter& emitter : effect.emitters) {
    const bool isTrail = emitter.role == CompiledEmitter::Role::TrailPoints;
    SavedEmitter& each =
        saved.emitters.emplace_back(SavedEmitter{emitter.name, emitter.identity, emitter.local, isTrail, {}, {}});
    for (const CompiledSpawner& spawner : emitter.spawners) each.spawners.push_back(spawner.firstId);
    for (const StateField& field : emitter.fields)
      each.fields.push_back({field.name, field.stream.has_value(), field.constant});
  }
  for (const auto& grid : effect.grids)
    saved.grids.push_back({grid->info.name, grid->key, grid->info.size, grid->info.materials});
  return saved;
}

void writeSavedEffect(ArchiveWriter& out, const SavedEffect& effect) { transfer(out, effect); }

SavedEffect readSavedEffect(ArchiveReader& in) {
  SavedEffect effect;
  transfer(in, effect);
  const auto isSize = [](const SavedGrid& grid) {
    const auto [x, y, z] = grid.size;
    return std::min({x, y, z}) >= 1 && static_cast<double>(x) * y * z <= 0x1p27;
  };
  in.require(effect.stepRate >= 1 && effect.stepRate <= 1000 && effect.scale >= 1 / kMaxScale &&
             effect.scale <= kMaxScale && std::ranges::all_of(effect.grids, isSize));
  return effect;
}

EffectMapping::EffectMapping(SavedEffect from, std::shared_ptr<const CompiledEffect> to)
    : saved(std::move(from)), effect(std::move(to)) {
  for (const SavedParameter& parameter : saved.parameters) {
    const std::optional<ParameterId> id = effect->findParameter(parameter.name);
    const bool fits = id && effect->parameters[static_cast<std::size_t>(*id)].fallback.type == parameter.type;
    parameters.push_back(fits ? Index(static_cast<std::uint32_t>(*id)) : std::nullopt);
  }

  const auto isSameEmitter = [&](std::size_t was, std::size_t is, bool byName) {
    const SavedEmitter& emitter = saved.emitters[was];
    return emitter.isTrail == (effect->emitters[is].role == CompiledEmitter::Role::TrailPoints) &&
           (byName ? emitter.name == effect->emitters[is].name : emitter.identity == effect->emitters[is].identity);
  };
  for (const Index index : pairUp(saved.emitters.size(), effect->emitters.size(), isSameEmitter))
    emitters.push_back(mapEmitter(saved.emitters[emitters.size()], index, *effect));

  const auto isSameGrid = [&](std::size_t was, std::size_t is, bool byName) {
    return byName ? saved.grids[was].name == effect->gridInfos[is].name
                  : saved.grids[was].key == effect->grids[is]->key;
  };
  for (const Index index : pairUp(saved.grids.size(), effect->grids.size(), isSameGrid)) {
    Grid grid{index, {}};
    for (const std::string& material : saved.grids[grids.size()].materials)
      grid.materials.push_back(index ? effect->gridInfos[*index].findMaterial(material) : std::nullopt);
    grids.push_back(std::move(grid));
  }
}

std::vector<std::string> EffectMapping::losses() const {
  std::vector<std::string> all;
  const auto lose = [&](const char* kind, const std::string& name, const char* fate) {
    all.push_back(std::string("the ") + kind + " \"" + name + "\" " + fate);
  };
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (!parameters[i])
      lose("parameter", saved.parameters[i].name, "is gone or has another type, so its value is lost");
  }
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const SavedEmitter& emitter = saved.emitters[i];
    if (emitter.isTrail) continue;
    if (!emitters[i].index) {
      lose("emitter", emitter.name, "is gone, and its particles with it");
      continue;
    }
    for (std::size_t field = 0; field < emitter.fields.size(); ++field) {
      const std::string& name = emitter.fields[field].name;
      const bool isFirstPart = name.find('.') == std::string::npos || name.ends_with(".0");
      if (!emitters[i].fields[field] && name.starts_with("own:") && isFirstPart)
        lose("attribute", name.substr(4, name.find('.') - 4), "is gone or has another type, so its values are lost");
    }
  }
  for (std::size_t i = 0; i < grids.size(); ++i) {
    const SavedGrid& grid = saved.grids[i];
    if (!grids[i].index) {
      lose("grid", grid.name, "is gone, and its cells with it");
      continue;
    }
    const CellIndex size = effect->gridInfos[*grids[i].index].size;
    if (size.x < grid.size.x || size.y < grid.size.y || size.z < grid.size.z)
      lose("grid", grid.name, "is smaller, so the cells outside it are lost");
    for (std::size_t material = 0; material < grid.materials.size(); ++material) {
      if (!grids[i].materials[material]) lose("material", grid.materials[material], "is gone, so its cells are empty");
    }
  }
  return all;
}

bool hasSameSimulation(const SavedEffect& saved, const CompiledEffect& effect) {
  return saved.fingerprint == effect.fingerprint || saved.simulationHash == effect.simulationHash;
}

std::shared_ptr<const CompiledEffect> findSuccessor(const SavedEffect& saved, std::span<const Effect> candidates,
                                                    bool mayHaveChanged) {
  int longestTail = 0;
  for (const Effect& candidate : candidates) {
    if (candidate) longestTail = std::max(longestTail, sharedTail(saved.path, candidate.path()));
  }
  std::shared_ptr<const CompiledEffect> best;
  std::tuple<int, bool, bool, bool> bestLikeness;
  for (const Effect& candidate : candidates) {
    if (!candidate) continue;
    const std::shared_ptr<const CompiledEffect>& effect = Internal::compiled(candidate);
    const int tail = sharedTail(saved.path, effect->path);
    const bool isSame = effect->fingerprint == saved.fingerprint, simulatesAlike = hasSameSimulation(saved, *effect);
    const bool isNamedAlike = !saved.name.empty() && effect->name == saved.name;
    const bool mayBeIt =
        isSame || (tail == longestTail && (simulatesAlike || (mayHaveChanged && (tail > 0 || isNamedAlike))));
    if (const std::tuple likeness(tail, simulatesAlike, isSame, isNamedAlike);
        mayBeIt && (!best || likeness > bestLikeness)) {
      best = effect;
      bestLikeness = likeness;
    }
  }
  return best;
}

}  // namespace motes
