#include "library/library.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QStandardPaths>
#include <QUuid>
#include <algorithm>

#include "document/assets.h"
#include "document/document.h"
#include "document/estimates.h"
#include "document/grids.h"
#include "document/operations.h"
#include "document/storage.h"
#include "files/bundle.h"

namespace motes::editor {
namespace {

QList<LibraryEntry> entriesIn(const Catalog& catalog, const QString& folder) {
  QList<LibraryEntry> entries;
  for (QDirIterator files(folder, {"*.json"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
    QFile file(files.next());
    if (!file.open(QIODevice::ReadOnly)) continue;
    const OpenedEffect opened = parseEffect(catalog, file.readAll(), file.fileName());
    if (!opened.effect) continue;
    const auto* name = std::get_if<std::string>(propertyOf(opened.effect->settings, Family::Effect, "name"));
    const bool isNamed = name && !name->empty();
    entries.append({file.fileName(), isNamed ? QString::fromStdString(*name) : files.fileInfo().completeBaseName(),
                    opened.bytes, &catalog});
  }
  std::ranges::sort(entries, {}, [](const LibraryEntry& entry) { return entry.title.toLower(); });
  return entries;
}

/// Renames whatever in `guest` would clash in `host`. What is the same in both is left out, to be shared.
void renameClashes(EffectDesc& guest, const EffectDesc& host) {
  const auto both = [&] {
    EffectDesc joined = host;
    joined.parameters.insert(joined.parameters.end(), guest.parameters.begin(), guest.parameters.end());
    joined.values.insert(joined.values.end(), guest.values.begin(), guest.values.end());
    joined.emitters.insert(joined.emitters.end(), guest.emitters.begin(), guest.emitters.end());
    joined.grids.insert(joined.grids.end(), guest.grids.begin(), guest.grids.end());
    return joined;
  };
  const auto renameIfTaken = [&](const std::string& name) {
    if (!whyNotVariableName(host, name).empty()) renameVariable(guest, name, uniqueVariableName(both(), name));
  };
  std::erase_if(guest.parameters,
                [&](const NamedBlock& each) { return std::ranges::count(host.parameters, each) > 0; });
  for (const NamedBlock& parameter : guest.parameters) renameIfTaken(parameter.name);
  for (const NamedValue& value : guest.values) renameIfTaken(value.name);

  // An event that names no grid means the first. Name that grid, since it may not be the first in the host.
  addLinked(guest, EffectDesc(guest));
  Tag tag = 0;
  for (GridDesc& grid : guest.grids) {
    grid.settings.tag = ++tag;
    const std::string name(grid.name());
    if (uniqueGridName(host, name) != name) renameInGrid(guest, tag, uniqueGridName(both(), name));
  }
  for (EmitterDesc& emitter : guest.emitters) emitter.settings.tag = ++tag;
  for (EmitterDesc& emitter : guest.emitters) {
    const std::string name(emitter.name());
    if (uniqueEmitterName(host, name) != name)
      renameEmitter(guest, emitter.settings.tag, uniqueEmitterName(both(), name));
  }
}

bool usesVariable(EffectDesc& effect, const std::string& name) {
  bool isUsed = false;
  forEachValue(effect, [&](const Value& value) { isUsed = isUsed || std::ranges::count(namesIn(value), name) > 0; });
  return isUsed;
}

}  // namespace

QString libraryFolder() {
  const QDir programs(QCoreApplication::applicationDirPath());
  QString installed = QDir::cleanPath(programs.filePath("../share/motes/effects"));
  if (QFileInfo::exists(installed)) return installed;
  QString checkout = QDir::cleanPath(programs.filePath(MOTES_EFFECTS_FROM_PROGRAMS));
  if (QFileInfo::exists(checkout)) return checkout;
  return QStandardPaths::locate(QStandardPaths::GenericDataLocation, "motes/effects", QStandardPaths::LocateDirectory);
}

QString userTemplateFolder() {
  return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/templates";
}

QList<LibraryEntry> libraryEffects(const Catalog& catalog) {
  const QString folder = libraryFolder();
  return folder.isEmpty() ? QList<LibraryEntry>() : entriesIn(catalog, folder);
}

QList<LibraryEntry> emitterTemplates(const Catalog& catalog) {
  return entriesIn(catalog, userTemplateFolder()) + entriesIn(catalog, ":/templates");
}

QString addEmittersOf(const LibraryEntry& entry, Document& document) {
  const bool isBuiltIn = entry.path.startsWith(':');
  OpenedEffect opened =
      isBuiltIn ? parseEffect(document.catalog(), entry.bytes, entry.path) : openEffect(document.catalog(), entry.path);
  if (!opened.effect) return opened.error;
  EffectDesc& guest = *opened.effect;
  moveAssetPaths(guest, effectFolder(entry.path), document.folder());
  renameClashes(guest, document.effect());
  const Tag first = document.newTag();
  document.edit(QObject::tr("Add %1").arg(entry.title), [&](EffectDesc& effect) {
    effect.parameters.insert(effect.parameters.end(), guest.parameters.begin(), guest.parameters.end());
    effect.values.insert(effect.values.end(), guest.values.begin(), guest.values.end());
    for (const EmitterDesc& emitter : guest.emitters) {
      const int index = addEmitter(effect, emitter);
      if (&emitter == guest.emitters.data()) effect.emitters[index].settings.tag = first;
    }
    for (GridDesc& grid : guest.grids) {
      moveClear(grid, document.effect());
      const int index = addGrid(effect, grid);
      if (guest.emitters.empty() && &grid == guest.grids.data()) effect.grids[index].settings.tag = first;
    }
  });
  document.reveal(Item::block(first));
  return {};
}

EffectDesc extractEmitter(const EffectDesc& effect, Tag owner) {
  EffectDesc extract;
  if (const EmitterDesc* root = findEmitter(effect, owner)) extract.emitters.push_back(*root);
  if (const GridDesc* root = findGrid(effect, owner)) extract.grids.push_back(*root);
  addLinked(extract, effect);
  // Until a pass finds no more, since values use other values.
  for (std::size_t before = 1; std::exchange(before, extract.values.size()) != extract.values.size();) {
    for (const NamedValue& value : effect.values) {
      if (std::ranges::count(extract.values, value) == 0 && usesVariable(extract, value.name))
        extract.values.push_back(value);
    }
  }
  for (const NamedBlock& parameter : effect.parameters) {
    if (usesVariable(extract, parameter.name)) extract.parameters.push_back(parameter);
  }
  return extract;
}

QString saveTemplate(const Document& document, Tag owner, const QString& title) {
  EffectDesc extract = extractEmitter(document.effect(), owner);
  extract.settings.set({"name", title.toStdString()});
  // Not named by the title, which may be taken or hold characters that a file's name can't.
  const QString folder = userTemplateFolder() + '/' + QUuid::createUuid().toString(QUuid::Id128).left(12);
  const Result<files::Bundle> bundle = files::gather(extract, document.catalog(), document.folder().toStdString());
  if (!bundle) return describeFiles(bundle.error());
  const auto error = files::exportBundle(*bundle, folder.toStdString() + "/template.json", {});
  return error ? describeFiles(*error) : QString();
}

}  // namespace motes::editor
