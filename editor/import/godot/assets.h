// Godot's textures and meshes: files, and those that a scene holds or generates.
#pragma once

#include <map>
#include <span>

#include "import/godot/scene.h"

namespace motes::foreign::godot {

/// How a texture has to change for Motes to draw it as Godot did.
struct TextureUse {
  AlphaEdit alpha = AlphaEdit::None;
  bool alongTrail = false;  ///< Godot runs a trail down its texture, and Motes across.
  friend auto operator<=>(const TextureUse&, const TextureUse&) = default;
};

/// Converts each texture once.
class Textures {
 public:
  explicit Textures(Conversion& conversion) : conversion_(conversion) {}
  /// A stand-in, with a warning, if it can't be had. `user` names a texture that has no file.
  Texture get(const Object& resource, const std::string& user, TextureUse use = {});

 private:
  Conversion& conversion_;
  std::map<std::pair<const Section*, TextureUse>, Texture> known_;
};

/// Whether a Godot 3 texture has its filter off.
bool isPixelated(const Object& texture, SourceFiles& files);

/// The first texels of an ImageTexture, row by row. Throws an ImportError.
std::vector<Rgba> texelsOf(const Object& texture, std::size_t most);

/// A mesh, for a renderer.
struct Model {
  std::string name = "builtin:quad";
  Vector size = kOnes;  ///< What it has to be scaled by.
  Vector facing{};      ///< The normal of a flat quad. Zero for any other.
  Vector centre{};      ///< Of a flat quad.
  bool isKnown = true;  ///< If not, it is a stand-in.
};
Model modelOf(const Object& mesh, bool isTextured, const EmitterDraft& draft);

/// An OBJ file of the closed solid that an outline in the XY plane makes, so deep.
std::string objOfOutline(std::span<const Vector> outline, double depth);
/// An OBJ file whose vertices are these positions and normals.
std::string objOfPoints(std::span<const Vector> positions, std::span<const Vector> normals);

}  // namespace motes::foreign::godot
