
#include "check/check.h"
#include "authoring/model.h"
#include "authoring/summary.h"
#include "authoring/text.h"
#include "cli/playback.h"
#include "motes/triangles.h"

namespace motes::cli {
namespace {

struct ParticleBudget {
  std::size_t particles = 0;
  double seconds = 0;
  std::uint32_t seeds = 1;
};

std::optional<ParticleBudget> readBudget(const Arguments& arguments) {
  if (arguments.has("time") || arguments.has("seeds")) arguments.require("max-particles");
  const auto particles = arguments.integer("max-particles", {0, 4e9});
  if (!particles) return std::nullopt;
  return ParticleBudget{static_cast<std::size_t>(*particles), arguments.number("time", kSeconds).value_or(30),
                        static_cast<std::uint32_t>(arguments.integer("seeds", {1, 10000}).value_or(1))};
}

bool keepsWithin(const ParticleBudget& budget, const Effect& effect, const Arguments& arguments) {
  std::size_t peak = 0;
  double peakTime = 0;
  std::uint32_t peakSeed = effect.seed();
  for (std::uint32_t offset = 0; offset < budget.seeds; ++offset) {
    Playback playback = play(effect, arguments, 1, offset);
    const auto count = [&] {
      if (playback.world().particleCount() <= peak) return;
      peak = playback.world().particleCount();
      peakTime = playback.time();
      peakSeed = effect.seed() + offset;
    };
    playback.advanceTo(0, 1, count);
    playback.advanceTo(budget.seconds, effect.stepRate() * effect.timeScale(), count);
  }
  const std::string finding = "a peak of " + std::to_string(peak) + " particles, at " +
                              numberText(static_cast<double>(static_cast<std::int64_t>(peakTime * 1000)) / 1000) +
                              " s with seed " + std::to_string(peakSeed);
  if (peak <= budget.particles) {
    print(effect.path() + ": " + finding + '\n');
    return true;
  }
  const std::string cause = finding + ", is over the budget of " + std::to_string(budget.particles);
  printProblem(Diagnostic{.file = effect.path(), .cause = cause}.message());
  return false;
}

/// Prints the file's problems, and gives how many warnings it passes with. None if it fails.
std::optional<std::size_t> checkFile(const std::string& path, const std::optional<ParticleBudget>& budget,
                                     bool isForTriangles, const Arguments& arguments) {
  const Result<std::string> bytes = readFile(path, kMaxFileBytes);
  const Result<Effect> effect = bytes ? loadWithCatalog(*bytes, path, arguments.catalog()) : bytes.error();
  if (!effect) {
    printDiagnostics(effect.error().diagnostics);
    return std::nullopt;
  }
  std::vector<Diagnostic> problems(effect->warnings().begin(), effect->warnings().end());
  addOrRaise(authoring::gpuWarnings(*effect), problems);
  if (isForTriangles) addOrRaise(lossesAsTriangles(*effect), problems);
  addOrRaise(checkAssets(*effect), problems);
  addOrRaise(check::checkShaders(*effect), problems);
  addOrRaise(check::checkByPlaying(*readEffect(*bytes, path, arguments.catalog()).effect, arguments.catalog(), *effect),
             problems);
  const bool hasErrors = printDiagnostics(problems);
  const bool isOverBudget = budget && !keepsWithin(*budget, *effect, arguments);
  if (hasErrors || isOverBudget || (!problems.empty() && arguments.has("strict"))) return std::nullopt;
  return problems.size();
}

std::string verdict(std::optional<std::size_t> warnings) {
  if (!warnings) return "failed";
  if (*warnings == 0) return "ok";
  return "passed with " + std::to_string(*warnings) + (*warnings == 1 ? " warning" : " warnings");
}

Exit checkFiles(const Arguments& arguments) {
  const std::optional<ParticleBudget> budget = readBudget(arguments);
  const bool isForTriangles = arguments.choice("target", {"gl", "triangles"}) == "triangles";
  Exit exit = Exit::Done;
  for (const std::string& path : arguments.files()) {
    const std::optional<std::size_t> warnings = checkFile(path, budget, isForTriangles, arguments);
    print(path + ": " + verdict(warnings) + '\n');
    if (!warnings) exit = Exit::BadInput;
  }
  return exit;
}

}  // namespace

Command checkCommand() {
  return {.name = "check",
          .files = Files::Many,
          .summary = "Validates effects, with their assets and shaders, and plays each briefly.",
          .example = "--strict --max-particles 5000 effects/*.json",
          .options = {{"strict", "", "Fails on a warning too."},
                      {"target", "gl|triangles", "Warns of what the game's way of drawing loses. The default is gl."},
                      {"max-particles", "N", "Plays each effect, and fails if more are ever alive after a step."},
                      {"time", "T", "How many seconds --max-particles plays. The default is 30."},
                      {"seeds", "N", "How many seeds --max-particles tries, from the file's on. The default is 1."},
                      kMoveOption,
                      kThreadsOption},
          .run = checkFiles};
}

}  // namespace motes::cli
