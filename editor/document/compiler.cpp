#include "document/compiler.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <map>
#include <set>

#include "authoring/any_world.h"
#include "authoring/summary.h"
#include "authoring/text.h"
#include "check/check.h"
#include "document/additions.h"
#include "document/assets.h"
#include "document/custom_modules.h"
#include "document/links.h"
#include "document/stage_settings.h"
#include "document/target.h"
#include "motes/triangles.h"

namespace motes::editor {
namespace {

constexpr int kQuietMs = 300;

bool isWithin(const std::string& pointer, const std::string& root) {
  return pointer.starts_with(root) && (pointer.size() == root.size() || pointer[root.size()] == '/');
}

/// Differs whenever the problems of the assets might.
std::string describeAssets(EffectDesc effect, const QString& path) {
  std::string description = path.toStdString();
  std::set<Tag> users;
  forEachAsset(effect, [&](const std::string& asset, const AssetLocation& location) {
    users.insert(location.block);
    description.append("\n").append(std::to_string(location.block)).append(" ").append(asset);
  });
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    if (!isSwitchedOn(block)) description += "\noff " + location.pointer;
    if (users.contains(block.tag)) description += "\nat " + location.pointer;
  });
  return description;
}

/// A problem within a linked file belongs to the link or the custom module, and says which file it is in.
Problem problemOfLink(const EffectDesc& effect, const Block& link, Diagnostic diagnostic) {
  QString place = QFileInfo(QString::fromStdString(diagnostic.file)).fileName();
  if (diagnostic.line > 0) place = QObject::tr("%1, line %2").arg(place).arg(diagnostic.line);
  if (diagnostic.line == 0) diagnostic.column = 0;
  diagnostic.cause = QObject::tr("in %1: %2").arg(place, QString::fromStdString(diagnostic.cause)).toStdString();
  const EmitterDesc* emitter = findEmitter(effect, link.tag);
  return {std::move(diagnostic), Item::block(link.tag), emitter ? emitter->settings.tag : 0, "file"};
}

/// `path` is what the effect was compiled as.
std::vector<Problem> locateProblems(const EffectDesc& effect, const Catalog& catalog, const QString& path,
                                    std::span<const Diagnostic> diagnostics) {
  std::map<QString, QStringList> filesOfLinks;
  const auto leadsTo = [&](const Block& link, const QString& file) {
    const QString linked = resolveAsset(std::string(givenText(link, "file")), effectFolder(path));
    if (!filesOfLinks.contains(linked)) filesOfLinks[linked] = readLinkedFile(catalog, linked).files;
    return filesOfLinks[linked].contains(file);
  };
  const std::vector<const Block*> users = blocksWithFiles(effect);
  std::vector<Problem> problems;
  problems.reserve(diagnostics.size());
  for (const Diagnostic& diagnostic : diagnostics) {
    const QString file = QDir::cleanPath(QString::fromStdString(diagnostic.file));
    const auto link = std::ranges::find_if(
        users, [&](const Block* each) { return file != QDir::cleanPath(path) && leadsTo(*each, file); });
    problems.push_back(link == users.end() ? locateProblem(effect, diagnostic)
                                           : problemOfLink(effect, **link, diagnostic));
  }
  return problems;
}

}  // namespace

Problem locateProblem(const EffectDesc& effect, const Diagnostic& diagnostic) {
  const std::string& pointer = diagnostic.pointer;
  for (const NamedValue& named : effect.values) {
    if (isWithin(pointer, "/values" + pointerStep(named.name))) return {diagnostic, Item::value(named.name)};
  }
  Problem problem{diagnostic};
  // Blocks come before those within them, so the last match is the innermost.
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    if (!isWithin(pointer, location.pointer)) return;
    const std::string rest = pointer.substr(std::min(pointer.size(), location.pointer.size() + 1));
    problem.item = Item::block(block.tag);
    problem.emitter = location.emitter < 0 ? 0 : effect.emitters[location.emitter].settings.tag;
    problem.property = rest.substr(0, rest.find('/'));
  });
  return problem;
}

Compiler::Compiler(const Catalog& catalog, std::function<void(Outcome)> deliver)
    : catalog_(catalog), deliver_(std::move(deliver)) {
  pool_.setMaxThreadCount(1);
  afterEdits_.setSingleShot(true);
  QObject::connect(&afterEdits_, &QTimer::timeout, &receiver_, [this] { checkByPlaying(); });
}

Compiler::~Compiler() {
  pool_.clear();
  pool_.waitForDone();
}

void Compiler::request(std::shared_ptr<const EffectDesc> effect, const QString& path) {
  afterEdits_.stop();
  player_.cancel();
  pool_.clear();
  pool_.start([this, effect = std::move(effect), path] { run(effect, path); });
}

void Compiler::wait() {
  pool_.waitForDone();
  QCoreApplication::sendPostedEvents(&receiver_);
}

void Compiler::post(const State& state, const Outcome& outcome) {
  QMetaObject::invokeMethod(&receiver_, [this, state, outcome] { receive(state, outcome); }, Qt::QueuedConnection);
}

void Compiler::receive(const State& state, const Outcome& outcome) {
  latestState_ = state;
  latest_ = outcome;
  if (outcome.isNew) {
    player_.cancel();
    outcome.effect ? afterEdits_.start(kQuietMs) : afterEdits_.stop();
    std::erase_if(playProblems_,
                  [&](const Problem& problem) { return !outcome.effect || !findBlock(*state, problem.item.tag); });
  }
  deliverLatest(outcome.isNew);
}

void Compiler::deliverLatest(bool isNew) {
  Outcome outcome = latest_;
  outcome.isNew = isNew;
  outcome.problems.insert(outcome.problems.end(), playProblems_.begin(), playProblems_.end());
  deliver_(std::move(outcome));
}

void Compiler::checkByPlaying() {
  player_.run([this, state = latestState_, effect = *latest_.effect](const Background::Job& job) {
    const auto isCancelled = [&] { return job.isCancelled(); };
    std::vector<Diagnostic> found = check::checkShaders(effect, isCancelled);
    addOrRaise(check::checkByPlaying(*state, catalog_, effect, isCancelled), found);
    job.post([this, problems = locateProblems(*state, catalog_, QString::fromStdString(effect.path()), found)] {
      playProblems_ = problems;
      deliverLatest(false);
    });
  });
}

void Compiler::run(const State& state, const QString& path) {
  const EffectDesc& effect = *state;
  const QString name = path.isEmpty() ? QDir(effectFolder(path)).filePath("untitled.json") : path;
  const unsigned assetVersion = assetVersion_;
  const Result<Effect> loaded = stageOf(effect).model.empty()
                                    ? authoring::compile(effect, catalog_, name.toStdString())
                                    : authoring::compileForAnyWorld(effect, catalog_, name.toStdString());
  Outcome outcome;
  if (!loaded) {
    outcome.problems = locateProblems(effect, catalog_, name, loaded.error().diagnostics);
    return post(state, outcome);
  }

  outcome.effect = *loaded;
  std::vector<Diagnostic> diagnostics(loaded->warnings().begin(), loaded->warnings().end());
  addOrRaise(authoring::gpuWarnings(*loaded), diagnostics);
  if (targetsTriangles()) addOrRaise(lossesAsTriangles(*loaded), diagnostics);
  outcome.problems = locateProblems(effect, catalog_, name, diagnostics);
  std::string assets = describeAssets(effect, path) + '\n' + std::to_string(assetVersion);
  if (assets != checkedAssets_) {
    // Decoding pictures is slow, so the preview doesn't wait for it.
    post(state, outcome);
    outcome.isNew = false;
    checkedAssets_ = std::move(assets);
    assetProblems_ = checkAssets(*loaded);
  }
  addOrRaise(assetProblems_, diagnostics);
  outcome.problems = locateProblems(effect, catalog_, name, diagnostics);
  post(state, outcome);
}

}  // namespace motes::editor
