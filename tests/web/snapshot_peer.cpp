// The server's side of the web tests. It plays an effect for some seconds, from its start or from a snapshot, writes a
// snapshot and prints the hash.
//
//   snapshot_peer EFFECT SECONDS OUT [IN]
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <span>
#include <string>

#include "motes/motes.h"

namespace {

int fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) return fail("usage: snapshot_peer EFFECT SECONDS OUT [IN]");
  const auto effect = motes::loadEffect(argv[1]);
  if (!effect) return fail(effect.error().message());
  motes::World world;
  world.setBudget({.stepsPerUpdate = motes::Budget::kUnlimited});
  const motes::Handle instance = world.play(*effect, {.seed = effect->seed(), .keep = true});
  if (argc > 4) {
    const auto bytes = motes::readFile(argv[4], SIZE_MAX);
    const auto restored = bytes ? world.restore(instance, std::as_bytes(std::span(*bytes))) : bytes.error();
    if (!restored) return fail(restored.error().message());
  }
  world.update(std::stod(argv[2]));
  const std::vector<std::byte> snapshot = world.snapshot(instance);
  std::ofstream file(argv[3], std::ios::binary);
  if (!file.write(reinterpret_cast<const char*>(snapshot.data()), std::ssize(snapshot))) return fail("can't write");
  std::printf("%016" PRIx64, world.hash(instance));
  return 0;
}
