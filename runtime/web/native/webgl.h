// OpenGL ES 3.0, as src/webgl.ts makes it out of a WebGL 2 context.
#pragma once

#include "motes/gl.h"

namespace motes::web {

gl::Proc findWebGlFunction(const char* name);

}  // namespace motes::web
