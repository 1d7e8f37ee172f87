// What is checked before tinygltf sees a file. It sets no limits, heeds no required extension, and takes a value of
// the wrong type for one that is absent.
#pragma once

#include <string_view>

#include "model/json.h"

namespace motes::assets::gltf {

inline constexpr const char* kInvalid = "this isn't valid glTF: ";
inline constexpr const char* kWrongVersion = "only version 2 of glTF can be read";

// The extensions that are followed.
inline constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";
inline constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";
inline constexpr const char* kTextureTransform = "KHR_texture_transform";
inline constexpr const char* kUnlit = "KHR_materials_unlit";
inline constexpr const char* kVisibility = "KHR_node_visibility";
inline constexpr const char* kWebp = "EXT_texture_webp";

/// The file's root object, without what a still mesh has no use for. Every index, count and offset in it fits an int,
/// and every vector has its proper length. Its animations are handed over unchecked. Throws BadMesh.
Json validatedJson(std::string_view text, Json::Array& animations);

/// Empties one of the root's lists.
Json::Array takeList(Json& root, std::string_view key);

}  // namespace motes::assets::gltf
