#include "play/parameters.h"

#include "base/internal.h"
#include "effect/compiled_effect.h"
#include "model/color.h"
#include "model/json.h"
#include "paint/asset_cache.h"

namespace motes::godot {
namespace {

using Type = ParameterValue::Type;

Color linearOf(SrgbColor color) {
  const auto linear = [](float encoded) { return static_cast<float>(linearFromSrgb(encoded)); };
  return {linear(color.r), linear(color.g), linear(color.b), color.a};
}

/// One with too many points is sampled evenly.
std::optional<ParameterValue> gradientOf(const Object& gradient) {
  std::vector<float> offsets = gradient.call<Variant>("get_offsets"_n).unpacked<float>();
  std::vector<SrgbColor> colors = gradient.call<Variant>("get_colors"_n).unpacked<SrgbColor>();
  Gradient made;
  if (offsets.size() <= kMaxGradientKeys) {
    for (std::size_t i = 0; i < offsets.size(); ++i) made.keys.push_back({offsets[i], linearOf(colors[i])});
    std::ranges::stable_sort(made.keys, {}, &Gradient::Key::x);
  }
  while (offsets.size() > kMaxGradientKeys && made.keys.size() < kMaxGradientKeys) {
    const float x = static_cast<float>(made.keys.size()) / (kMaxGradientKeys - 1);
    made.keys.push_back({x, linearOf(gradient.call<SrgbColor>("sample"_n, x))});
  }
  return made.keys.empty() ? std::nullopt : std::optional<ParameterValue>(std::move(made));
}

Property resourceProperty(const char* className) {
  return {
      .type = GDEXTENSION_VARIANT_TYPE_OBJECT, .hint = Hint::Resource, .hintText = className, .className = className};
}

}  // namespace

Property describeParameter(const Effect& effect, ParameterId parameter, bool is2D) {
  const auto index = static_cast<std::size_t>(parameter);
  switch (effect.parameters()[index].fallback.type) {
    case Type::Vec3: return describe<Vec3>();
    case Type::Color: return describe<SrgbColor>();
    case Type::Point: return is2D ? describe<Vec2>() : describe<Vec3>();
    case Type::Gradient: return resourceProperty("Gradient");
    case Type::Texture: return resourceProperty("Texture2D");
    case Type::Float: break;
  }
  Property property = describe<double>();
  const Interval limits = Internal::compiled(effect)->parameterLimits[index];
  if (limits.magnitude() < 1e9F) {
    property.hint = Hint::Range;
    property.hintText = numberText(limits.low) + ',' + numberText(limits.high) + ",0.001";
  }
  return property;
}

Variant defaultOf(const ParameterInfo& parameter, float pixelsPerMetre) {
  const float* values = parameter.fallback.values;
  const auto encoded = [&](int channel) { return static_cast<float>(srgbFromLinear(values[channel])); };
  switch (parameter.fallback.type) {
    case Type::Float: return values[0];
    case Type::Color: return SrgbColor{encoded(0), encoded(1), encoded(2), values[3]};
    case Type::Point:
      if (pixelsPerMetre > 0) return Vec2{values[0] * pixelsPerMetre, -values[1] * pixelsPerMetre};
      return loadVector(values);
    case Type::Vec3: return loadVector(values);
    default: return {};
  }
}

std::optional<ParameterValue> parameterValueOf(const Variant& value, ParameterValue::Type type) {
  const Variant::Type given = value.type();
  if (type == Type::Float && (given == GDEXTENSION_VARIANT_TYPE_FLOAT || given == GDEXTENSION_VARIANT_TYPE_INT))
    return value.as<float>();
  if (type == Type::Color && given == GDEXTENSION_VARIANT_TYPE_COLOR) return linearOf(value.as<SrgbColor>());
  if ((type == Type::Vec3 || type == Type::Point) && given == GDEXTENSION_VARIANT_TYPE_VECTOR3) return value.as<Vec3>();
  if (type == Type::Point && given == GDEXTENSION_VARIANT_TYPE_VECTOR2)
    return Vec3{value.as<Vec2>().x, value.as<Vec2>().y, 0};
  const Object object(value);
  if (type == Type::Gradient && object.is("Gradient"_n)) return gradientOf(object);
  if (type == Type::Texture && object.is("Texture2D"_n)) return TexturePath{pathOfTexture(object)};
  return std::nullopt;
}

}  // namespace motes::godot
