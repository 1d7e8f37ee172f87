#include "files/staging.h"

#include <QSaveFile>
#include <QTemporaryDir>

#include "files/paths.h"

namespace motes::files {
namespace {

namespace fs = std::filesystem;

/// A second name for the file that a staged one replaces, until all have moved.
fs::path backupOf(const fs::path& temporary) { return fs::path(temporary) += ".old"; }

/// Returns the cause of a failure, or nothing.
std::string writeToDisk(const fs::path& path, std::string_view bytes) {
  // For its sync: a crash soon after the rename must not leave an empty file.
  QSaveFile file(QString::fromStdString(utf8(path)));
  // Unbuffered, because commit doesn't notice when the last of a buffer finds the disk full. And a write that stops
  // short gives no reason, but the one after it does.
  bool isGood = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
  for (qint64 done = 0; isGood && done < std::ssize(bytes);) {
    const qint64 written = file.write(bytes.data() + done, std::ssize(bytes) - done);
    isGood = written > 0;
    done += written;
  }
  return isGood && file.commit() ? std::string() : file.errorString().toStdString();
}

}  // namespace

Staging::Staging(std::vector<std::string> paths, Policy policy) : paths_(std::move(paths)), policy_(std::move(policy)) {
  if (const std::optional<WriteError> error = checkOutputs(paths_, policy_)) throw WriteError(*error);
  for (const std::string& path : paths_) {
    std::error_code ignored;
    const fs::path target = resolve(path, ignored), folder = nearestExisting(target.parent_path());
    std::unique_ptr<QTemporaryDir>& hidden = hidden_[folder];
    if (!hidden) hidden = std::make_unique<QTemporaryDir>(QString::fromStdString(utf8(folder / ".motes-XXXXXX")));
    if (!hidden->isValid()) throw systemError(path, hidden->errorString().toStdString());
    files_.push_back({pathFromUtf8(hidden->path().toStdString()) / std::to_string(files_.size()), target});
  }
}

Staging::~Staging() = default;

void Staging::commit() {
  const bool stampsPictures = policy_.maker == Maker::Render || policy_.maker == Maker::Bake;
  for (std::size_t i = 0; stampsPictures && i < files_.size(); ++i) {
    const std::string cause = stampPicture(files_[i].temporary, policy_.maker);
    if (!cause.empty()) throw systemError(paths_[i], cause);
  }
  // A bake can take minutes, in which a file may have come.
  if (const std::optional<WriteError> error = checkOutputs(paths_, policy_)) throw WriteError(*error);
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (const std::error_code error = moveIntoPlace(files_[i])) {
      undo(i);
      throw systemError(paths_[i], error.message());
    }
  }
}

std::error_code Staging::moveIntoPlace(const Move& file) {
  std::error_code error, ignored;
  if (const fs::file_status old = fs::status(file.target, ignored); fs::exists(old)) {
    fs::permissions(file.temporary, old.permissions(), ignored);
    fs::create_hard_link(file.target, backupOf(file.temporary), error);
    // Some disks have no hard links.
    if (error) fs::copy_file(file.target, backupOf(file.temporary), error);
  } else {
    fs::create_directories(file.target.parent_path(), error);
  }
  if (!error) fs::rename(file.temporary, file.target, error);
  return error;
}

void Staging::undo(std::size_t count) const {
  for (std::size_t i = 0; i < count; ++i) {
    std::error_code ignored;
    if (const fs::path backup = backupOf(files_[i].temporary); fs::exists(backup, ignored)) {
      fs::rename(backup, files_[i].target, ignored);
    } else {
      fs::remove(files_[i].target, ignored);
    }
  }
}

std::optional<WriteError> write(const std::vector<File>& files, const Policy& policy) {
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const File& file : files) paths.push_back(file.path);
  try {
    Staging staging(paths, policy);
    for (std::size_t i = 0; i < files.size(); ++i) {
      const std::string cause = writeToDisk(staging.temporary(i), files[i].bytes);
      if (!cause.empty()) return systemError(paths[i], cause);
    }
    staging.commit();
    return std::nullopt;
  } catch (const WriteError& error) {
    return error;
  }
}

}  // namespace motes::files
