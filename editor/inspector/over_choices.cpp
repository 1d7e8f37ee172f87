#include "inspector/over_choices.h"

#include <QObject>

namespace motes::editor {

std::vector<OverChoice> overChoices(const EffectDesc& effect, Tag block, std::string_view property, Form form) {
  const auto plain = [](Over over) { return OverChoice{over, wordFor(over)}; };
  if (property == "gradientMap" && form != Form::Noise) return {{Over::Life, QObject::tr("Over brightness")}};
  const BlockLocation location = locationOf(effect, block);
  switch (location.family) {
    case Family::Material: return {plain(Over::Life)};
    case Family::Link: return {plain(Over::Time)};
    case Family::Emitter:
    case Family::Spawner:
      // There is no particle yet, and "life" is the emitter's own.
      if (!effect.emitters[location.emitter].settings.find("duration")) return {plain(Over::Time)};
      return {{Over::Life, QObject::tr("Over duration")}, plain(Over::Time)};
    case Family::Shape: return {plain(Over::Time)};
    case Family::Initial:
    case Family::Attribute:
      // At birth, life and age are 0, and only what doesn't go into the speed can follow it.
      for (const char* part :
           {"offset", "speed", "direction", "spread", "velocity", "normalSpeed", "inheritVelocity"}) {
        if (property == part) return {plain(Over::Time)};
      }
      return {plain(Over::Speed), plain(Over::Time)};
    default: return {plain(Over::Life), plain(Over::Speed), plain(Over::Time), plain(Over::Age)};
  }
}

}  // namespace motes::editor
