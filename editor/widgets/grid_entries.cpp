#include "widgets/grid_entries.h"

#include <QPainter>
#include <algorithm>

#include "document/grids.h"
#include "document/material_presets.h"
#include "theme/theme.h"
#include "widgets/color_text.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// Returns the tag of the first block that `add` appends to that family's list.
Tag addToGrid(Document& document, Tag grid, Family family, const QString& what,
              const std::function<void(GridDesc&)>& add) {
  const Tag tag = document.newTag();
  document.edit(QObject::tr("Add %1").arg(what), [&](EffectDesc& effect) {
    GridDesc* target = findGrid(effect, grid);
    if (!target) return;
    std::vector<Block>& list = *blockList(*target, family);
    const std::size_t index = list.size();
    add(*target);
    if (index < list.size()) list[index].tag = tag;
  });
  return tag;
}

PaletteEntry plainEntry(Document& document, Tag grid, Family family, const std::function<void(Tag)>& onAdded) {
  return {family == Family::Material ? QObject::tr("New material") : wordFor(family),
          family == Family::Material ? QObject::tr("Materials") : QObject::tr("Grid"),
          family == Family::Material ? QObject::tr("A powder to make your own.")
                                     : toQt(document.catalog().find(family)->help),
          theme::icon(iconFor(family)), [=, &document] {
            onAdded(addToGrid(document, grid, family, wordFor(family).toLower(), [&](GridDesc& target) {
              blockList(target, family)->push_back(makeGridBlock(target, family));
            }));
          }};
}

}  // namespace

QIcon materialIcon(const Block& material) {
  // No two neighbours alike, so that a range or a gradient looks like grains.
  constexpr int kShades[] = {2, 5, 1, 4, 0, 3, 6, 1, 5, 2, 0, 4, 3, 6, 2, 1};
  constexpr int kSide = 48, kCell = kSide / 4;
  QImage cells(kSide, kSide, QImage::Format_RGB32);
  cells.fill(theme::kField);
  QPainter painter(&cells);
  for (int i = 0; i < 16; ++i) {
    const auto [r, g, b, a] = materialColor(material, kShades[i] / 9.0);
    painter.fillRect(i % 4 * kCell, i / 4 * kCell, kCell, kCell,
                     displayColor({r, g, b, a}).darker(94 + 3 * kShades[15 - i]));
  }
  painter.end();
  QPixmap icon(kSide, kSide);
  icon.fill(Qt::transparent);
  painter.begin(&icon);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(cells);
  painter.drawRoundedRect(icon.rect(), 9, 9);
  painter.end();
  return icon;
}

void addNewGrid(Document& document, bool isFlat, const std::function<void(EffectDesc&)>& setPosition) {
  const Tag tag = document.newTag();
  const bool isAdded = document.edit(QObject::tr("Add grid"), [&](EffectDesc& effect) {
    GridDesc grid = makeGrid(isFlat);
    moveClear(grid, effect);
    effect.grids[addGrid(effect, std::move(grid))].settings.tag = tag;
    if (setPosition) setPosition(effect);
  });
  if (isAdded) document.select(Item::block(tag));
}

std::vector<PaletteEntry> materialEntries(Document& document, Tag grid, const std::function<void(Tag)>& onAdded) {
  std::vector<PaletteEntry> entries{plainEntry(document, grid, Family::Material, onAdded)};
  const std::vector<Block> present = materialsOf(*findGrid(document.effect(), grid));
  for (const MaterialPreset& preset : materialPresets()) {
    if (findMaterial(present, preset.name)) continue;
    entries.push_back({titleOf(preset.name), QObject::tr("Materials"), toQt(preset.help),
                       materialIcon(presetBlock(preset.name)), [=, &document] {
                         onAdded(addToGrid(document, grid, Family::Material, toQt(preset.name),
                                           [&](GridDesc& target) { addPreset(target, preset.name); }));
                       }});
  }
  return entries;
}

std::vector<PaletteEntry> gridEntries(Document& document, Tag grid, const std::function<void(Tag)>& onAdded) {
  std::vector<PaletteEntry> entries;
  for (const Family family : {Family::Fill, Family::Source, Family::Drain, Family::Reaction}) {
    entries.push_back(plainEntry(document, grid, family, onAdded));
  }
  std::ranges::move(materialEntries(document, grid, onAdded), std::back_inserter(entries));
  return entries;
}

Tag addReaction(Document& document, Tag grid, Tag material) {
  const Block* first = document.find(material);
  return addToGrid(document, grid, Family::Reaction, QObject::tr("reaction"), [&](GridDesc& target) {
    Block& reaction = target.reactions.emplace_back(makeGridBlock(target, Family::Reaction));
    if (!first) return;
    const std::string name(givenText(*first, "name"));
    reaction.set({"material", name});
    if (name == "fire") reaction.set({"touching", std::string("sand")});
    name == "stone" || name == "fire" ? reaction.erase("becomes") : reaction.set({"becomes", std::string("fire")});
  });
}

void revealMaterial(Document& document, Tag grid, const std::string& name) {
  const GridDesc* found = findGrid(document.effect(), grid);
  if (!found || name == kEmptyMaterial) return;
  const std::optional<CellMaterial> own = findMaterial(found->materials, name);
  const Tag tag = own ? found->materials[static_cast<std::size_t>(*own)].tag
                      : addToGrid(document, grid, Family::Material, toQt(name), [&](GridDesc& target) {
                          target.materials.push_back({.properties = {{"name", name}}});
                        });
  document.reveal(Item::block(tag));
}

}  // namespace motes::editor
