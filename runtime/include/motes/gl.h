// Drawing with OpenGL 3.3 core or OpenGL ES 3.0, whichever the context is. Link Motes::gl.
//
// This header includes no OpenGL header and the library defines no OpenGL symbol, so it goes with any loader. Make,
// use and destroy its objects with their context current. Each call puts back the OpenGL state that it touched.
// One whose context has been lost deletes nothing in the context that replaced it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "motes/camera.h"
#include "motes/draw_list.h"
#include "motes/gl_assets.h"
#include "motes/host.h"
#include "motes/lighting.h"
#include "motes/result.h"
#include "motes/types.h"

namespace motes {
class Effect;
class World;
}  // namespace motes

namespace motes::gl {

using Proc = void (*)();

/// Finds OpenGL's functions by name. It takes any loader as it is, whatever kind of pointer that returns:
/// SDL_GL_GetProcAddress, glfwGetProcAddress, eglGetProcAddress or a lambda.
class GetProcAddress : public std::function<Proc(const char* name)> {
 public:
  GetProcAddress() = default;
  GetProcAddress(std::nullptr_t) {}

  template <class Loader, class Address = std::invoke_result_t<Loader&, const char*>>
    requires(std::is_convertible_v<Address, Proc> || std::is_pointer_v<Address>)
  GetProcAddress(Loader loader) {
    if constexpr (std::is_convertible_v<Address, Proc>) {
      function::operator=(std::move(loader));
    } else if (std::function<Address(const char*)> find = std::move(loader)) {
      function::operator=([find](const char* name) { return reinterpret_cast<Proc>(find(name)); });
    }
  }
};

/// What the numbers in the framebuffer mean.
enum class Target {
  Gamma,   ///< An ordinary window: colours are written sRGB-encoded.
  Linear,  ///< A floating-point buffer, or an sRGB one with GL_FRAMEBUFFER_SRGB on. The game does its own bloom.
};

/// How much work goes into the picture, from the most to the least.
enum class Look {
  /// The editor's: blended in linear light, antialiased, with bloom and tone mapping of the particles alone. On a
  /// Target::Linear it is the same as Direct.
  Full,
  /// Blended straight into the framebuffer, which is copied only for soft particles and distortion.
  Direct,
  /// As Direct, with no copy. Unless the game gives SceneTextures, soft particles are hard and distortion isn't drawn.
  Minimal,
};

/// Copies that the game already has of what it has drawn, as 2D textures that cover the viewport. A multisampled one
/// must be of the viewport's size, and on OpenGL ES needs 3.2. 0 is none: the framebuffer is then copied as needed.
struct SceneTextures {
  std::uint32_t depth = 0;
  std::uint32_t color = 0;  ///< Encoded as the target is.
};

using motes::Lighting;

/// The game's fog. At a distance d, what is left of a particle is the product of the three terms below.
struct Fog {
  Color color{0.5F, 0.5F, 0.5F};  ///< Linear.
  float start = 0;                ///< Metres. Nothing nearer is fogged.
  float end = 0;                  ///< If it is past `start`: (end - d) / (end - start).
  float density = 0;              ///< exp(-density · (d - start)).
  float squaredDensity = 0;       ///< exp(-(squaredDensity · (d - start))²).
  bool isRadial = false;          ///< Whether d is measured from the eye, and not along the view.

  [[nodiscard]] bool isOn() const { return end > start || density > 0 || squaredDensity > 0; }
};

/// The game's own shading of every particle and grid: see docs/rendering.md.
struct Shading {
  /// Motes touches no texture unit from this one up, so the game can leave its own textures bound there.
  static constexpr int kFirstTextureUnit = 24;

  /// Declares the game's uniforms, and defines `void motesShade(inout MotesPixel pixel)`. Empty: none.
  std::string glsl{};
  /// Sets those uniforms in a program, which is in use. It is called for each program that a draw uses.
  std::function<void(std::uint32_t program)> setUniforms{};
};

struct PostOptions {
  float bloom = 0.5F;        ///< How much of the light above the threshold spreads. 0 is off.
  float bloomThreshold = 1;  ///< In linear light, where 1 is white.
  float exposure = 1;        ///< Multiplies the light.
  bool toneMapping = true;   ///< Rolls bright colours off towards white. Off, they clip.
};

/// Of each pixel, for antialiasing.
inline constexpr int kDefaultSamples = 4;

enum class DebugView {
  Off,
  Wireframe,  ///< OpenGL ES can't draw it, and shows Overdraw.
  Overdraw,   ///< Every layer of every quad adds heat, from red through yellow to white.
};

struct DrawOptions {
  Target target = Target::Gamma;
  SceneTextures scene{};
  Lighting lighting{};
  /// Draws only the batches of this slice: see DrawList::setDividers.
  std::optional<std::uint32_t> slice{};
  DebugView debugView = DebugView::Off;
  /// For a tool that must be able to stop a draw that takes seconds. It is told how many sprites and meshes have been
  /// drawn, and answers how many more to draw before it is asked again; 0 ends the draw. It must leave OpenGL's
  /// state as it is. Empty: each batch is drawn whole.
  std::function<std::size_t(std::size_t drawn)> pace{};
  Look look = Look::Full;
  PostOptions post{};  ///< For Look::Full.
  /// For Look::Full. 1 is no antialiasing. Above that, a multisampled framebuffer's own count is used.
  int samples = kDefaultSamples;
  Fog fog{};
  Shading shading{};
};

struct DrawStats {
  std::size_t drawCalls = 0;  ///< A batch that `pace` cuts up counts once.
  std::size_t quads = 0;      ///< Sprites, and pieces of trails and ribbons.
  std::size_t meshes = 0;
};

/// Draws particles into whatever framebuffer and viewport are current, tested against the depth that is there.
/// Used in a context that has replaced a lost one, it loads again all that it needs.
class Renderer {
 public:
  /// `files` reads textures and meshes. Empty: from disk.
  explicit Renderer(const GetProcAddress& getProcAddress, FileReader files = {});
  ~Renderer();
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;

  /// False if the context is older than OpenGL 3.3 or ES 3.0. It then draws nothing, and diagnostics() says why.
  explicit operator bool() const;

  /// Extracts into a list of its own, and draws that.
  DrawStats draw(World& world, const Camera& camera, const DrawOptions& options = {});
  DrawStats draw(const DrawList& list, const DrawOptions& options = {});

  /// Loads an effect's assets and compiles its shaders now, which its first draw with those options otherwise does.
  void prepare(const Effect& effect, const DrawOptions& options = {});
  /// Reads a texture or mesh again when it is next drawn. An empty path means all of them.
  void reload(std::string_view path = {});
  void setAssetOptions(AssetOptions options);
  /// Draws the game's texture wherever an effect names this path, as listAssets gives it. The file isn't read. Before
  /// deleting the texture, set `{}`, which goes back to the file.
  void setTexture(std::string_view path, const GameTexture& texture);
  [[nodiscard]] AssetStats assetStats() const;
  /// An error for each asset and shader that failed, in the world or effect that was last drawn or prepared. A
  /// placeholder is drawn for it. Valid until the next call of any other function.
  [[nodiscard]] std::span<const Diagnostic> diagnostics() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// An optional linear, high-range buffer to draw the whole frame in, scene and all, with bloom and tone mapping on the
/// way out.
class HdrFrame {
 public:
  explicit HdrFrame(const GetProcAddress& getProcAddress);
  ~HdrFrame();
  HdrFrame(HdrFrame&&) noexcept;
  HdrFrame& operator=(HdrFrame&&) noexcept;

  /// Binds a buffer of the viewport's size, with depth, and clears it. It stays bound until `end`. False, with
  /// nothing changed, if the context can't make one.
  /// With Target::Gamma the buffer is like an ordinary window: draw sRGB-encoded colours into it. They clip at white,
  /// and `end` applies no bloom, exposure or tone mapping. `background` is linear either way.
  /// With more than one sample, the buffer is multisampled.
  bool begin(Color background, const Camera& camera, Target target = Target::Linear, int samples = kDefaultSamples);
  /// Copies what has been drawn since `begin`, and gives the options with which to draw particles over it.
  DrawOptions captureScene();
  /// Binds the framebuffer and viewport that `begin` found, and fills that with the sRGB-encoded result.
  void end(const PostOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace motes::gl
