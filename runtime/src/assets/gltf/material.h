// The base colour of a glTF material. It throws BadMesh.
#pragma once

#include "assets/gltf/document.h"

namespace motes::assets::gltf {

struct UvTransform {
  Vec2 offset{}, scale{1, 1};
  float cosine = 1, sine = 0;

  [[nodiscard]] Vec2 operator()(Vec2 uv) const {
    const float u = uv.x * scale.x, v = uv.y * scale.y;
    return {cosine * u + sine * v + offset.x, cosine * v - sine * u + offset.y};
  }
};

struct BaseColor {
  Surface surface{};
  Color factor{};
  int uvSet = 0;
  UvTransform uvTransform{};
};

/// An index of -1 stands for no material.
BaseColor readMaterial(const Document& file, int index);

/// The image that a Surface from readMaterial names.
Result<Image> readSurfaceImage(Document& file, int image);

}  // namespace motes::assets::gltf
