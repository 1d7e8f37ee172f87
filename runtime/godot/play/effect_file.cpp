#include "play/effect_file.h"

#include "assets/paths.h"
#include "effect/material_assets.h"
#include "engine/object.h"
#include "model/json.h"
#include "motes/assets.h"

namespace motes::godot {
namespace {

/// A compiled effect keeps only the hashes of these names.
void findSuppliedNames(const Json& json, std::set<std::string>& names) {
  if (const Json* type = json.find("type"); type && type->text() && equalIgnoringCase(*type->text(), "supplied")) {
    const Json* name = json.find("name");
    names.insert(name && name->text() ? *name->text() : "surface");
  }
  if (const Json::Array* items = json.array()) {
    for (const Json& item : *items) findSuppliedNames(item, names);
  } else if (const Json::Object* members = json.object()) {
    for (const JsonMember& member : *members) findSuppliedNames(member.value, names);
  }
}

std::vector<Diagnostic> lossesInGodot(const Effect& effect) {
  std::vector<Diagnostic> losses;
  for (const Material* material : draw::materialsOf(effect)) {
    const auto lose = [&](const char* key, const char* cause) {
      losses.push_back({Severity::Warning, material->file, material->pointer + key, 0, 0, cause});
    };
    if (!material->shader.empty()) lose("/shader", "Godot doesn't run GLSL snippets, so use pixelColor");
    if (material->geometry == Geometry::Liquid) lose("", "Godot draws a liquid as separate drops");
  }
  return losses;
}

}  // namespace

void EffectFile::load(const std::string& path) {
  if (std::exchange(path_, path) != path) effect_ = {};
  const bool isOnDisk = Object::singleton("OS"_n).call<bool>("has_feature"_n, "editor");
  watched_ = isOnDisk ? std::optional(FileSet(readGodotFile, stampOfGodotFile)) : std::nullopt;
  needed_.clear();
  const auto need = [&](const std::string& file) {
    needed_.insert(normalizePath(file));
    if (watched_) watched_->add(file);
  };
  std::set<std::string> names;
  const FileReader noting = [&](const std::string& file, std::size_t maxBytes) {
    need(file);
    Result<std::string> bytes = readGodotFile(file, maxBytes);
    if (bytes && asciiLowerCase(file).ends_with(".json")) {
      if (const Result<JsonDocument> json = parseJson(*bytes, file)) findSuppliedNames(json->root, names);
    }
    return bytes;
  };
  const Result<Effect> loaded = loadEffect(path, {.files = noting});
  problems_.reset();
  diagnostics_ = loaded.error().diagnostics;
  if (loaded) {
    effect_ = *loaded;
    suppliedNames_ = std::move(names);
    diagnostics_.assign(effect_.warnings().begin(), effect_.warnings().end());
  }
  if (!isOnDisk) return;
  for (const AssetInfo& asset : listAssets(effect_, readGodotFile)) {
    if (!asset.isBuiltin) need(asset.path);
  }
}

std::set<std::string> EffectFile::reloadIfSaved() {
  const auto now = std::chrono::steady_clock::now();
  if (!watched_ || now < nextLook_) return {};
  nextLook_ = now + std::chrono::milliseconds(200);
  std::set<std::string> saved = watched_->look();
  if (!saved.empty()) load(std::string(path_));
  return saved;
}

const std::vector<std::string>& EffectFile::problems() const {
  if (problems_) return *problems_;
  problems_.emplace();
  for (const std::vector<Diagnostic>& found :
       {diagnostics_, checkAssets(effect_, readGodotFile), lossesInGodot(effect_)}) {
    for (const Diagnostic& each : found) {
      if (std::ranges::count(*problems_, each.message()) == 0) problems_->push_back(each.message());
    }
  }
  return *problems_;
}

std::vector<std::string> EffectFile::dependencies() const {
  std::vector<std::string> others(needed_.begin(), needed_.end());
  std::erase(others, normalizePath(path_));
  return others;
}

}  // namespace motes::godot
