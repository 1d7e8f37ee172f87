// What an effect is tried against in the editor: a model, sounds and budgets. The file keeps it at /editor/stage, where
// it changes nothing that a game plays.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "authoring/model.h"

namespace motes::editor {

/// The most that an effect should cost on one kind of machine.
struct CostLimits {
  double particles = 0, milliseconds = 0, mebibytes = 0, megapixels = 0, drawCalls = 0;
  double screenHeight = 0;  ///< In pixels, for counting those that are filled.
  friend bool operator==(const CostLimits&, const CostLimits&) = default;
};

struct StageSettings {
  std::string model{};  ///< A path, as an asset's is. Empty for none.
  /// Empty for the model's first. With none, the model is at rest.
  std::optional<std::string> animation = std::string();
  double start = 0;  ///< When the animation begins, on the timeline.
  bool loops = false;
  Coordinates position{};
  double turn = 0;  ///< Degrees about Y.
  double scale = 1;

  std::string bone{};  ///< The one that the effect is attached to. Empty for none.
  bool turnsWithBone = false;
  std::map<std::string, std::string> points{};  ///< The bone of each `point` parameter that has one.
  std::map<std::string, std::string> sounds{};  ///< The path of each signal's sound.
  std::map<std::string, CostLimits> budgets{};  ///< By target, where they aren't the usual ones.
  friend bool operator==(const StageSettings&, const StageSettings&) = default;
};

/// Whatever has another form than it should reads as its default.
StageSettings stageOf(const EffectDesc& effect);
/// Keeps the keys that this version doesn't know. Default settings leave nothing in the file.
void setStage(EffectDesc& effect, const StageSettings& stage);
void renamePointOnStage(EffectDesc& effect, const std::string& from, const std::string& to);
/// Gives whether it had one.
bool removeStage(EffectDesc& effect);

}  // namespace motes::editor
