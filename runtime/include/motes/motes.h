// Everything that a game needs to load and play effects. Drawing with OpenGL is in motes/gl.h.
//
// Times are in seconds. Lengths are in metres, unless WorldOptions::unitsPerMetre gives the world a unit of its own. An
// object that has been moved from may only be destroyed or assigned to. A later release may add values to an enum and
// fields to a struct, so give a `switch` a default, and name the fields that you set.
#pragma once

#include "motes/draw_list.h"
#include "motes/effect.h"
#include "motes/version.h"
#include "motes/world.h"
