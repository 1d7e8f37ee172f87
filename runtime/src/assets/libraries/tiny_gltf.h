// tinygltf in a namespace of our own, so that it can't clash with a game's copy. It touches no file and no image.
#pragma once

#define TINYGLTF_NO_FS
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_INCLUDE_JSON
#define tinygltf motes_tinygltf
#include <tiny_gltf.h>
