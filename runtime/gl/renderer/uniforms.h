// What all the programs of one draw are told.
#pragma once

#include "gl/core/objects.h"
#include "gl/core/state_guard.h"
#include "render/light_set.h"

namespace motes::gl {

/// The light that each layer adds in DebugView::Overdraw.
inline constexpr std::array<float, 4> kHeatOfLayer{0.08F, 0.016F, 0.005F, 0};

// Each sets uniforms of a program that is in use.

/// uLightCount, uLightPositions and uLightColors.
void setLights(const Program& program, const render::LightSet& lights);
/// The camera, the viewport, the sun, the sky, the fog and the debug view's colour.
void setSurroundings(const Program& program, const DrawList& list, const Viewport& viewport,
                     const DrawOptions& options);

}  // namespace motes::gl
