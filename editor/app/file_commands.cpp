#include "app/file_commands.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <algorithm>

#include "app/import_dialog.h"
#include "app/workspace.h"
#include "document/additions.h"
#include "document/assets.h"
#include "document/links.h"
#include "document/operations.h"
#include "document/peers.h"
#include "files/bundle.h"
#include "library/library.h"
#include "library/linking.h"
#include "widgets/replace_prompt.h"

namespace motes::editor {
namespace {

constexpr int kRecentFiles = 10;
constexpr const char* kRecentKey = "files/recent";

void remember(const QString& path) {
  QStringList recent = QSettings().value(kRecentKey).toStringList();
  recent.removeAll(path);
  recent.prepend(path);
  QSettings().setValue(kRecentKey, recent.mid(0, kRecentFiles));
}

/// Where a dialog starts, for an effect that has no folder of its own.
QString lastFolder() { return effectFolder(FileCommands::recentFiles().value(0)); }

/// "Frost Bolt" gives "frost-bolt.json".
QString fileNameFor(const EffectDesc& effect) {
  constexpr int kLongest = 60;
  static const QRegularExpression kGaps(R"([^\p{L}\p{M}\p{N}_]+)");
  const QString name = QString::fromStdString(std::string(givenText(effect.settings, "name")));
  const QStringList words = name.left(kLongest).toLower().split(kGaps, Qt::SkipEmptyParts);
  return (words.isEmpty() ? "effect" : words.join('-')) + ".json";
}

bool hasSuffix(const QString& path, const QStringList& suffixes) {
  return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}
bool isPicture(const QString& path) {
  return hasSuffix(path, {"png", "jpg", "jpeg", "webp", "tga", "bmp", "dds", "ktx2"});
}
bool isModel(const QString& path) { return hasSuffix(path, {"gltf", "glb", "obj"}); }

/// Gives the file to each selected block that takes one, or else to the first of its emitter's renderers that does.
/// What is missing for that, an emitter or a renderer, is added. A selected grid starts from the picture.
void useAsset(Document& document, const QString& file) {
  if (const Tag grid = document.currentGrid(); grid != 0 && isPicture(file)) {
    document.setProperty(grid, "image", document.assetPath(file));
    return document.reveal(Item::block(grid), "image");
  }
  const std::string property = isModel(file) ? "mesh" : "texture";
  Tag used = 0;
  document.edit(FileCommands::tr("Use %1").arg(QFileInfo(file).fileName()), [&](EffectDesc& effect) {
    const auto takesIt = [&](const Block& block, Family family) {
      const BlockDecl* declaration = document.catalog().find(family, block.type);
      return declaration && declaration->find(property);
    };
    // With no emitter selected, it is for the only one or a new one.
    std::vector<Item> items = document.selection();
    std::erase_if(items, [&](const Item& item) {
      BlockLocation location;
      const Block* block = findBlock(effect, item.tag, &location);
      return !block || (location.emitter < 0 && !takesIt(*block, location.family));
    });
    if (items.empty()) items.emplace_back();
    for (const Item& item : items) {
      BlockLocation location;
      Block* block = findBlock(effect, item.tag, &location);
      if (!block || !takesIt(*block, location.family)) {
        EmitterDesc* emitter = findEmitter(effect, item.tag);
        if (!emitter && effect.emitters.size() == 1) emitter = effect.emitters.data();
        if (!emitter)
          emitter = &effect.emitters[addEmitter(effect, makeEmitter(QFileInfo(file).baseName().toStdString()))];
        std::vector<Block>& renderers = emitter->renderers;
        const auto found =
            std::ranges::find_if(renderers, [&](const Block& each) { return takesIt(each, Family::Renderer); });
        block = found != renderers.end()
                    ? &*found
                    : &renderers.emplace_back(makeBlock(Family::Renderer, isModel(file) ? "mesh" : "sprite"));
      }
      block->set({property, document.assetPath(file)});
      if (block->tag == 0) block->tag = document.newTag();
      used = block->tag;
    }
  });
  if (document.selection().size() <= 1) document.reveal(Item::block(used), property);
}

/// With no parameters a variant has nothing to change, so this offers to pass on those of the links.
void offerLinkedParameters(Document& base, QWidget& window) {
  if (!base.effect().parameters.empty()) return;
  EffectDesc opened = base.effect();
  QStringList names;
  for (const Block& link : base.effect().links) {
    const LinkedFile& file = *base.linkedFile(link);
    for (const PropertyDecl& parameter : file.parameters) {
      if (!bindingsOf(link).find(parameter.name))
        names.append(QString::fromStdString(passOnParameter(opened, base.folder(), link.tag, file, parameter.name)));
    }
  }
  if (names.isEmpty()) return;
  QMessageBox box(
      QMessageBox::Question, FileCommands::tr("Motes"),
      FileCommands::tr("This effect has no parameters for a variant to change. Give it those of its links?"),
      QMessageBox::Yes | QMessageBox::No, &window);
  box.setInformativeText(names.join(", "));
  if (box.exec() == QMessageBox::Yes)
    base.edit(FileCommands::tr("Add parameters"), [&](EffectDesc& effect) { effect = opened; });
}

}  // namespace

DocumentFile& FileCommands::current() const { return *workspace_.current()->file; }

void FileCommands::complain(const QString& what, const QString& why) {
  QMessageBox box(QMessageBox::Critical, tr("Motes"), what, QMessageBox::Ok, &window_);
  box.setTextFormat(Qt::PlainText);
  box.setInformativeText(why);
  box.exec();
}

void FileCommands::chooseAndOpen() {
  const QStringList paths = QFileDialog::getOpenFileNames(
      &window_, tr("Open"), lastFolder(),
      tr("Effects (*.json *.efkefc *.efkproj *.plist *.pex *.p *.party *.tscn *.tres);;All files (*)"));
  for (const QString& path : paths) open(path);
}

OpenedEffect FileCommands::read(const QString& path) {
  OpenedEffect opened = openEffect(workspace_.catalog(), path);
  if (!opened.effect) complain(tr("“%1” can't be opened.").arg(QFileInfo(path).fileName()), opened.error);
  return opened;
}

bool FileCommands::open(const QString& path) {
  const QString absolute = QFileInfo(path).absoluteFilePath();
  if (const int index = workspace_.indexOf(absolute); index >= 0) {
    workspace_.setCurrentIndex(index);
    return true;
  }
  if (isForeignEffect(absolute)) return importAndOpen(absolute);
  OpenedEffect opened = read(absolute);
  if (!opened.effect) return false;
  workspace_.add(std::make_unique<DocumentFile>(workspace_.catalog(), std::move(opened), absolute));
  remember(absolute);
  return true;
}

bool FileCommands::importAndOpen(const QString& path) {
  const ImportOutcome outcome = importWithDialog(path, window_);
  if (!outcome.error.isEmpty()) complain(tr("“%1” can't be imported.").arg(QFileInfo(path).fileName()), outcome.error);
  return !outcome.effect.isEmpty() && open(outcome.effect);
}

bool FileCommands::openCopy(const QString& path) {
  OpenedEffect opened = read(path);
  if (!opened.effect) return false;
  moveAssetPaths(*opened.effect, effectFolder(path), effectFolder({}));
  workspace_.add(
      std::make_unique<DocumentFile>(workspace_.catalog(), OpenedEffect{std::move(opened.effect)}, QString()));
  return true;
}

void FileCommands::recover() {
  for (std::unique_ptr<Autosave>& autosave : Autosave::abandoned()) {
    QString error;
    if (auto file = DocumentFile::recover(workspace_.catalog(), std::move(autosave), error)) {
      const int open = workspace_.indexOf(file->document().path());
      workspace_.add(std::move(file));
      if (open >= 0 && !workspace_.at(open).file->isModified()) workspace_.remove(open);
    } else {
      complain(tr("Unsaved edits from an earlier run can't be recovered."), error);
    }
  }
}

bool FileCommands::save() {
  const QString path = current().document().path();
  if (path.isEmpty() || isStarterEffect(path)) return saveAs();
  if (current().hasChangedOnDisk() && !confirm(window_, tr("Another program has changed “%1”.").arg(current().title()),
                                               tr("Saving replaces its changes with yours."), tr("Replace"))) {
    return false;
  }
  return write(path);
}

bool FileCommands::saveAs() {
  const QString& path = current().document().path();
  const QString name = path.isEmpty() ? fileNameFor(current().document().effect()) : QFileInfo(path).fileName();
  QString proposed = path.isEmpty() || isStarterEffect(path) ? QDir(lastFolder()).filePath(name) : path;
  if (isStarterEffect(proposed)) proposed = QDir::home().filePath(name);
  QFileDialog dialog(&window_, tr("Save As"), proposed, tr("Effects (*.json)"));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix("json");
  return dialog.exec() == QDialog::Accepted && write(dialog.selectedFiles().constFirst());
}

bool FileCommands::write(const QString& path) {
  const bool isOwnFile = current().isOwnFile(path);
  const int other = isOwnFile ? -1 : workspace_.indexOf(path);
  if (other >= 0 && workspace_.at(other).file->isModified()) {
    complain(tr("“%1” is open in another tab, with unsaved edits.").arg(QFileInfo(path).fileName()),
             tr("Close that tab first, or choose another name."));
    return false;
  }
  if (isOwnFile && current().hasComments() &&
      !confirm(window_, tr("Saving drops the comments in “%1”.").arg(current().title()),
               tr("Every value is kept. To keep the comments too, use Save As and another name."),
               tr("Save Without Comments"))) {
    return false;
  }
  const std::optional<files::WriteError> conflict = current().checkSave(path);
  const bool force = conflict && conflict->canForce;
  if (force && !agreesToForce(*conflict, window_)) return false;
  if (const QString error = conflict && !force ? QString() : copyLibraryFiles(current().document(), path);
      !error.isEmpty()) {
    complain(tr("The effect was not saved, since what it uses can't be copied from the library."), error);
    return false;
  }
  if (const QString error = current().save(path, force); !error.isEmpty()) {
    complain(tr("The effect was not saved."), tr("%1\n\nNothing on disk has changed, and your edits are still here. "
                                                 "Try Save As, with another name or folder.")
                                                  .arg(error));
    return false;
  }
  remember(current().document().path());
  // Later, since the caller may be going through the tabs by their indices.
  if (other >= 0) workspace_.removeLater(other);
  return true;
}

void FileCommands::revert() {
  if (const QString error = current().reload(); !error.isEmpty())
    complain(tr("“%1” can't be read.").arg(current().title()), error);
}

void FileCommands::makeVariant() {
  Document& base = current().document();
  offerLinkedParameters(base, window_);
  if (base.path().isEmpty() || current().isModified()) {
    if (!confirm(window_, tr("Save “%1” first?").arg(current().title()), tr("A variant plays what is in the file."),
                 tr("Save")) ||
        !save())
      return;
  }
  const QString name = QFileInfo(base.path()).completeBaseName() + "-variant.json";
  const QString path = askForNewEffect(window_, tr("Make a Variant"), QDir(base.folder()).filePath(name));
  if (path.isEmpty()) return;
  const auto fail = [&](const QString& why) { complain(tr("The variant was not made."), why); };
  const Result<QString> linked = copyIfInLibrary(base.catalog(), base.path(), path);
  if (!linked) return fail(describeFiles(linked.error()));
  const EffectDesc variant = editor::makeVariant(base.effect(), relativeAsset(*linked, effectFolder(path)),
                                                 QFileInfo(path).completeBaseName().toStdString());
  if (const QString error = writeNewEffect(base.catalog(), variant, path); !error.isEmpty()) return fail(error);
  if (!open(path)) return;
  Document& document = current().document();
  if (!document.effect().links.empty()) document.reveal(Item::block(document.effect().links[0].tag));
}

bool FileCommands::confirmClose(int index) {
  if (!workspace_.at(index).file->isModified()) return true;
  workspace_.setCurrentIndex(index);
  QMessageBox box(QMessageBox::Warning, tr("Motes"), tr("Save the changes to “%1”?").arg(current().title()),
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
  box.button(QMessageBox::Discard)->setText(tr("Don't Save"));
  box.setDefaultButton(QMessageBox::Save);
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileCommands::close(int index) {
  if (index < 0 || !confirmClose(index)) return false;
  workspace_.remove(index);
  return true;
}

bool FileCommands::confirmQuit() {
  for (int index = 0; index < workspace_.count(); ++index) {
    if (!confirmClose(index)) return false;
  }
  return true;
}

void FileCommands::addEmitters(const LibraryEntry& entry) {
  if (const QString error = addEmittersOf(entry, current().document()); !error.isEmpty()) {
    complain(tr("“%1” can't be added.").arg(entry.title), error);
  }
}

bool FileCommands::saveTemplate() {
  const Document& document = current().document();
  const std::vector<Tag> owners = selectedOwners(document);
  if (owners.empty()) return false;
  const QString title =
      QInputDialog::getText(&window_, tr("Save as Template"), tr("The template's name in the library:"),
                            QLineEdit::Normal, QString::fromStdString(nameOfBlock(document.effect(), owners[0])))
          .trimmed();
  if (title.isEmpty()) return false;
  const QString error = editor::saveTemplate(document, owners, title);
  if (!error.isEmpty()) complain(tr("The template was not saved."), error);
  return error.isEmpty();
}

bool FileCommands::canDrop(const QString& path) {
  return hasSuffix(path, {"json"}) || isPicture(path) || isModel(path) || isForeignEffect(path);
}

void FileCommands::drop(const QStringList& paths) {
  for (const QString& path : paths) {
    if (isPicture(path) || isModel(path)) {
      useAsset(current().document(), path);
    } else {
      open(path);
    }
  }
}

QStringList FileCommands::recentFiles() {
  QStringList recent = QSettings().value(kRecentKey).toStringList();
  recent.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  return recent;
}

void FileCommands::clearRecentFiles() { QSettings().remove(kRecentKey); }

}  // namespace motes::editor
