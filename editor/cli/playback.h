// Playing an effect as the subcommands do: through the public API, with the file's seed, dropping no time.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.h"
#include "motes/motes.h"

namespace motes::cli {

inline constexpr Option kSeedOption{"seed", "N", "The seed, in place of the file's."};
inline constexpr Option kThreadsOption{"threads", "N", "How many threads work. The default, 0, is one for each core."};
inline constexpr Option kSimdOption{"simd", "auto|none",
                                    "With none, runs the scalar kernels. They give the same bits."};
inline constexpr Option kParamOption{"param", "NAME=X[,Y,Z]",
                                     "Sets a parameter. A colour is three or four linear numbers, or '#rrggbb'. "
                                     "Repeat it to set several."};
inline constexpr Option kMoveOption{"move", "X,Y,Z", "The instance's constant velocity, in metres a second."};
inline constexpr Option kJsonOption{"json", "", "Prints JSON."};

/// Prints the effect's warnings, or why it doesn't load.
std::optional<Effect> loadAndReport(const std::string& path);

/// A world, set up by whichever of --seed, --threads, --simd, --param and --move the subcommand has.
class Playback {
 public:
  /// Starts the instances at the origin. Each has the seed after the last one's.
  Playback(const Effect& effect, const Arguments& arguments, int instances = 1, std::uint32_t seedOffset = 0);

  /// Plays one frame.
  void advance(double seconds);
  /// Plays frames up to that time, and cuts the last one to end there exactly. There is always at least one.
  void advanceTo(double seconds, double framesPerSecond = 60, const std::function<void()>& afterFrame = {});

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] Handle instance() const { return instances_.front(); }
  /// The sum of the frames played.
  [[nodiscard]] double time() const { return time_; }

 private:
  void playFrame(double seconds, double end);

  World world_;
  std::vector<Handle> instances_;
  std::optional<Vec3> velocity_;
  double time_ = 0;
};

}  // namespace motes::cli
