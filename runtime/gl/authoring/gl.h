// What the editor and the command may use of the GL back end's private parts: its entry points, its objects, and the
// programs, lights and depth with which a stage is drawn to match the particles.
#pragma once

#include "gl/compute/compute_api.h"
#include "gl/core/objects.h"
#include "gl/core/state_guard.h"
#include "gl/renderer/output_programs.h"
#include "gl/renderer/uniforms.h"
#include "render/depth_mapping.h"
