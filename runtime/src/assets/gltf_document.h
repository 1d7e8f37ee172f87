// A glTF or GLB file: its JSON, and the bytes that it refers to. Everything here throws BadMesh.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "assets/mesh_file.h"
#include "model/json.h"

namespace motes::assets {

/// An object of the file, which may be absent. Then so are all of its members.
class GltfObject {
 public:
  /// `name` is what a message calls it.
  GltfObject(const Json* json, std::string name) : json_(json), name_(std::move(name)) {}

  explicit operator bool() const { return json_ != nullptr; }
  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] GltfObject object(std::string_view key) const { return {find(key), name_}; }
  [[nodiscard]] std::span<const Json> list(std::string_view key) const;
  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  /// An index, a count or an offset.
  [[nodiscard]] std::optional<std::size_t> whole(std::string_view key) const;
  [[nodiscard]] std::size_t requiredWhole(std::string_view key) const;
  [[nodiscard]] std::vector<std::size_t> indices(std::string_view key) const;
  /// As many as `fallback` has.
  [[nodiscard]] std::vector<float> numbers(std::string_view key, std::initializer_list<float> fallback) const;

 private:
  [[nodiscard]] const Json* find(std::string_view key) const { return json_ ? json_->find(key) : nullptr; }
  [[nodiscard]] std::size_t asWhole(const Json& value, std::string_view key) const;
  [[noreturn]] void refuse(std::string_view key, const std::string& expected) const;

  const Json* json_;
  std::string name_;
};

class GltfDocument {
 public:
  explicit GltfDocument(const MeshSource& source);

  [[nodiscard]] GltfObject root() const { return {&json_, "the file"}; }
  /// An entry in one of the file's lists, such as "nodes".
  [[nodiscard]] GltfObject element(std::string_view list, std::size_t index, const char* noun) const;
  [[nodiscard]] GltfObject bufferView(std::size_t index) const { return element("bufferViews", index, "buffer view"); }
  /// Reads its buffer, if that is the first use.
  std::string_view bytesOf(const GltfObject& view);
  /// Decodes a texture's image, wherever it is kept.
  Result<Image> readTexture(std::size_t texture);

 private:
  std::string_view buffer(std::size_t index);

  const MeshSource& source_;
  Json json_;
  std::string_view binaryChunk_;
  std::map<std::size_t, std::string> buffers_;
};

}  // namespace motes::assets
