#include <fstream>  // Its writer needs this even without files. The linker drops the writer.
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#include "assets/libraries/tiny_gltf.h"
