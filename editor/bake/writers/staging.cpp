#include "bake/writers/staging.h"

#include <QTemporaryDir>
#include <cerrno>

#include "bake/progress.h"

namespace motes::bake {

namespace fs = std::filesystem;

fs::path pathFromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

void StagedFile::fail(const std::string& cause) const {
  throw Failure(utf8(target), "can't be written: " + (cause.empty() ? std::generic_category().message(errno) : cause));
}

std::ofstream StagedFile::open() const {
  std::ofstream stream(temporary, std::ios::binary);
  if (!stream) fail();
  return stream;
}

void StagedFile::close(std::ofstream& stream) const {
  stream.close();
  if (!stream) fail();
}

void StagedFile::write(std::string_view bytes) const {
  std::ofstream stream = open();
  stream << bytes;
  close(stream);
}

Staging::Staging(fs::path folder, bool mayCreateFolder, const std::vector<std::string>& sources)
    : folder_(std::move(folder)) {
  for (const std::string& source : sources) sources_.push_back(pathFromUtf8(source));
  std::error_code ignored;
  const fs::path named = folder_.empty() ? "." : folder_;
  fs::path nearest = named;
  while (mayCreateFolder && !fs::exists(nearest, ignored) && nearest != ".")
    nearest = nearest.has_parent_path() && nearest.has_relative_path() ? nearest.parent_path() : ".";
  if (!fs::is_directory(nearest, ignored)) {
    throw Failure(utf8(nearest), fs::exists(nearest, ignored) ? "is not a folder" : "there is no such folder");
  }
  hidden_ = std::make_unique<QTemporaryDir>(QString::fromStdString(utf8(nearest / ".motes-bake-XXXXXX")));
  if (!hidden_->isValid()) throw Failure(utf8(named), "can't be written: " + hidden_->errorString().toStdString());
}

Staging::~Staging() = default;

StagedFile Staging::add(const std::string& name) {
  StagedFile file{pathFromUtf8(hidden_->path().toStdString()) / pathFromUtf8(name), folder_ / pathFromUtf8(name)};
  std::error_code ignored;
  if (fs::exists(file.target, ignored)) {
    if (!fs::is_regular_file(file.target, ignored)) file.fail("it is not an ordinary file");
    for (const fs::path& source : sources_) {
      if (fs::equivalent(source, file.target, ignored)) file.fail("the effect is made from it");
    }
  }
  return files_.emplace_back(std::move(file));
}

std::vector<std::string> Staging::commit() {
  std::error_code error;
  if (!folder_.empty()) fs::create_directories(folder_, error);
  if (error) throw Failure(utf8(folder_), "can't be made: " + error.message());
  std::vector<std::string> paths;
  for (const StagedFile& file : files_) {
    fs::rename(file.temporary, file.target, error);
    if (error) file.fail(error.message());
    paths.push_back(utf8(file.target));
  }
  return paths;
}

}  // namespace motes::bake
