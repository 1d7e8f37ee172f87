// Any bytes are either refused with a cause, or become an effect that loads and plays. The corpus has a
// seed for each parser: XML and binary property lists, pex, libGDX and Godot.
#include "import/import.h"

#include <algorithm>

#include "fuzz.h"
#include "model/effect_file.h"
#include "modules/builtin.h"

using namespace motes;
using namespace motes::fuzz;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // With no such folder, the paths that a fuzzer makes up never reach the disk.
  const Result<foreign::Imported> imported = foreign::importBytes(asText(data, size), "/no such folder/fuzz");
  if (!imported) {
    require(!imported.error().diagnostics.at(0).cause.empty(), "a refusal has a cause");
    return 0;
  }
  for (const foreign::AssetFile& asset : imported->assets) {
    require(asset.name.find_first_of("/\\:") == std::string::npos && !asset.name.starts_with('.'),
            "an asset lies beside the effect");
  }
  const auto files = [&](const std::string& path, std::size_t) -> Result<std::string> {
    const auto found = std::ranges::find(imported->assets, path, &foreign::AssetFile::name);
    require(found != imported->assets.end(), "the effect names only its own assets");
    return found->bytes;
  };
  const Result<Effect> effect =
      loadEffectFromMemory(writeEffect(imported->effect, builtinCatalog()), "fuzz.json", {.files = files});
  require(static_cast<bool>(effect), "the effect loads");
  World world = smallWorld();
  world.play(*effect);
  playBriefly(world);
  return 0;
}
