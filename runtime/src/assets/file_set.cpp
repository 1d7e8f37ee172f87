#include "assets/file_set.h"

#include <filesystem>
#include <system_error>

#include "assets/files.h"
#include "assets/paths.h"
#include "base/hashing.h"

namespace motes {
namespace {

FileStamp stampOnDisk(const std::string& path) {
  try {
    const std::filesystem::path native(std::u8string(path.begin(), path.end()));
    const auto time = std::filesystem::last_write_time(native).time_since_epoch().count();
    return combine(static_cast<std::uint64_t>(time), std::filesystem::file_size(native));
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace

FileStamp stampOf(const std::string& path, const FileReader& files) {
  if (!files) return stampOnDisk(path);
  const Result<std::string> bytes = readThrough(files, path, kMaxAssetBytes);
  return bytes ? FileStamp(std::hash<std::string>()(*bytes)) : std::nullopt;
}

void FileSet::add(const std::string& path) {
  const std::string normalized = normalizePath(path);
  const FileStamp now = stamp(normalized);
  entries_.try_emplace(normalized, Entry{now, now});
}

std::set<std::string> FileSet::look() {
  std::set<std::string> changed;
  bool isSettled = true;
  for (auto& [path, entry] : entries_) {
    const FileStamp now = stamp(path);
    isSettled = isSettled && now == entry.seen;
    entry.seen = now;
    if (now != entry.accepted) changed.insert(path);
  }
  if (!isSettled) changed.clear();
  return changed;
}

void FileSet::accept() {
  for (auto& [path, entry] : entries_) entry.accepted = entry.seen;
}

void FileSet::record(const std::function<void(const FileReader&)>& load) {
  FileSet read(files_, stamps_);
  load([&](const std::string& path, std::size_t maxBytes) {
    // Before the reading, so that a save during it is found by the next look.
    if (!read.holds(path)) read.add(path);
    return readThrough(files_, path, maxBytes);
  });
  entries_.swap(read.entries_);
}

}  // namespace motes
