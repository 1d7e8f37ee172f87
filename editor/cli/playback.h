// Playing an effect as the subcommands do: through the public API, with the file's seed, dropping no time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/arguments.h"
#include "motes/gl_compute.h"
#include "motes/motes.h"
#include "stage/headless.h"
#include "stage/playback.h"

namespace motes::cli {

inline constexpr Option kSeedOption{"seed", "N", "The seed, in place of the file's."};
inline constexpr Option kThreadsOption{"threads", "N", "How many threads work. The default, 0, is one for each core."};
inline constexpr Option kSimdOption{"simd", "auto|none",
                                    "With none, runs the scalar kernels. They give the same bits."};
inline constexpr Option kParamOption{"param", "NAME=X[,Y,Z]",
                                     "Sets a parameter. A colour is three or four linear numbers, or '#rrggbb'. "
                                     "Repeat it to set several."};
inline constexpr Option kMoveOption{"move", "X,Y,Z", "The instance's constant velocity, in metres a second."};
inline constexpr Option kBackendOption{"backend", "cpu|gpu",
                                       "What runs every emitter and grid. Without it, each has the file's."};
inline constexpr Option kJsonOption{"json", "", "Prints JSON."};

/// Loads the subcommand's file. Prints its warnings, or why it doesn't load.
std::optional<Effect> loadAndReport(const Arguments& arguments);

/// The values of --param, by name.
std::map<std::string, ParameterValue> readParameters(const Effect& effect, const Arguments& arguments);

/// The GPU back end, if --backend or the file asks for it, in an OpenGL context that is then current.
class Gpu {
 public:
  /// With `hasContext` it uses the caller's context, and otherwise makes one.
  Gpu(const Effect& effect, const Arguments& arguments, bool hasContext = false);

  /// Null if nothing asks for it.
  [[nodiscard]] Device* device() const { return compute_ ? compute_->device() : nullptr; }
  [[nodiscard]] bool hasRun() const { return compute_ && compute_->stats().bytes > 0; }
  [[nodiscard]] std::optional<Backend> choice() const { return choice_; }

 private:
  std::optional<Backend> choice_;
  std::unique_ptr<stage::HeadlessContext> context_;
  std::optional<gl::Compute> compute_;
};

using stage::Playback;

/// Starts instances at the origin, as set up by whichever of --seed, --threads, --simd, --param and --move the
/// subcommand has. Each has the seed after the last one's. With no `gpu`, all plays on the CPU.
Playback play(const Effect& effect, const Arguments& arguments, int instances = 1, std::uint32_t seedOffset = 0,
              const Gpu* gpu = nullptr);

/// Prints what has fallen back to the CPU or found no room on the GPU, and returns whether there was an error.
inline bool reportProblems(Playback& playback) { return printDiagnostics(playback.world().takeDiagnostics()); }

}  // namespace motes::cli
