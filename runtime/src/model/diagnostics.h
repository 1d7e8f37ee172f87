// Joining lists of diagnostics.
#pragma once

#include <span>
#include <vector>

#include "motes/result.h"

namespace motes {

/// Leaves out a repeat, and all past a hundred.
void addOnce(Diagnostic diagnostic, std::vector<Diagnostic>& all);

/// Adds all of `found`, replacing any of `all` with the same pointer and cause: a load only warns of a shape's
/// missing asset, which checkAssets calls an error.
void addOrRaise(std::span<const Diagnostic> found, std::vector<Diagnostic>& all);

}  // namespace motes
