#include "library/library.h"

#include <QCoreApplication>
#include <QDirIterator>
#include <QStandardPaths>
#include <QUuid>
#include <algorithm>
#include <limits>
#include <utility>

#include "document/assets.h"
#include "document/document.h"
#include "document/grids.h"
#include "document/group_copying.h"
#include "document/parts.h"
#include "document/storage.h"
#include "files/bundle.h"

namespace motes::editor {
namespace {

constexpr const char* kTemplateFile = "template.json";
/// A user's folder may be huge.
constexpr int kMostFilesBeside = 200;

QList<LibraryEntry> entriesIn(const Catalog& catalog, const QString& folder,
                              QDirIterator::IteratorFlags flags = QDirIterator::Subdirectories,
                              int mostFiles = std::numeric_limits<int>::max()) {
  QList<LibraryEntry> entries;
  for (QDirIterator files(folder, {"*.json"}, QDir::Files, flags); files.hasNext() && mostFiles > 0; --mostFiles) {
    QFile file(files.next());
    if (std::cmp_greater(file.size(), kMaxFileBytes) || !file.open(QIODevice::ReadOnly)) continue;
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

QList<LibraryEntry> effectsIn(const Catalog& catalog, const QString& folder) {
  return entriesIn(catalog, folder, QDirIterator::NoIteratorFlags, kMostFilesBeside);
}

QList<LibraryEntry> emitterTemplates(const Catalog& catalog) {
  const QList<LibraryEntry> all = entriesIn(catalog, userTemplateFolder());
  QList<LibraryEntry> own = all;
  // The effects that a saved template links lie in its folder, and aren't templates themselves.
  own.removeIf([&](const LibraryEntry& entry) {
    return std::ranges::any_of(all, [&](const LibraryEntry& saved) {
      const QFileInfo file(saved.path);
      return file.fileName() == kTemplateFile && file.path() != userTemplateFolder() && entry.path != saved.path &&
             entry.path.startsWith(file.path() + '/');
    });
  });
  return own + entriesIn(catalog, ":/templates");
}

QString addEmittersOf(const LibraryEntry& entry, Document& document) {
  const bool isBuiltIn = entry.path.startsWith(':');
  OpenedEffect opened =
      isBuiltIn ? parseEffect(document.catalog(), entry.bytes, entry.path) : openEffect(document.catalog(), entry.path);
  if (!opened.effect) return opened.error;
  EffectDesc& guest = *opened.effect;
  moveAssetPaths(guest, effectFolder(entry.path), document.folder());
  // What is the same in both is shared.
  std::erase_if(guest.parameters,
                [&](const NamedBlock& each) { return std::ranges::count(document.effect().parameters, each) > 0; });
  renameClashes(guest, document.effect());
  for (GridDesc& grid : guest.grids) moveClear(grid, document.effect());
  const Tag first = document.newTag();
  document.edit(QObject::tr("Add %1").arg(entry.title), [&](EffectDesc& effect) {
    addParts(effect, guest);
    const auto firstAdded = [](auto& list, const auto& added) -> auto& { return list[list.size() - added.size()]; };
    if (!guest.emitters.empty()) {
      firstAdded(effect.emitters, guest.emitters).settings.tag = first;
    } else if (!guest.grids.empty()) {
      firstAdded(effect.grids, guest.grids).settings.tag = first;
    } else if (!guest.links.empty()) {
      firstAdded(effect.links, guest.links).tag = first;
    }
  });
  document.reveal(Item::block(first));
  return {};
}

QString saveToLibrary(const Document& document, EffectDesc part, const QString& title, const QString& parent,
                      const QString& fileName) {
  part.settings.set({"name", title.toStdString()});
  const Result<files::Bundle> bundle = files::gather(part, document.catalog(), document.folder().toStdString());
  if (!bundle) return describeFiles(bundle.error());
  // Not named by the title, which may be taken or hold characters that a file's name can't.
  const QString folder = parent + '/' + QUuid::createUuid().toString(QUuid::Id128).left(12);
  const auto error = files::exportBundle(*bundle, (folder + '/' + fileName).toStdString(), {});
  return error ? describeFiles(*error) : QString();
}

QString saveTemplate(const Document& document, const std::vector<Tag>& owners, const QString& title) {
  const EffectDesc& effect = document.effect();
  EffectDesc extract;
  for (const Tag owner : owners) {
    if (const EmitterDesc* root = findEmitter(effect, owner)) extract.emitters.push_back(*root);
    if (const GridDesc* root = findGrid(effect, owner)) extract.grids.push_back(*root);
  }
  for (const Block& link : effect.links) {
    if (std::ranges::count(document.selection(), Item::block(link.tag)) > 0) extract.links.push_back(link);
  }
  addEventTargets(extract, effect);
  addVariablesUsed(extract, effect);
  copyGroups(effect.editor, nodeNames(extract), extract.editor);
  return saveToLibrary(document, std::move(extract), title, userTemplateFolder(), kTemplateFile);
}

}  // namespace motes::editor
