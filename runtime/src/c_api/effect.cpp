#include "c_api/bridge.h"

using namespace motes::c_api;

MotesEffect* motes::c_api::wrap(const Result<Effect>& result, MotesError** error) {
  if (!succeeded(result, error)) return nullptr;
  const Error warnings{{result->warnings().begin(), result->warnings().end()}};
  return new MotesEffect{*result, warnings.message()};
}

const char* motes_error_message(const MotesError* error) {
  return error ? error->message.c_str() : "an argument was null, or memory ran out";
}

void motes_error_free(MotesError* error) { delete error; }

MotesEffect* motes_effect_load(const char* path, MotesError** error) {
  clear(error);
  return guarded([&] { return wrap(motes::loadEffect(path), error); }, path);
}

MotesEffect* motes_effect_load_from_memory(const void* bytes, size_t size, const char* path, MotesError** error) {
  clear(error);
  const auto* text = static_cast<const char*>(bytes);
  return guarded([&] { return wrap(motes::loadEffectFromMemory({text, size}, path), error); }, text, path);
}

void motes_effect_free(MotesEffect* effect) { delete effect; }

const char* motes_effect_name(const MotesEffect* effect) { return effect ? effect->effect.name().c_str() : nullptr; }

const char* motes_effect_warnings(const MotesEffect* effect) { return effect ? effect->warnings.c_str() : nullptr; }

uint32_t motes_effect_seed(const MotesEffect* effect) { return effect ? effect->effect.seed() : 0; }

int32_t motes_effect_find_emitter(const MotesEffect* effect, const char* name) {
  return guarded([&] { return effect->effect.findEmitter(name); }, effect, name).value_or(-1);
}

int32_t motes_effect_find_parameter(const MotesEffect* effect, const char* name) {
  const auto found = guarded([&] { return effect->effect.findParameter(name); }, effect, name);
  return found ? static_cast<int32_t>(*found) : -1;
}
