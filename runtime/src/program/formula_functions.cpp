#include "program/formula_functions.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "model/json.h"
#include "model/suggest.h"
#include "program/color_math.h"
#include "program/formula.h"
#include "program/geometry.h"
#include "program/graph.h"

namespace motes {
namespace {

using Arguments = std::span<const Expr>;

/// Which widths a function takes.
enum class Takes {
  Matching,  ///< One width, or single numbers.
  Vec3s,
  Position,  ///< One to three parts.
  Parts,     ///< What adds up to the vector that the function's name ends in.
};

struct Function {
  FormulaWord word;
  std::array<std::size_t, 2> counts;  ///< The two counts of arguments that it takes, often the same.
  Expr (*lower)(Arguments) = nullptr;
  Takes takes = Takes::Matching;
};

Expr otherLeg(const Expr& leg) { return sqrt((1 - leg) * (1 + leg)); }

/// Applies it to all parts but a fourth.
template <Expr (*Convert)(const Expr&)>
Expr keepingAlpha(Arguments a) {
  return a[0].width() == 4 ? vec({Convert(rgbOf(a[0])), a[0][3]}) : Convert(a[0]);
}

template <int Width>
Expr construct(Arguments a) {
  if (a.size() == 1) return vectorOf(Width, [&](int i) { return a[0][i]; });
  Expr result = a[0];
  for (const Expr& next : a.subspan(1)) result = vec({result, next});
  return result;
}

constexpr Function kFunctions[] = {
    {{"vec2", "vec2(x, y)", "A vector of two parts."}, {1, 2}, construct<2>, Takes::Parts},
    {{"vec3", "vec3(x, y, z)", "A vector from numbers and shorter vectors. One number fills it."},
     {1, 3},
     construct<3>,
     Takes::Parts},
    {{"vec4", "vec4(r, g, b, a)", "A vector of four parts, or a colour."}, {1, 4}, construct<4>, Takes::Parts},
    {{"sin", "sin(angle)", "The sine."}, {1, 1}, [](Arguments a) { return sin(a[0]); }},
    {{"cos", "cos(angle)", "The cosine."}, {1, 1}, [](Arguments a) { return cos(a[0]); }},
    {{"tan", "tan(angle)", "The tangent."}, {1, 1}, [](Arguments a) { return sin(a[0]) / cos(a[0]); }},
    {{"asin", "asin(x)", "The angle whose sine is x."},
     {1, 1},
     [](Arguments a) { return atan2(a[0], otherLeg(a[0])); }},
    {{"acos", "acos(x)", "The angle whose cosine is x."},
     {1, 1},
     [](Arguments a) { return atan2(otherLeg(a[0]), a[0]); }},
    {{"atan", "atan(y, x)", "The angle of the point (x, y). Without x, the angle whose tangent is y."},
     {1, 2},
     [](Arguments a) { return atan2(a[0], a.size() > 1 ? a[1] : Expr(1)); }},
    {{"radians", "radians(degrees)", "Degrees to radians."}, {1, 1}, [](Arguments a) { return radians(a[0]); }},
    {{"degrees", "degrees(radians)", "Radians to degrees."},
     {1, 1},
     [](Arguments a) { return a[0] * preciseConstant(180 / std::numbers::pi); }},
    {{"pow", "pow(x, power)", "x to a power."}, {2, 2}, [](Arguments a) { return pow(a[0], a[1]); }},
    {{"exp", "exp(x)", "e to the power x."}, {1, 1}, [](Arguments a) { return exp(a[0]); }},
    {{"log", "log(x)", "The natural logarithm."}, {1, 1}, [](Arguments a) { return log(a[0]); }},
    {{"sqrt", "sqrt(x)", "The square root."}, {1, 1}, [](Arguments a) { return sqrt(a[0]); }},
    {{"abs", "abs(x)", "x without its sign."}, {1, 1}, [](Arguments a) { return abs(a[0]); }},
    {{"sign", "sign(x)", "-1, 0 or 1."}, {1, 1}, [](Arguments a) { return sign(a[0]); }},
    {{"floor", "floor(x)", "Rounds down."}, {1, 1}, [](Arguments a) { return floor(a[0]); }},
    {{"ceil", "ceil(x)", "Rounds up."}, {1, 1}, [](Arguments a) { return 0 - floor(-a[0]); }},
    {{"round", "round(x)", "The nearest whole number. A half rounds up."},
     {1, 1},
     [](Arguments a) { return floor(a[0]) + (a[0] - floor(a[0]) >= 0.5F); }},
    {{"fract", "fract(x)", "x - floor(x)."}, {1, 1}, [](Arguments a) { return fract(a[0]); }},
    {{"mod", "mod(x, y)", "x - y * floor(x / y). So is x % y."}, {2, 2}, [](Arguments a) { return mod(a[0], a[1]); }},
    {{"min", "min(a, b)", "The lesser."}, {2, 2}, [](Arguments a) { return min(a[0], a[1]); }},
    {{"max", "max(a, b)", "The greater."}, {2, 2}, [](Arguments a) { return max(a[0], a[1]); }},
    {{"clamp", "clamp(x, low, high)", "x, kept between two limits."},
     {3, 3},
     [](Arguments a) { return clamp(a[0], a[1], a[2]); }},
    {{"step", "step(edge, x)", "0 below the edge, and 1 from it on."},
     {2, 2},
     [](Arguments a) { return a[1] >= a[0]; }},
    {{"mix", "mix(a, b, t)", "From a at 0 to b at 1."}, {3, 3}, [](Arguments a) { return mix(a[0], a[1], a[2]); }},
    {{"smoothstep", "smoothstep(low, high, x)", "Rises smoothly from 0 at low to 1 at high."},
     {3, 3},
     [](Arguments a) { return smoothstep(a[0], a[1], a[2]); }},
    {{"dot", "dot(a, b)", "The dot product."}, {2, 2}, [](Arguments a) { return dot(a[0], a[1]); }},
    {{"cross", "cross(a, b)", "The cross product."},
     {2, 2},
     [](Arguments a) { return cross(a[0], a[1]); },
     Takes::Vec3s},
    {{"length", "length(v)", "A vector's length."}, {1, 1}, [](Arguments a) { return length(a[0]); }},
    {{"distance", "distance(a, b)", "The length of a - b."}, {2, 2}, [](Arguments a) { return length(a[0] - a[1]); }},
    {{"normalize", "normalize(v)", "The same direction with length 1. A zero vector stays zero."},
     {1, 1},
     [](Arguments a) { return normalize(a[0]); }},
    {{"toLinear", "toLinear(srgb)", "The light that sRGB numbers stand for. An alpha stays as it is."},
     {1, 1},
     keepingAlpha<toLinear>},
    {{"toSrgb", "toSrgb(light)", "The sRGB numbers of a linear colour. An alpha stays as it is."},
     {1, 1},
     keepingAlpha<toSrgb>},
    {{"hsv", "hsv(color)", "Red, green and blue from hue (0 to 1), saturation and value. An alpha stays as it is."},
     {1, 1},
     keepingAlpha<fromHsv>},
    {{"random", "random(low, high)", "Drawn once for each particle and part. With no arguments, from 0 to 1."}, {0, 2}},
    {{"noise", "noise(place)", "Smooth noise from -1 to 1, at a number, a vec2 or a vec3."},
     {1, 1},
     [](Arguments a) { return noise(a[0]); },
     Takes::Position},
    // The parser deals with it, since its first argument is no value.
    {{"sample", "sample(name, uv)",
      "For a pixel: the colour of `texture`, of one of `textures`, or of a texture parameter; or, at a number, "
      "a gradient parameter or a named curve or gradient."},
     {2, 2}},
};

constexpr auto kWords = [] {
  std::array<FormulaWord, std::size(kFunctions)> words;
  std::ranges::transform(kFunctions, words.begin(), &Function::word);
  return words;
}();

/// What the function wants, if the arguments aren't that.
std::string validationError(const Function& function, Arguments arguments) {
  const auto [fewer, more] = function.counts;
  if (function.takes == Takes::Parts) {
    std::size_t parts = 0;
    for (const Expr& argument : arguments) parts += static_cast<std::size_t>(argument.width());
    if (parts == more || parts == 1 || (arguments.size() == 1 && parts > more)) return {};
    return std::to_string(more) + " parts, not " + std::to_string(parts);
  }
  if (arguments.size() != fewer && arguments.size() != more) {
    return (fewer == more ? "" : std::to_string(fewer) + " or ") + std::to_string(more) +
           (more == 1 ? " argument, not " : " arguments, not ") + std::to_string(arguments.size());
  }
  if (function.takes == Takes::Vec3s && (arguments[0].width() != 3 || arguments[1].width() != 3)) {
    return "two vec3s, not " + describeWidths(arguments);
  }
  if (function.takes == Takes::Position && arguments[0].width() > 3) return "a number, a vec2 or a vec3, not a vec4";
  return commonWidth(arguments) > 0 ? "" : "vectors of one width, not " + describeWidths(arguments);
}

}  // namespace

std::span<const FormulaWord> formulaFunctions() { return kWords; }

std::variant<Expr, std::string> callFormulaFunction(std::string_view name, std::span<const Expr> arguments,
                                                    const RandomSource& random) {
  const auto* function = std::ranges::find(kFunctions, name, [](const Function& each) { return each.word.name; });
  if (function == std::end(kFunctions)) {
    std::array<std::string_view, kWords.size()> names;
    std::ranges::transform(kWords, names.begin(), &FormulaWord::name);
    return "unknown function " + inQuotes(name) + suggestion(name, names);
  }
  if (const std::string wanted = validationError(*function, arguments); !wanted.empty()) {
    return std::string(function->word.signature) + " takes " + wanted;
  }
  if (function->lower) return function->lower(arguments);
  const Expr fractions = vectorOf(commonWidth(arguments), [&](int) { return random(); });
  return arguments.empty() ? fractions : mix(arguments[0], arguments[1], fractions);
}

int commonWidth(std::span<const Expr> values) {
  int width = 1;
  for (const Expr& value : values) {
    if (width > 1 && value.width() > 1 && value.width() != width) return 0;
    width = std::max(width, value.width());
  }
  return width;
}

std::string describeWidth(int width) { return width == 1 ? "a number" : "a vec" + std::to_string(width); }

std::string describeWidths(std::span<const Expr> values) {
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i > 0) text += i + 1 == values.size() ? " and " : ", ";
    text += describeWidth(values[i].width());
  }
  return text;
}

}  // namespace motes
