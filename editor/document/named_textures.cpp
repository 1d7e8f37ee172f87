#include "document/named_textures.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "document/operations.h"

namespace motes::editor {
namespace {

constexpr const char* kTextures = "textures";

/// Parts of the formula's own text.
std::vector<std::string_view> sampledIn(std::string_view formula) {
  std::vector<std::string_view> names;
  const std::vector<FormulaToken> tokens = tokenizeFormula(formula);
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i].kind == FormulaToken::Kind::Function && tokens[i].text == "sample")
      names.push_back(tokens[i + 2].text);
  }
  return names;
}

void addSampled(const Value& value, std::set<std::string>& names) {
  const auto* formula = std::get_if<Formula>(&value.form);
  if (!formula) return;
  for (const std::string_view name : sampledIn(formula->text)) names.emplace(name);
}

void renameSampled(Value& value, const std::map<std::string, std::string>& renamed) {
  auto* formula = std::get_if<Formula>(&value.form);
  if (!formula) return;
  const std::string old = formula->text;
  const std::vector<std::string_view> names = sampledIn(old);
  for (const std::string_view name : std::views::reverse(names)) {
    if (const auto found = renamed.find(std::string(name)); found != renamed.end())
      formula->text.replace(static_cast<std::size_t>(name.data() - old.data()), name.size(), found->second);
  }
}

/// Those that can have `textures`.
template <class Desc>
auto renderersOf(Desc& effect) {
  std::vector<decltype(&effect.settings)> renderers;
  for (auto& emitter : effect.emitters) {
    for (auto& renderer : emitter.renderers) {
      if (declarationOf(builtinCatalog(), renderer, Family::Renderer, kTextures)) renderers.push_back(&renderer);
    }
  }
  return renderers;
}

const Block* textureIn(const Block& renderer, std::string_view name) {
  const Property* textures = renderer.find(kTextures);
  const Property* entry = textures ? std::get<Block>(textures->data).find(name) : nullptr;
  return entry ? std::get_if<Block>(&entry->data) : nullptr;
}

void setTexture(Block& renderer, const std::string& name, Block texture) {
  if (!renderer.find(kTextures)) renderer.set({kTextures, Block()});
  std::get<Block>(renderer.find(kTextures)->data).set({name, std::move(texture)});
}

bool reads(const EffectDesc& effect, const Block& renderer, std::string_view name) {
  NamesRead read(effect);
  read.add(renderer);
  return read.contains(name);
}

}  // namespace

std::set<std::string> sampledNames(const Value& value) {
  std::set<std::string> names;
  forEachValue(const_cast<Value&>(value), [&](const Value& inner) { addSampled(inner, names); });
  return names;
}

std::set<std::string> sampledNames(const EffectDesc& effect) {
  std::set<std::string> names;
  forEachValue(const_cast<EffectDesc&>(effect), [&](const Value& inner) { addSampled(inner, names); });
  return names;
}

const Block* findTexture(const EffectDesc& effect, std::string_view name) {
  for (const Block* renderer : renderersOf(effect)) {
    if (const Block* texture = textureIn(*renderer, name)) return texture;
  }
  return nullptr;
}

const Block* rendererReading(const EffectDesc& effect, std::string_view value) {
  for (const Block* renderer : renderersOf(effect)) {
    if (reads(effect, *renderer, value)) return renderer;
  }
  return nullptr;
}

const PropertyData* pictureOf(const EffectDesc& effect, std::string_view value, std::string_view name) {
  const Block* renderer = rendererReading(effect, value);
  const Block* texture = renderer ? textureIn(*renderer, name) : findTexture(effect, name);
  return texture ? propertyOf(*texture, Family::Slot, "texture") : nullptr;
}

bool canHoldTextures(const EffectDesc& effect) { return !renderersOf(effect).empty(); }

std::string uniqueTextureName(const EffectDesc& effect, std::string_view wanted) {
  return firstFree(wanted, [&](const std::string& name) {
    return findTexture(effect, name) || !whyNotVariableName(effect, name).empty();
  });
}

void setPicture(EffectDesc& effect, std::string_view value, const std::string& name, const std::string& path) {
  const std::vector<Block*> all = renderersOf(effect);
  const bool isReached = rendererReading(effect, value) != nullptr, isKept = findTexture(effect, name) != nullptr;
  for (Block* renderer : all) {
    const Block* present = textureIn(*renderer, name);
    // Another renderer may read a picture of its own by the same name.
    const bool isSpare = present && (!isReached || !reads(effect, *renderer, name));
    if (!isSpare && !reads(effect, *renderer, value) && (isKept || isReached || renderer != all.front())) continue;
    Block texture = present ? *present : Block{.type = "namedTexture"};
    texture.set({"texture", path});
    setTexture(*renderer, name, std::move(texture));
  }
}

void adoptTextures(EffectDesc& effect, const Block& textures, std::vector<NamedValue>& readers) {
  const std::vector<Block*> all = renderersOf(effect);
  if (all.empty()) return;
  std::map<std::string, std::string> renamed;
  for (const Property& entry : textures.properties) {
    const std::string& name = renamed[entry.name] = uniqueTextureName(effect, entry.name);
    setTexture(*all.front(), name, std::get<Block>(entry.data));
  }
  for (NamedValue& named : readers) forEachValue(named.value, [&](Value& inner) { renameSampled(inner, renamed); });
}

void shareTextures(EffectDesc& effect) {
  const std::vector<Block*> all = renderersOf(effect);
  if (std::ranges::none_of(all, [](const Block* renderer) { return renderer->find(kTextures) != nullptr; })) return;
  const std::set<std::string> names = sampledNames(effect);
  for (Block* renderer : all) {
    NamesRead read(effect);
    read.add(*renderer);
    for (const std::string& name : names) {
      // A parameter of that name is what the renderer means.
      if (!read.contains(name) || textureIn(*renderer, name) || !whyNotVariableName(effect, name).empty()) continue;
      const Block* kept = findTexture(effect, name);
      if (kept) setTexture(*renderer, name, {kept->type, kept->properties, kept->unknown});
    }
  }
}

void removeUnreadTextures(EffectDesc& effect, const std::set<std::string>& names) {
  const std::set<std::string> read = sampledNames(effect);
  for (Block* renderer : renderersOf(effect)) {
    Property* given = renderer->find(kTextures);
    if (!given) continue;
    std::vector<Property>& entries = std::get<Block>(given->data).properties;
    const auto isUnread = [&](const Property& entry) {
      return names.contains(entry.name) && !read.contains(entry.name);
    };
    if (std::erase_if(entries, isUnread) > 0 && entries.empty()) renderer->erase(kTextures);
  }
}

}  // namespace motes::editor
