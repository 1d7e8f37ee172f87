#include "document/document_file.h"

#include <QFileInfo>
#include <QUndoStack>

#include "authoring/assets.h"
#include "document/assets.h"
#include "document/custom_modules.h"
#include "document/links.h"
#include "files/inputs.h"
#include "files/paths.h"

namespace motes::editor {
namespace {

constexpr int kAutosaveMs = 1000;
/// Programs write a file in several steps, so it is looked at only once they have been quiet for this long.
constexpr int kDiskQuietMs = 150;

std::pair<QDateTime, qint64> stampOf(const QFileInfo& file) { return {file.lastModified(), file.size()}; }

QString unreadable(const QString& fault) { return QObject::tr("The file couldn't be opened again: %1.").arg(fault); }

QByteArray digestOf(const QByteArray& bytes) { return QByteArray::fromStdString(files::digestOf(bytes.toStdString())); }

}  // namespace

DocumentFile::DocumentFile(const Catalog& catalog, OpenedEffect opened, const QString& path)
    : document_(std::move(*opened.effect), path, catalog),
      bytesOnDisk_(opened.bytes),
      hasComments_(opened.hasComments),
      autosave_(std::make_unique<Autosave>()) {
  autosaveTimer_.setSingleShot(true);
  diskTimer_.setSingleShot(true);
  diskTimer_.setInterval(kDiskQuietMs);
  connect(&autosaveTimer_, &QTimer::timeout, this, &DocumentFile::autosave);
  connect(&diskTimer_, &QTimer::timeout, this, &DocumentFile::checkDisk);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &diskTimer_, qOverload<>(&QTimer::start));
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
    // Not restarted, or a busy folder would put the check off for ever.
    if (!diskTimer_.isActive()) diskTimer_.start();
  });
  connect(document_.undoStack(), &QUndoStack::cleanChanged, this, &DocumentFile::stateChanged);
  connect(&document_, &Document::changed, this, [this] {
    if (!autosaveTimer_.isActive()) autosaveTimer_.start(kAutosaveMs);
  });
  connect(&document_, &Document::compiledChanged, this, &DocumentFile::watch);
  connect(&document_, &Document::problemsChanged, this, &DocumentFile::watch);
  watch();
}

DocumentFile::~DocumentFile() { autosave_->discard(); }

std::unique_ptr<DocumentFile> DocumentFile::recover(const Catalog& catalog, std::unique_ptr<Autosave> autosave,
                                                    QString& error) {
  const Autosave::Contents contents = autosave->read();
  const OpenedEffect edited = parseEffect(catalog, contents.text, contents.path);
  if (!edited.effect) {
    error = tr("%1\n\nThe copy is kept at %2").arg(edited.error, autosave->setAside());
    return nullptr;
  }
  // On top of the saved file where there is one, so that undo shows what was saved.
  OpenedEffect saved = contents.path.isEmpty() ? OpenedEffect{} : openEffect(catalog, contents.path);
  const bool isSaved = saved.effect.has_value();
  if (!isSaved) saved.effect = edited.effect;
  auto file = std::make_unique<DocumentFile>(catalog, std::move(saved), contents.path);
  file->autosave_ = std::move(autosave);
  file->replaceEffect(tr("Recover unsaved edits"), *edited.effect);
  if (!isSaved) file->document_.undoStack()->resetClean();
  if (!file->isModified()) return file;
  // The file that the edits started from has gone, so whatever is there now counts as another program's work.
  if (digestOf(file->bytesOnDisk_) != contents.base) file->bytesOnDisk_.clear();
  file->setNotice(file->hasChangedOnDisk() ? Notice::ChangedOnDisk : Notice::Recovered);
  return file;
}

QString DocumentFile::title() const {
  return document_.path().isEmpty() ? tr("Untitled") : QFileInfo(document_.path()).fileName();
}

bool DocumentFile::isModified() const { return !document_.undoStack()->isClean(); }

bool DocumentFile::hasChangedOnDisk() const {
  // Opening a pipe would wait for ever.
  if (!QFileInfo(document_.path()).isFile()) return false;
  QFile file(document_.path());
  return file.open(QIODevice::ReadOnly) && file.read(bytesOnDisk_.size() + 1) != bytesOnDisk_;
}

bool DocumentFile::isOwnFile(const QString& path) const {
  return path == document_.path() || (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(document_.path()));
}

std::optional<files::WriteError> DocumentFile::checkSave(const QString& path) const {
  const std::string target = path.toStdString();
  // What another program has left in the document's own file is for hasChangedOnDisk to tell.
  if (isOwnFile(path)) return files::checkOutputs({target}, {.force = true});
  if (!files::hasExtension(target, ".json"))
    return files::WriteError{fileError(target, "an effect's name must end in .json")};
  return files::checkOutputs(
      {target}, {.inputs = files::inputsOf(document_.effect(), document_.folder().toStdString(), document_.catalog()),
                 .catalog = &document_.catalog()});
}

QString DocumentFile::save(const QString& path, bool force) {
  if (const auto error = checkSave(path); error && !(force && error->canForce)) return describeFiles(*error);
  EffectDesc effect = document_.effect();
  moveAssetPaths(effect, document_.folder(), effectFolder(path));
  const QByteArray bytes = QByteArray::fromStdString(writeEffect(effect, document_.catalog()));
  if (const QString fault = whyUnreadable(document_.catalog(), bytes); !fault.isEmpty()) return unreadable(fault);
  if (QString error = writeAtomically(path, bytes); !error.isEmpty()) return error;
  bytesOnDisk_ = bytes;
  hasComments_ = false;
  document_.setPath(QFileInfo(path).absoluteFilePath());
  document_.undoStack()->setClean();
  autosave_->discard();
  watch();
  setNotice(Notice::None);
  return {};
}

QString DocumentFile::reload() {
  const OpenedEffect opened = openEffect(document_.catalog(), document_.path());
  if (!opened.effect) {
    // What is open is now the only good copy, so closing it must ask.
    document_.undoStack()->resetClean();
    autosave();
    setNotice(Notice::Unreadable, opened.error);
    return opened.error;
  }
  bytesOnDisk_ = opened.bytes;
  hasComments_ = opened.hasComments;
  replaceEffect(tr("Reload"), *opened.effect);
  document_.undoStack()->setClean();
  autosave_->discard();
  setNotice(Notice::None);
  return {};
}

void DocumentFile::replaceEffect(const QString& text, const EffectDesc& effect) {
  document_.edit(text, [&](EffectDesc& edited) {
    // A block of the same type at the same JSON pointer keeps its tag, and with it its selection, solo and mute.
    std::map<std::string, Tag> tags;
    forEachBlock(edited, [&](const Block& block, const BlockLocation& location) {
      tags[location.pointer + block.type] = block.tag;
    });
    edited = effect;
    forEachBlock(edited,
                 [&](Block& block, const BlockLocation& location) { block.tag = tags[location.pointer + block.type]; });
  });
}

void DocumentFile::dismissNotice() {
  if (notice_ == Notice::ChangedOnDisk || notice_ == Notice::Unreadable) {
    const OpenedEffect opened = openEffect(document_.catalog(), document_.path());
    bytesOnDisk_ = opened.bytes;
    hasComments_ = opened.hasComments;
    document_.undoStack()->resetClean();
  }
  setNotice(Notice::None);
}

void DocumentFile::setNotice(Notice notice, const QString& detail) {
  notice_ = notice;
  noticeDetail_ = detail;
  emit stateChanged();
}

void DocumentFile::autosave() {
  if (!isModified()) return autosave_->discard();
  const QByteArray text = QByteArray::fromStdString(document_.text());
  const QString fault = whyUnreadable(document_.catalog(), text);
  const QString error =
      fault.isEmpty() ? autosave_->write({document_.path(), text, digestOf(bytesOnDisk_)}) : unreadable(fault);
  if (!error.isEmpty() && notice_ == Notice::None) setNotice(Notice::AutosaveFailed, error);
  if (error.isEmpty() && notice_ == Notice::AutosaveFailed) setNotice(Notice::None);
}

void DocumentFile::watch() {
  QStringList files = assetFiles(document_.effect(), document_.folder());
  for (const Block* user : blocksWithFiles(document_.effect())) files += document_.linkedFile(*user)->files;
  std::erase_if(assets_, [&](const auto& asset) { return !files.contains(asset.first); });
  for (const QString& file : files) assets_.try_emplace(file, stampOf(QFileInfo(file)));
  if (!document_.path().isEmpty()) files.append(document_.path());

  // Folders too: an atomic save replaces the file, and a watch on the old one ends with it.
  QStringList wanted = files;
  for (const QString& file : files) wanted.append(QFileInfo(file).absolutePath());
  wanted.removeDuplicates();
  const QStringList watched = watcher_.files() + watcher_.directories();
  for (const QString& path : watched) {
    if (!wanted.contains(path)) watcher_.removePath(path);
  }
  for (const QString& path : wanted) {
    if (!watched.contains(path) && QFileInfo::exists(path)) watcher_.addPath(path);
  }
}

void DocumentFile::checkDisk() {
  bool haveAssetsChanged = false;
  for (auto& [path, stamp] : assets_) {
    const Stamp now = stampOf(QFileInfo(path));
    if (std::exchange(stamp, now) != now) haveAssetsChanged = true;
  }
  if (haveAssetsChanged) document_.reloadAssets();
  watch();

  if (document_.path().isEmpty()) return;
  const bool isGone = !QFileInfo::exists(document_.path()) && !bytesOnDisk_.isEmpty();
  if (!isGone && !hasChangedOnDisk() && notice_ != Notice::Unreadable) return;
  // A file that was broken and has been mended comes back by itself, unless there have been edits since it was read.
  const OpenedEffect known = parseEffect(document_.catalog(), bytesOnDisk_, document_.path());
  const bool hasEdits = isModified() && known.effect != document_.effect();
  if (!hasEdits || !openEffect(document_.catalog(), document_.path()).effect) {
    reload();
  } else {
    setNotice(hasChangedOnDisk() ? Notice::ChangedOnDisk : Notice::None);
  }
}

}  // namespace motes::editor
