#include <fstream>  // It forgets this when told to touch no files.
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#include "assets/libraries/tiny_gltf.h"
