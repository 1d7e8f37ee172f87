#include "library/linking.h"

#include <QDir>
#include <QFileDialog>
#include <QStandardPaths>
#include <map>

#include "document/assets.h"
#include "document/custom_modules.h"
#include "document/links.h"
#include "document/operations.h"
#include "document/storage.h"
#include "files/bundle.h"
#include "files/staging.h"
#include "library/library.h"
#include "motes/host.h"
#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {
namespace {

bool isWithin(const QString& file, const QString& library) {
  return QFileInfo::exists(library) &&
         (QFileInfo(file).dir().canonicalPath() + '/').startsWith(QDir(library).canonicalPath() + '/');
}

/// The starter effects, or the user's own modules, templates and saved nodes.
bool isInLibrary(const QString& file) {
  return isWithin(file, libraryFolder()) ||
         isWithin(file, QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
}

/// The bundle's files that `folder` lacks. None if one of their names is taken there, or is `reserved`.
std::optional<std::vector<files::File>> missingFrom(const QDir& folder, const files::Bundle& bundle,
                                                    const QString& reserved) {
  std::vector<files::File> missing;
  if (QFileInfo(folder.path()).isFile()) return std::nullopt;
  for (const files::Bundle::Asset& asset : bundle.assets) {
    const QFileInfo target(folder.filePath(QString::fromStdString(asset.path)));
    const std::string path = target.filePath().toStdString();
    if (target.filePath() == reserved) return std::nullopt;
    if (!target.exists()) {
      missing.push_back({path, asset.bytes});
      continue;
    }
    if (!target.isFile()) return std::nullopt;
    if (const Result<std::string> there = readFile(path, asset.bytes.size()); !there || *there != asset.bytes)
      return std::nullopt;
  }
  return missing;
}

/// An effect that names nothing but that file.
EffectDesc effectUsing(const std::string& file, const AssetLocation& kind) {
  if (kind.isEffect) return {.links = {makeLink(file)}};
  EffectDesc effect;
  effect.emitters.emplace_back().renderers.push_back(
      {.type = "mesh", .properties = {{kind.isMesh ? "mesh" : "texture", file}}});
  return effect;
}

/// As copyIfInLibrary, for a file of any kind.
Result<QString> copyWithNeeds(const Catalog& catalog, const QString& file, const AssetLocation& kind,
                              const QString& effectPath) {
  if (!isInLibrary(file) || isInLibrary(effectPath)) return file;
  const Result<files::Bundle> bundle =
      files::gather(effectUsing(file.toStdString(), kind), catalog, effectFolder(file).toStdString());
  if (!bundle) return bundle.error();
  const QDir home(isWithin(file, userModuleFolder()) ? moduleFolder(effectPath) : effectFolder(effectPath));
  for (int number = 1;; ++number) {
    const QDir folder =
        number == 1 ? home : home.filePath(QString("%1-%2").arg(QFileInfo(file).completeBaseName()).arg(number));
    const auto missing = missingFrom(folder, *bundle, effectPath);
    if (!missing) continue;
    if (auto error = files::write(*missing, {.makesFolders = true, .catalog = &catalog}))
      return Error{error->diagnostics};
    return assetFiles(bundle->effect, folder.path()).constFirst();
  }
}

}  // namespace

bool isStarterEffect(const QString& file) { return isWithin(file, libraryFolder()); }

std::vector<PaletteEntry> linkEntries(const Document& document, QWidget* parent,
                                      const std::function<void(const QString&)>& chosen) {
  const auto browse = [parent, chosen, folder = document.folder()] {
    auto* dialog = new QFileDialog(parent, QObject::tr("Link an Effect"), folder, QObject::tr("Effects (*.json)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
  };
  std::vector<PaletteEntry> entries{
      {QObject::tr("Choose a file…"), {}, QObject::tr("Any effect on the disk."), theme::icon("open"), browse}};
  const auto offer = [&](const QList<LibraryEntry>& effects, const QString& category) {
    for (const LibraryEntry& effect : effects) {
      if (effect.path == document.path()) continue;
      entries.push_back({effect.title, category, QFileInfo(effect.path).fileName(), theme::icon("link", theme::kLink),
                         [chosen, path = effect.path] { chosen(path); }});
    }
  };
  if (!document.path().isEmpty() && !isInLibrary(document.path()))
    offer(effectsIn(document.catalog(), document.folder()), QObject::tr("This folder"));
  offer(libraryEffects(document.catalog()), QObject::tr("Library"));
  return entries;
}

PaletteEntry linkEntry(const Document& document, QWidget* parent, QPoint position,
                       const std::function<void(const QString&)>& chosen) {
  return {QObject::tr("Link to an effect"),
          {},
          QObject::tr("Plays another effect's file within this one."),
          theme::icon("link", theme::kLink),
          [=, &document] {
            showPopup(new SearchPalette(QObject::tr("Which effect?"), linkEntries(document, parent, chosen)), parent,
                      position);
          }};
}

std::optional<std::string> pathForLink(Document& document, const QString& file) {
  const auto refuse = [&](const QString& reason) {
    emit document.refused(QObject::tr("“%1” can't be linked. %2").arg(QFileInfo(file).fileName(), reason));
    return std::nullopt;
  };
  const LinkedFile linked = readLinkedFile(document.catalog(), file);
  if (!linked.effect) return refuse(linked.error);
  // Its copy waits until the document has a folder.
  if (document.path().isEmpty()) return document.assetPath(file);
  if (linked.leadsTo(document.path())) return refuse(QObject::tr("This effect would then play within itself."));
  const Result<QString> copy = copyIfInLibrary(document.catalog(), file, document.path());
  if (!copy) return refuse(describeFiles(copy.error()));
  return document.assetPath(*copy);
}

void linkFile(Document& document, const QString& file,
              const std::function<void(EffectDesc&, const std::string&)>& alsoEdit) {
  const std::optional<std::string> path = pathForLink(document, file);
  if (!path) return;
  const Tag tag = document.newTag();
  const bool isAdded = document.edit(QObject::tr("Add link"), [&](EffectDesc& effect) {
    Block& link = effect.links[addLink(effect, makeLink(*path))];
    link.tag = tag;
    if (alsoEdit) alsoEdit(effect, std::string(linkName(link)));
  });
  if (isAdded) document.select(Item::block(tag));
}

Result<QString> copyIfInLibrary(const Catalog& catalog, const QString& file, const QString& effectPath) {
  return copyWithNeeds(catalog, file, {.isEffect = true}, effectPath);
}

QString copyLibraryFiles(Document& document, const QString& effectPath) {
  std::map<QString, AssetLocation> used;
  EffectDesc present = document.effect();
  forEachAsset(present, [&](const std::string& path, const AssetLocation& location) {
    // What is missing or broken is among the document's problems, and mustn't keep it from being saved.
    const QString file = document.assetFile(path);
    const bool isReadable = location.isEffect ? document.linkedFile(*document.find(location.block))->effect.has_value()
                                              : QFileInfo(file).isFile();
    if (isReadable) used.emplace(file, location);
  });
  std::map<QString, std::string> copies;
  for (const auto& [file, location] : used) {
    const Result<QString> copy = copyWithNeeds(document.catalog(), file, location, effectPath);
    if (!copy) return describeFiles(copy.error());
    if (*copy != file) copies[file] = document.assetPath(*copy);
  }
  document.edit(QObject::tr("Copy from the library"), [&](EffectDesc& effect) {
    forEachAsset(effect, [&](std::string& path, const AssetLocation&) {
      if (const auto copy = copies.find(document.assetFile(path)); copy != copies.end()) path = copy->second;
    });
  });
  return {};
}

}  // namespace motes::editor
