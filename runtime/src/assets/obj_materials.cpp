#include "assets/obj_materials.h"

#include <algorithm>
#include <sstream>

#include "assets/files.h"
#include "assets/paths.h"
#include "model/unicode.h"

namespace motes::assets {
namespace {

constexpr std::string_view kBlank = " \t";

/// Without the blanks, or the quotes, round it.
std::string_view bareName(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  text = text.substr(0, text.find_last_not_of(kBlank) + 1);
  const bool isQuoted = text.starts_with('"') && text.size() > 1 && text.find('"', 1) == text.size() - 1;
  return isQuoted ? text.substr(1, text.size() - 2) : text;
}

std::string asOneWord(std::string_view name) {
  std::string word(name);
  std::ranges::replace_if(word, [](char c) { return kBlank.find(c) != std::string_view::npos; }, '\x1F');
  return word;
}

/// Replaces what follows `keyword` on each line that starts with it.
std::string rewriteArguments(std::string_view text, std::string_view keyword,
                             const std::function<std::string(std::string_view)>& rewrite) {
  std::string rewritten;
  while (!text.empty()) {
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    const std::string_view line = text.substr(0, end), statement = bareName(line);
    if (statement.starts_with(keyword) && statement.find_first_of(kBlank) == keyword.size()) {
      rewritten.append(keyword).append(" ").append(rewrite(bareName(statement.substr(keyword.size()))));
    } else {
      rewritten += line;
    }
    rewritten += text.substr(line.size(), 1);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return rewritten;
}

/// Some exporters write "my\ file.mtl".
std::string withoutEscapes(std::string_view name) {
  std::string plain;
  for (const char letter : name) {
    if (letter == ' ' && plain.ends_with('\\')) plain.pop_back();
    plain += letter;
  }
  return plain;
}

/// Cuts a list after each name that ends in ".mtl", since a name may hold spaces too.
std::vector<std::string_view> fileNames(std::string_view list) {
  std::vector<std::string_view> names;
  const std::string lower = asciiLowerCase(list);
  std::size_t start = 0;
  for (std::size_t at = lower.find(".mtl"); at != std::string::npos; at = lower.find(".mtl", at + 1)) {
    const std::size_t end = at + (list.substr(at + 4).starts_with('"') ? 5 : 4);
    if (end < list.size() && kBlank.find(list[end]) == std::string_view::npos) continue;
    names.push_back(bareName(list.substr(start, end - start)));
    start = end;
  }
  const std::string_view rest = bareName(list.substr(start));
  if (!rest.empty() && !rest.starts_with('#')) names.push_back(rest);
  return names;
}

/// The mask's alpha or, if it is opaque all over, its red.
void takeAlpha(Image& image, const Image& mask) {
  std::size_t channel = 0;
  for (std::size_t i = 3; i < mask.pixels.size() && channel == 0; i += 4) channel = mask.pixels[i] < 255 ? 3 : 0;
  const std::size_t width = image.width, height = image.height;
  for (std::size_t y = 0; y < height; ++y) {
    const std::uint8_t* row = &mask.pixels[4 * (y * mask.height / height) * mask.width];
    for (std::size_t x = 0; x < width; ++x)
      image.pixels[4 * (y * width + x) + 3] = row[4 * (x * mask.width / width) + channel];
  }
}

}  // namespace

std::string ObjMaterialFiles::protectNames(std::string_view text) {
  const auto keyOf = [this](std::string_view list) {
    return lists_.emplace(std::to_string(lists_.size()), list).first->first;
  };
  return rewriteArguments(rewriteArguments(text, "mtllib", keyOf), "usemtl", asOneWord);
}

bool ObjMaterialFiles::operator()(const std::string& key, std::vector<tinyobj::material_t>* materials,
                                  std::map<std::string, int>* indices, std::string* /*warning*/,
                                  std::string* /*error*/) {
  const std::string list = withoutEscapes(lists_[key]);
  for (const std::string_view name : fileNames(list)) {
    const std::string path = resolveAssetPath(source_.path, name);
    if (!pathsRead_.insert(normalizePath(path)).second) continue;
    if (const auto cause = read(path, *materials, *indices)) source_.warn("its materials " + path + ": " + *cause);
  }
  return true;
}

std::optional<std::string> ObjMaterialFiles::read(const std::string& path, std::vector<tinyobj::material_t>& materials,
                                                  std::map<std::string, int>& indices) const {
  const Result<std::string> bytes = readAsset(path, source_.files);
  if (!bytes) return firstCause(bytes.error());
  const DecodedText decoded = toUtf8(*bytes);
  if (decoded.error) return decoded.error->cause;
  // A material that gives no colour would be black.
  const auto whiteMaterial = [](std::string_view name) { return asOneWord(name) + "\nKd 1 1 1"; };
  std::istringstream stream(rewriteArguments(decoded.text, "newmtl", whiteMaterial));
  const std::size_t first = materials.size();
  tinyobj::LoadMtl(&indices, &materials, &stream, nullptr, nullptr);
  for (tinyobj::material_t& material : std::span(materials).subspan(first)) {
    for (std::string* name : {&material.diffuse_texname, &material.alpha_texname}) {
      *name = resolveAssetPath(path, withoutEscapes(bareName(*name)));
    }
  }
  return std::nullopt;
}

Result<Image> readObjTexture(const MeshSource& source, const std::string& colorPath, const std::string& alphaPath) {
  if (alphaPath.empty() || alphaPath == colorPath) return source.readTexture(colorPath);
  Result<Image> mask = source.readTexture(alphaPath);
  if (!mask) return mask;
  Result<Image> image = colorPath.empty()
                            ? Image{mask->width, mask->height, std::vector<std::uint8_t>(mask->pixels.size(), 255)}
                            : source.readTexture(colorPath);
  if (image) takeAlpha(*image, *mask);
  return image;
}

}  // namespace motes::assets
