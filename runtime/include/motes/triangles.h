// Drawing with no shaders: coloured triangles on the screen, and one texture. See docs/2d.md.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "motes/draw_list.h"
#include "motes/effect.h"
#include "motes/host.h"
#include "motes/lighting.h"
#include "motes/result.h"

namespace motes {

/// Red, green, blue and alpha, as an ordinary window takes them: sRGB-encoded.
struct Rgba8 {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;
  friend bool operator==(const Rgba8&, const Rgba8&) = default;
};

struct TriangleVertex {
  Vec2 position;  ///< Pixels from the viewport's top left corner.
  Rgba8 color;    ///< It multiplies the texel.
  Vec2 uv;        ///< In the atlas, from (0, 0) at its top left corner to (1, 1).
};

/// What becomes of the screen's colour s, where the vertex colour times the texel is c, with an alpha of a.
enum class TriangleBlend : std::uint8_t {
  Premultiplied,  ///< c + s·(1 − a): alpha, additive and opaque particles alike.
  Multiply,       ///< s·c + s·(1 − a)
  Subtract,       ///< s − c
  // These two take the place of the first, without TriangleOptions::premultiplied.
  Alpha,  ///< c·a + s·(1 − a)
  Add,    ///< c·a + s
};

/// One draw call.
struct TriangleBatch {
  TriangleBlend blend = TriangleBlend::Premultiplied;
  std::uint32_t firstIndex = 0, indexCount = 0;
};

/// A rectangle of the atlas that has new texels.
struct AtlasUpdate {
  int x = 0, y = 0, width = 0, height = 0;
  const Rgba8* texels = nullptr;  ///< Its top left one. Rows are TriangleOptions::atlasSide texels apart.
};

/// Upload the updates, and then draw the batches in order: with linear filtering, no depth test and no culling.
/// It is valid until the builder's next call.
struct Triangles {
  std::span<const AtlasUpdate> updates{};
  std::span<const TriangleVertex> vertices{};
  std::span<const std::uint32_t> indices{};
  std::span<const TriangleBatch> batches{};
};

struct TriangleOptions {
  /// Of the square texture that the host keeps, from 256 to 16,384. A picture gets at most a quarter of it each way.
  int atlasSide = 2048;
  /// False is for a host that has only plain alpha and additive blending. It takes many more batches.
  bool premultiplied = true;
  FileReader files{};  ///< Reads textures and meshes. Empty: from disk.
};

struct TriangleScene {
  /// Roughly what is behind the particles, in linear light. The nearer it is, the truer faint glows and smoke are.
  Color background{0.02F, 0.02F, 0.02F};
  Lighting lighting{};
};

/// Turns draw lists into triangles. It bakes materials into the atlas as they are needed, so every result's updates
/// must be uploaded. One thread at a time may use it.
class TriangleBuilder {
 public:
  explicit TriangleBuilder(TriangleOptions options = {});
  ~TriangleBuilder();
  TriangleBuilder(TriangleBuilder&&) noexcept;
  TriangleBuilder& operator=(TriangleBuilder&&) noexcept;

  /// For a viewport of that size in pixels. If memory runs out the result is empty, and diagnostics() says so.
  Triangles build(const DrawList& list, Vec2 viewport, const TriangleScene& scene = {});
  /// TriangleOptions::atlasSide, within its limits.
  [[nodiscard]] int atlasSide() const;

  /// Loads an effect's textures and meshes now, which its first build otherwise does.
  void prepare(const Effect& effect);
  /// Reads a texture or mesh again when it is next drawn. An empty path means all of them.
  void reload(std::string_view path = {});
  /// For a host that has lost its texture: later builds send again all that they use.
  void resetAtlas();
  /// An error for each asset that failed, in the list or effect that was last built or prepared. A placeholder is
  /// drawn for it.
  [[nodiscard]] std::span<const Diagnostic> diagnostics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A warning for each part of an effect that triangles leave out or only approximate.
std::vector<Diagnostic> lossesAsTriangles(const Effect& effect);

}  // namespace motes
