// tinyobjloader in a namespace of our own, so that it can't clash with a game's copy.
#pragma once

#define tinyobj motes_tinyobj
#include <tiny_obj_loader.h>
