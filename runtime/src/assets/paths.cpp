#include "assets/paths.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <vector>

namespace motes {
namespace {

bool isAbsolute(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
}

std::string withForwardSlashes(std::string_view path) {
  std::string forward(path);
  std::ranges::replace(forward, '\\', '/');
  return forward;
}

/// What comes before the first name.
std::string_view rootOf(std::string_view path) {
  const std::size_t colon = path.find(':');
  const std::size_t start = colon < path.find('/') ? colon + 1 : 0;
  const std::size_t slashes = std::min(path.find_first_not_of('/', start), path.size()) - start;
  // Two slashes start a server's name, and a scheme may have three. A drive has one.
  const bool isScheme = start > 2;
  const std::size_t most = isScheme ? 3 : start == 0 && slashes == 2 ? 2 : 1;
  return path.substr(0, start + std::min(slashes, most));
}

enum class ParentSteps { Keep, Resolve };

std::string tidied(std::string_view given, ParentSteps parents) {
  const std::string path = withForwardSlashes(given);
  std::string tidy(rootOf(path));
  std::vector<std::string_view> names;
  for (std::string_view rest = std::string_view(path).substr(tidy.size()); !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    const bool climbs = name == ".." && parents == ParentSteps::Resolve;
    if (name.empty() || name == "." || (climbs && names.empty() && tidy == "/")) continue;
    if (climbs && !names.empty() && names.back() != "..") {
      names.pop_back();
    } else {
      names.push_back(name);
    }
  }
  for (std::size_t i = 0; i < names.size(); ++i) tidy.append(i > 0 ? "/" : "").append(names[i]);
  return tidy.empty() && !path.empty() ? "." : tidy;
}

}  // namespace

bool isBuiltinPath(std::string_view path) {
  return asciiLowerCase(path.substr(0, kBuiltinPrefix.size())) == kBuiltinPrefix;
}

std::string resolveAssetPath(std::string_view effectPath, std::string_view assetPath) {
  if (isBuiltinPath(assetPath)) return asciiLowerCase(assetPath);
  // On disk, ".." behind a symbolic link isn't the same as dropping a folder's name.
  std::string asset = tidied(assetPath, ParentSteps::Keep);
  if (asset.empty() || isAbsolute(asset)) return asset;
  const std::size_t slash = effectPath.find_last_of("/\\");
  if (slash == std::string_view::npos) return asset;
  return std::string(effectPath.substr(0, slash + 1)) + asset;
}

std::string normalizePath(std::string_view path) { return tidied(path, ParentSteps::Resolve); }

std::string percentDecoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const char* digits = uri.data() + i + 1;
    std::uint8_t code = 0;
    const bool escape =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    text += escape ? static_cast<char>(code) : uri[i];
    if (escape) i += 2;
  }
  return text;
}

}  // namespace motes
