#include "compile/look_parameters.h"

#include <algorithm>

#include "assets/paths.h"
#include "base/hashing.h"
#include "compile/birth.h"
#include "compile/link_parameters.h"
#include "compile/material_builder.h"
#include "compile/values.h"
#include "effect/gradient_parameter.h"
#include "model/json.h"
#include "model/value_text.h"

namespace motes {
namespace {

BlockView parameterView(const EffectContext& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.desc.parameters, name, &NamedBlock::name);
  return {effect.catalog, Family::Parameter, found->block, "/parameters/" + found->name};
}

Curve defaultGradient(const EffectContext& effect, std::string_view name) {
  const auto* curve = std::get_if<Curve>(&parameterView(effect, name).value("default").form);
  return curve ? *curve : Curve{};
}

/// A single colour has one.
std::vector<Key> keysOf(const Value& value) {
  const auto* curve = std::get_if<Curve>(&value.form);
  return curve ? curve->keys : std::vector<Key>{{.y = value}};
}

Gradient gradientOf(const Value& value) {
  Gradient gradient;
  for (const Key& key : keysOf(value)) {
    const auto parts = widen(std::get<Constant>(key.y.form), ValueType::Color);
    const auto part = [&](int index) { return static_cast<float>(parts[index]); };
    gradient.keys.push_back({static_cast<float>(key.x), {part(0), part(1), part(2), part(3)}});
  }
  return gradient;
}

struct GradientKey {
  Expr x, color;
};

std::vector<GradientKey> keysInUniforms(const ParticleBuilder& builder, std::string_view name) {
  const CompiledEffect& effect = builder.file().compiled;
  std::uint32_t slot =
      effect.gradientSlots[static_cast<std::size_t>(effect.findParameter(name).value_or(ParameterId{}))];
  const auto read = [&](std::uint32_t at, float least) {
    return builder.graph().uniform(at, Interval::between(least, kMaxParameter));
  };
  std::vector<GradientKey> keys;
  for (; keys.size() < kMaxGradientKeys; slot += kGradientKeySlots)
    keys.push_back({read(slot, -kMaxParameter), vectorOf(4, [&](int part) { return read(slot + 1 + part, 0); })});
  return keys;
}

/// What a value stands for, if it only names one of the file's values.
const Value& followNames(const EffectContext& file, const Value& value) {
  const std::vector<NamedValue>& values = file.desc.values;
  const Value* found = &value;
  for (std::size_t steps = 0; steps < values.size(); ++steps) {
    const auto* reference = std::get_if<ValueRef>(&found->form);
    const auto named = reference ? std::ranges::find(values, reference->name, &NamedValue::name) : values.end();
    if (named == values.end()) break;
    found = &named->value;
  }
  return *found;
}

/// A gradient parameter of the builder's file: what the game sets, what its link gives, or else its default.
std::vector<GradientKey> keysOfParameter(const ParticleBuilder& builder, std::string_view name) {
  const EffectContext& file = builder.file();
  if (!file.outer) return keysInUniforms(builder, name);
  std::vector<GradientKey> keys;
  const Property* binding = findBinding(file, name);
  const auto* given = binding ? std::get_if<Value>(&binding->data) : nullptr;
  const ValueSource source{hashText(name), pointerToBinding(file, name)};
  if (!given) {
    if (binding)
      file.outer->report(Severity::Error, source.pointer,
                         "the parameter " + inQuotes(name) + " is a gradient, and this is text");
    for (const auto& [x, color] : gradientOf(parameterView(file, name).value("default")).keys)
      keys.push_back({x, vec({color.r, color.g, color.b, color.a})});
    return keys;
  }
  ParticleBuilder& link = builder.link();
  const Value& value = followNames(link.file(), *given);
  if (const auto* passedOn = std::get_if<ParameterRef>(&value.form);
      passedOn && isParameter(link.file(), passedOn->name, "gradient"))
    return keysOfParameter(link, passedOn->name);
  if (const auto* curve = std::get_if<Curve>(&value.form);
      curve && curve->repeats && !defaultGradient(file, name).repeats) {
    file.outer->report(Severity::Warning, source.pointer,
                       "a link gives only the keys, and the default of " + inQuotes(name) + " doesn't repeat");
  }
  const std::vector<Key> bound = keysOf(value);
  if (bound.size() > kMaxGradientKeys ||
      std::ranges::any_of(bound, [](const Key& key) { return key.ease != Ease::Linear; })) {
    link.error(source.pointer,
               "expected a gradient of up to " + std::to_string(kMaxGradientKeys) + " colours, with no easing");
    return {{0, vec({0, 0, 0, 0})}};
  }
  for (const Key& key : bound) {
    const ValueSource ofKey{combine(source.site, keys.size()), source.pointer};
    keys.push_back({static_cast<float>(key.x), finiteOrZero(compileValue(link, key.y, ValueType::Color, ofKey))});
  }
  return keys;
}

/// A pixel knows nothing of links, so it asks its particle for each key.
std::vector<GradientKey> keysAtPixel(MaterialBuilder& pixel, const std::string& name) {
  std::vector<GradientKey> keys(keysOfParameter(pixel.particle(), name).size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = {pixel.ofParticle([=](ParticleBuilder& builder) { return keysOfParameter(builder, name)[i].x; }),
               pixel.ofParticle([=](ParticleBuilder& builder) { return keysOfParameter(builder, name)[i].color; })};
  }
  return keys;
}

/// Its default says what it runs over and whether it repeats. A game or a link may have moved its ends.
Expr positionOnGradient(ParticleBuilder& builder, std::string_view name, const Expr& first, const Expr& last) {
  const Curve usual = defaultGradient(builder.file(), name);
  const Expr along = positionOnCurve(builder, {.over = usual.over}, hashText(name), builder.curveInput);
  if (!usual.repeats) return along;
  const Expr period = max(last - first, 1e-9F);
  const Expr start = usual.randomStart ? builder.random(combine(hashText(name), hashText("randomStart"))) * period : 0;
  return first + mod(along - first + start, period);
}

/// A value that stands for a texture must name a texture parameter.
TextureSource namedTexture(EffectContext& file, const Value& value, const std::string& pointer) {
  const auto* reference = std::get_if<ParameterRef>(&value.form);
  if (reference && isParameter(file, reference->name, "texture")) return textureParameter(file, reference->name);
  file.report(Severity::Error, pointer,
              (reference ? "the parameter " + inQuotes(reference->name) : "this") + R"( is not of type "texture")");
  return {};
}

bool isHueShiftedFromAbove(const EffectContext& file) {
  return file.link && (file.link->has("hueShift") || file.outer->desc.settings.find("hueShift") ||
                       isHueShiftedFromAbove(*file.outer));
}

}  // namespace

bool isParameter(const EffectContext& effect, std::string_view name, std::string_view type) {
  const auto found = std::ranges::find(effect.desc.parameters, name, &NamedBlock::name);
  return found != effect.desc.parameters.end() && found->block.type == type;
}

std::optional<ParameterValue> lookParameterDefault(const Catalog& catalog, const NamedBlock& parameter,
                                                   CompiledEffect& effect) {
  const BlockView view(catalog, Family::Parameter, parameter.block, "/parameters/" + parameter.name);
  if (parameter.block.type == "gradient") return gradientOf(view.value("default"));
  if (parameter.block.type != "texture") return std::nullopt;
  const std::string path = resolveAssetPath(effect.path, view.text("default"));
  effect.assets.push_back({.path = path, .pointer = view.pointerTo("default"), .file = effect.path});
  return TexturePath{path};
}

void reserveGradientUniforms(CompiledEffect& effect) {
  for (const ParameterInfo& parameter : effect.parameters) {
    effect.gradientSlots.push_back(effect.uniformCount);
    if (parameter.fallback.type == ParameterValue::Type::Gradient) effect.uniformCount += kGradientSlots;
  }
}

Expr gradientParameter(ParticleBuilder& builder, std::string_view name) {
  const std::vector<GradientKey> keys =
      builder.pixel ? keysAtPixel(*builder.pixel, std::string(name)) : keysOfParameter(builder, name);
  const Expr x = positionOnGradient(builder, name, keys.front().x, keys.back().x);
  Expr color = keys[0].color;
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
    const Expr slope = 1 / max(keys[i + 1].x - keys[i].x, 1e-9F);
    color = color + (keys[i + 1].color - keys[i].color) * clamp((x - keys[i].x) * slope, 0, 1);
  }
  return max(color, 0);
}

TextureSource textureParameter(EffectContext& effect, std::string_view name) {
  const Property* binding = effect.outer ? findBinding(effect, name) : nullptr;
  if (!binding) {
    return {effect.assetPath(parameterView(effect, name).text("default")),
            effect.outer ? std::nullopt : effect.compiled.findParameter(name)};
  }
  if (const auto* path = std::get_if<std::string>(&binding->data)) return {effect.outer->assetPath(*path)};
  return namedTexture(*effect.outer, std::get<Value>(binding->data), pointerToBinding(effect, name));
}

TextureSource textureOf(EffectContext& effect, const BlockView& block, std::string_view property) {
  const Property* given = block.block().find(property);
  if (const auto* value = given ? std::get_if<Value>(&given->data) : nullptr)
    return namedTexture(effect, *value, block.pointerTo(property));
  const bool hasPath = given || block.declaration().find(property)->defaultValue;
  return {hasPath ? effect.assetPath(block.text(property)) : std::string()};
}

void checkLinkedLook(const ParticleBuilder& builder) {
  EffectContext& file = builder.file();
  if (file.link && file.link->has("hueShift")) builder.link().value(*file.link, "hueShift");
  for (const auto& [name, parameter] : file.desc.parameters) {
    if (parameter.type == "gradient") keysOfParameter(builder, name);
    if (parameter.type != "texture") continue;
    const std::string path = textureParameter(file, name).path;
    const Property* binding = findBinding(file, name);
    // One that is passed on is listed with the outer file's parameters.
    if (path.empty() || (binding && std::holds_alternative<Value>(binding->data))) continue;
    file.compiled.assets.push_back(
        {.path = path,
         .pointer = binding ? pointerToBinding(file, name) : parameterView(file, name).pointerTo("default"),
         .file = binding ? file.outer->path : file.path});
  }
}

Expr hueShiftOf(ParticleBuilder& builder) {
  const EffectContext& file = builder.file();
  const BlockView settings(file.catalog, Family::Effect, file.desc.settings, {}, "effect");
  Expr own = finiteOrZero(builder.value(settings, "hueShift"));
  if (!file.link || !isHueShiftedFromAbove(file)) return own;
  ParticleBuilder& link = builder.link();
  return own + finiteOrZero(link.value(*file.link, "hueShift")) + hueShiftOf(link);
}

float fixedHueShiftOf(EffectContext& effect, const std::string& pointer) {
  const EmitterDesc desc;
  CompiledEmitter compiled;
  EmitterContext emitter(effect, desc, {}, compiled);
  Graph graph;
  ParticleBuilder builder = bornParticle(emitter, graph);
  const std::optional<float> degrees = constantOf(hueShiftOf(builder));
  if (!degrees) effect.report(Severity::Warning, pointer, R"(its colours can follow only a constant "hueShift")");
  return degrees.value_or(0);
}

}  // namespace motes
