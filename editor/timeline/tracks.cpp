#include "timeline/tracks.h"

#include <QStringList>
#include <algorithm>
#include <cmath>

namespace motes::editor {
namespace {

double numberOf(const Block& block, Family family, std::string_view name) {
  return constantOf(block, family, name).value_or(std::array<double, 4>{})[0];
}

bool flagOf(const Block& block, Family family, std::string_view name) {
  const auto* flag = std::get_if<bool>(propertyOf(block, family, name));
  return flag && *flag;
}

QString nameOf(const EmitterDesc& emitter) { return QString::fromStdString(std::string(emitter.name())); }

}  // namespace

std::vector<Track> tracksOf(const EffectDesc& effect) {
  std::vector<Track> tracks;
  for (const EmitterDesc& emitter : effect.emitters) {
    const Block& settings = emitter.settings;
    Track track{.emitter = settings.tag,
                .name = nameOf(emitter),
                .isEnabled = flagOf(settings, Family::Emitter, "enabled"),
                .hasSpawners = !emitter.spawners.empty(),
                .delay = numberOf(settings, Family::Emitter, "delay"),
                .loops = flagOf(settings, Family::Emitter, "loop")};
    if (settings.find("duration")) track.duration = numberOf(settings, Family::Emitter, "duration");
    for (const Block& spawner : emitter.spawners) {
      if (spawner.type != "burst" || !flagOf(spawner, Family::Spawner, "enabled")) continue;
      track.bursts.push_back({spawner.tag, numberOf(spawner, Family::Spawner, "time"),
                              numberOf(spawner, Family::Spawner, "interval"),
                              static_cast<std::int64_t>(numberOf(spawner, Family::Spawner, "cycles"))});
    }
    track.isOnlyBursts = track.bursts.size() == emitter.spawners.size();
    QStringList parents;
    for (const EmitterDesc& parent : effect.emitters) {
      const bool spawnsIt = std::ranges::any_of(parent.events, [&](const Block& event) {
        const auto* target = std::get_if<std::string>(propertyOf(event, Family::Event, "emitter"));
        return target && *target == emitter.name();
      });
      if (spawnsIt) parents.append(nameOf(parent));
    }
    track.parents = parents.join(", ");
    tracks.push_back(std::move(track));
  }
  return tracks;
}

double roundStep(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least) return multiple * power;
  }
  return 10 * power;
}

}  // namespace motes::editor
