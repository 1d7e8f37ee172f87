#include "assets/paths.h"

#include <algorithm>

namespace motes {
namespace {

bool isAbsolute(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
}

}  // namespace

std::string asciiLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool isBuiltinPath(std::string_view path) {
  return asciiLowerCase(path.substr(0, kBuiltinPrefix.size())) == kBuiltinPrefix;
}

std::string resolveAssetPath(std::string_view effectPath, std::string_view assetPath) {
  if (isBuiltinPath(assetPath)) return asciiLowerCase(assetPath);
  std::string asset(assetPath);
  std::ranges::replace(asset, '\\', '/');
  if (asset.empty() || isAbsolute(asset)) return asset;
  while (asset.starts_with("./")) asset.erase(0, asset.find_first_not_of('/', 1));
  // ".." stays: behind a symbolic link, it isn't the same as dropping a folder's name.
  const std::size_t slash = effectPath.find_last_of("/\\");
  if (slash == std::string_view::npos) return asset;
  return std::string(effectPath.substr(0, slash + 1)) + asset;
}

}  // namespace motes
