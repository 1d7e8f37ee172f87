// What loading an effect can't show, for `motes check` and the editor's Problems list. Safe on any thread.
#pragma once

#include <functional>
#include <vector>

#include "authoring/model.h"
#include "motes/effect.h"

namespace motes::check {

/// Asked often. Once it says true, a check soon returns with whatever it has.
using IsCancelled = std::function<bool()>;

/// Plays the effect briefly, however heavy it is. `effect` is `desc`, compiled. Linked files are read from disk.
std::vector<Diagnostic> checkByPlaying(const EffectDesc& desc, const Catalog& catalog, const Effect& effect,
                                       const IsCancelled& isCancelled = {});

/// Compiles each `shader` snippet, in an OpenGL context of its own. The thread must have none current.
std::vector<Diagnostic> checkShaders(const Effect& effect, const IsCancelled& isCancelled = {});

}  // namespace motes::check
