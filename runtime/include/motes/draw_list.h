// What one camera sees, as plain data for any renderer: see docs/rendering.md. "Metres" are the world's units.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "motes/camera.h"
#include "motes/grid_view.h"
#include "motes/material.h"
#include "motes/types.h"

namespace motes {

struct DrawListData;

enum class Blend : std::uint8_t {
  Alpha,
  Additive,
  Mixed,  ///< Between the two, by the record's `additive`.
  Subtract,
  Multiply,
  Opaque,   ///< Cut out at half alpha. It writes depth.
  Distort,  ///< Shows the scene behind it, bent.
};

/// How a Sprite becomes a quad.
enum class Facing : std::uint8_t {
  Camera,  ///< Parallel to the screen.
  Axis,    ///< Upright along SpriteDetail::up, and turned about that towards the eye.
  Plane,   ///< Along SpriteDetail::right and up.
  /// Towards the eye, with its top along SpriteDetail::up, and longer by as much of that as is seen. After `rotation`,
  /// it is turned by SpriteDetail::right: radians about its right, then its top, then the way to the eye.
  Velocity,
  Ribbon,  ///< A piece of a trail or ribbon, between the RibbonPoints at `frame` and `frame` + 1.
  Eye,     ///< Towards the eye, with its top as near SpriteDetail::up as it can be, however the camera rolls.
};

/// What a material's records stand for. A renderer that ignores it draws an approximation of each.
enum class Geometry : std::uint8_t {
  Plain,
  Ring,    ///< Each MeshInstance has a RingShape, which moves and colours the mesh's vertices.
  Decal,   ///< Each Sprite lies in a plane, and is projected along that plane's normal on to the scene.
  Liquid,  ///< Each Sprite is a ball as wide as itself, and a batch of them is one surface.
};

struct DecalSettings {
  float depth = 0;  ///< Of the box in which it is projected, as a share of the sprite's shorter side.
  /// The cosines of the angles to the scene's surface at which it starts to fade, and is gone.
  float fadeStart = 0, fadeEnd = 0;
};

struct LiquidSettings {
  float smoothing = 0;   ///< How far the surface is evened out, in radii of a ball.
  float clarity = 0;     ///< Metres of it that multiply what is behind by its colour.
  float cloudiness = 0;  ///< The share of what is behind that as many metres hide.
  float highlight = 0, roughness = 0, reflection = 0;
  float lighting = 0;  ///< For the surface. The material's own is 0, since the balls only give their colours.
};

/// What is the same for all that one renderer of an emitter draws. An asset is "builtin:NAME", a path that is ready
/// for the FileReader, or empty for none.
///
/// With no `program`, a pixel is `texture` at uv * `uvScale` + Surface::uvOffset, times the record's colour. A renderer
/// that does only this draws a plainer form of any material.
struct Material {
  std::string file{}, pointer{};  ///< Where the renderer is declared, for diagnostics.

  std::string mesh{};
  Bounds meshBounds{};    ///< In the mesh's own units, when the effect was loaded.
  std::string texture{};  ///< For a mesh, empty means the mesh's own.
  std::string shader{};   ///< The designer's GLSL.

  /// What it does to a pixel, and what that reads: see motes/material.h. The first texture is `texture`.
  std::shared_ptr<const MaterialProgram> program{};
  std::vector<MaterialTexture> textures{};
  std::vector<float> numbers{};  ///< Its size is a multiple of four.

  Blend blend = Blend::Alpha;
  Facing facing = Facing::Camera;
  bool hasDetail = false;  ///< Whether its sprites have a SpriteDetail. Without one, take all of it as 0.
  bool depthTest = true;
  bool doubleSided = true;
  bool pixelated = false;
  bool repeats = false;  ///< Whether the texture repeats beyond its edges.
  bool blendFrames = false;
  int columns = 1, rows = 1;  ///< Of a flipbook, read like a page.
  int frames = 1;             ///< The frame after the last is the first.
  Vec2 uvScale{1, 1};
  Vec2 pivot{};            ///< The point of the quad that is at the position, in widths and heights from its middle.
  float cameraOffset = 0;  ///< Metres towards the eye.
  float minPixels = 0;     ///< The least width and height on the screen.
  float vertexOffset = 0;  ///< The most metres by which the program moves a vertex.
  float softDistance = 0;  ///< Metres in front of the scene over which it fades.
  float distortion = 0;    ///< Metres by which the scene seems to shift, at most.
  float lighting = 0;      ///< From 0, unlit, to 1.
  bool blendsInGamma = false;  ///< Its effect's: see Effect::blendsInGamma.
  /// For a model with translucent parts: draw its fully opaque pixels first, writing depth, and then the rest.
  bool drawsOpaqueFirst = false;

  Geometry geometry = Geometry::Plain;
  DecalSettings decal{};
  LiquidSettings liquid{};
};

// The records are all floats, whole numbers included, so that they upload as they are. Positions are in the world.

struct Sprite {
  Vec3 position;
  float material;       ///< Its index in DrawList::materials().
  float width, height;  ///< Metres. A negative one mirrors.
  float rotation;       ///< Radians, anticlockwise in the quad's own plane.
  float frame;          ///< Of the flipbook. The fraction is the way to the next.
  Color color;
};

/// What only some materials need of each particle. A material's program may keep values of its own in any of these, or
/// in `erosion`, where the effect has no other use for them. So pass them all on to it unchanged.
struct Surface {
  Vec2 uvOffset;
  float life;       ///< From 0 to 1.
  float age;        ///< Seconds.
  float custom[4];  ///< For the designer's GLSL.
};

struct SpriteDetail {
  Vec3 up;
  float erosion;  ///< From 0, whole, to 1, gone.
  Vec3 right;
  float additive;  ///< For Blend::Mixed: from 0, alpha, to 1, additive.
  Surface surface;
};

/// A cross-section of a trail or ribbon. Its edges are at `position` ± `side`.
struct RibbonPoint {
  Vec3 position;
  float along;  ///< The texture's u, which grows towards the oldest end. Its v runs across.
  Vec3 side;
  float erosion;
  Color color;
  Surface surface;
  float frame, additive, unused[2];
};

struct MeshInstance {
  Vec3 position;
  float material;
  Vec3 x;  ///< With y and z, where the mesh's axes go, scale included.
  float erosion;
  Vec3 y;
  float additive;
  Vec3 z;
  float frame;
  Color color;
  Surface surface;
};

/// A band through three circles about a MeshInstance's y. A vertex's v is 0 on the outer circle, ½ on the middle one
/// and 1 on the inner one. It goes to (radius · cos a, height, -radius · sin a), where a = `start` + u · `sweep`.
struct RingShape {
  float radii[3];  ///< Outer, middle and inner. Like the heights, they are within 1 of the origin.
  float start;     ///< Radians.
  float heights[3];
  float sweep;      ///< Radians.
  Color colors[3];  ///< They multiply the instance's.
  /// The shares of the arc over which alpha rises from its start, and falls to its end.
  float fadeIn, fadeOut, unused[2];
};

/// Its light falls off as (1 - (distance / radius)²)².
struct Light {
  Vec3 position;
  float radius;  ///< Metres.
  Color color;   ///< Multiply red, green and blue by alpha.
};

/// A run of records that one draw call can take.
struct DrawBatch {
  enum class Kind : std::uint8_t { Sprites, Meshes };

  Kind kind = Kind::Sprites;
  bool hasDetail = false;  ///< Whether any of its sprites has a SpriteDetail.
  /// One of its materials. All have that one's `shader` and `depthTest`, and its `blend`, though Alpha, Additive and
  /// Mixed go together. Meshes, decals and liquids all have the very same material.
  std::uint32_t material = 0;
  std::uint32_t first = 0, count = 0;  ///< In DrawList::sprites() or meshes().
  std::uint32_t slice = 0;             ///< How many of the dividers lie behind it.
};

/// Filled by World::extract. It owns all that it refers to, so it stays valid whatever becomes of the world and its
/// effects. Keep it from frame to frame: it reuses its memory. Spans are valid until it is next filled.
class DrawList {
 public:
  DrawList();
  /// Takes its memory from there, and only on the thread that fills it. The resource must outlive the list.
  /// Null: the C++ heap.
  explicit DrawList(std::pmr::memory_resource* memory);
  ~DrawList();
  DrawList(DrawList&&) noexcept;
  DrawList& operator=(DrawList&&) noexcept;

  /// To draw the game's own transparent objects among the particles, give their Camera::depthOf before extracting.
  /// Then draw slice 0, the farthest object, slice 1, and so on. False if there is no memory for them.
  bool setDividers(std::span<const float> depths);

  /// It always looks down -Z: a left-handed one has had Z reversed in both matrices, which gives the same picture.
  /// Its view never scales: a zoom has been moved into the projection.
  [[nodiscard]] const Camera& camera() const;
  /// In the order to draw them.
  [[nodiscard]] std::span<const DrawBatch> batches() const;
  /// Of every effect that has an instance, whether or not it shows anything now.
  [[nodiscard]] std::span<const Material* const> materials() const;
  [[nodiscard]] std::span<const Sprite> sprites() const;
  /// Parallel to sprites(), or empty if none has one. The entries of those that have none mean nothing.
  [[nodiscard]] std::span<const SpriteDetail> details() const;
  [[nodiscard]] std::span<const RibbonPoint> ribbonPoints() const;
  [[nodiscard]] std::span<const MeshInstance> meshes() const;
  /// Parallel to meshes(), or empty if none is a ring. The entries of the others mean nothing.
  [[nodiscard]] std::span<const RingShape> ringShapes() const;
  /// For the game to light its scene with. They also light the lit particles.
  [[nodiscard]] std::span<const Light> lights() const;
  /// The farthest first. Draw them before the batches.
  [[nodiscard]] std::span<const GridView> grids() const;

 private:
  friend struct Internal;
  std::unique_ptr<DrawListData> data_;
};

}  // namespace motes
