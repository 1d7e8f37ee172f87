// What turns frames into files. Each format has a file of its own.
#pragma once

#include <memory>
#include <span>

#include "bake/plan.h"
#include "bake/writers/staged_file.h"

namespace motes::bake {

/// All of it outlives the writer.
struct Job {
  const Effect& effect;
  const Plan& plan;
  std::span<const StagedFile> files;  ///< As outputPaths gives them.
  const Watch& watch;
  std::vector<Diagnostic>& warnings;
};

/// Whatever goes wrong throws Failure or files::WriteError.
class Writer {
 public:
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

}  // namespace motes::bake
