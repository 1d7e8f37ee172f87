// Any text either gets an error at one of its columns, or is a formula that leaves every particle finite.
#include <cmath>
#include <vector>

#include "fuzz.h"
#include "model/json.h"

using namespace motes;
using namespace motes::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string formula = R"({"expr": )" + printJson(asText(data, size)) + '}';
  const Result<Effect> effect = load(R"({"motes": 1, "parameters": {"power": {"type": "float", "default": 2}},
    "values": {"wobble": {"noise": [0, 1]}},
    "emitters": [{"name": "a", "spawners": [{"type": "burst", "count": 5}], "initial": {"speed": 1, "spread": 90},
                  "renderers": [{"type": "sprite"}], "modules": [{"type": "gravity", "acceleration": )" +
                                     formula + "}]}]}");
  if (!effect) {
    for (const Diagnostic& diagnostic : effect.error().diagnostics) {
      require(diagnostic.line > 0 || static_cast<std::size_t>(diagnostic.column) <= size + 1,
              "the column is in the text");
    }
    return 0;
  }
  World world = smallWorld();
  const Handle instance = world.play(*effect, {.keep = true});
  playBriefly(world);
  std::vector<Particle> particles;
  world.readParticles(instance, 0, particles);
  for (const Particle& particle : particles) {
    for (const Vec3 vector : {particle.position, particle.velocity}) {
      require(std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z), "the state is finite");
    }
  }
  return 0;
}
