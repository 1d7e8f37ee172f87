#include "assets/gltf/document.h"

#include <cmath>
#include <limits>
#include <utility>

#include "assets/byte_order.h"
#include "assets/files.h"
#include "assets/gltf/validation.h"
#include "assets/image_file.h"
#include "assets/paths.h"

namespace motes::assets::gltf {
namespace {

constexpr std::uint64_t kMaxWork = std::uint64_t{1} << 28U;

const tinygltf::Value& nullValue() {
  static const tinygltf::Value kNull;
  return kNull;
}

/// Removes a GLB's next chunk from `rest`, and gives what it holds.
std::string_view takeChunk(std::string_view& rest) {
  const std::size_t length = littleEndian(rest, 0, 4);
  if (rest.size() < 8 || length > rest.size() - 8) throw BadMesh{"the file is cut short"};
  const std::string_view contents = rest.substr(8, length);
  rest.remove_prefix(8 + length);
  return contents;
}

struct Chunks {
  std::string_view json, binary{};
};

Chunks chunksOf(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {bytes};
  const std::size_t length = littleEndian(bytes, 8, 4);
  if (length < 12 || length > bytes.size()) throw BadMesh{"the file is cut short"};
  if (littleEndian(bytes, 4, 4) != 2) throw BadMesh{kWrongVersion};
  std::string_view rest = bytes.substr(12, length - 12);
  const std::string_view json = takeChunk(rest);
  // Some exporters pad it with zeros.
  return {json.substr(0, json.find('\0')), rest.empty() ? rest : takeChunk(rest)};
}

tinygltf::Model parseModel(const std::string& text) {
  tinygltf::Model model;
  std::string errors, warnings;
  const bool parsed = tinygltf::TinyGLTF().LoadASCIIFromString(&model, &errors, &warnings, text.data(),
                                                               static_cast<unsigned>(text.size()), {});
  // It carries on past some errors, leaving that part out. One of its errors is none: these matrices are optional.
  for (std::string_view rest = errors; !rest.empty();) {
    const std::string line = firstLine(rest);
    if (!line.starts_with("'inverseBindMatrices'")) throw BadMesh{kInvalid + line};
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  if (!parsed) throw BadMesh{std::string(kInvalid) + "a required property is missing"};
  return model;
}

std::string_view uriOf(const Json& owner) {
  const Json* uri = owner.find("uri");
  return uri && uri->text() ? *uri->text() : std::string_view();
}

/// The bytes of a URI that starts with "data:".
std::string embeddedBytes(std::string_view uri, const std::string& owner) {
  constexpr std::string_view kMark = ";base64,";
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
  const std::size_t mark = uri.find(kMark);
  std::vector<unsigned char> bytes;
  std::string mediaType;
  // tinygltf knows only a few media types, and would stop quietly at a stray character.
  if (mark == std::string_view::npos || uri.find_first_not_of(kDigits, mark + kMark.size()) != std::string_view::npos ||
      !tinygltf::DecodeDataURI(&bytes, mediaType, std::string("data:application/octet-stream").append(uri.substr(mark)),
                               0, false)) {
    throw BadMesh{"the data of " + owner + " isn't Base64"};
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace

Document::Document(const MeshSource& source) : source_(source) {
  const Chunks chunks = chunksOf(source.bytes);
  binaryChunk_ = chunks.binary;
  Json root = validatedJson(chunks.json, animations_);
  buffers_ = takeList(root, "buffers");
  images_ = takeList(root, "images");
  model_ = parseModel(printJson(root));
}

std::string_view Document::buffer(int index) {
  if (const auto read = bufferBytes_.find(index); read != bufferBytes_.end()) return read->second;
  const std::string_view uri = uriOf(element(buffers_, index, "buffer"));
  if (uri.empty()) return binaryChunk_;
  if (uri.starts_with("data:")) return bufferBytes_[index] = embeddedBytes(uri, nameOf("buffer", index));
  const std::string path = resolveAssetPath(source_.path, percentDecoded(uri));
  Result<std::string> bytes = readAsset(path, source_.files);
  if (!bytes) throw BadMesh{"its buffer " + path + ": " + firstCause(bytes.error())};
  return bufferBytes_[index] = std::move(*bytes);
}

std::vector<std::string> Document::animationNames() const {
  std::vector<std::string> names;
  names.reserve(animations_.size());
  for (const Json& animation : animations_) {
    const Json* name = animation.find("name");
    names.push_back(name && name->text() ? *name->text() : std::string());
  }
  return names;
}

std::string_view Document::bufferView(int index) {
  const tinygltf::BufferView& view = element(model_.bufferViews, index, "buffer view");
  const std::string_view data = buffer(view.buffer);
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    throw BadMesh{nameOf("buffer view", index) + " runs past the end of its buffer"};
  }
  return data.substr(view.byteOffset, view.byteLength);
}

Result<Image> Document::readImage(int index) {
  const Json& image = element(images_, index, "image");
  const std::string name = nameOf("in image", index);
  const std::string_view uri = uriOf(image);
  if (uri.starts_with("data:")) return decodeImage(embeddedBytes(uri, nameOf("image", index)), name);
  if (!uri.empty()) return source_.readTexture(resolveAssetPath(source_.path, percentDecoded(uri)));
  const Json* view = image.find("bufferView");
  if (!view) return fileError(name, "it has neither a URI nor a buffer view");
  return decodeImage(bufferView(static_cast<int>(*view->number())), name);
}

void Document::countWork(std::uint64_t numbers) {
  work_ += numbers;
  if (work_ <= kMaxWork) return;
  throw BadMesh{"the mesh is too large: its parts hold more than the limit of " + std::to_string(kMaxWork) +
                " numbers"};
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const char* name) {
  const auto found = extensions.find(name);
  return found == extensions.end() ? nullValue() : found->second;
}

const tinygltf::Value& member(const tinygltf::Value& object, const char* key) {
  return object.IsObject() ? object.Get(key) : nullValue();
}

float toFloat(double number) {
  using Limits = std::numeric_limits<float>;
  return std::abs(number) <= Limits::max() ? static_cast<float>(number) : Limits::infinity();
}

}  // namespace motes::assets::gltf
