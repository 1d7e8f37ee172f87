#include "document/whole_effect.h"

namespace motes::editor {
namespace {

/// A file that is being mended may hold anything.
double factorOf(const EffectDesc& effect, std::string_view name) {
  const auto parts = constantOf(effect.settings, Family::Effect, name);
  return parts && (*parts)[0] > 0 ? (*parts)[0] : 1;
}

}  // namespace

double scaleOf(const EffectDesc& effect) { return factorOf(effect, "scale"); }
double timeScaleOf(const EffectDesc& effect) { return factorOf(effect, "timeScale"); }

}  // namespace motes::editor
