#include "effect/material_assets.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "assets/compressed/texture_file.h"
#include "assets/vector_field.h"
#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "motes/assets.h"

namespace motes {
namespace {

Diagnostic blame(const std::string& file, std::string pointer, const Diagnostic& problem) {
  return {.severity = problem.severity,
          .file = file,
          .pointer = std::move(pointer),
          .cause = problem.file + ": " + problem.cause};
}

std::vector<Diagnostic> problemsOf(const AssetUse& asset, const FileReader& files) {
  if (asset.isVectorField) return loadVectorField(asset.path, files).error().diagnostics;
  // Generating a built-in one takes time, and can't fail.
  const std::span<const BuiltinAsset> builtins = asset.isMesh ? builtinMeshes() : builtinImages();
  if (std::ranges::find(builtins, asset.path, &BuiltinAsset::path) != builtins.end()) return {};
  if (!asset.isMesh) return assets::loadStoredImage(asset.path, files).error().diagnostics;
  std::vector<Diagnostic> warnings;
  const Result<Mesh> mesh = loadMesh(asset.path, files, &warnings);
  return mesh ? warnings : mesh.error().diagnostics;
}

}  // namespace

std::vector<Diagnostic> checkAssets(const Effect& effect, const FileReader& files) {
  std::map<std::tuple<std::string_view, bool, bool>, std::vector<Diagnostic>> checked;
  std::vector<Diagnostic> report;
  for (const AssetUse& asset : Internal::compiled(effect)->assets) {
    const auto [entry, isNew] = checked.try_emplace({asset.path, asset.isMesh, asset.isVectorField});
    if (isNew) entry->second = problemsOf(asset, files);
    for (const Diagnostic& problem : entry->second) report.push_back(blame(asset.file, asset.pointer, problem));
  }
  return report;
}

std::vector<const Material*> draw::materialsOf(const Effect& effect) {
  std::vector<const Material*> materials;
  for (const CompiledEmitter& emitter : Internal::compiled(effect)->emitters) {
    for (const CompiledRenderer& renderer : emitter.renderers) {
      if (renderer.kind != CompiledRenderer::Kind::Light) materials.push_back(&renderer.material);
    }
  }
  return materials;
}

void draw::reportAssetProblems(const Material& material, const std::string& pointer,
                               std::span<const Diagnostic> problems, std::vector<Diagnostic>& report) {
  for (const Diagnostic& problem : problems) report.push_back(blame(material.file, pointer, problem));
}

}  // namespace motes
