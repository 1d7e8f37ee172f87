// Textures and meshes, decoded to plain data for any renderer. Every function is safe on any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "motes/host.h"
#include "motes/result.h"
#include "motes/types.h"

namespace motes {

class Effect;

/// A wider or taller image is refused before it is decoded.
inline constexpr int kMaxImageSide = 16384;

/// Four bytes a pixel (red, green, blue, alpha), top row first, not premultiplied. Colour is sRGB; a map of normals,
/// occlusion or roughness holds plain numbers.
struct Image {
  int width = 0, height = 0;
  std::vector<std::uint8_t> pixels{};
};

struct MeshVertex {
  Vec3 position{};
  Vec3 normal{};  ///< Of unit length.
  Vec2 uv{};      ///< (0, 0) is the image's top left corner.
  Color color{};  ///< Includes the base colour of the vertex's material.
};

/// Triangles, anticlockwise from the front. It has at least one, and every number is finite.
struct Mesh {
  std::vector<MeshVertex> vertices{};
  std::vector<std::uint32_t> indices{};
  /// The colours of all the file's materials, to be repeated beyond its edges. Where one texture can't give that, this
  /// is an atlas, and each vertex's `uv` points into it.
  std::optional<Image> baseColor{};
  /// With an atlas, each vertex's coordinates as the file has them, for drawing with another texture. Otherwise empty.
  std::vector<Vec2> originalUvs{};
};

/// Reads a PNG, JPEG, WebP, TGA, BMP, DDS or KTX2 file at a UTF-8 path, turned as its EXIF data asks, or generates a
/// "builtin:" texture. Nothing is cached.
Result<Image> loadImage(const std::string& path, const FileReader& files = {});

/// Reads a glTF, GLB or OBJ file at a UTF-8 path as one mesh, in the file's own units, or generates a "builtin:" mesh.
/// A base-colour texture that can't be read becomes placeholderImage(), and adds to `warnings` if you pass it.
Result<Mesh> loadMesh(const std::string& path, const FileReader& files = {},
                      std::vector<Diagnostic>* warnings = nullptr);

/// What to show for an asset that failed: a magenta check, and a magenta cube of unit size.
Image placeholderImage();
Mesh placeholderMesh();

struct AssetInfo {
  enum class Kind {
    Effect,  ///< One that is linked to.
    Texture,
    Mesh,
    MeshPart,  ///< A buffer, material library or texture that a mesh's file names.
    VectorField,
  };

  std::string path;  ///< As a FileReader is given it.
  Kind kind = Kind::Texture;
  bool isBuiltin = false;  ///< It needs no file.
};

/// All that an effect needs besides its own file, each once, whether or not it exists. It reads the meshes, to find
/// their parts.
std::vector<AssetInfo> listAssets(const Effect& effect, const FileReader& files = {});

struct BuiltinAsset {
  std::string_view path;  ///< Such as "builtin:smoke".
  std::string_view help;
  int columns = 1, rows = 1;  ///< A flipbook's frames, in reading order.
};

/// In a built-in map of motion vectors, red or green at 1 is a move of this share of a frame to the right or down, by
/// the next frame. 0.5 is still.
inline constexpr float kBuiltinMotionRange = 0.02F;

/// The textures that need no file.
std::span<const BuiltinAsset> builtinImages();
/// The meshes that need no file. Each is centred in a cube of side 1. The quad faces +Z; the others stand on the Y
/// axis.
std::span<const BuiltinAsset> builtinMeshes();

}  // namespace motes
