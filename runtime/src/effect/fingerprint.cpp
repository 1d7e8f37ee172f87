#include "effect/fingerprint.h"

#include <bit>
#include <type_traits>

#include "base/hashing.h"

namespace motes {
namespace {

struct Digest {
  template <class First, class Second, class... Rest>
  std::uint64_t operator()(const First& first, const Second& second, const Rest&... rest) const {
    return combine((*this)(first), (*this)(second, rest...));
  }
  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  std::uint64_t operator()(Whole number) const {
    return static_cast<std::uint64_t>(number);
  }
  template <class Item>
  std::uint64_t operator()(const std::vector<Item>& items) const {
    std::uint64_t digest = 0;
    for (const Item& item : items) digest = combine(digest, (*this)(item));
    return digest;
  }
  template <class Item>
  std::uint64_t operator()(const std::optional<Item>& item) const {
    return item ? (*this)(1, *item) : 0;
  }
  template <class... Forms>
  std::uint64_t operator()(const std::variant<Forms...>& form) const {
    return std::visit(*this, form);
  }

  std::uint64_t operator()(const char* text) const { return hashText(text); }
  std::uint64_t operator()(const std::string& text) const { return hashText(text); }
  std::uint64_t operator()(double number) const { return std::bit_cast<std::uint64_t>(number); }
  std::uint64_t operator()(const Coordinates& p) const { return (*this)(p[0], p[1], p[2]); }
  std::uint64_t operator()(const Constant& c) const {
    return (*this)(c.width, c.parts[0], c.parts[1], c.parts[2], c.parts[3]);
  }
  std::uint64_t operator()(const Range& range) const { return (*this)("range", range.ends); }
  std::uint64_t operator()(const Tangents& tangents) const { return (*this)(tangents.in, tangents.out); }
  std::uint64_t operator()(const Key& key) const { return (*this)(key.x, key.y, key.ease, key.tangents); }
  std::uint64_t operator()(const Curve& curve) const {
    const char* form = curve.randomStart ? "wave" : curve.repeats ? "cycle" : "curve";
    return (*this)(form, curve.keys, curve.over);
  }
  std::uint64_t operator()(const ParameterRef& parameter) const { return (*this)("param", parameter.name); }
  std::uint64_t operator()(const ValueRef& reference) const { return (*this)("ref", reference.name); }
  std::uint64_t operator()(const Formula& formula) const { return (*this)("expr", formula.text); }
  std::uint64_t operator()(const Noise& noise) const {
    return (*this)("noise", noise.ends, noise.frequency, noise.over);
  }
  std::uint64_t operator()(const Math& math) const { return (*this)("math", math.op, math.operands); }
  std::uint64_t operator()(const Value& value) const { return (*this)(value.form); }
  std::uint64_t operator()(const NamedValue& named) const { return (*this)(named.name, named.value); }
  std::uint64_t operator()(const NamedBlock& named) const { return (*this)(named.name, named.block); }

  std::uint64_t operator()(const Block& block) const {
    std::uint64_t sum = 0;  // The order of keys doesn't count.
    for (const Property& property : block.properties) {
      // A slot that holds only a texture counts as that path, which is how a file writes it.
      const auto* slot = std::get_if<Block>(&property.data);
      const bool isPath = slot && slot->type == property.name && holdsOnlyTexture(*slot);
      sum += (*this)(property.name, isPath ? slot->properties[0].data : property.data);
    }
    return (*this)(block.type, sum);
  }

  std::uint64_t operator()(const EmitterDesc& e) const {
    return (*this)(e.settings, e.attributes, e.spawners, e.shape, e.initial, e.modules, e.events, e.renderers);
  }

  std::uint64_t operator()(const GridDesc& g) const {
    return (*this)(g.settings, g.materials, g.reactions, g.fills, g.sources, g.drains);
  }
};

}  // namespace

std::uint64_t fingerprintOf(const EffectDesc& effect) {
  Block settings = effect.settings;
  settings.erase("name");
  settings.erase("help");
  std::uint64_t digest = Digest()(settings, effect.parameters, effect.values, effect.emitters);
  if (!effect.grids.empty()) digest = Digest()(digest, effect.grids);
  // What a linked file says counts, and where it lies doesn't.
  for (Block link : effect.links) {
    link.erase("file");
    digest = Digest()(digest, link);
  }
  return digest;
}

}  // namespace motes
