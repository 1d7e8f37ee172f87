#include <algorithm>
#include <chrono>

#include "authoring/summary.h"
#include "check/check.h"
#include "check/shader_log.h"
#include "gl/authoring/gl.h"
#include "stage/headless.h"

namespace motes::check {
namespace {

constexpr std::chrono::seconds kTimeLimit{10};

Diagnostic unchecked(const Material& material, const std::string& reason) {
  return {.severity = Severity::Warning,
          .file = material.file,
          .pointer = material.pointer + "/shader",
          .cause = "this shader was not checked, nor any after it: " + reason};
}

}  // namespace

std::vector<Diagnostic> checkShaders(const Effect& effect, const IsCancelled& isCancelled) {
  std::vector<const Material*> materials = authoring::materials(effect);
  std::erase_if(materials, [](const Material* material) { return material->shader.empty(); });
  if (materials.empty()) return {};
  const auto context = stage::HeadlessContext::create();
  if (!context) return {unchecked(*materials[0], "there is no OpenGL here: " + context.error().diagnostics[0].cause)};

  const gl::Api api(stage::HeadlessContext::getProcAddress);
  gl::OutputPrograms plain(api, false, "");
  gl::ParticlePrograms& programs = plain.particles();
  const auto deadline = std::chrono::steady_clock::now() + kTimeLimit;
  std::vector<Diagnostic> problems;
  for (const Material* material : materials) {
    if (isCancelled && isCancelled()) break;
    if (std::chrono::steady_clock::now() > deadline) {
      problems.push_back(
          unchecked(*material, "the ones before took over " + std::to_string(kTimeLimit.count()) + " s to compile"));
      break;
    }
    const std::size_t before = problems.size();
    programs.check(*material, problems);
    if (problems.size() > before) problems.back().cause = explainShaderLog(problems.back().cause, material->shader);
  }
  return problems;
}

}  // namespace motes::check
