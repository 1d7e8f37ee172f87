// Effects from other tools: cocos2d .plist, Starling .pex, libGDX .p, and Godot scenes and resources.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/model.h"
#include "files/policy.h"

namespace motes::foreign {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{64} << 20U;
inline constexpr std::size_t kBytesToDetect = 8192;
inline constexpr double kLeastScale = 1e-5, kMostScale = 1000;

enum class Format { Plist, Pex, Gdx, Godot };

struct ImportOptions {
  double scale = 0.01;  ///< Metres for each pixel of a 2D effect.
  bool flipY = false;   ///< Turns the motion of a plist or pex upside down.
  std::string node{};   ///< The name or path of one particle node of a Godot scene. Empty: all of them.
};

/// A texture or mesh that belongs beside the effect, which names it by `name`.
struct AssetFile {
  std::string name;
  std::string bytes;
};

/// A converted effect, in memory. It loads with no error.
struct Imported {
  Format format = Format::Plist;
  EffectDesc effect{};
  std::vector<AssetFile> assets{};
  std::vector<Diagnostic> warnings{};
  bool usesScale = false;                ///< Whether any of it was measured in pixels.
  std::vector<std::string> nodes{};      ///< The path of every particle node of a Godot scene, chosen or not.
  std::vector<std::string> filesRead{};  ///< The source, and what it refers to.
};

/// Judges by the first kBytesToDetect, whatever the file is called.
std::optional<Format> detectFormat(std::string_view bytes);

/// Reads the file at a UTF-8 path, and others only from its folder or its Godot project. It writes nothing.
Result<Imported> importEffect(const std::string& path, const ImportOptions& options = {});
/// The same for bytes in memory, as if they lay at `path`.
Result<Imported> importBytes(std::string_view bytes, const std::string& path, const ImportOptions& options = {});

/// Writes the effect at `path` and its assets beside it, or fails and leaves the folder as it was. No file but `path`
/// is replaced: an asset whose name is taken gets another. Gives the paths of the files that it wrote.
Result<std::vector<std::string>> writeImported(const Imported& imported, const std::string& path, bool force = false);
/// Why writeImported would refuse that path without `force`.
std::optional<files::WriteError> checkOutput(const Imported& imported, const std::string& path);

}  // namespace motes::foreign
