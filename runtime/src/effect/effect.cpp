// The public face of a compiled effect.
#include "motes/effect.h"

#include <algorithm>

#include "effect/compiled_effect.h"
#include "model/effect_file.h"

namespace motes {

const StateField* CompiledEmitter::findField(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &StateField::name);
  return found == fields.end() ? nullptr : &*found;
}

std::optional<ParameterId> CompiledEffect::findParameter(std::string_view wanted) const {
  const auto found = std::ranges::find(parameters, wanted, &ParameterInfo::name);
  return found == parameters.end() ? std::nullopt : std::optional(static_cast<ParameterId>(found - parameters.begin()));
}

std::vector<float> CompiledEffect::defaultParameters() const {
  std::vector<float> defaults;
  for (const ParameterInfo& parameter : parameters)
    defaults.insert(defaults.end(), std::begin(parameter.fallback.values), std::end(parameter.fallback.values));
  return defaults;
}

const std::shared_ptr<const CompiledEffect>& Effect::compiled() const {
  static const CompiledEffect blank;
  // It owns nothing, so that making it allocates nothing.
  static const std::shared_ptr<const CompiledEffect> toBlank(std::shared_ptr<const CompiledEffect>(), &blank);
  return compiled_ ? compiled_ : toBlank;
}

const std::string& Effect::name() const { return compiled()->name; }
const std::string& Effect::path() const { return compiled()->path; }
std::uint32_t Effect::seed() const { return compiled()->seed; }
int Effect::stepRate() const { return compiled()->stepRate; }
float Effect::scale() const { return compiled()->scale; }
double Effect::timeScale() const { return compiled()->timeScale; }
bool Effect::blendsInGamma() const { return compiled()->blendsInGamma; }
std::span<const std::string> Effect::emitterNames() const { return compiled()->emitterNames; }
std::span<const ParameterInfo> Effect::parameters() const { return compiled()->parameters; }
std::optional<ParameterId> Effect::findParameter(std::string_view name) const {
  return compiled()->findParameter(name);
}
std::span<const std::string> Effect::linkedFiles() const { return compiled()->linkedFiles; }
std::span<const Diagnostic> Effect::warnings() const { return compiled()->warnings; }

std::span<const GridInfo> Effect::grids() const { return compiled()->gridInfos; }

std::optional<int> Effect::findGrid(std::string_view name) const {
  const auto found = std::ranges::find(grids(), name, &GridInfo::name);
  return found == grids().end() ? std::nullopt : std::optional(static_cast<int>(found - grids().begin()));
}

std::optional<CellMaterial> GridInfo::findMaterial(std::string_view material) const {
  const auto found =
      std::ranges::find_if(materials, [&](const std::string& each) { return equalIgnoringCase(each, material); });
  return found == materials.end() ? std::nullopt : std::optional(static_cast<CellMaterial>(found - materials.begin()));
}

std::optional<int> Effect::findEmitter(std::string_view name) const {
  const std::vector<std::string>& names = compiled()->emitterNames;
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
}

}  // namespace motes
