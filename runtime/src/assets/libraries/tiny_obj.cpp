#define TINYOBJLOADER_IMPLEMENTATION
#include "assets/libraries/tiny_obj.h"
