#include "document/extraction.h"

#include <QObject>
#include <algorithm>
#include <iterator>
#include <utility>

#include "document/events.h"
#include "document/group_copying.h"
#include "document/links.h"
#include "document/operations.h"
#include "document/parts.h"

namespace motes::editor {
namespace {

using Names = std::set<std::string>;

QString refusal(const char* text, std::string_view first, std::string_view second = {}) {
  const QString sentence = QObject::tr(text);
  const QString name = QString::fromUtf8(QByteArrayView(first));
  return second.empty() ? sentence.arg(name) : sentence.arg(name, QString::fromUtf8(QByteArrayView(second)));
}

EffectDesc partsNamed(const EffectDesc& effect, const Names& names) {
  EffectDesc parts;
  std::ranges::copy_if(effect.emitters, std::back_inserter(parts.emitters),
                       [&](const EmitterDesc& emitter) { return names.contains(std::string(emitter.name())); });
  std::ranges::copy_if(effect.links, std::back_inserter(parts.links),
                       [&](const Block& link) { return names.contains(std::string(linkName(link))); });
  return parts;
}

/// Grids stay behind, and nothing reaches one across a link.
QString whyGridsForbid(const Catalog& catalog, const EffectDesc& effect, const EffectDesc& file, const Names& moved) {
  QString reason;
  if (effect.grids.empty()) return reason;
  forEachBlock(file, [&](const Block& block, const BlockLocation& location) {
    const bool usesGrid = location.family == Family::Event
                              ? block.find("material") != nullptr
                              : block.type == "grid" || declarationOf(catalog, block, location.family, "grid");
    if (usesGrid && location.emitter >= 0)
      reason = refusal(QT_TR_NOOP("“%1” uses a grid, which it couldn't reach from another file."),
                       file.emitters[location.emitter].name());
  });
  for (const GridDesc& grid : effect.grids) {
    for (const Block& reaction : grid.reactions) {
      if (moved.contains(std::string(targetOf(reaction))))
        reason = refusal(QT_TR_NOOP("The grid “%1” spawns into “%2”, which it couldn't reach in another file."),
                         grid.name(), targetOf(reaction));
    }
  }
  return reason;
}

/// Whether two events differ only in what they play, and always fire together.
bool areAlike(Block a, Block b) {
  if (a.find("probability") || a.find("signal") || a.find("material")) return false;
  for (const char* name : {"play", "id"}) {
    a.erase(name);
    b.erase(name);
  }
  return a == b;
}

/// Makes the emitter play the link where it played all of the file's `starters`. Returns why it can't, or nothing.
QString playLinkInstead(EmitterDesc& parent, const Names& moved, const Names& starters, const std::string& link) {
  std::vector<Block>& events = parent.events;
  for (std::size_t i = 0; i < events.size(); ++i) {
    const std::string target(targetOf(events[i]));
    if (!moved.contains(target)) continue;
    if (!events[i].find("play")) {
      return refusal(QT_TR_NOOP("“%1” spawns into “%2”, which it couldn't reach in another file. Select “%1” too, or "
                                "have the event play “%2”."),
                     parent.name(), target);
    }
    Names played{target};
    for (std::size_t other = events.size() - 1; other > i; --other) {
      const std::string name(givenText(events[other], "play"));
      if (moved.contains(name) && areAlike(events[i], events[other]) && played.insert(name).second)
        events.erase(events.begin() + static_cast<std::ptrdiff_t>(other));
    }
    if (played != starters) {
      return refusal(QT_TR_NOOP("“%1” plays “%2” apart from the rest of the selection, and a link plays as a whole."),
                     parent.name(), target);
    }
    events[i].set({"play", link});
  }
  return {};
}

}  // namespace

Extraction extractParts(const Catalog& catalog, const EffectDesc& effect, const Names& names, Block link) {
  const Names taken = reachableFrom(effect, names);
  Extraction result{.file = partsNamed(effect, taken), .rest = effect};
  EffectDesc &file = result.file, &rest = result.rest;
  const Names starters = startersOf(file);
  for (const std::string& name : starters) {
    if (!names.contains(name))
      return {
          refusal(QT_TR_NOOP("The selection spawns into “%1”, which has spawners of its own. Select it too."), name)};
  }

  // What came along stays too, if anything that stays leads to it.
  const auto drop = [&](const Names& dropped) {
    std::erase_if(rest.emitters, [&](const EmitterDesc& each) { return dropped.contains(std::string(each.name())); });
    std::erase_if(rest.links, [&](const Block& each) { return dropped.contains(std::string(linkName(each))); });
    for (const auto list : {&EditorDesc::emitters, &EditorDesc::links})
      std::erase_if(rest.editor.*list, [&](const NodePosition& each) { return dropped.contains(each.name); });
  };
  drop(names);
  Names staying, moved = names;
  for (const EmitterDesc& emitter : rest.emitters) {
    if (!taken.contains(std::string(emitter.name()))) staying.emplace(emitter.name());
  }
  std::ranges::set_difference(taken, reachableFrom(rest, staying), std::inserter(moved, moved.end()));
  drop(moved);
  if (QString reason = whyGridsForbid(catalog, effect, file, moved); !reason.isEmpty()) return {reason};

  addVariablesUsed(file, effect);
  copyGroups(effect.editor, nodeNames(file), file.editor);
  for (const NamedBlock& parameter : file.parameters)
    setBinding(link, kLinkBindings, parameter.name, Value{ParameterRef{parameter.name}});
  const std::string name(linkName(rest.links[addLink(rest, std::move(link))]));
  rest.links.back().set({"id", std::string()});  // So that its emitters keep their random numbers.
  for (EmitterDesc& parent : rest.emitters) {
    if (QString reason = playLinkInstead(parent, moved, starters, name); !reason.isEmpty()) return {reason};
  }
  // Until a pass finds no more, since values use other values.
  for (bool hasDropped = true; std::exchange(hasDropped, false);) {
    for (const NamedValue& value : file.values) {
      if (std::ranges::count(rest.values, value) == 0 || usesVariable(rest, value.name)) continue;
      removeValue(catalog, rest, value.name);
      hasDropped = true;
    }
  }
  for (const char* setting : kSettingsOfOuterFile) {
    if (const Property* given = effect.settings.find(setting)) file.settings.set(*given);
  }
  return result;
}

}  // namespace motes::editor
