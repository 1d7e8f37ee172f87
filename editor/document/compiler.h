// Turns a document's effect into a playable one and a list of problems, off the UI thread.
#pragma once

#include <QObject>
#include <QThreadPool>
#include <atomic>

#include "document/document.h"

namespace motes::editor {

/// Finds what a diagnostic's JSON pointer points into.
Problem locateProblem(const EffectDesc& effect, const Diagnostic& diagnostic);

class Compiler {
 public:
  struct Outcome {
    std::optional<Effect> effect;
    std::vector<Problem> problems;
    bool isNew = true;  ///< False when only the problems of its assets have been added.
  };

  /// `deliver` is called on the thread that made the compiler.
  explicit Compiler(std::function<void(Outcome)> deliver);
  ~Compiler();

  /// Replaces any request that hasn't begun.
  void request(std::shared_ptr<const EffectDesc> effect, const QString& path);
  /// The next request decodes the assets again, though their paths are the same.
  void forgetAssets() { ++assetVersion_; }
  void wait();

 private:
  void run(const EffectDesc& effect, const QString& path);
  void post(const Outcome& outcome);

  std::function<void(Outcome)> deliver_;
  QObject receiver_;
  std::atomic<unsigned> assetVersion_ = 0;
  // Only the pool's one thread uses these two.
  std::string checkedAssets_;
  std::vector<Diagnostic> assetProblems_;
  QThreadPool pool_;
};

}  // namespace motes::editor
