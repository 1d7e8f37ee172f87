#include <algorithm>

#include "c_api/bridge.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(ParameterValue::Type::Color) == MOTES_PARAMETER_COLOR);
static_assert(static_cast<int>(ParameterValue::Type::Point) == MOTES_PARAMETER_POINT);
static_assert(static_cast<int>(ParameterValue::Type::Texture) == MOTES_PARAMETER_TEXTURE);

MotesEffect* c_api::wrap(const Effect& effect) {
  const Error warnings{{effect.warnings().begin(), effect.warnings().end()}};
  return new MotesEffect{effect, warnings.message()};
}

MotesLoadOptions c_api::loadOptionsOf(const MotesFiles* files) { return {.files = files ? *files : MotesFiles{}}; }

LoadOptions c_api::loadOptionsFromC(const MotesLoadOptions* options) {
  if (!options) return {};
  return {.files = readerOf(&options->files),
          .registry = reinterpret_cast<const Registry*>(options->registry),
          .machineCode = !options->no_machine_code};
}

MotesEffect* c_api::wrap(const Result<Effect>& result, MotesError** error) {
  return succeeded(result, error) ? wrap(*result) : nullptr;
}

MotesEffect* motes_effect_load(const char* path, const MotesFiles* files, MotesError** error) {
  const MotesLoadOptions options = loadOptionsOf(files);
  return motes_effect_load_with(path, &options, error);
}

MotesEffect* motes_effect_load_from_memory(const void* bytes, size_t size, const char* path, const MotesFiles* files,
                                           MotesError** error) {
  const MotesLoadOptions options = loadOptionsOf(files);
  return motes_effect_load_from_memory_with(bytes, size, path, &options, error);
}

MotesEffect* motes_effect_load_with(const char* path, const MotesLoadOptions* options, MotesError** error) {
  clear(error);
  return guarded([&] { return wrap(loadEffect(path, loadOptionsFromC(options)), error); }, path);
}

MotesEffect* motes_effect_load_from_memory_with(const void* bytes, size_t size, const char* path,
                                                const MotesLoadOptions* options, MotesError** error) {
  clear(error);
  const auto* text = static_cast<const char*>(bytes);
  const auto load = [&] { return wrap(loadEffectFromMemory({text, size}, path, loadOptionsFromC(options)), error); };
  return guarded(load, text, path);
}

MotesEffect* motes_effect_copy(const MotesEffect* effect) {
  return guarded([&] { return new MotesEffect(*effect); }, effect);
}

bool motes_effect_equal(const MotesEffect* a, const MotesEffect* b) { return a && b && a->effect == b->effect; }

bool motes_effect_check_assets(const MotesEffect* effect, const MotesFiles* files, MotesError** error) {
  clear(error);
  return guarded([&] { return hasNoError(checkAssets(effect->effect, readerOf(files)), error); }, effect);
}

void motes_effect_free(MotesEffect* effect) { delete effect; }

const char* motes_effect_name(const MotesEffect* effect) { return effect ? effect->effect.name().c_str() : nullptr; }

const char* motes_effect_path(const MotesEffect* effect) { return effect ? effect->effect.path().c_str() : nullptr; }

const char* motes_effect_warnings(const MotesEffect* effect) { return effect ? effect->warnings.c_str() : nullptr; }

uint32_t motes_effect_seed(const MotesEffect* effect) { return effect ? effect->effect.seed() : 0; }

int32_t motes_effect_step_rate(const MotesEffect* effect) { return effect ? effect->effect.stepRate() : 0; }

float motes_effect_scale(const MotesEffect* effect) { return effect ? effect->effect.scale() : 0; }

double motes_effect_time_scale(const MotesEffect* effect) { return effect ? effect->effect.timeScale() : 0; }

bool motes_effect_blends_in_gamma(const MotesEffect* effect) { return effect && effect->effect.blendsInGamma(); }

int32_t motes_effect_find_emitter(const MotesEffect* effect, const char* name) {
  return guarded([&] { return effect->effect.findEmitter(name); }, effect, name).value_or(-1);
}

int32_t motes_effect_find_parameter(const MotesEffect* effect, const char* name) {
  const auto found = guarded([&] { return effect->effect.findParameter(name); }, effect, name);
  return found ? static_cast<int32_t>(*found) : -1;
}

const char* motes_effect_emitter_name(const MotesEffect* effect, int32_t emitter) {
  if (!effect || emitter < 0 || emitter >= std::ssize(effect->effect.emitterNames())) return nullptr;
  return effect->effect.emitterNames()[emitter].c_str();
}

bool motes_effect_parameter(const MotesEffect* effect, int32_t index, MotesParameter* parameter) {
  if (!effect || !parameter || index < 0 || index >= std::ssize(effect->effect.parameters())) return false;
  const ParameterInfo& found = effect->effect.parameters()[index];
  *parameter = describe(found.name, found.fallback);
  return true;
}

MotesParameter c_api::describe(const std::string& name, const ParameterValue& value) {
  MotesParameter parameter{.name = name.c_str(),
                           .type = static_cast<int32_t>(value.type),
                           .keys = mirror<const MotesGradientKey>(std::span(value.gradient.keys)),
                           .key_count = value.gradient.keys.size(),
                           .texture = value.texture.c_str()};
  std::ranges::copy(value.values, parameter.fallback);
  return parameter;
}

const char* motes_effect_linked_file(const MotesEffect* effect, size_t index) {
  return effect && index < effect->effect.linkedFiles().size() ? effect->effect.linkedFiles()[index].c_str() : nullptr;
}

bool motes_effect_warning(const MotesEffect* effect, size_t index, MotesDiagnostic* warning) {
  return effect && describe(effect->effect.warnings(), index, warning);
}
