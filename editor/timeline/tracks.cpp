#include "timeline/tracks.h"

#include <QStringList>
#include <algorithm>
#include "document/additions.h"
#include "document/estimates.h"
#include "document/links.h"
#include "document/whole_effect.h"
#include "theme/theme.h"
#include "widgets/color_text.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

double numberOf(const Block& block, FixedFamily family, std::string_view name) {
  return constantOf(block, family, name).value_or(std::array<double, 4>{})[0];
}

bool flagOf(const Block& block, FixedFamily family, std::string_view name) {
  const auto* flag = std::get_if<bool>(propertyOf(block, family, name));
  return flag && *flag;
}

std::vector<Track::Key> keysOf(const Catalog& catalog, const EmitterDesc& emitter) {
  std::vector<Track::Key> found;
  for (const Block& module : emitter.modules) {
    const auto* keys = std::get_if<std::vector<Block>>(propertyOf(catalog, module, Family::Module, "keys"));
    if (!keys || !isSwitchedOn(module)) continue;
    for (const Block& key : *keys)
      found.push_back({key.tag, module.tag, numberOf(key, Family::Key, "time"), numberOf(key, Family::Key, "hold")});
  }
  return found;
}

/// The emitters with an event whose `property` is that name.
QStringList emittersNaming(const EffectDesc& effect, const char* property, std::string_view name) {
  QStringList found;
  for (const EmitterDesc& parent : effect.emitters) {
    if (std::ranges::any_of(parent.events, [&](const Block& event) { return givenText(event, property) == name; }))
      found.append(toQt(parent.name()));
  }
  return found;
}

/// Of an emitter or a link.
void readStart(Track& track, const EffectDesc& effect, const Block& settings, FixedFamily family) {
  const Value& delay = std::get<Value>(*propertyOf(settings, family, "delay"));
  track.delay = std::max(Estimates(effect).of(delay).parts[0], 0.0);
  track.isDelayFixed = std::holds_alternative<Constant>(delay.form);
  track.players = emittersNaming(effect, "play", givenText(settings, "name")).join(", ");
}

void retime(Track& track, double timeScale) {
  track.delay /= timeScale;
  if (track.duration) *track.duration /= timeScale;
  for (Track::Burst& burst : track.bursts) {
    burst.time /= timeScale;
    burst.interval /= timeScale;
  }
  for (Track::Key& key : track.keys) {
    key.time /= timeScale;
    key.hold /= timeScale;
  }
}

}  // namespace

std::vector<Track> tracksOf(const Catalog& catalog, const EffectDesc& effect) {
  std::vector<Track> tracks;
  for (const EmitterDesc& emitter : effect.emitters) {
    const Block& settings = emitter.settings;
    Track track{.tag = settings.tag,
                .name = toQt(emitter.name()),
                .color = theme::emitterColor(static_cast<int>(tracks.size())),
                .isEnabled = flagOf(settings, Family::Emitter, "enabled"),
                .hasSpawners = !emitter.spawners.empty(),
                .loops = flagOf(settings, Family::Emitter, "loop")};
    readStart(track, effect, settings, Family::Emitter);
    if (settings.find("duration")) track.duration = numberOf(settings, Family::Emitter, "duration");
    for (const Block& spawner : emitter.spawners) {
      if (spawner.type != "burst" || !flagOf(spawner, Family::Spawner, "enabled")) continue;
      track.bursts.push_back({spawner.tag, numberOf(spawner, Family::Spawner, "time"),
                              numberOf(spawner, Family::Spawner, "interval"),
                              static_cast<std::int64_t>(numberOf(spawner, Family::Spawner, "cycles"))});
    }
    track.keys = keysOf(catalog, emitter);
    track.isOnlyBursts = track.bursts.size() == emitter.spawners.size();
    QStringList parents = emittersNaming(effect, "emitter", emitter.name());
    for (const GridDesc& grid : effect.grids) {
      const auto spawnsIt = [&](const Block& reaction) { return givenText(reaction, "emitter") == emitter.name(); };
      if (std::ranges::any_of(grid.reactions, spawnsIt)) parents.append(toQt(grid.name()));
    }
    track.parents = parents.join(", ");
    tracks.push_back(std::move(track));
  }
  for (const Block& link : effect.links) {
    tracks.push_back({.kind = Track::Kind::Link,
                      .tag = link.tag,
                      .name = toQt(linkName(link)),
                      .color = theme::kLink,
                      .isEnabled = isSwitchedOn(link),
                      .hasSpawners = true});
    readStart(tracks.back(), effect, link, Family::Link);
  }
  for (const GridDesc& grid : effect.grids) {
    tracks.push_back(
        {.kind = Track::Kind::Grid, .tag = grid.settings.tag, .name = toQt(grid.name()), .color = theme::kGrid});
    const std::vector<Block> materials = materialsOf(grid);
    for (const Block& source : grid.sources) {
      const CellMaterial material = findMaterial(materials, givenText(source, "material")).value_or(CellMaterial::Sand);
      const Color linear = materialColor(materials[static_cast<std::size_t>(material)], 0.3);
      // Light enough to be seen against the panel, however dark the material is.
      const QColor own = displayColor({linear.r, linear.g, linear.b, 1});
      const QColor color = QColor::fromHsl(own.hslHue(), own.hslSaturation(), std::max(own.lightness(), 130));
      tracks.push_back({.kind = Track::Kind::Source,
                        .tag = source.tag,
                        .name = QObject::tr("%1 source").arg(toQt(givenText(source, "material"))),
                        .color = color,
                        .hasSpawners = true,
                        .delay = numberOf(source, Family::Source, "delay")});
      if (source.find("duration")) tracks.back().duration = numberOf(source, Family::Source, "duration");
    }
  }
  for (Track& track : tracks) retime(track, timeScaleOf(effect));
  return tracks;
}

std::set<std::string> signalsOf(const EffectDesc& effect) {
  std::set<std::string> names;
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    if (location.family == Family::Event || location.family == Family::Reaction)
      names.emplace(givenText(block, "signal"));
  });
  names.erase("");
  return names;
}

}  // namespace motes::editor
