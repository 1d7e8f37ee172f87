#include "document/autosave.h"

#include <QDir>
#include <QStandardPaths>
#include <QUrl>
#include <QUuid>

#include "document/storage.h"

namespace motes::editor {
namespace {

QDir autosaveFolder() { return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave"}; }

}  // namespace

Autosave::Autosave() : Autosave(autosaveFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")) {}

Autosave::Autosave(const QString& file) : file_(file), lock_(file + ".lock") {
  // However old a lock is, it holds while its process lives.
  lock_.setStaleLockTime(0);
}

std::vector<std::unique_ptr<Autosave>> Autosave::abandoned() {
  std::vector<std::unique_ptr<Autosave>> found;
  for (const QFileInfo& file : autosaveFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time | QDir::Reversed)) {
    std::unique_ptr<Autosave> autosave(new Autosave(file.filePath()));
    if (autosave->lock_.tryLock()) found.push_back(std::move(autosave));
  }
  return found;
}

// The document's path and base are a comment on the first line, so that the copy is itself an effect that can be
// opened.

Autosave::Contents Autosave::read() const {
  QFile file(file_);
  if (!file.open(QIODevice::ReadOnly)) return {};
  const QByteArrayList heading = file.readLine().trimmed().mid(3).split(' ');
  return {QUrl::fromPercentEncoding(heading.value(0)), file.readAll(), heading.value(1)};
}

QString Autosave::write(const Contents& contents) {
  autosaveFolder().mkpath(".");
  if (!lock_.isLocked()) lock_.tryLock();
  return writeAtomically(
      file_, "// " + QUrl::toPercentEncoding(contents.path, "/") + ' ' + contents.base + '\n' + contents.text);
}

void Autosave::discard() {
  QFile::remove(file_);
  lock_.unlock();
}

QString Autosave::setAside() {
  const QString kept = file_ + ".unread";
  return QFile::rename(file_, kept) ? kept : file_;
}

}  // namespace motes::editor
