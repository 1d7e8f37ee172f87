#include "preview/stage_loader.h"

#include <QFileInfo>
#include <glm/gtc/matrix_transform.hpp>

#include "authoring/text.h"
#include "document/additions.h"
#include "document/document.h"

namespace motes::editor {
namespace {

/// Long enough for an exporter to have finished writing.
constexpr int kQuietMs = 400;

Diagnostic warning(const char* key, const std::string& cause) {
  return {.severity = Severity::Warning, .pointer = std::string("/editor/stage/") + key, .cause = cause};
}

std::vector<std::string> suppliedNames(const EffectDesc& effect) {
  std::vector<std::string> names;
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    if (location.family != Family::Shape || block.type != "supplied") return;
    const auto* name = std::get_if<std::string>(propertyOf(block, Family::Shape, "name"));
    if (name && std::ranges::count(names, *name) == 0) names.push_back(*name);
  });
  return names;
}

}  // namespace

void editStage(Document& document, const QString& text, const std::function<void(StageSettings&)>& change,
               const QString& mergeKey) {
  document.edit(text, mergeKey, [&](EffectDesc& effect) {
    StageSettings stage = stageOf(effect);
    change(stage);
    setStage(effect, stage);
  });
}

StageLoader::StageLoader(Document& document) : document_(document) {
  afterSaving_.setSingleShot(true);
  connect(&afterSaving_, &QTimer::timeout, this, &StageLoader::load);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] { afterSaving_.start(kQuietMs); });
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
    // A file that was missing, or has been replaced by another, isn't watched itself.
    if (watcher_.files().isEmpty() && QFileInfo(file_).isFile()) afterSaving_.start(kQuietMs);
  });
  connect(&document, &Document::changed, this, [this] {
    const bool hadModel = !settings_.model.empty();
    follow();
    // Only for a stage with a model is the effect compiled to cast rays.
    if (!hadModel && !settings_.model.empty()) document_.reloadAssets();
  });
  follow();
}

void StageLoader::follow() {
  const StageSettings old = std::exchange(settings_, stageOf(document_.effect()));
  const QString file = document_.assetFile(settings_.model);
  if (std::exchange(file_, file) != file || settings_.animation != old.animation) return load();
  const std::optional<stage::Scenery> before = scenery_;
  const std::vector<Diagnostic> problemsBefore = problems_;
  if (!isLoading_) arrange();
  if (settings_ != old || scenery_ != before || problems_ != problemsBefore) emit changed();
}

void StageLoader::load() {
  if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty())
    watcher_.removePaths(watched);
  loadProblems_.clear();
  isLoading_ = !file_.isEmpty();
  if (!isLoading_) {
    loader_.cancel();
    model_.reset();
    arrange();
    emit changed();
    return;
  }
  const QFileInfo info(file_);
  if (info.isFile()) watcher_.addPath(file_);
  if (info.isAbsolute() && QFileInfo::exists(info.path())) watcher_.addPath(info.path());
  loader_.run([this, path = file_.toStdString(), animation = settings_.animation](const Background::Job& job) {
    job.post([this, loaded = stage::Model::load(path, animation)] {
      isLoading_ = false;
      model_ = loaded ? *loaded : nullptr;
      for (const Diagnostic& problem : loaded ? model_->warnings() : loaded.error().diagnostics) {
        const QString name = QFileInfo(QString::fromStdString(problem.file)).fileName();
        loadProblems_.push_back(warning("model", "on the stage, " + name.toStdString() + ": " + problem.cause));
      }
      arrange();
      emit changed();
    });
  });
  emit changed();
}

void StageLoader::arrange() {
  problems_ = loadProblems_;
  scenery_ = makeScenery(problems_);
}

std::optional<stage::Scenery> StageLoader::makeScenery(std::vector<Diagnostic>& problems) const {
  if (!model_) return std::nullopt;
  const auto findBone = [&](const char* key, const std::string& name) {
    const std::optional<int> bone = model_->findBone(name);
    if (!bone && !name.empty())
      problems.push_back(warning(key, "the model on the stage has no bone called " + inQuotes(name)));
    return bone;
  };
  const auto [x, y, z] = settings_.position;
  const glm::mat4 turned = glm::rotate(glm::translate(glm::mat4(1), glm::vec3(x, y, z)),
                                       glm::radians(static_cast<float>(settings_.turn)), glm::vec3(0, 1, 0));
  stage::Scenery scenery{.model = model_,
                         .placement = glm::scale(turned, glm::vec3(static_cast<float>(settings_.scale))),
                         .start = settings_.start,
                         .loops = settings_.loops,
                         .effectBone = findBone("bone", settings_.bone),
                         .turnsEffect = settings_.turnsWithBone,
                         .supplied = suppliedNames(document_.effect())};
  for (const auto& [name, boneName] : settings_.points) {
    const NamedBlock* parameter = findParameter(document_.effect(), name);
    if (!parameter || parameter->block.type != "point") continue;
    if (const std::optional<int> bone = findBone("points", boneName)) scenery.pointBones[name] = *bone;
  }
  return scenery;
}

}  // namespace motes::editor
