// What turns frames into files. Each format has a file of its own.
#pragma once

#include <memory>

#include "bake/plan.h"
#include "bake/writers/staging.h"

namespace motes::bake {

/// All of it outlives the writer.
struct Job {
  const Effect& effect;
  const Plan& plan;
  Staging& staging;
  const Watch& watch;
  std::vector<Diagnostic>& warnings;

  /// The output's name, without its folder.
  [[nodiscard]] std::string fileName() const { return utf8(pathFromUtf8(plan.settings.output).filename()); }
};

/// Whatever goes wrong throws Failure.
class Writer {
 public:
  Writer() = default;
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  virtual ~Writer() = default;

  /// Frames come in order, from 0.
  virtual void add(int frame, const stage::Picture& picture) = 0;
  virtual void finish() {}
};

std::unique_ptr<Writer> makeSheetWriter(const Job& job);
std::unique_ptr<Writer> makeSequenceWriter(const Job& job);
std::unique_ptr<Writer> makeWebPWriter(const Job& job);
std::unique_ptr<Writer> makeGifWriter(const Job& job);
std::unique_ptr<Writer> makeMp4Writer(const Job& job);

/// Where the files go. Empty for the working folder.
std::filesystem::path folderOf(const Settings& settings);
/// Puts the number in place of the last run of "#", with at least as many digits.
std::string numbered(const std::string& pattern, int number);

}  // namespace motes::bake
