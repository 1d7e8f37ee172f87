#include "assets/gltf_document.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "assets/files.h"
#include "assets/gltf_accessor.h"
#include "assets/image_file.h"
#include "assets/paths.h"

namespace motes::assets {
namespace {

std::uint32_t wordAt(std::string_view bytes, std::uint64_t offset) {
  if (offset + 4 > bytes.size()) throw BadMesh{"the file is cut short"};
  std::uint32_t word;
  std::memcpy(&word, bytes.data() + offset, 4);
  return word;
}

// tinygltf trusts the length of the second chunk a little too far.
std::string_view jsonOfGlb(std::string_view bytes) {
  if (wordAt(bytes, 4) != 2) throw BadMesh{"only version 2 of glTF can be read"};
  const std::uint64_t length = wordAt(bytes, 8), jsonEnd = 20 + std::uint64_t{wordAt(bytes, 12)};
  if (length > bytes.size() || jsonEnd > length ||
      (jsonEnd < length && jsonEnd + 8 + wordAt(bytes, jsonEnd) > length)) {
    throw BadMesh{"the file is cut short"};
  }
  return bytes.substr(20, jsonEnd - 20);
}

// tinygltf recurses once for each level.
void checkNesting(std::string_view json) {
  constexpr int kMaxDepth = 64;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (letter == '"') quoted = !quoted;
    if (letter == '\\') ++i;
    if (!quoted) depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
    if (depth > kMaxDepth) throw BadMesh{"its JSON has more than " + std::to_string(kMaxDepth) + " levels of nesting"};
  }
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

struct BufferFiles {
  const MeshSource& source;
  std::string failure{};

  static bool read(std::vector<unsigned char>* into, std::string* /*error*/, const std::string& name, void* user) {
    auto& self = *static_cast<BufferFiles*>(user);
    const std::string path = resolveAssetPath(self.source.path, name);
    const auto bytes = readAsset(path, self.source.files);
    if (bytes) into->assign(bytes->begin(), bytes->end());
    if (!bytes) self.failure = "its buffer " + path + ": " + firstCause(bytes.error());
    return static_cast<bool>(bytes);
  }
};

// Keeps the bytes of a data URI, so that only the image that is used gets decoded.
bool keepEncodedImage(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                      int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

}  // namespace

tinygltf::Model parseGltf(const MeshSource& source) {
  const bool binary = source.bytes.starts_with("glTF");
  checkNesting(binary ? jsonOfGlb(source.bytes) : source.bytes);

  BufferFiles files{source};
  tinygltf::TinyGLTF parser;
  parser.SetImageLoader(keepEncodedImage, nullptr);
  parser.SetFsCallbacks({.FileExists = [](const std::string&, void*) { return true; },
                         .ExpandFilePath = [](const std::string& path, void*) { return path; },
                         .ReadWholeFile = BufferFiles::read,
                         .user_data = &files});
  tinygltf::Model model;
  std::string error, warning;
  const char* text = source.bytes.data();
  const auto size = static_cast<unsigned>(source.bytes.size());
  const bool parsed =
      binary ? parser.LoadBinaryFromMemory(&model, &error, &warning, reinterpret_cast<const unsigned char*>(text), size)
             : parser.LoadASCIIFromString(&model, &error, &warning, text, size, "");

  // Compressed geometry also fails to parse, and this is the more useful thing to say.
  for (const std::string& extension : model.extensionsRequired) {
    if (extension.ends_with("_compression")) throw BadMesh{"it needs " + extension + ": export it uncompressed"};
  }
  if (!files.failure.empty()) throw BadMesh{files.failure};
  if (error.starts_with("[json.")) error.erase(0, error.find(' ') + 1);
  if (!parsed) throw BadMesh{"this isn't valid glTF: " + firstLine(error).substr(0, 200)};
  if (!model.asset.version.starts_with('2')) throw BadMesh{"only version 2 of glTF can be read"};
  return model;
}

Result<Image> readGltfTexture(const MeshSource& source, const tinygltf::Model& model, int texture) {
  const int index = element(model.textures, texture, "texture").source;
  if (index < 0) return fileError(std::to_string(texture), "it has no PNG or JPEG image");
  const tinygltf::Image& image = element(model.images, index, "image");
  if (!image.uri.empty()) return loadImage(resolveAssetPath(source.path, decodeUri(image.uri)), source.files);
  const std::string_view inlined(reinterpret_cast<const char*>(image.image.data()), image.image.size());
  return decodeImage(image.bufferView >= 0 ? bufferViewBytes(model, image.bufferView) : inlined,
                     std::to_string(texture));
}

}  // namespace motes::assets
