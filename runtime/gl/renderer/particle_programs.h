// The variants of the particle shader, compiled when first needed.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>

#include "gl/core/objects.h"

namespace motes::gl {

inline constexpr int kAtlasUnit = 0, kMaterialsUnit = 1, kRibbonUnit = 2, kSceneDepthUnit = 3, kSceneColorUnit = 4;

/// How much of the shader is compiled in. There are few, since each is a pause in the frame that first needs it.
enum class Level { Plain, Unlit, Full };

Level levelOf(const Material& material);

class ParticlePrograms {
 public:
  explicit ParticlePrograms(const Api& gl) : gl_(gl) {}

  /// The program for a batch of this material, mixed with others of at most that level. If the material's snippet
  /// doesn't compile, one that draws magenta.
  const Program& find(const Material& material, Level level);
  /// Adds an error if the material's snippet doesn't compile.
  void check(const Material& material, std::vector<Diagnostic>& problems);
  /// Call it once for each list. It drops the snippets that an editor has left behind.
  void sweep();

 private:
  struct Variants {
    std::map<int, Program> programs;
    std::uint64_t lastUse = 0;
  };

  const Program& compile(const Material& material, Level level, const std::string& snippet);

  const Api& gl_;
  std::unordered_map<std::string, Variants> bySnippet_;
  std::uint64_t sweeps_ = 0;
};

}  // namespace motes::gl
