// Loading effects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "motes/grid.h"
#include "motes/host.h"
#include "motes/result.h"
#include "motes/types.h"

namespace motes {

class Registry;
struct CompiledEffect;

inline constexpr std::size_t kMaxGradientKeys = 8;

/// Colours in linear light, with straight lines between them.
struct Gradient {
  struct Key {
    float x = 0;
    Color color{};
  };

  std::vector<Key> keys{};  ///< From 1 to kMaxGradientKeys, in order of x.
};

/// "builtin:NAME", or a path that is ready for the renderer's FileReader.
struct TexturePath {
  std::string path{};
};

/// The value of a parameter: a number, a vector, a colour, a gradient or a texture. Each converts to it.
struct ParameterValue {
  /// A Point is a position in the world. Set one with a Vec3.
  enum class Type { Float, Vec3, Color, Point, Gradient, Texture };

  ParameterValue(float number = 0) : values{number, 0, 0, 0} {}
  ParameterValue(Vec3 vector) : type(Type::Vec3), values{vector.x, vector.y, vector.z, 0} {}
  ParameterValue(Color color) : type(Type::Color), values{color.r, color.g, color.b, color.a} {}
  ParameterValue(Gradient given) : type(Type::Gradient), gradient(std::move(given)) {}
  ParameterValue(TexturePath given) : type(Type::Texture), texture(std::move(given.path)) {}

  Type type = Type::Float;
  float values[4]{};
  Gradient gradient{};
  std::string texture{};
};

/// A parameter's index in Effect::parameters(). It saves looking the name up on each frame.
enum class ParameterId : std::uint32_t {};

struct ParameterInfo {
  std::string name;
  ParameterValue fallback;  ///< The file's default. It also gives the type.
};

/// A compiled effect. It never changes, copies are cheap, and any number of worlds and threads may share it.
class Effect {
 public:
  /// An empty one, to assign to later. It has no name, emitters or parameters, and World::play refuses it.
  Effect() = default;
  /// False if it is empty.
  explicit operator bool() const { return compiled_ != nullptr; }
  /// Copies are equal. Two loads of one file are not.
  friend bool operator==(const Effect&, const Effect&) = default;

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& path() const;
  /// The file's seed. Pass it to World::play to get just what the editor shows.
  [[nodiscard]] std::uint32_t seed() const;
  /// Steps a second.
  [[nodiscard]] int stepRate() const;
  /// The file's `scale` and `timeScale`, which multiply an instance's own. A World's seconds leave this time scale out.
  [[nodiscard]] float scale() const;
  [[nodiscard]] double timeScale() const;
  /// Whether it was made to blend sRGB-encoded numbers, as an ordinary window does (gl::Target::Gamma), and not light.
  [[nodiscard]] bool blendsInGamma() const;
  /// In the file's order, and then those of each link, as "LINK/EMITTER". World's functions name an emitter by its
  /// index here.
  [[nodiscard]] std::span<const std::string> emitterNames() const;
  [[nodiscard]] std::optional<int> findEmitter(std::string_view name) const;
  /// In the file's order. World's functions name a grid by its index here.
  [[nodiscard]] std::span<const GridInfo> grids() const;
  [[nodiscard]] std::optional<int> findGrid(std::string_view name) const;
  [[nodiscard]] std::span<const ParameterInfo> parameters() const;
  [[nodiscard]] std::optional<ParameterId> findParameter(std::string_view name) const;
  /// The paths of the other files that it was made from, at any depth. Reload it when one of them changes.
  [[nodiscard]] std::span<const std::string> linkedFiles() const;
  /// What was doubtful in the file, though it loaded.
  [[nodiscard]] std::span<const Diagnostic> warnings() const;

 private:
  friend struct Internal;
  friend struct std::hash<Effect>;
  explicit Effect(std::shared_ptr<const CompiledEffect> compiled) : compiled_(std::move(compiled)) {}
  /// Never null: all empty effects share a blank one.
  [[nodiscard]] const std::shared_ptr<const CompiledEffect>& compiled() const;

  std::shared_ptr<const CompiledEffect> compiled_;
};

struct LoadOptions {
  FileReader files{};                  ///< Reads the effect, its links and the assets of its shapes. Empty: from disk.
  const Registry* registry = nullptr;  ///< The game's own modules (motes/module.h). Needed only during the call.
  /// Whether its programs become machine code, on processors and systems that allow it. False leaves them to the
  /// interpreter, which gives the same bits and needs no executable memory.
  bool machineCode = true;
};

/// Reads and compiles the effect at a UTF-8 path. Safe on any thread.
Result<Effect> loadEffect(const std::string& path, const LoadOptions& options = {});

/// The same for bytes in memory. `path` names them in diagnostics, and asset paths are relative to it.
Result<Effect> loadEffectFromMemory(std::string_view bytes, const std::string& path, const LoadOptions& options = {});

/// Reads and decodes each texture and mesh that the effect names, and gives an error for each that fails.
std::vector<Diagnostic> checkAssets(const Effect& effect, const FileReader& files = {});

}  // namespace motes

template <>
struct std::hash<motes::Effect> {
  std::size_t operator()(const motes::Effect& effect) const noexcept {
    return std::hash<const motes::CompiledEffect*>()(effect.compiled_.get());
  }
};
