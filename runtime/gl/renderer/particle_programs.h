// The variants of the particle shader, compiled when first needed.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "gl/core/objects.h"

namespace motes::gl {

inline constexpr int kMaterialsUnit = 1, kRibbonUnit = 2, kSceneDepthUnit = 3, kSceneColorUnit = 4;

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
  /// `output` is shaders/output.glsl, as a ProgramSet has it.
  ParticlePrograms(const Api& gl, std::string output) : gl_(gl), output_(std::move(output)) {}

  /// The program for a batch that holds this material, and others of at most that level. If the material's snippet
  /// doesn't compile, the program draws magenta.
  const Program& find(const Material& material, Level level);
  /// Adds an error if the material's snippet doesn't compile.
  void check(const Material& material, std::vector<Diagnostic>& problems);
  /// Call it once for each draw list. When too many snippets are kept, it drops those that the last list didn't use.
  void sweep();

 private:
  struct Variants {
    std::map<int, Program> programs;
    std::uint64_t lastUse = 0;
  };

  const Program& compile(const Material& material, Level level, const std::string& snippet);

  const Api& gl_;
  std::string output_;
  std::unordered_map<std::string, Variants> bySnippet_;
  std::uint64_t sweeps_ = 0;
};

}  // namespace motes::gl
