// Everything that a game needs to load and play effects. Drawing with OpenGL is in motes/gl.h.
#pragma once

#include "motes/effect.h"
#include "motes/world.h"
