#include <QRegularExpression>
#include <algorithm>
#include <chrono>

#include "authoring/summary.h"
#include "check/check.h"
#include "gl/authoring/gl.h"
#include "stage/headless.h"

namespace motes::check {
namespace {

constexpr std::chrono::seconds kTimeLimit{10};

/// The first error of a driver's log, with its line in the snippet. The errors after it mostly follow from it.
std::string firstError(const std::string& log, const std::string& snippet) {
  // Mesa writes "0:2(7): error: TEXT", NVIDIA "0(2) : error C1008: TEXT", and others "ERROR: 0:2: TEXT".
  static const QRegularExpression kError(R"((?|\d+[:(](\d+)[\d()]* ?: [a-z ]*error[^:]*|ERROR: \d+:(\d+)): (.+))");
  const QRegularExpressionMatch match = kError.match(QString::fromStdString(log));
  if (!match.hasMatch()) return QString::fromStdString(log).simplified().toStdString();
  // An unclosed bracket is only noticed in the text that follows the snippet.
  const bool isWithin = match.captured(1).toInt() <= std::ranges::count(snippet, '\n') + 1;
  return "the shader doesn't compile: " + (isWithin ? "line " + match.captured(1).toStdString() : "at its end") + ": " +
         match.captured(2).trimmed().toStdString();
}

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
    if (problems.size() > before) problems.back().cause = firstError(problems.back().cause, material->shader);
  }
  return problems;
}

}  // namespace motes::check
