#include "import/designer/settings.h"

#include <algorithm>

#include "import/core/text.h"
#include "import/core/xml.h"

namespace motes::foreign::designer {
namespace {

Entry entryOf(const XmlElement& element) {
  if (element.name == "true" || element.name == "false") return {element.name == "true" ? 1.0 : 0.0, element.line};
  if (element.name == "dict" || element.name == "array") return {.line = element.line};
  return {element.text, element.line};
}

Entries readXmlPlist(std::string_view bytes) {
  const XmlElement root = readXml(bytes);
  const XmlElement& top = root.name == "plist" && !root.children.empty() ? root.children[0] : root;
  if (top.name != "dict") throw ImportError("this is no particle effect: it holds no <dict> of settings", top.line);
  Entries entries;
  for (std::size_t i = 0; i < top.children.size(); i += 2) {
    const XmlElement& key = top.children[i];
    if (key.name != "key") throw ImportError("expected a <key>, not " + inQuotes(key.name), key.line);
    if (i + 1 == top.children.size() || top.children[i + 1].name == "key") {
      throw ImportError("the key " + inQuotes(key.text) + " has no value", key.line);
    }
    entries[std::string(trimmed(key.text))] = entryOf(top.children[i + 1]);
  }
  return entries;
}

}  // namespace

Settings::Settings(Format format, const Entries& entries, Conversion& conversion)
    : format_(format), conversion_(&conversion) {
  for (const auto& [key, entry] : entries) entries_[asciiLowerCase(key)] = entry;
  if (has("maxParticles")) return;
  throw ImportError(has("frames") ? "this is a sprite sheet and no particle effect: it has no maxParticles"
                                  : "this is no particle effect: it has no maxParticles");
}

const Entry* Settings::find(const std::string& key) const {
  const auto found = entries_.find(asciiLowerCase(key));
  return found == entries_.end() ? nullptr : &found->second;
}

std::string Settings::text(const std::string& key) const {
  const Entry* entry = find(key);
  const auto* given = entry ? std::get_if<std::string>(&entry->value) : nullptr;
  return given ? std::string(trimmed(*given)) : std::string();
}

double Settings::number(const std::string& key, double byDefault) const {
  const Entry* entry = find(key);
  if (!entry) return byDefault;
  if (std::holds_alternative<std::monostate>(entry->value)) throw ImportError(key + " must be a number", entry->line);
  std::optional<double> found;
  if (const auto* exact = std::get_if<double>(&entry->value)) {
    found = *exact;
  } else {
    std::string spelling = asciiLowerCase(text(key));
    if (spelling.empty()) return byDefault;
    if (spelling == "true" || spelling == "yes") return 1;
    if (spelling == "false" || spelling == "no") return 0;
    // Some editors write numbers as their user's language does.
    const bool hasComma = spelling.find(',') != std::string::npos;
    std::ranges::replace(spelling, ',', '.');
    found = parseNumber(spelling);
    if (!found) throw ImportError(key + " must be a number, not " + inQuotes(text(key)), entry->line);
    if (hasComma) conversion_->warn("its numbers have commas, which are read as decimal points");
  }
  if (!(std::abs(*found) <= 1e9)) throw ImportError(key + " is beyond the limit of ±1,000,000,000", entry->line);
  return *found;
}

Settings readPlist(std::string_view bytes, Conversion& conversion) {
  return {Format::Plist, bytes.starts_with("bplist") ? readBinaryPlist(bytes) : readXmlPlist(bytes), conversion};
}

Settings readPex(std::string_view bytes, Conversion& conversion) {
  Entries entries;
  for (const XmlElement& element : readXml(bytes).children) {
    const std::string name = asciiLowerCase(element.name);
    for (const auto& [attribute, text] : element.attributes) {
      // A plist's key is the two names joined: <gravity x> is gravityx, and <startColor red> is startColorRed.
      std::string key = attribute == "value" ? name : name + attribute;
      if (key == "texturename") key = "texturefilename";
      if (key == "texturedata") key = "textureimagedata";
      entries[key] = {text, element.line};
    }
  }
  return {Format::Pex, entries, conversion};
}

}  // namespace motes::foreign::designer
