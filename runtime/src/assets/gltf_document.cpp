#include "assets/gltf_document.h"

#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "assets/files.h"
#include "assets/image_file.h"
#include "assets/paths.h"

namespace motes::assets {
namespace {

constexpr const char* kWrongVersion = "only version 2 of glTF can be read";

std::uint32_t wordAt(std::string_view bytes, std::uint64_t offset) {
  if (offset + 4 > bytes.size()) throw BadMesh{"the file is cut short"};
  std::uint32_t word;
  std::memcpy(&word, bytes.data() + offset, 4);
  return word;
}

/// Removes a GLB's next chunk from `rest`, and gives what it holds.
std::string_view takeChunk(std::string_view& rest) {
  const std::uint64_t length = wordAt(rest, 0);
  if (8 + length > rest.size()) throw BadMesh{"the file is cut short"};
  const std::string_view contents = rest.substr(8, length);
  rest.remove_prefix(8 + length);
  return contents;
}

std::string decodeUri(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const char* digits = uri.data() + i + 1;
    std::uint8_t code = 0;
    const bool escape =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    text += escape ? static_cast<char>(code) : uri[i];
    if (escape) i += 2;
  }
  return text;
}

/// The bytes of a URI that starts with "data:".
std::string inlinedBytes(std::string_view uri, const std::string& owner) {
  constexpr std::string_view kMark = ";base64,";
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::size_t mark = uri.find(kMark);
  if (mark == std::string_view::npos) throw BadMesh{"the data of " + owner + " isn't Base64"};
  uri.remove_prefix(mark + kMark.size());
  std::string bytes;
  std::size_t bits = 0, count = 0;
  for (const char letter : uri.substr(0, uri.find('='))) {
    const std::size_t digit = kDigits.find(letter);
    if (digit == std::string_view::npos) throw BadMesh{"the data of " + owner + " isn't Base64"};
    bits = bits << 6U | digit;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

}  // namespace

void GltfObject::refuse(std::string_view key, const std::string& expected) const {
  throw BadMesh{"this isn't valid glTF: in " + name_ + ", " + inQuotes(key) + " needs " + expected};
}

std::span<const Json> GltfObject::list(std::string_view key) const {
  const Json* value = find(key);
  if (value && !value->array()) refuse(key, "a list");
  return value ? *value->array() : std::span<const Json>();
}

std::string_view GltfObject::text(std::string_view key) const {
  const Json* value = find(key);
  if (value && !value->text()) refuse(key, "text");
  return value ? *value->text() : std::string_view();
}

bool GltfObject::flag(std::string_view key) const {
  const Json* value = find(key);
  if (value && !value->flag()) refuse(key, "true or false");
  return value && *value->flag();
}

std::size_t GltfObject::asWhole(const Json& value, std::string_view key) const {
  const double* number = value.number();
  if (!number || *number < 0 || *number > std::numeric_limits<std::uint32_t>::max() || *number != std::floor(*number)) {
    refuse(key, "a whole number from 0 to 4294967295");
  }
  return static_cast<std::size_t>(*number);
}

std::optional<std::size_t> GltfObject::whole(std::string_view key) const {
  const Json* value = find(key);
  return value ? std::optional(asWhole(*value, key)) : std::nullopt;
}

std::size_t GltfObject::requiredWhole(std::string_view key) const {
  const std::optional<std::size_t> value = whole(key);
  if (!value) refuse(key, "a value");
  return *value;
}

std::vector<std::size_t> GltfObject::indices(std::string_view key) const {
  std::vector<std::size_t> found;
  for (const Json& item : list(key)) found.push_back(asWhole(item, key));
  return found;
}

std::vector<float> GltfObject::numbers(std::string_view key, std::initializer_list<float> fallback) const {
  if (!find(key)) return fallback;
  std::vector<float> found;
  for (const Json& item : list(key)) {
    if (!item.number()) break;
    const bool fits = std::abs(*item.number()) <= std::numeric_limits<float>::max();
    found.push_back(fits ? static_cast<float>(*item.number()) : std::numeric_limits<float>::infinity());
  }
  if (found.size() != fallback.size()) refuse(key, std::to_string(fallback.size()) + " numbers");
  return found;
}

GltfDocument::GltfDocument(const MeshSource& source) : source_(source) {
  std::string_view text = source.bytes;
  if (text.starts_with("glTF")) {
    if (wordAt(text, 4) != 2) throw BadMesh{kWrongVersion};
    const std::size_t length = wordAt(text, 8);
    if (length < 12 || length > text.size()) throw BadMesh{"the file is cut short"};
    std::string_view rest = text.substr(12, length - 12);
    text = takeChunk(rest);
    // Some exporters pad it with zeros.
    text = text.substr(0, text.find('\0'));
    if (!rest.empty()) binaryChunk_ = takeChunk(rest);
  }
  Result<JsonDocument> parsed = parseJson(text, source.path);
  if (!parsed) {
    const Diagnostic& problem = parsed.error().diagnostics.front();
    const std::string place = problem.line > 0 ? "at line " + std::to_string(problem.line) + ", " : "";
    throw BadMesh{"this isn't valid glTF: " + place + problem.cause};
  }
  json_ = std::move(parsed->root);
  if (!root().object("asset")) throw BadMesh{"this is JSON, but not glTF"};
  if (!root().object("asset").text("version").starts_with('2')) throw BadMesh{kWrongVersion};
  for (const Json& extension : root().list("extensionsRequired")) {
    if (extension.text() && extension.text()->ends_with("_compression")) {
      throw BadMesh{"it needs " + *extension.text() + ": export it uncompressed"};
    }
  }
}

GltfObject GltfDocument::element(std::string_view list, std::size_t index, const char* noun) const {
  const std::span<const Json> all = root().list(list);
  std::string name = std::string(noun) + ' ' + std::to_string(index);
  if (index >= all.size()) throw BadMesh{"it refers to " + name + ", which doesn't exist"};
  return {&all[index], std::move(name)};
}

std::string_view GltfDocument::buffer(std::size_t index) {
  if (const auto read = buffers_.find(index); read != buffers_.end()) return read->second;
  const GltfObject entry = element("buffers", index, "buffer");
  const std::string_view uri = entry.text("uri");
  if (uri.empty()) return binaryChunk_;
  if (uri.starts_with("data:")) return buffers_[index] = inlinedBytes(uri, entry.name());
  const std::string path = resolveAssetPath(source_.path, decodeUri(uri));
  Result<std::string> bytes = readAsset(path, source_.files);
  if (!bytes) throw BadMesh{"its buffer " + path + ": " + firstCause(bytes.error())};
  return buffers_[index] = std::move(*bytes);
}

std::string_view GltfDocument::bytesOf(const GltfObject& view) {
  const std::string_view data = buffer(view.requiredWhole("buffer"));
  const std::size_t offset = view.whole("byteOffset").value_or(0), length = view.requiredWhole("byteLength");
  if (offset > data.size() || length > data.size() - offset) {
    throw BadMesh{view.name() + " runs past the end of its buffer"};
  }
  return data.substr(offset, length);
}

Result<Image> GltfDocument::readTexture(std::size_t texture) {
  const std::string name = std::to_string(texture);
  const std::optional<std::size_t> index = element("textures", texture, "texture").whole("source");
  if (!index) return fileError(name, "it has no PNG or JPEG image");
  const GltfObject image = element("images", *index, "image");
  const std::string_view uri = image.text("uri");
  if (uri.empty()) return decodeImage(bytesOf(bufferView(image.requiredWhole("bufferView"))), name);
  if (uri.starts_with("data:")) return decodeImage(inlinedBytes(uri, image.name()), name);
  return loadImage(resolveAssetPath(source_.path, decodeUri(uri)), source_.files);
}

}  // namespace motes::assets
