// The variants of the particle shader, compiled when first needed.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "gl/core/objects.h"
#include "render/program_sets.h"

namespace motes::gl {

inline constexpr int kAtlasUnit = 0, kMaterialsUnit = 1, kRibbonUnit = 2, kSceneDepthUnit = 3, kSceneColorUnit = 4;

/// How much of the shader is compiled in. There are few, since compiling one stalls the frame that first needs it.
enum class Level { Plain, Unlit, Full };

Level levelOf(const Material& material);

template <class Number>
std::string glslConstant(std::string_view name, Number number) {
  return "const int " + std::string(name) + " = " + std::to_string(static_cast<int>(number)) + ";\n";
}
/// The enumerators and limits that the drawing shaders share with C++.
std::string sharedConstants();

class ParticlePrograms {
 public:
  explicit ParticlePrograms(const Api& gl) : gl_(gl) {}

  /// The program for a batch that holds this material, and others of the list of at most that level. If the material's
  /// snippet doesn't compile, the program draws magenta.
  const Program& find(const Material& material, Level level);
  /// Compiles all that the material may be drawn with, beside any that has been prepared.
  void prepare(const Material& material);
  /// Adds an error if the material's snippet doesn't compile.
  void check(const Material& material, std::vector<Diagnostic>& problems);
  /// Call it first, for each list. When too many shaders are kept, it drops those that the last list didn't use.
  void begin(std::span<const Material* const> materials);

 private:
  struct Shader {
    template <class... Source>
    explicit Shader(render::ProgramSet held, const Source&... source) : programs(std::move(held)), program(source...) {}

    render::ProgramSet programs;
    Program program;
    std::uint64_t lastUse = 0;
  };
  /// The shaders that differ only in the materials' programs that they hold.
  struct Variant {
    std::list<Shader> shaders;
    render::ProgramHistory history;
  };

  const Program& compile(const Material& material, Level level, const std::string& snippet, bool isAhead = false);
  /// The programs of all the list's materials that can share a batch with this one.
  const render::ProgramSet& neededFor(const Material& material);

  const Api& gl_;
  std::map<std::tuple<int, std::string>, Variant, std::less<>> variants_;  ///< By their defines and their snippet.
  std::size_t shaderCount_ = 0;
  /// For the present list: a material of each kind of sprite batch, and what that needs.
  std::vector<std::pair<const Material*, render::ProgramSet>> batchKinds_;
  std::size_t batchKindCount_ = 0;
  render::ProgramSet ofMesh_;
  std::uint64_t sweeps_ = 0;
};

}  // namespace motes::gl
