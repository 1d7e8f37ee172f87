// Arithmetic on the public Vec3, the room that a draw list's records take up, and the format's hashes.
#pragma once

#include "base/hashing.h"
#include "draw/extent.h"
#include "draw/geometry.h"
