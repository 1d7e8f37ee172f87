#include "compile/values.h"

#include <algorithm>

#include "base/hashing.h"
#include "compile/material_builder.h"
#include "model/json.h"
#include "model/value_text.h"
#include "program/formula.h"

namespace motes {
namespace {

/// Nested forms and named values together. It keeps the compiler's own stack small.
constexpr int kMaxValueNesting = 96;
/// Longer curves must be straight between constant keys, which lets them be searched.
constexpr std::size_t kMostShapedKeys = 1024;

const char* describeWidth(int width) {
  constexpr std::array<const char*, 4> kNames = {"a number", "a vector of 2", "a vector of 3", "a colour (4 numbers)"};
  return kNames[width - 1];
}

/// A number stands for each part of a vector. A colour without alpha is opaque.
Expr stretched(const Expr& value, int width) {
  if (value.width() == width) return value;
  if (width == 2) return vec({value[0], value[1]});
  const Expr three = vec({value[0], value[1], value[2]});
  return width == 3 ? three : vec({three, 1});
}

bool stretches(int from, int to) { return from == to || from == 1 || (from == 3 && to == 4); }

Expr inputOf(ParticleBuilder& builder, Over over, std::uint64_t site) {
  if (over == Over::Random) return builder.random(combine(site, hashText("over")));
  if (over == Over::Height) return (*builder.variable("localPosition"))[1];
  return *builder.variable(nameOf(over));
}

class ValueCompiler {
 public:
  ValueCompiler(ParticleBuilder& builder, ValueType type, const ValueSource& source)
      : builder_(builder), type_(type), source_(source) {}

  /// At the width that the value itself has.
  Expr compile(const Value& value) {
    if (builder_.graph().nodes().size() > kMaxGraphNodes) return 0;  // Reported with the emitter.
    if (builder_.nesting >= kMaxValueNesting) {
      return fail("values are nested, and refer to one another, more than " + std::to_string(kMaxValueNesting) +
                  " deep");
    }
    ++builder_.nesting;
    const Expr result = std::visit(*this, value.form);
    --builder_.nesting;
    return result;
  }

  Expr operator()(const Constant& constant) const { return constantExpr(constant.parts, constant.width); }

  Expr operator()(const Range& range) {
    std::array<Expr, 2> ends = {inner(range.ends[0], "min"), inner(range.ends[1], "max")};
    return mix(ends[0], ends[1], perAxis(matchWidths(ends), [&](std::uint64_t site) { return builder_.random(site); }));
  }

  Expr operator()(const Noise& wander) {
    std::array<Expr, 2> ends = {inner(wander.ends[0], "noise/0"), inner(wander.ends[1], "noise/1")};
    checkInput(wander.over);
    const Expr along = inputOf(builder_, wander.over, source_.site) * preciseConstant(wander.frequency);
    const Expr share = perAxis(matchWidths(ends), [&](std::uint64_t site) {
      const Expr track = vec({builder_.random(site), builder_.random(~site)}) * 256;
      return noise(vec({along + track[0], track})) * 0.5F + 0.5F;
    });
    return mix(ends[0], ends[1], share);
  }

  Expr operator()(const Curve& curve) { return follow(curve, builder_.curveInput); }

  /// At `x`, or else along what the curve runs over.
  Expr follow(const Curve& curve, const std::optional<Expr>& x) {
    std::vector<Expr> heights;
    heights.reserve(curve.keys.size());
    bool plain = true;
    for (const Key& key : curve.keys) {
      const auto* constant = std::get_if<Constant>(&key.y.form);
      plain = plain && constant && key.ease == Ease::Linear;
      heights.push_back(
          constant ? (*this)(*constant)
                   : inner(key.y, (curve.gradient ? "gradient/" : "curve/") + std::to_string(heights.size()) + "/1"));
    }
    if (!plain && heights.size() > kMostShapedKeys) {
      return fail("a curve of more than " + std::to_string(kMostShapedKeys) +
                  " keys must be linear, with constant keys");
    }
    matchWidths(heights);
    if (curve.gradient && heights[0].width() != 2) {
      for (Expr& height : heights) height = stretched(height, 4);
    }
    if (curve.over == Over::Life && builder_.moment() == ParticleBuilder::Moment::Schedule && !builder_.hasDuration()) {
      builder_.file().report(
          Severity::Warning, source_.pointer,
          source_.pointer.starts_with("/links/")
              ? R"(a link has no life for this curve to follow: use "over": "time")"
              : R"(an endless emitter has no life for this curve to follow: give it a "duration", or use "over": "time")");
    }
    if (!x) checkInput(curve.over);
    return curveAt(builder_.graph(), curve.keys, heights, positionOnCurve(builder_, curve, source_.site, x));
  }

  Expr operator()(const ParameterRef& parameter) { return declared(parameter.name).value_or(0); }

  Expr operator()(const ValueRef& reference) { return named(reference.name, type_).value_or(0); }

  Expr operator()(const Formula& formula) {
    const auto lookUp = [&](std::string_view name) {
      // The file's own names come first, so that a new built-in variable never changes an old effect.
      if (std::optional<Expr> own = declared(name)) return own;
      if (std::optional<Expr> value = named(name, ValueType::Any)) return value;
      return builder_.variable(name);
    };
    const auto allNames = [&] {
      std::vector<std::string> names = builder_.variableNames();
      for (const NamedValue& value : builder_.file().desc.values) names.push_back(value.name);
      return names;
    };
    const auto random = [&](int call) { return builder_.random(combine(source_.site, call)); };
    FormulaScope scope{lookUp, allNames, random};
    if (builder_.pixel)
      scope.sample = [&](std::string_view name, const Expr& at) { return builder_.pixel->sampleByName(name, at); };
    auto result = compileFormula(formula.text, scope);
    if (const auto* expr = std::get_if<Expr>(&result)) return *expr;
    auto& mistake = std::get<FormulaError>(result);
    builder_.error(source_.pointer + "/expr", std::move(mistake.cause), mistake.column);
    return 0;
  }

  Expr operator()(const Math& math) {
    std::array<Expr, 2> operands = {inner(math.operands[0], "a"), inner(math.operands[1], "b")};
    const bool firstHasAlpha = operands[0].width() == 4, secondHasAlpha = operands[1].width() == 4;
    matchWidths(operands);
    const Expr result = calculate(math.op, operands[0], operands[1]);
    // Beside a colour, a number or three of them leave its alpha alone.
    return firstHasAlpha == secondHasAlpha ? result
                                           : vec({result[0], result[1], result[2], operands[firstHasAlpha ? 0 : 1][3]});
  }

 private:
  static Expr calculate(MathOp op, const Expr& a, const Expr& b) {
    switch (op) {
      case MathOp::Add: return a + b;
      case MathOp::Subtract: return a - b;
      case MathOp::Multiply: return a * b;
      case MathOp::Divide: return a / b;
      case MathOp::Min: return min(a, b);
      case MathOp::Max: return max(a, b);
      default: return a + (1 - a) * b;
    }
  }

  /// Warns of an input that stands still because there is no particle yet.
  void checkInput(Over over) const {
    if (over != Over::Index || builder_.moment() != ParticleBuilder::Moment::Schedule) return;
    builder_.file().report(Severity::Warning, source_.pointer,
                           R"(there is no particle yet, so "index" is always 0: use "over": "time")");
  }

  Expr fail(std::string cause) {
    builder_.error(source_.pointer, std::move(cause));
    return 0;
  }

  Expr inner(const Value& value, std::string_view key) {
    if (const auto* constant = std::get_if<Constant>(&value.form)) return (*this)(*constant);
    const ValueSource source{combine(source_.site, hashText(key)), (source_.pointer + '/').append(key)};
    return ValueCompiler(builder_, type_, source).compile(value);
  }

  std::optional<Expr> declared(std::string_view name) {
    if (!isParameter(builder_.file(), name, "texture")) return builder_.declaredVariable(name);
    return fail(inQuotes(name) + " is a texture: a pixel's formula reads it with sample(" + std::string(name) +
                ", uv)");
  }

  std::optional<Expr> named(std::string_view name, ValueType type) {
    const std::vector<NamedValue>& values = builder_.file().desc.values;
    const auto found = std::ranges::find(values, name, &NamedValue::name);
    if (found == values.end()) return std::nullopt;
    return compileNamedValue(builder_, static_cast<std::size_t>(found - values.begin()), type);
  }

  /// Stretches them all to the widest, and returns that width.
  int matchWidths(std::span<Expr> values) {
    const int width = std::ranges::max(values, {}, &Expr::width).width();
    for (Expr& value : values) {
      if (!stretches(value.width(), width)) {
        fail(std::string(describeWidth(value.width())) + " can't be mixed with " + describeWidth(width));
      }
      value = stretched(value, width);
    }
    return width;
  }

  /// Each axis of a vector draws its own share. A colour draws one, and so stays on the line between its ends.
  template <class Draw>
  Expr perAxis(int width, Draw draw) {
    const int draws = width == 4 || type_ == ValueType::Color ? 1 : width;
    return vectorOf(draws, [&](int axis) { return draw(axis == 0 ? source_.site : combine(source_.site, axis)); });
  }

  ParticleBuilder& builder_;
  ValueType type_;
  const ValueSource& source_;
};

}  // namespace

Expr constantExpr(const std::array<double, 4>& parts, int width) {
  return vectorOf(width, [&](int i) { return preciseConstant(parts[i]); });
}

Expr positionOnCurve(ParticleBuilder& builder, const Curve& curve, std::uint64_t site, const std::optional<Expr>& x) {
  const Expr along = x ? *x : inputOf(builder, curve.over, site);
  constexpr double kShortestPeriod = 1e-30;  // Any less is 0 as a float.
  if (!curve.repeats || curve.keys.back().x - curve.keys.front().x < kShortestPeriod) return along;
  const Expr first = preciseConstant(curve.keys.front().x);
  const Expr period = preciseConstant(curve.keys.back().x - curve.keys.front().x);
  const Expr start = curve.randomStart ? builder.random(combine(site, hashText("randomStart"))) * period : Expr(0);
  return first + mod(along - first + start, period);
}

Expr compileValue(ParticleBuilder& builder, const Value& value, ValueType type, const ValueSource& source) {
  const Expr result = ValueCompiler(builder, type, source).compile(value);
  const int width = widthOf(type);
  if (width == 0) return result;
  if (stretches(result.width(), width)) return stretched(result, width);
  builder.error(source.pointer, std::string("this gives ") + describeWidth(result.width()) + ", where " +
                                    describeWidth(width) + " is needed");
  return stretched(0, width);
}

Expr compileNamedCurve(ParticleBuilder& builder, std::size_t value, const Expr& x) {
  builder.file().valueIsUsed[value] = true;
  const NamedValue& named = builder.file().desc.values[value];
  const ValueSource source{hashText(named.name), "/values/" + named.name};
  return ValueCompiler(builder, ValueType::Any, source).follow(std::get<Curve>(named.value.form), x);
}

Expr compileNamedValue(ParticleBuilder& builder, std::size_t value, ValueType type) {
  // The type matters only in whether three numbers are a colour.
  type = type == ValueType::Color ? type : ValueType::Any;
  for (const ParticleBuilder::Remembered& known : builder.remembered) {
    if (known.value == value && known.type == type) return known.result;
  }
  EffectContext& effect = builder.file();
  effect.valueIsUsed[value] = true;
  const NamedValue& named = effect.desc.values[value];
  const ValueSource source{hashText(named.name), "/values/" + named.name};
  const Expr result = ValueCompiler(builder, type, source).compile(named.value);
  builder.remembered.push_back({value, type, result});
  return result;
}

}  // namespace motes
