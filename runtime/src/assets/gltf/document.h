// A glTF or GLB file: tinygltf's model of it, and the bytes that it refers to. Everything here throws BadMesh.
#pragma once

#include <cstdint>
#include <map>

#include "assets/libraries/tiny_gltf.h"
#include "assets/mesh_file.h"
#include "model/json.h"

namespace motes::assets::gltf {

/// What Document::countWork is told for visiting a part that may hold no numbers at all.
inline constexpr std::uint64_t kWorkOfALookUp = 32;

/// tinygltf parses the scene. Buffers and images are kept from it, and read here when they are first needed: it would
/// read them all at once, take "+" in a file's name for a space, and refuse a buffer with bytes to spare or an
/// embedded WebP.
class Document {
 public:
  explicit Document(const MeshSource& source);

  [[nodiscard]] const tinygltf::Model& model() const { return model_; }
  [[nodiscard]] const Json::Array& animations() const { return animations_; }
  /// Empty for one that has none.
  [[nodiscard]] std::vector<std::string> animationNames() const;
  std::string_view bufferView(int index);
  Result<Image> readImage(int index);

  /// Counts the numbers that are read. A small file can use one accessor or mesh any number of times.
  void countWork(std::uint64_t numbers);

 private:
  std::string_view buffer(int index);

  MeshSource source_;
  tinygltf::Model model_;
  Json::Array buffers_, images_, animations_;
  std::string_view binaryChunk_;
  std::map<int, std::string> bufferBytes_;
  std::uint64_t work_ = 0;
};

/// What a message calls an entry of one of the file's lists: "node 3".
inline std::string nameOf(const char* noun, int index) { return noun + (' ' + std::to_string(index)); }

/// An entry of one of the file's lists. tinygltf checks no index.
template <class T>
const T& element(const std::vector<T>& list, int index, const char* noun) {
  if (index < 0 || index >= std::ssize(list)) {
    throw BadMesh{"it refers to " + nameOf(noun, index) + ", which doesn't exist"};
  }
  return list[index];
}

// Each gives a null value for what is absent.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const char* name);
const tinygltf::Value& member(const tinygltf::Value& object, const char* key);

inline int indexOr(const tinygltf::Value& value, int otherwise) {
  return value.IsInt() ? value.GetNumberAsInt() : otherwise;
}

/// Infinite, if it is too large.
float toFloat(double number);

}  // namespace motes::assets::gltf
