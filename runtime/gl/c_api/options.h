// The renderer's options, between C and C++.
#pragma once

#include <optional>

#include "motes/gl.h"
#include "motes/motes_c_gl.h"

namespace motes::c_api {

/// For these two, null is the default. The first gives none for an unknown choice.
std::optional<gl::DrawOptions> drawOptionsOf(const MotesGlDrawOptions* options);
gl::PostOptions postOptionsOf(const MotesGlPostOptions* options);
/// It leaves out `shading` and `pace`, which only a game sets.
MotesGlDrawOptions drawOptionsToC(const gl::DrawOptions& options);

}  // namespace motes::c_api
