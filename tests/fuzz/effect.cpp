// Any bytes either get an error, or are an effect that saves without change and plays.
#include "fuzz.h"
#include "model/effect_file.h"
#include "modules/builtin.h"

using namespace motes;
using namespace motes::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const EffectFile file = readEffect(asText(data, size), "fuzz.json", builtinCatalog());
  if (!file.effect) {
    require(!file.diagnostics.empty(), "a refusal has a cause");
    return 0;
  }
  const std::string saved = writeEffect(*file.effect, builtinCatalog());
  const EffectFile again = readEffect(saved, "fuzz.json", builtinCatalog());
  require(again.effect == file.effect, "saving loses nothing");
  require(writeEffect(*again.effect, builtinCatalog()) == saved, "a second save changes nothing");

  if (const Result<Effect> effect = load(asText(data, size))) {
    World world = smallWorld();
    world.play(*effect, {.prewarm = 0});
    playBriefly(world);
  }
  return 0;
}
