#include "compile/look_parameters.h"

#include <algorithm>

#include "compile/birth.h"
#include "effect/gradient_parameter.h"
#include "model/json.h"
#include "model/value_text.h"

namespace motes {
namespace {

BlockView parameterView(const EffectContext& effect, std::string_view name) {
  const auto found = std::ranges::find(effect.desc.parameters, name, &NamedBlock::name);
  return {effect.catalog, Family::Parameter, found->block, "/parameters/" + found->name};
}

Gradient gradientOf(const Value& value) {
  const auto* curve = std::get_if<Curve>(&value.form);
  Gradient gradient;
  for (const Key& key : curve ? curve->keys : std::vector<Key>{{.y = value}}) {
    const auto parts = widen(std::get<Constant>(key.y.form), ValueType::Color);
    const auto part = [&](int index) { return static_cast<float>(parts[index]); };
    gradient.keys.push_back({static_cast<float>(key.x), {part(0), part(1), part(2), part(3)}});
  }
  return gradient;
}

}  // namespace

bool isParameter(const EffectContext& effect, std::string_view name, std::string_view type) {
  const auto found = std::ranges::find(effect.desc.parameters, name, &NamedBlock::name);
  return found != effect.desc.parameters.end() && found->block.type == type;
}

std::optional<ParameterValue> lookParameterDefault(EffectContext& effect, const NamedBlock& parameter) {
  const BlockView view = parameterView(effect, parameter.name);
  if (parameter.block.type == "gradient") return gradientOf(view.value("default"));
  if (parameter.block.type != "texture") return std::nullopt;
  const std::string path = effect.assetPath(view.text("default"));
  effect.compiled.assets.push_back({path, view.pointerTo("default")});
  return TexturePath{path};
}

void reserveGradientUniforms(CompiledEffect& effect) {
  for (const ParameterInfo& parameter : effect.parameters) {
    effect.gradientSlots.push_back(effect.uniformCount);
    if (parameter.fallback.type == ParameterValue::Type::Gradient) effect.uniformCount += kGradientSlots;
  }
}

Expr gradientParameter(ParticleBuilder& builder, std::string_view name) {
  const EffectContext& effect = builder.emitter().effect;
  const auto* curve = std::get_if<Curve>(&parameterView(effect, name).value("default").form);
  const Expr x =
      builder.curveInput ? *builder.curveInput : builder.variable(nameOf(curve ? curve->over : Over::Life)).value_or(0);
  const std::uint32_t first =
      effect.compiled
          .gradientSlots[static_cast<std::size_t>(effect.compiled.findParameter(name).value_or(ParameterId{}))];
  const auto read = [&](std::uint32_t key, int part) {
    return builder.graph().uniform(first + key * kGradientKeySlots + part,
                                   Interval::between(part == 0 ? -kMaxParameter : 0, kMaxParameter));
  };
  const auto colorOf = [&](std::uint32_t key) { return vectorOf(4, [&](int part) { return read(key, part + 1); }); };
  Expr color = colorOf(0);
  for (std::uint32_t key = 0; key + 1 < kMaxGradientKeys; ++key) {
    const Expr slope = 1 / max(read(key + 1, 0) - read(key, 0), 1e-9F);
    color = color + (colorOf(key + 1) - colorOf(key)) * clamp((x - read(key, 0)) * slope, 0, 1);
  }
  return max(color, 0);
}

TextureSource textureParameter(EffectContext& effect, std::string_view name) {
  return {effect.assetPath(parameterView(effect, name).text("default")), effect.compiled.findParameter(name)};
}

TextureSource textureOf(EffectContext& effect, const BlockView& block, std::string_view property) {
  const Property* given = block.block().find(property);
  const auto* value = given ? std::get_if<Value>(&given->data) : nullptr;
  if (!value) {
    const bool hasPath = given || block.declaration().find(property)->defaultValue;
    return {hasPath ? effect.assetPath(block.text(property)) : std::string()};
  }
  const auto* reference = std::get_if<ParameterRef>(&value->form);
  if (reference && isParameter(effect, reference->name, "texture")) return textureParameter(effect, reference->name);
  effect.report(Severity::Error, block.pointerTo(property),
                (reference ? "the parameter " + inQuotes(reference->name) : "this") + R"( is not of type "texture")");
  return {};
}

Expr hueShiftOf(ParticleBuilder& builder) {
  const EffectContext& effect = builder.emitter().effect;
  const BlockView settings(effect.catalog, Family::Effect, effect.desc.settings, {}, "effect");
  return finiteOrZero(builder.value(settings, "hueShift"));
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
