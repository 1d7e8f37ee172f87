// Stands in for libFuzzer: runs a target on each file that it is given.
#include <span>

#include "fuzz.h"

int main(int argc, char** argv) {
  motes::fuzz::require(argc > 1, "the corpus has files");
  for (const char* path : std::span(argv + 1, argv + argc)) {
    std::fprintf(stderr, "%s\n", path);
    const auto bytes = motes::readFile(path, std::size_t{1} << 24U);
    motes::fuzz::require(static_cast<bool>(bytes), "the file can be read");
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size());
  }
}
