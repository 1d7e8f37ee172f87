#include "assets/gltf/material.h"

#include <cmath>

#include "assets/files.h"
#include "assets/gltf/validation.h"

namespace motes::assets::gltf {
namespace {

using tinygltf::Value;

/// For a texture whose only image is in an extension that is not followed.
constexpr int kNoReadableImage = -2;

float numberOr(const Value& value, float otherwise) {
  return value.IsNumber() ? toFloat(value.GetNumberAsDouble()) : otherwise;
}

float itemOr(const Value& list, int index, float otherwise) {
  return list.IsArray() ? numberOr(list.Get(index), otherwise) : otherwise;
}

Wrap wrapOf(int code) {
  if (code == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
  return code == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

AlphaMode alphaModeOf(const std::string& name, int material) {
  if (name == "OPAQUE") return AlphaMode::Opaque;
  if (name == "MASK") return AlphaMode::Mask;
  if (name == "BLEND") return AlphaMode::Blend;
  throw BadMesh{nameOf("material", material) + " has the unknown alpha mode " + inQuotes(name)};
}

int imageOf(const tinygltf::Texture& texture) {
  return texture.source != -1 ? texture.source : indexOr(member(extension(texture.extensions, kWebp), "source"), -1);
}

void useTexture(const tinygltf::Model& model, int index, int uvSet, const Value& transform, BaseColor& color) {
  if (index == -1) return;
  const tinygltf::Texture& texture = element(model.textures, index, "texture");
  color.surface.image = imageOf(texture) == -1 ? kNoReadableImage : imageOf(texture);
  if (texture.sampler != -1) {
    const tinygltf::Sampler& sampler = element(model.samplers, texture.sampler, "sampler");
    color.surface.wrap = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)};
  }
  color.uvSet = indexOr(member(transform, "texCoord"), uvSet);
  const Value &offset = member(transform, "offset"), &scale = member(transform, "scale");
  const float rotation = numberOr(member(transform, "rotation"), 0);
  color.uvTransform = {{itemOr(offset, 0, 0), itemOr(offset, 1, 0)},
                       {itemOr(scale, 0, 1), itemOr(scale, 1, 1)},
                       std::cos(rotation),
                       std::sin(rotation)};
}

}  // namespace

BaseColor readMaterial(const Document& file, int index) {
  if (index == -1) return {};
  const tinygltf::Model& model = file.model();
  const tinygltf::Material& material = element(model.materials, index, "material");
  BaseColor color{.surface = {.alphaMode = alphaModeOf(material.alphaMode, index),
                              .alphaCutoff = toFloat(material.alphaCutoff),
                              .isUnlit = extension(material.extensions, kUnlit).IsObject()}};
  if (const Value& glossy = extension(material.extensions, kSpecularGlossiness); glossy.IsObject()) {
    const Value &factor = member(glossy, "diffuseFactor"), &texture = member(glossy, "diffuseTexture");
    color.factor = {itemOr(factor, 0, 1), itemOr(factor, 1, 1), itemOr(factor, 2, 1), itemOr(factor, 3, 1)};
    useTexture(model, indexOr(member(texture, "index"), -1), indexOr(member(texture, "texCoord"), 0),
               member(member(texture, "extensions"), kTextureTransform), color);
  } else {
    const std::vector<double>& factor = material.pbrMetallicRoughness.baseColorFactor;
    const tinygltf::TextureInfo& texture = material.pbrMetallicRoughness.baseColorTexture;
    color.factor = {toFloat(factor[0]), toFloat(factor[1]), toFloat(factor[2]), toFloat(factor[3])};
    useTexture(model, texture.index, texture.texCoord, extension(texture.extensions, kTextureTransform), color);
  }
  return color;
}

Result<Image> readSurfaceImage(Document& file, int image) {
  if (image == kNoReadableImage) return fileError("for the base colour", "it has no PNG, JPEG or WebP image");
  return file.readImage(image);
}

}  // namespace motes::assets::gltf
