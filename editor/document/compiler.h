// Turns a document's effect into a playable one and a list of problems, off the UI thread.
#pragma once

#include <QObject>
#include <QThreadPool>
#include <QTimer>
#include <atomic>

#include "document/background.h"
#include "document/document.h"

namespace motes::editor {

/// Finds the block or named value that a diagnostic's JSON pointer points into.
Problem locateProblem(const EffectDesc& effect, const Diagnostic& diagnostic);

class Compiler {
 public:
  struct Outcome {
    std::optional<Effect> effect;
    std::vector<Problem> problems;
    bool isNew = true;  ///< False when only the problems have changed.
  };

  /// `deliver` is called on the thread that made the compiler.
  Compiler(const Catalog& catalog, std::function<void(Outcome)> deliver);
  ~Compiler();

  /// Replaces any request that hasn't begun.
  void request(std::shared_ptr<const EffectDesc> effect, const QString& path);
  /// The next request decodes the assets again, though their paths are the same.
  void forgetAssets() { ++assetVersion_; }
  /// Blocks until compiling is delivered. Problems that only playing shows come later, once the edits have paused.
  void wait();

 private:
  using State = std::shared_ptr<const EffectDesc>;

  void run(const State& state, const QString& path);
  void post(const State& state, const Outcome& outcome);
  void receive(const State& state, const Outcome& outcome);
  void deliverLatest(bool isNew);
  void checkByPlaying();

  const Catalog& catalog_;
  std::function<void(Outcome)> deliver_;
  QObject receiver_;
  std::atomic<unsigned> assetVersion_ = 0;
  // Only the pool's one thread uses these two.
  std::string checkedAssets_;
  std::vector<Diagnostic> assetProblems_;
  // Only the thread that made the compiler uses these.
  State latestState_;
  Outcome latest_;
  std::vector<Problem> playProblems_;  ///< Kept through an edit until it has been played, so that they don't flicker.
  QTimer afterEdits_;
  Background player_;
  QThreadPool pool_;
};

}  // namespace motes::editor
