// A snapshot is either refused, and changes nothing, or restores to a state that plays.
//
// Random bytes would never pass the checksum. So the input is also read as edits to a real snapshot, whose checksum
// is then mended: its first byte picks an instance's or a world's, and each three after that are an offset and a byte.
#include <span>
#include <vector>

#include "fuzz.h"
#include "world/archive.h"

using namespace motes;
using namespace motes::fuzz;

namespace {

constexpr std::string_view kEffect = R"({"motes": 1, "parameters": {"power": {"type": "float", "default": 2}},
  "emitters": [
    {"name": "a", "duration": 0.25, "loop": true,
     "spawners": [{"type": "rate", "rate": {"expr": "10 * power"}}, {"type": "burst", "count": 2},
                  {"type": "distance", "spacing": 1}],
     "initial": {"lifetime": 0.2, "speed": {"param": "power"}, "spread": 180},
     "modules": [{"type": "gravity"}, {"type": "collide", "shape": {"type": "instance"}}],
     "events": [{"on": "death", "emitter": "b", "signal": "pop"}],
     "renderers": [{"type": "sprite"}, {"type": "trail"}]},
    {"name": "b", "space": "local", "initial": {"lifetime": 0.1}, "renderers": [{"type": "ribbon"}]}]})";

void edit(std::vector<std::byte>& snapshot, std::span<const std::uint8_t> edits) {
  const std::span body = std::span(snapshot).first(snapshot.size() - sizeof(std::uint64_t));
  for (; edits.size() >= 3; edits = edits.subspan(3)) {
    body[(edits[0] + 256U * edits[1]) % body.size()] = std::byte{edits[2]};
  }
  const std::uint64_t checksum = snapshotChecksum(body);
  for (std::size_t i = 0; i < sizeof checksum; ++i)
    snapshot[body.size() + i] = static_cast<std::byte>(checksum >> (8 * i));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Result<Effect> effect = load(kEffect);
  require(static_cast<bool>(effect), effect.error().message());
  World world = smallWorld();
  const Handle instance = world.play(*effect, {.keep = true});
  const Collider ground;
  world.setColliders(instance, {&ground, 1});
  world.kill(world.play(*effect));
  for (int frame = 0; frame < 3; ++frame) {
    world.move(instance, {.position = {static_cast<float>(frame), 0, 0}});
    world.update(0.09);
  }
  world.spawn(instance, 1, 1);

  const std::vector<std::byte> before = world.snapshot();
  const bool isOfWorld = size > 0 && data[0] % 2 == 1;
  const auto restore = [&](std::span<const std::byte> bytes) {
    const bool isTaken = isOfWorld ? static_cast<bool>(world.restore(bytes, {&*effect, 1}))
                                   : static_cast<bool>(world.restore(instance, bytes));
    require(isTaken || world.snapshot() == before, "a refused snapshot changes nothing");
    return isTaken;
  };
  if (!restore(std::as_bytes(std::span(data, size)))) {
    std::vector<std::byte> snapshot = isOfWorld ? before : world.snapshot(instance);
    edit(snapshot, std::span(data, size).subspan(size > 0 ? 1 : 0));
    require(restore(snapshot) || size > 3, "an untouched snapshot is taken");
  }
  playBriefly(world);
  return 0;
}
