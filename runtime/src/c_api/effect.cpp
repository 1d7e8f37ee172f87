#include <algorithm>

#include "c_api/bridge.h"

using namespace motes::c_api;

static_assert(static_cast<int>(motes::ParameterValue::Type::Color) == MOTES_PARAMETER_COLOR);
static_assert(static_cast<int>(motes::ParameterValue::Type::Point) == MOTES_PARAMETER_POINT);
static_assert(static_cast<int>(motes::ParameterValue::Type::Texture) == MOTES_PARAMETER_TEXTURE);

MotesEffect* motes::c_api::wrap(const Result<Effect>& result, MotesError** error) {
  if (!succeeded(result, error)) return nullptr;
  const Error warnings{{result->warnings().begin(), result->warnings().end()}};
  return new MotesEffect{*result, warnings.message()};
}

const char* motes_error_message(const MotesError* error) {
  return error ? error->message.c_str() : "an argument was null, or memory ran out";
}

void motes_error_free(MotesError* error) { delete error; }

MotesEffect* motes_effect_load(const char* path, const MotesFiles* files, MotesError** error) {
  clear(error);
  return guarded([&] { return wrap(motes::loadEffect(path, {readerOf(files)}), error); }, path);
}

MotesEffect* motes_effect_load_from_memory(const void* bytes, size_t size, const char* path, const MotesFiles* files,
                                           MotesError** error) {
  clear(error);
  const auto* text = static_cast<const char*>(bytes);
  return guarded([&] { return wrap(motes::loadEffectFromMemory({text, size}, path, {readerOf(files)}), error); }, text,
                 path);
}

bool motes_effect_check_assets(const MotesEffect* effect, const MotesFiles* files, MotesError** error) {
  clear(error);
  const auto check = [&] {
    const motes::Error found{motes::checkAssets(effect->effect, readerOf(files))};
    if (error && !found.diagnostics.empty()) *error = new MotesError{found.message()};
    return std::ranges::count(found.diagnostics, motes::Severity::Error, &motes::Diagnostic::severity) == 0;
  };
  return guarded(check, effect);
}

void motes_effect_free(MotesEffect* effect) { delete effect; }

const char* motes_effect_name(const MotesEffect* effect) { return effect ? effect->effect.name().c_str() : nullptr; }

const char* motes_effect_path(const MotesEffect* effect) { return effect ? effect->effect.path().c_str() : nullptr; }

const char* motes_effect_warnings(const MotesEffect* effect) { return effect ? effect->warnings.c_str() : nullptr; }

uint32_t motes_effect_seed(const MotesEffect* effect) { return effect ? effect->effect.seed() : 0; }

int32_t motes_effect_step_rate(const MotesEffect* effect) { return effect ? effect->effect.stepRate() : 0; }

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
  const motes::ParameterInfo& found = effect->effect.parameters()[index];
  *parameter = {found.name.c_str(), static_cast<int32_t>(found.fallback.type)};
  std::ranges::copy(found.fallback.values, parameter->fallback);
  return true;
}
