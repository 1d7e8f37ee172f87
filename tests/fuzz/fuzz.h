// What the fuzz targets share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "motes/camera.h"
#include "motes/draw_list.h"
#include "motes/motes.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace motes::fuzz {

inline std::string_view asText(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool condition, std::string_view promise) {
  if (condition) return;
  std::fprintf(stderr, "broken promise: %.*s\n", static_cast<int>(promise.size()), promise.data());
  std::abort();
}

/// The paths that a fuzzer makes up never reach the disk.
inline Result<Effect> load(std::string_view text) {
  const auto noFiles = [](const std::string& path, std::size_t) -> Result<std::string> {
    return Error{{{.file = path, .cause = "no such file"}}};
  };
  return loadEffectFromMemory(text, "fuzz.json", {.files = noFiles});
}

/// An effect may rightly ask for millions of particles, which would only look like a hang.
inline World smallWorld() {
  World world;
  world.setBudget({.bytes = std::size_t{1} << 19U, .stepsPerUpdate = 8});
  return world;
}

inline void playBriefly(World& world) {
  DrawList list;
  for (const double seconds : {0.0, 0.02, 0.1}) {
    world.update(seconds);
    world.extract(Camera::perspective({}, 45, 1), list);
  }
}

}  // namespace motes::fuzz
