#include "play/files.h"

#include "assets/files.h"
#include "engine/object.h"
#include "model/effect_file.h"
#include "model/json.h"
#include "model/unicode.h"

namespace motes::godot {

Result<std::string> readGodotFile(const std::string& path, std::size_t maxBytes) {
  constexpr std::int64_t kHashOfOpen = 1247358404;
  constexpr int kRead = 1;
  const Object file(Object::callStatic("FileAccess"_n, "open"_n, kHashOfOpen, {path, kRead}));
  if (!file) return fileError(path, "Godot can't open it");
  const auto size = file.call<std::size_t>("get_length"_n);
  if (size > maxBytes)
    return fileError(path, "it is larger than the limit of " + std::to_string(maxBytes >> 20U) + " MiB");
  const std::vector<std::uint8_t> bytes = file.call<Variant>("get_buffer"_n, size).unpacked<std::uint8_t>();
  return std::string(bytes.begin(), bytes.end());
}

FileStamp stampOfGodotFile(const std::string& path) {
  // Godot's own times of files are whole seconds, which would miss a quick second save.
  return stampOf(Object::singleton("ProjectSettings"_n).call<std::string>("globalize_path"_n, path), {});
}

bool isEffectFile(const std::string& path) {
  if (!asciiLowerCase(path).ends_with(".json")) return false;
  const Result<std::string> bytes = readGodotFile(path, kMaxFileBytes);
  const std::string text = bytes ? toUtf8(*bytes).text : "";
  if (text.find("\"motes\"") == std::string::npos) return false;
  // One with a syntax error is still an effect, whose node then shows the error.
  const Result<JsonDocument> parsed = parseJson(text, path);
  const auto has = [&](const std::string& key) {
    return parsed ? parsed->root.find(key) != nullptr : text.find('"' + key + '"') != std::string::npos;
  };
  return has("motes") && (has("emitters") || has("links") || has("grids"));
}

}  // namespace motes::godot
