// What a snapshot says of an effect, so that its state can be carried by name into one that has changed.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "effect/compiled_effect.h"
#include "world/archive.h"

namespace motes {

struct SavedField {
  std::string name;
  bool varies = false;
  std::uint32_t constant = 0;  ///< The bits that every particle has, unless it varies.
};

struct SavedEmitter {
  std::string name;
  std::uint64_t identity = 0;
  bool isLocal = false;
  bool isTrail = false;                 ///< The hidden emitter of a trail's points.
  std::vector<std::uint64_t> spawners;  ///< The first id of each, which its type and `id` decide.
  std::vector<SavedField> fields;
};

struct SavedParameter {
  std::string name;
  ParameterValue::Type type{};
};

struct SavedGrid {
  std::string name;
  std::uint64_t key = 0;
  CellIndex size{};
  std::vector<std::string> materials;
};

struct SavedEffect {
  std::uint64_t fingerprint = 0, simulationHash = 0;
  std::string name{}, path{};
  int stepRate = 60;
  float scale = 1;  ///< The file's own, which the instances' poses include.
  std::vector<SavedParameter> parameters{};
  std::vector<SavedEmitter> emitters{};
  std::vector<SavedGrid> grids{};
};

SavedEffect describe(const CompiledEffect& effect);
void writeSavedEffect(ArchiveWriter& out, const SavedEffect& effect);
SavedEffect readSavedEffect(ArchiveReader& in);

/// Where each part of a saved effect goes in the effect that is now played. An index is empty if the part is gone.
struct EffectMapping {
  using Index = std::optional<std::uint32_t>;

  struct Emitter {
    Index index;
    std::vector<Index> spawners;  ///< Among all the effect's.
    std::vector<const StateField*> fields;
  };
  struct Grid {
    Index index;
    std::vector<std::optional<CellMaterial>> materials;
  };

  EffectMapping(SavedEffect from, std::shared_ptr<const CompiledEffect> to);

  /// Words for each part that is gone, a trail's points left out, since those are only appearance.
  [[nodiscard]] std::vector<std::string> losses() const;

  SavedEffect saved;
  std::shared_ptr<const CompiledEffect> effect;
  // Parallel to the lists of `saved`.
  std::vector<Index> parameters;
  std::vector<Emitter> emitters;
  std::vector<Grid> grids;
};

/// Whether state can pass from one to the other and play on as it would have.
bool hasSameSimulation(const SavedEffect& saved, const CompiledEffect& effect);

/// The candidate that the saved effect has become, or null. Files can be alike in all but their textures, so the path
/// counts first, by how many of its last names agree: a game may have been moved since.
std::shared_ptr<const CompiledEffect> findSuccessor(const SavedEffect& saved, std::span<const Effect> candidates,
                                                    bool mayHaveChanged);

}  // namespace motes
