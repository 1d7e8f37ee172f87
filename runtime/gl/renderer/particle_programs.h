// The variants of the particle shader, compiled when first needed.
#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "gl/renderer/particle_shader.h"

namespace motes::gl {

class ParticlePrograms {
 public:
  /// `output` is shaders/output.glsl, as OutputPrograms has it.
  ParticlePrograms(const Api& gl, std::string output) : gl_(gl), output_(std::move(output)) {}

  /// The program for a batch that holds this material, and others of the list of at most that level. If the material's
  /// snippet doesn't compile, the program draws magenta.
  const Program& find(const Material& material, Level level);
  /// Compiles all that the material may be drawn with, beside any that has been prepared.
  void prepare(const Material& material, Level least);
  /// Adds an error if the material's snippet doesn't compile.
  void check(const Material& material, std::vector<Diagnostic>& problems);
  /// Call it first, for each list. When too many shaders are kept, it drops those that the last list didn't use.
  void begin(std::span<const Material* const> materials, render::SamplingFeatures features);

 private:
  struct Shader {
    Shader(const Api& gl, const ShaderContents& contents)
        : programs(contents.programs), features(contents.features), program(gl, contents) {}

    render::ProgramSet programs;
    render::SamplingFeatures features;
    ParticleShader program;
    std::uint64_t lastUse = 0;
  };
  /// The shaders that differ only in the materials' programs and the sampling that they hold.
  struct Variant {
    std::list<Shader> shaders;
    render::ProgramHistory history;
  };

  const Program& compile(const Material& material, Level level, const std::string& snippet, bool isAhead = false);
  /// The programs of all the list's materials that can share a batch with this one.
  const render::ProgramSet& neededFor(const Material& material);

  const Api& gl_;
  std::string output_;
  std::map<std::tuple<ShaderVariant, std::string>, Variant, std::less<>> variants_;  ///< With their snippet.
  std::size_t shaderCount_ = 0;
  /// For the present list: a material of each kind of sprite batch, and what that needs.
  std::vector<std::pair<const Material*, render::ProgramSet>> batchKinds_;
  std::size_t batchKindCount_ = 0;
  render::ProgramSet ofOne_;  ///< For a material that shares no batch.
  render::SamplingFeatures features_;
  std::uint64_t sweeps_ = 0;
};

}  // namespace motes::gl
