// Any bytes are either refused with a cause, or become an effect that loads and plays. The corpus has a
// seed for each parser: XML and binary property lists, pex, libGDX, Godot, and each of Effekseer's files.
#include "import/import.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>

#include "fuzz.h"
#include "import/effekseer_files.h"
#include "model/effect_file.h"
#include "modules/builtin.h"

using namespace motes;
using namespace motes::fuzz;

namespace {

/// Holds the one file that an Effekseer effect refers to.
struct Scratch {
  Scratch() { std::filesystem::create_directory(folder); }
  ~Scratch() { std::filesystem::remove_all(folder); }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("motes-fuzz-" + std::to_string(std::random_device()()));
};

/// Four letters in front of the bytes lead them to a parser that a fuzzer would never reach through the outer file.
Result<foreign::Imported> importAny(std::string_view bytes) {
  const auto beside = [](const std::string& name, std::string_view content, const std::string& settings) {
    static const Scratch scratch;
    std::ofstream(scratch.folder / name, std::ios::binary) << content;
    return foreign::importBytes(test::efkproj(test::efkNode("node", settings)), (scratch.folder / "fuzz").string());
  };
  if (bytes.starts_with("EFKM"))
    return beside("m.efkmat", bytes, "RendererCommonValues{Material=128 MaterialFile{Path=m.efkmat}}");
  if (bytes.starts_with("MODL"))
    return beside("m.efkmodel", bytes.substr(4),
                  "DrawingValues{Type=5 Model{Model=m}} GenerationLocationValues{Type=2 Model{Model=m Type=3}}");
  if (bytes.starts_with("CURV"))
    return beside("m.efkcurve", bytes.substr(4), "LocationValues{Type=4 NurbsCurve{FilePath=m}}");
  if (bytes.starts_with("DDS ")) return beside("t.dds", bytes, "RendererCommonValues{ColorTexture=t.dds}");
  // With no such folder, the paths that a fuzzer makes up never reach the disk.
  return foreign::importBytes(bytes.starts_with("TREE") ? test::efkefc(bytes.substr(4)) : std::string(bytes),
                              "/no such folder/fuzz");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Result<foreign::Imported> imported = importAny(asText(data, size));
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
