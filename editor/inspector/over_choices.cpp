#include "inspector/over_choices.h"

#include <QObject>
#include <algorithm>

namespace motes::editor {
namespace {

/// The properties of Initial that make up a particle's velocity.
constexpr std::string_view kVelocityParts[] = {"speed",    "direction",   "spread",
                                               "velocity", "normalSpeed", "inheritVelocity"};

QString helpFor(Over over) {
  switch (over) {
    case Over::Life: return QObject::tr("From 0 at the particle's birth to 1 at its death.");
    case Over::Age: return QObject::tr("Seconds since the particle's birth.");
    case Over::Speed: return QObject::tr("The particle's speed, in metres a second.");
    case Over::Height: return QObject::tr("The particle's height within the effect, in metres.");
    case Over::Random:
      return QObject::tr(
          "Each particle picks one spot from 0 to 1, and keeps it.\n"
          "The wider a stretch is, the more often its value comes up.");
    case Over::Index:
      return QObject::tr(
          "0 for the first particle, 1 for the next, and so on: “index” in a formula.\n"
          "With Repeat, particles take the values in turn.");
    default: return QObject::tr("Seconds on the emitter's clock, which all its particles share.");
  }
}

std::vector<OverChoice> choicesOf(std::initializer_list<Over> overs) {
  std::vector<OverChoice> choices;
  for (const Over over : overs) choices.push_back({over, wordFor(over), helpFor(over)});
  return choices;
}

Family familyOf(const ValueContext& context) { return locationOf(context.document->effect(), context.block).family; }

/// Whether a link gives it to a gradient parameter, which takes only its keys.
bool isGivenToGradient(const ValueEditor& editor) {
  const std::optional<PropertyData>& usual = editor.declaration().defaultValue;
  const Value* value = usual ? std::get_if<Value>(&*usual) : nullptr;
  return value && formOf(*value) == Form::Gradient && familyOf(editor.context()) == Family::Link;
}

/// Whether the block is a trail, or one of a trail's slots.
bool isOfTrail(const EffectDesc& effect, Tag tag) {
  BlockLocation location;
  const Block* block = findBlock(effect, tag, &location);
  return block && (location.parent != 0 ? isOfTrail(effect, location.parent) : block->type == "trail");
}

/// Where there is no particle yet.
std::vector<OverChoice> choicesOfSchedule(bool hasDuration) {
  std::vector<OverChoice> choices = choicesOf({Over::Time});
  if (hasDuration) {
    choices.insert(choices.begin(), {Over::Life, QObject::tr("Over duration"),
                                     QObject::tr("From 0 at the emitter's start to 1 at the end of its duration.")});
  }
  choices.push_back({Over::Random, wordFor(Over::Random),
                     QObject::tr("One spot from 0 to 1, picked whenever a random range here would be.")});
  return choices;
}

std::vector<OverChoice> choicesAt(const ValueContext& context) {
  using enum Over;
  const EffectDesc& effect = context.document->effect();
  const BlockLocation location = locationOf(effect, context.block);
  switch (location.family) {
    case Family::Material: return choicesOf({Life});
    case Family::Link: return choicesOfSchedule(false);
    case Family::Emitter:
    case Family::Spawner:
      return choicesOfSchedule(effect.emitters[location.emitter].settings.find("duration") != nullptr);
    case Family::Shape: return choicesOf({Random, Index, Time});
    case Family::Initial:
    case Family::Attribute:
      // At birth, life and age are 0, and nothing can follow the place or the speed that it goes into.
      if (context.property == "offset") return choicesOf({Random, Index, Time});
      if (std::ranges::count(kVelocityParts, context.property) > 0) return choicesOf({Height, Random, Index, Time});
      return choicesOf({Speed, Height, Random, Index, Time});
    default:
      // A trail's points stand still.
      if (isOfTrail(effect, context.block)) return choicesOf({Life, Age, Height, Random, Index, Time});
      return choicesOf({Life, Age, Speed, Height, Random, Index, Time});
  }
}

}  // namespace

std::vector<OverChoice> overChoices(const ValueEditor& editor, Over present) {
  std::vector<OverChoice> choices = choicesAt(editor.context());
  if (formOf(editor.value()) == Form::Noise) {
    // Each particle has a noise of its own, so along these it would be only a random range.
    std::erase_if(choices,
                  [](const OverChoice& each) { return each.over == Over::Random || each.over == Over::Index; });
  } else if (editor.context().property == "gradientMap") {
    return {{present, QObject::tr("Over brightness"),
             QObject::tr("From 0 where the picture is black to 1 where it is white.")}};
  } else if (isGivenToGradient(editor)) {
    return {
        {present, QObject::tr("As in its file"),
         QObject::tr("The parameter's default, in the linked file, says what it runs over and whether it repeats.")}};
  }
  return choices;
}

CurveOptions curveOptions(const ValueEditor& editor, Over present) {
  const Family family = familyOf(editor.context());
  const bool isOnlyKeys = isGivenToGradient(editor);
  CurveOptions options{.mayRepeat = family != Family::Material && !isOnlyKeys,
                       .mayEase = family != Family::Parameter && !isOnlyKeys};
  for (const OverChoice& choice : overChoices(editor, present)) options.overs.push_back(choice.over);
  return options;
}

}  // namespace motes::editor
