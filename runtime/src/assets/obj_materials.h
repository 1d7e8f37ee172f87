// The MTL files of an OBJ.
#pragma once

#include <set>

#include "assets/libraries/tiny_obj.h"
#include "assets/mesh_file.h"

namespace motes::assets {

/// Reads them through the host. The paths of the textures in what it gives are resolved.
class ObjMaterialFiles final : public tinyobj::MaterialReader {
 public:
  explicit ObjMaterialFiles(const MeshSource& source) : source_(source) {}

  /// The OBJ's text as tinyobjloader must be given it. It would cut the name of a material or its file at a space, and
  /// drop backslashes.
  std::string protectNames(std::string_view text);

  bool operator()(const std::string& key, std::vector<tinyobj::material_t>* materials,
                  std::map<std::string, int>* indices, std::string* warning, std::string* error) override;

 private:
  /// Returns why it couldn't, if so.
  std::optional<std::string> read(const std::string& path, std::vector<tinyobj::material_t>& materials,
                                  std::map<std::string, int>& indices) const;

  const MeshSource& source_;
  std::map<std::string, std::string> lists_;  ///< What followed each `mtllib`, by the key that stands in for it.
  std::set<std::string> pathsRead_;
};

/// A material's `map_Kd`, with its `map_d` for alpha. Either path may be empty.
Result<Image> readObjTexture(const MeshSource& source, const std::string& colorPath, const std::string& alphaPath);

}  // namespace motes::assets
