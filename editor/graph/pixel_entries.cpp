#include "graph/pixel_entries.h"

#include <QDirIterator>
#include <QInputDialog>
#include <QStandardPaths>

#include "document/additions.h"
#include "document/assets.h"
#include "document/estimates.h"
#include "document/named_textures.h"
#include "document/pixel_nodes.h"
#include "document/storage.h"
#include "graph/diagram_layout.h"
#include "graph/graph_clipboard.h"
#include "library/library.h"
#include "theme/theme.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr QPointF kToNewInput(-220, 170);

/// What a node would give, if it were added to the effect. None if its inputs don't fit it.
std::optional<ValueType> typeOf(const EffectDesc& effect, PixelNode node) {
  EffectDesc trial = effect;
  makeNodesOfInputs(trial, node.recipe->name, node);
  Estimates estimates(trial);
  if (estimates.check(std::get<Formula>(node.formula().form).text)) return std::nullopt;
  return estimates.typeOf(node.formula());
}

PaletteEntry entryFor(const Spot& spot, const PixelNode& node, ValueType type, const Feed& feed) {
  const auto add = [=] {
    if (!node.texture.empty() && !canHoldTextures(spot.document().effect()))
      return emit spot.model->refused(QObject::tr("A texture is kept in a renderer, so add one first."));
    std::string name;
    spot.model->edit(QObject::tr("Add value node"), [&](EffectDesc& effect) {
      PixelNode added = node;
      const std::size_t first = effect.values.size();
      makeNodesOfInputs(effect, node.recipe->name, added);
      for (std::size_t i = first; i < effect.values.size(); ++i)
        savePosition(effect.editor.values, effect.values[i].name, spot.position + kToNewInput);
      name = addValue(effect, node.recipe->name, added.formula());
      savePosition(effect.editor.values, name, spot.position);
      if (feed) feed(effect, {ValueRef{name}});
      if (!node.texture.empty()) setPicture(effect, name, node.texture, "builtin:noise");
    });
    spot.document().select(Item::value(name));
  };
  return {node.recipe->title, QObject::tr("Pixel"), node.recipe->help, theme::icon("texture", typeColor(type)), add};
}

QString savedValuesFolder() { return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/values"; }

/// Returns why it failed, or nothing.
QString saveValues(const Document& document, EffectDesc values, const QString& title) {
  forEachAsset(values, [&](std::string& path, const AssetLocation&) { path = document.assetPath(toQt(path)); });
  return saveToLibrary(document, std::move(values), title, savedValuesFolder(), "values.json");
}

}  // namespace

std::vector<PaletteEntry> pixelEntries(const Spot& spot, ValueType wanted, const Feed& feed) {
  const EffectDesc& effect = spot.document().effect();
  std::vector<PaletteEntry> entries;
  for (const PixelRecipe& recipe : pixelRecipes()) {
    const PixelNode node = newPixelNode(effect, recipe);
    const std::optional<ValueType> type = typeOf(effect, node);
    if (type && fits(*type, wanted)) entries.push_back(entryFor(spot, node, *type, feed));
  }
  return entries;
}

std::vector<PaletteEntry> pixelEntriesReading(const Spot& spot, const Value& reference) {
  const EffectDesc& effect = spot.document().effect();
  std::vector<PaletteEntry> entries;
  for (const PixelRecipe& recipe : pixelRecipes()) {
    PixelNode node = newPixelNode(effect, recipe);
    if (node.inputs.empty()) continue;
    node.inputs[0] = reference;
    if (const std::optional<ValueType> type = typeOf(effect, node)) entries.push_back(entryFor(spot, node, *type, {}));
  }
  return entries;
}

std::vector<PaletteEntry> savedValueEntries(const Spot& spot) {
  const Catalog& catalog = spot.document().catalog();
  std::vector<PaletteEntry> entries;
  for (QDirIterator folders(savedValuesFolder(), QDir::Dirs | QDir::NoDotAndDotDot); folders.hasNext();) {
    for (const LibraryEntry& saved : effectsIn(catalog, folders.next())) {
      const auto add = [spot, saved] {
        std::optional<EffectDesc> values = parseEffect(*saved.catalog, saved.bytes, saved.path).effect;
        if (!values) return;
        forEachAsset(*values, [&](std::string& path, const AssetLocation&) {
          path = resolveAsset(path, effectFolder(saved.path)).toStdString();
        });
        addNodes(*spot.model, QObject::tr("Add %1").arg(saved.title), std::move(*values), spot.position);
      };
      entries.push_back({saved.title, QObject::tr("My library"), QObject::tr("Value nodes that you saved."),
                         theme::icon("save", theme::kLink), add});
    }
  }
  std::ranges::sort(entries, {}, [](const PaletteEntry& entry) { return entry.title.toLower(); });
  return entries;
}

void saveSelectedValues(GraphModel& model, QWidget& parent) {
  auto* dialog = new QInputDialog(&parent);
  dialog->setWindowTitle(QObject::tr("Save to My Library"));
  dialog->setLabelText(QObject::tr("The name of these nodes in the Add list:"));
  dialog->setTextValue(toQt(model.document().current().name));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(
      dialog, &QInputDialog::textValueSelected, &model, [&model, values = copyOfSelection(model)](const QString& text) {
        const QString error = text.trimmed().isEmpty() ? QObject::tr("They need a name.")
                                                       : saveValues(model.document(), values, text.trimmed());
        if (!error.isEmpty()) emit model.refused(QObject::tr("The nodes were not saved. %1").arg(error));
      });
  dialog->open();
}

}  // namespace motes::editor
