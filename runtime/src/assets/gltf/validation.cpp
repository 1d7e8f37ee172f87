#include "assets/gltf/validation.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "assets/mesh_file.h"

namespace motes::assets::gltf {
namespace {

/// tinygltf takes up to a few kilobytes for each.
constexpr std::size_t kMaxObjects = std::size_t{1} << 18U;

constexpr std::string_view kFollowedExtensions[] = {kInstancing, kSpecularGlossiness, kTextureTransform,
                                                    kUnlit,      kVisibility,         kWebp};
/// Accessors of any type are read anyway, and lights are no part of a mesh.
constexpr std::string_view kHarmlessExtensions[] = {"KHR_mesh_quantization", "KHR_lights_punctual"};

constexpr std::string_view kUnusedKeys[] = {"animations", "cameras", "extras"};
constexpr std::string_view kWholeNumberKeys[] = {
    "buffer",   "bufferView", "byteLength", "byteOffset", "byteStride", "count", "index",  "inverseBindMatrices",
    "material", "mesh",       "mode",       "sampler",    "scene",      "skin",  "source", "texCoord"};

struct VectorRule {
  std::string_view owner, key;
  std::size_t length;
};

constexpr VectorRule kVectors[] = {{"nodes", "matrix", 16},
                                   {"nodes", "translation", 3},
                                   {"nodes", "rotation", 4},
                                   {"nodes", "scale", 3},
                                   {"pbrMetallicRoughness", "baseColorFactor", 4},
                                   {kSpecularGlossiness, "diffuseFactor", 4},
                                   {kTextureTransform, "offset", 2},
                                   {kTextureTransform, "scale", 2}};

bool isAmong(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

[[noreturn]] void refuse(const std::string& pointer, const std::string& expected) {
  throw BadMesh{kInvalid + pointer + " needs " + expected};
}

/// Also respells 4.0 as 4, the only way that tinygltf reads it.
void checkWholeNumber(Json& value, const std::string& pointer) {
  const double* number = value.number();
  if (!number || *number < 0 || *number != std::floor(*number)) refuse(pointer, "a whole number");
  if (*number > std::numeric_limits<int>::max()) throw BadMesh{kInvalid + pointer + " is too large"};
  value = static_cast<int>(*number);
}

/// `owner` is the key of the object, or of the list of objects, that holds this member.
void checkMember(std::string_view owner, JsonMember& member, const std::string& pointer) {
  const std::string& key = member.key;
  Json::Array* items = std::get_if<Json::Array>(&member.value.data);
  if (isAmong(kWholeNumberKeys, key) || owner == "attributes" || owner == "targets" ||
      (owner == "primitives" && key == "indices")) {
    checkWholeNumber(member.value, pointer);
  } else if (key == "children" || key == "joints" || (owner == "scenes" && key == "nodes")) {
    if (!items) refuse(pointer, "a list");
    for (std::size_t i = 0; i < items->size(); ++i) checkWholeNumber((*items)[i], pointer + '/' + std::to_string(i));
  } else if (key == "normalized" && !member.value.flag()) {
    refuse(pointer, "true or false");
  } else if (key == "uri" && !member.value.text()) {
    refuse(pointer, "text");
  }
  for (const VectorRule& rule : kVectors) {
    if (rule.owner != owner || rule.key != key) continue;
    if (!items || items->size() != rule.length || !std::ranges::all_of(*items, &Json::number)) {
      refuse(pointer, std::to_string(rule.length) + " numbers");
    }
  }
}

void checkTree(Json& value, std::string_view key, const std::string& pointer, std::size_t& objects) {
  if (auto* items = std::get_if<Json::Array>(&value.data)) {
    for (std::size_t i = 0; i < items->size(); ++i) {
      checkTree((*items)[i], key, pointer + '/' + std::to_string(i), objects);
    }
  }
  auto* members = std::get_if<Json::Object>(&value.data);
  if (!members) return;
  if (++objects > kMaxObjects) {
    throw BadMesh{"it has more than the limit of " + std::to_string(kMaxObjects) + " JSON objects"};
  }
  std::erase_if(*members, [&](const JsonMember& member) {
    return key == "extensions" ? !isAmong(kFollowedExtensions, member.key) : isAmong(kUnusedKeys, member.key);
  });
  for (JsonMember& member : *members) {
    const std::string inner = pointer + '/' + pointerToken(member.key.substr(0, 64));
    checkMember(key, member, inner);
    checkTree(member.value, member.key, inner, objects);
  }
}

void checkRequiredExtensions(const Json& root) {
  const Json* required = root.find("extensionsRequired");
  if (!required) return;
  if (!required->array() || !std::ranges::all_of(*required->array(), &Json::text)) {
    refuse("/extensionsRequired", "a list of names");
  }
  for (const Json& entry : *required->array()) {
    const std::string& name = *entry.text();
    if (isAmong(kFollowedExtensions, name) || isAmong(kHarmlessExtensions, name)) continue;
    throw BadMesh{"it needs the extension " + inQuotes(name) + ", which can't be read: export it " +
                  (name.ends_with("_compression") ? "uncompressed" : "without that")};
  }
}

}  // namespace

Json::Array takeList(Json& root, std::string_view key) {
  for (JsonMember& entry : std::get<Json::Object>(root.data)) {
    if (entry.key == key && entry.value.array()) return std::exchange(std::get<Json::Array>(entry.value.data), {});
  }
  return {};
}

Json validatedJson(std::string_view text, Json::Array& animations) {
  Result<JsonDocument> parsed = parseJson(text, {});
  if (!parsed) {
    const Diagnostic& problem = parsed.error().diagnostics.front();
    const std::string atLine = problem.line > 0 ? "at line " + std::to_string(problem.line) + ", " : "";
    throw BadMesh{kInvalid + atLine + problem.cause};
  }
  Json& root = parsed->root;
  const Json* asset = root.find("asset");
  if (!asset) throw BadMesh{"this is JSON, but not glTF"};
  const Json* version = asset->find("version");
  if (!version || !version->text() || !version->text()->starts_with('2')) throw BadMesh{kWrongVersion};
  checkRequiredExtensions(root);
  animations = takeList(root, "animations");
  std::size_t objects = 0;
  checkTree(root, {}, {}, objects);
  return std::move(root);
}

}  // namespace motes::assets::gltf
