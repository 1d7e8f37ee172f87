// What an event leads to: an emitter that it spawns into, or an emitter or a link that it plays.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "document/blocks.h"

namespace motes::editor {

/// The name that it plays or spawns into; empty if neither.
std::string_view targetOf(const Block& event);
/// Whether any event plays the emitter or link, which then doesn't start with the effect.
bool isPlayed(const EffectDesc& effect, std::string_view name);
/// What starts with the effect: the links, and the emitters with spawners, that no event plays.
std::set<std::string> startersOf(const EffectDesc& effect);
/// These emitters and links, and those that their events lead to, however indirectly.
std::set<std::string> reachableFrom(const EffectDesc& effect, std::set<std::string> names);

/// "play" or "emitter": how an event of the emitter `parent` would usually lead to `target`. A link is played, and so
/// is an emitter with spawners, unless it leads to the parent: played, it would never start.
std::string usualTargetProperty(const EffectDesc& effect, std::string_view parent, const std::string& target);

/// Whether the property of an event means something only with "play".
bool isRunOption(std::string_view property);
/// False for a property that makes no sense, given what raises the event and whether it plays anything.
bool mattersToEvent(const Block& event, std::string_view property);
/// Sets a property of an event or, with none, resets it; and changes any others that would then contradict it.
void setEventProperty(Block& event, const std::string& name, const std::optional<PropertyData>& data);

}  // namespace motes::editor
