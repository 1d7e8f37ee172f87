#include "graph/graph_commands.h"

#include <algorithm>

#include "document/additions.h"
#include "document/named_textures.h"
#include "document/operations.h"
#include "document/peers.h"
#include "graph/diagram_layout.h"
#include "graph/link_commands.h"
#include "graph/pixel_entries.h"
#include "theme/theme.h"
#include "widgets/add_entries.h"
#include "widgets/block_commands.h"
#include "widgets/controls.h"
#include "widgets/curve_presets.h"
#include "widgets/grid_entries.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

std::vector<PaletteEntry> blocksFor(const Spot& spot, Tag owner) {
  return blockEntries(spot.document(), owner, spot.view, spot.screen,
                      [spot](Tag tag) { spot.document().select(Item::block(tag)); });
}

QString wordsForOwner(const Spot& spot, Tag owner) {
  const std::size_t count = withSelectedEmitters(spot.document(), owner).size();
  return count > 1 ? QObject::tr("%1 emitters").arg(count)
                   : QObject::tr("“%1”").arg(toQt(nameOfBlock(spot.document().effect(), owner)));
}

PaletteEntry emitterEntry(const Spot& spot) {
  const auto add = [spot] {
    const bool isAdded = spot.model->edit(QObject::tr("Add emitter"), [&](EffectDesc& effect) {
      const int index = addEmitter(effect, makeEmitter("emitter"));
      savePosition(effect.editor.emitters, std::string(effect.emitters[index].name()), spot.position);
    });
    if (isAdded) spot.document().select(Item::block(spot.document().effect().emitters.back().settings.tag));
  };
  const QColor color = theme::emitterColor(static_cast<int>(spot.document().effect().emitters.size()));
  return {QObject::tr("Emitter"), QObject::tr("Nodes"), QObject::tr("A new source of particles."),
          theme::icon("emitter", color), add};
}

PaletteEntry gridEntry(const Spot& spot, bool isFlat) {
  return {isFlat ? QObject::tr("Sand grid, 2D") : QObject::tr("Sand grid, 3D"), QObject::tr("Nodes"),
          QObject::tr("Cells that fall, flow and react, to paint with the brush."), theme::icon("sand", theme::kGrid),
          [=] {
            addNewGrid(spot.document(), isFlat, [&](EffectDesc& effect) {
              spot.model->pinNodes(effect);
              savePosition(effect.editor.grids, std::string(effect.grids.back().name()), spot.position);
            });
          }};
}

PaletteEntry noteEntry(const Spot& spot) {
  return {QObject::tr("Note"), QObject::tr("Nodes"), QObject::tr("Text in the graph. It never changes playback."),
          theme::icon("note", theme::kWarning), [spot] {
            spot.model->edit(QObject::tr("Add note"), [&](EffectDesc& effect) {
              // Notes lie behind nodes, so a new one needs room of its own.
              Note note;
              const QPoint position =
                  freePosition(spot.model->diagram(), {spot.position, QSizeF(note.width, note.height)}).toPoint();
              note.x = position.x();
              note.y = position.y();
              effect.editor.notes.push_back(note);
            });
            spot.document().reveal(Item::note(static_cast<int>(spot.document().effect().editor.notes.size()) - 1),
                                   "text");
          }};
}

/// A value node for each preset that is more than a shape.
void addPresetEntries(const Spot& spot, const std::vector<CurvePreset>& presets, std::vector<PaletteEntry>& entries) {
  for (const CurvePreset& preset : presets) {
    if (preset.overs.empty()) continue;
    PaletteEntry& entry = entries.emplace_back(valueEntry(spot, {}, {preset.curve}));
    entry.title = preset.name;
    entry.help = preset.help;
  }
}

}  // namespace

PaletteEntry valueEntry(const Spot& spot, const std::string& wanted, const Value& value, const Feed& feed) {
  const Form form = formOf(value);
  // "noise" is a function's name.
  const std::string formName = form == Form::Noise ? "wander" : std::string(iconFor(form));
  return {wordFor(form), QObject::tr("Value nodes"), helpFor(form),
          theme::icon(iconFor(form), typeColor(ValueType::Float)), [=] {
            std::string name;
            spot.model->edit(QObject::tr("Add value node"), [&](EffectDesc& effect) {
              name = addValue(effect, wanted.empty() ? formName : wanted, value);
              savePosition(effect.editor.values, name, spot.position);
              if (feed) feed(effect, {ValueRef{name}});
            });
            spot.document().select(Item::value(name));
          }};
}

PaletteEntry parameterEntry(const Spot& spot, const std::string& wanted, const Constant& defaultValue,
                            const Feed& feed) {
  const auto type = static_cast<ValueType>(defaultValue.width - 1);
  return {QObject::tr("%1 parameter").arg(wordFor(type)), QObject::tr("Value nodes"), helpFor(Form::Parameter),
          theme::icon("parameter", typeColor(type)), [=] {
            const bool isAdded = spot.model->edit(QObject::tr("Add parameter"), [&](EffectDesc& effect) {
              const std::string name =
                  wanted.empty() ? addParameter(effect, type) : addParameter(effect, wanted, defaultValue);
              savePosition(effect.editor.parameters, name, spot.position);
              if (feed) feed(effect, {ParameterRef{name}});
            });
            if (isAdded) spot.document().select(Item::block(spot.document().effect().parameters.back().block.tag));
          }};
}

void showPalette(const Spot& spot, const QString& prompt, std::vector<PaletteEntry> entries) {
  showPopup(new SearchPalette(prompt, std::move(entries)), spot.view, spot.screen);
}

std::vector<PaletteEntry> nodeEntries(const Spot& spot, Tag owner) {
  std::vector<PaletteEntry> entries{emitterEntry(spot)};
  if (owner != 0) std::ranges::move(blocksFor(spot, owner), std::back_inserter(entries));
  const Value zero = numberValue(0), one = numberValue(1);
  for (const Value& value :
       {one, Value{Range{{zero, one}}}, Value{Curve{{{0, one}, {1, zero}}}}, Value{gradientPresets().front().curve},
        Value{Noise{{zero, one}}}, Value{Math{MathOp::Multiply, {one, one}}}, Value{Formula{"sin(life * pi)"}}}) {
    entries.push_back(valueEntry(spot, {}, value));
  }
  for (const int width : {1, 3, 4}) entries.push_back(parameterEntry(spot, {}, {.width = width}));
  entries.push_back(linkEntry(spot));
  entries.back().category = QObject::tr("Nodes");
  entries.insert(entries.end(), {gridEntry(spot, true), gridEntry(spot, false), noteEntry(spot)});
  addPresetEntries(spot, curvePresets(1), entries);
  addPresetEntries(spot, gradientPresets(), entries);
  std::ranges::move(pixelEntries(spot), std::back_inserter(entries));
  std::ranges::move(savedValueEntries(spot), std::back_inserter(entries));
  return entries;
}

void showNodePalette(const Spot& spot, Tag owner) {
  showPalette(spot,
              owner == 0 ? QObject::tr("Add a node…")
                         : QObject::tr("Add a node, or a row to %1…").arg(wordsForOwner(spot, owner)),
              nodeEntries(spot, owner));
}

void showBlockPalette(const Spot& spot, Tag owner) {
  showPalette(spot, QObject::tr("Add to %1…").arg(wordsForOwner(spot, owner)), blocksFor(spot, owner));
}

void removeSelection(GraphModel& model) {
  Document& document = model.document();
  std::vector<Item> items = document.selection();
  const std::vector<Tag> owners = selectedOwners(document);
  const Tag owner = document.currentOwner();
  // Notes go by their indices, so the last goes first.
  std::ranges::stable_sort(items, std::greater(), &Item::index);
  const auto remove = [&](EffectDesc& effect) {
    std::set<std::string> textures;
    for (const Item& item : items) {
      if (const Value* value = findValue(effect, item.name)) textures.merge(sampledNames(*value));
      if (item.kind == Item::Kind::Block) removeBlock(document.catalog(), effect, item.tag);
      if (item.kind == Item::Kind::Value) removeValue(document.catalog(), effect, item.name);
      if (item.kind == Item::Kind::Note) effect.editor.notes.erase(effect.editor.notes.begin() + item.index);
    }
    removeUnreadTextures(effect, textures);
  };
  if (model.selectedNodes().empty()) {
    document.edit(QObject::tr("Remove"), remove);
  } else {
    model.edit(QObject::tr("Remove"), remove);
  }
  if (items.size() == 1 && locationOf(document.effect(), items[0].tag).family == Family::Initial) {
    return emit model.refused(QObject::tr("Every emitter has an initial state, so it can't be removed."));
  }
  selectBlocks(document, owners, owner);
}

void switchSelection(GraphModel& model) {
  Document& document = model.document();
  const Block* current = document.find(document.current().tag);
  if (!current) return;
  const bool isOn = !isSwitchedOn(*current);
  document.edit(isOn ? QObject::tr("Switch on") : QObject::tr("Switch off"), [&](EffectDesc& effect) {
    forEachBlock(effect, [&](Block& block, const BlockLocation& location) {
      if (model.isSelected(Item::block(block.tag)) && canSwitch(document.catalog(), block, location.family))
        setSwitchedOn(block, isOn);
    });
  });
}

}  // namespace motes::editor
