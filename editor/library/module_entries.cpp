#include "library/module_entries.h"

#include <QFileDialog>
#include <QPointer>
#include <algorithm>

#include "document/custom_modules.h"
#include "document/links.h"
#include "document/storage.h"
#include "library/library.h"
#include "library/linking.h"
#include "theme/theme.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// Empty unless the block is a custom module whose file can be read.
QString settingOfModule(const Document& document, const Block& block, std::string_view name) {
  if (!isCustomModule(block)) return {};
  const std::optional<EffectDesc>& module = document.linkedFile(block)->effect;
  return module ? toQt(givenText(module->settings, name)) : QString();
}

}  // namespace

std::vector<PaletteEntry> moduleEntries(Document& document, QWidget* parent,
                                        const std::function<void(const std::string&)>& chosen) {
  const auto use = [chosen, open = QPointer(&document)](const QString& file) {
    if (const std::optional<std::string> path = open ? pathForLink(*open, file) : std::nullopt) chosen(*path);
  };
  const Catalog& catalog = document.catalog();
  const QString folder = document.path().isEmpty() ? userModuleFolder() : moduleFolder(document.path());
  QList<LibraryEntry> modules = effectsIn(catalog, folder);
  for (const LibraryEntry& kept : effectsIn(catalog, userModuleFolder())) {
    if (std::ranges::count(modules, kept.bytes, &LibraryEntry::bytes) == 0) modules.append(kept);
  }
  std::vector<PaletteEntry> entries;
  for (const LibraryEntry& module : modules) {
    const std::optional<EffectDesc> file = parseEffect(catalog, module.bytes, module.path).effect;
    if (module.path == document.path() || !file || file->emitters.empty()) continue;
    const bool isKept = QFileInfo(module.path).path() == userModuleFolder();
    entries.push_back({module.title, isKept ? QObject::tr("My library") : QObject::tr("Custom"),
                       toQt(givenText(file->settings, "help")), theme::icon(iconFor(Family::Module), theme::kLink),
                       [use, path = module.path] { use(path); }});
  }
  const auto browse = [parent, use, start = QFileInfo::exists(folder) ? folder : document.folder()] {
    auto* dialog = new QFileDialog(parent, QObject::tr("Use a Module"), start, QObject::tr("Modules (*.json)"));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, use);
    dialog->open();
  };
  entries.push_back({QObject::tr("Module from a file…"), QObject::tr("Custom"),
                     QObject::tr("Any saved module on the disk. To make one, select rows and right-click them."),
                     theme::icon("open"), browse});
  return entries;
}

QString titleOfRow(const Document& document, const Block& block, Family family) {
  QString title = settingOfModule(document, block, "name");
  if (title.isEmpty() && isCustomModule(block)) title = QFileInfo(toQt(givenText(block, "file"))).completeBaseName();
  return title.isEmpty() ? titleOf(block, family) : title;
}

QString helpOfRow(const Document& document, const Block& block, Family family) {
  const QString own = settingOfModule(document, block, "help");
  const BlockDecl* declaration = document.catalog().find(family, block.type);
  return helpText(own.isEmpty() && declaration ? toQt(declaration->help) : own);
}

}  // namespace motes::editor
