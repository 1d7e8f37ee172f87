#include "motes/assets.h"

#include "c_api/bridge.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(AssetInfo::Kind::VectorField) == MOTES_ASSET_VECTOR_FIELD);

struct MotesAssetList {
  std::vector<AssetInfo> assets;
};

namespace {

// The caller is given the base, which points into the rest.

struct OwnedImage : MotesImage {
  explicit OwnedImage(Image decoded)
      : MotesImage{nullptr, decoded.width, decoded.height}, bytes(std::move(decoded.pixels)) {
    pixels = bytes.data();
  }

  std::vector<std::uint8_t> bytes;
};

struct OwnedMesh : MotesMesh {
  OwnedMesh(Mesh decoded, Error found)
      : MotesMesh{}, mesh(std::move(decoded)), problems(std::move(found)), text(problems.message()) {
    vertices = mirror<const MotesMeshVertex>(std::span(mesh.vertices));
    indices = mesh.indices.data();
    vertex_count = mesh.vertices.size();
    index_count = mesh.indices.size();
    if (mesh.baseColor) base_color = &image.emplace(std::move(*mesh.baseColor));
    warnings = text.c_str();
    if (!mesh.originalUvs.empty()) original_uvs = mirror<const MotesVec2>(std::span(mesh.originalUvs));
  }

  Mesh mesh;
  Error problems;
  std::string text;
  std::optional<OwnedImage> image;
};

bool describe(std::span<const BuiltinAsset> all, std::size_t index, MotesBuiltinAsset& asset) {
  if (index >= all.size()) return false;
  // The texts are whole literals, so each has a zero after it.
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
  asset = {all[index].path.data(), all[index].help.data(), all[index].columns, all[index].rows};
  return true;
}

}  // namespace

const MotesImage* motes_image_load(const char* path, const MotesFiles* files, MotesError** error) {
  clear(error);
  const auto load = [&] {
    Result<Image> image = loadImage(path, readerOf(files));
    return succeeded(image, error) ? new OwnedImage(std::move(*image)) : nullptr;
  };
  return guarded(load, path);
}

const MotesMesh* motes_mesh_load(const char* path, const MotesFiles* files, MotesError** error) {
  clear(error);
  const auto load = [&] {
    Error warnings;
    Result<Mesh> mesh = loadMesh(path, readerOf(files), &warnings.diagnostics);
    return succeeded(mesh, error) ? new OwnedMesh(std::move(*mesh), std::move(warnings)) : nullptr;
  };
  return guarded(load, path);
}

bool motes_mesh_warning(const MotesMesh* mesh, size_t index, MotesDiagnostic* warning) {
  return mesh && describe(static_cast<const OwnedMesh*>(mesh)->problems.diagnostics, index, warning);
}

const MotesImage* motes_image_placeholder() {
  return guarded([] { return new OwnedImage(placeholderImage()); });
}

const MotesMesh* motes_mesh_placeholder() {
  return guarded([] { return new OwnedMesh(placeholderMesh(), {}); });
}

void motes_image_free(const MotesImage* image) { delete static_cast<const OwnedImage*>(image); }

void motes_mesh_free(const MotesMesh* mesh) { delete static_cast<const OwnedMesh*>(mesh); }

MotesAssetList* motes_effect_list_assets(const MotesEffect* effect, const MotesFiles* files) {
  return guarded([&] { return new MotesAssetList{listAssets(effect->effect, readerOf(files))}; }, effect);
}

bool motes_asset_list_get(const MotesAssetList* list, size_t index, MotesAsset* asset) {
  if (!list || !asset || index >= list->assets.size()) return false;
  const AssetInfo& found = list->assets[index];
  *asset = {found.path.c_str(), static_cast<int32_t>(found.kind), found.isBuiltin};
  return true;
}

void motes_asset_list_free(MotesAssetList* list) { delete list; }

bool motes_builtin_image(size_t index, MotesBuiltinAsset* asset) {
  return guarded([&] { return describe(builtinImages(), index, *asset); }, asset);
}

bool motes_builtin_mesh(size_t index, MotesBuiltinAsset* asset) {
  return guarded([&] { return describe(builtinMeshes(), index, *asset); }, asset);
}
