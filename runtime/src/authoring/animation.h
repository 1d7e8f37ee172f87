// A model's animation and bones, and the lathe that built-in meshes are turned on, for the editor's stage.
#pragma once

#include "assets/animated_mesh.h"
#include "assets/builtin/builtin.h"
#include "assets/skeleton.h"
