#include "document/compiler.h"

#include <QCoreApplication>
#include <QDir>
#include <set>

#include "device/placement.h"
#include "document/assets.h"
#include "model/diagnostics.h"
#include "model/effect_file.h"
#include "modules/builtin.h"

namespace motes::editor {
namespace {

bool isWithin(const std::string& pointer, const std::string& root) {
  return pointer.starts_with(root) && (pointer.size() == root.size() || pointer[root.size()] == '/');
}

/// Differs whenever the problems of the assets might.
std::string describeAssets(EffectDesc effect, const QString& path) {
  std::string description = path.toStdString();
  std::set<Tag> users;
  forEachAsset(effect, [&](const std::string& asset, Tag block) {
    users.insert(block);
    description.append("\n").append(std::to_string(block)).append(" ").append(asset);
  });
  forEachBlock(effect, [&](const Block& block, const BlockPlace& place) {
    const Property* enabled = block.find("enabled");
    if (enabled && enabled->data == PropertyData(false)) description += "\noff " + place.pointer;
    if (users.contains(block.tag)) description += "\nat " + place.pointer;
  });
  return description;
}

}  // namespace

Problem locateProblem(const EffectDesc& effect, const Diagnostic& diagnostic) {
  const std::string& pointer = diagnostic.pointer;
  for (const NamedValue& named : effect.values) {
    if (isWithin(pointer, "/values" + pointerStep(named.name))) return {diagnostic, Item::value(named.name)};
  }
  Problem problem{diagnostic};
  // Blocks come before those within them, so the last match is the innermost.
  forEachBlock(effect, [&](const Block& block, const BlockPlace& place) {
    if (!isWithin(pointer, place.pointer)) return;
    const std::string rest = pointer.substr(std::min(pointer.size(), place.pointer.size() + 1));
    problem.item = Item::block(block.tag);
    problem.emitter = place.emitter < 0 ? 0 : effect.emitters[place.emitter].settings.tag;
    problem.property = rest.substr(0, rest.find('/'));
  });
  return problem;
}

Compiler::Compiler(std::function<void(Outcome)> deliver) : deliver_(std::move(deliver)) { pool_.setMaxThreadCount(1); }

Compiler::~Compiler() {
  pool_.clear();
  pool_.waitForDone();
}

void Compiler::request(std::shared_ptr<const EffectDesc> effect, const QString& path) {
  pool_.clear();
  pool_.start([this, effect = std::move(effect), path] { run(*effect, path); });
}

void Compiler::wait() {
  pool_.waitForDone();
  QCoreApplication::sendPostedEvents(&receiver_);
}

void Compiler::post(const Outcome& outcome) {
  QMetaObject::invokeMethod(&receiver_, [this, outcome] { deliver_(outcome); }, Qt::QueuedConnection);
}

void Compiler::run(const EffectDesc& effect, const QString& path) {
  const QString name = path.isEmpty() ? QDir(effectFolder(path)).filePath("untitled.json") : path;
  const unsigned assetVersion = assetVersion_;
  // Through the text, so that the preview plays just what a game would load.
  const Result<Effect> loaded = loadEffectFromMemory(writeEffect(effect, builtinCatalog()), name.toStdString());
  const auto located = [&](std::span<const Diagnostic> diagnostics) {
    std::vector<Problem> problems;
    for (const Diagnostic& diagnostic : diagnostics) problems.push_back(locateProblem(effect, diagnostic));
    return problems;
  };
  Outcome outcome;
  if (!loaded) {
    outcome.problems = located(loaded.error().diagnostics);
    return post(outcome);
  }

  outcome.effect = *loaded;
  std::vector<Diagnostic> diagnostics(loaded->warnings().begin(), loaded->warnings().end());
  addOrRaise(fallbacksOf(*loaded), diagnostics);
  outcome.problems = located(diagnostics);
  std::string assets = describeAssets(effect, path) + '\n' + std::to_string(assetVersion);
  if (assets != checkedAssets_) {
    // Decoding pictures is slow, so the preview doesn't wait for it.
    post(outcome);
    outcome.isNew = false;
    checkedAssets_ = std::move(assets);
    assetProblems_ = checkAssets(*loaded);
  }
  addOrRaise(assetProblems_, diagnostics);
  outcome.problems = located(diagnostics);
  post(outcome);
}

}  // namespace motes::editor
