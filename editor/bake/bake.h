// Baking an effect into pictures, for `motes bake` and the editor's dialog.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bake/plan.h"
#include "motes/gl.h"

namespace motes::bake {

struct Outcome {
  enum class Status { Done, Cancelled, Failed };

  Status status = Status::Done;
  std::vector<Diagnostic> diagnostics{};
  std::vector<std::string> files{};  ///< What was written.
  bool canForce = false;             ///< Whether Settings::force would have avoided the failure.
};

/// Draws with the OpenGL context that is current. Unless the outcome is Done, no file is made or changed.
Outcome bake(const Effect& effect, const Settings& settings, const gl::GetProcAddress& getProcAddress,
             const Monitor& monitor = {});

/// Receives a bake as it is made.
struct Viewer {
  int longestSide = 0, mostFrames = 0;  ///< To keep it quick, frames are shrunk and skipped to fit these.
  std::function<void(const Plan&)> showPlan;
  std::function<void(int frame, const stage::Picture&)> showFrame;
};

/// Bakes to a viewer, with the same warnings, and writes nothing.
Outcome preview(const Effect& effect, const Settings& settings, const gl::GetProcAddress& getProcAddress,
                const Viewer& viewer, const Monitor& monitor = {});

/// Whether ffmpeg is installed.
bool canWriteMp4();

}  // namespace motes::bake
