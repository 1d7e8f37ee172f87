// Variables are constants here, so each formula folds to its result, through the same kernels that play it.
#include "program/formula.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "motes/effect.h"
#include "program/graph.h"

namespace motes {
namespace {

constexpr double kPi = std::numbers::pi;

std::variant<Expr, FormulaError> compile(const std::string& text) {
  const auto lookUp = [](std::string_view name) -> std::optional<Expr> {
    if (name == "power") return 3;
    if (name == "velocity") return vec({1, 2, 2});
    if (name == "color") return vec({0.1F, 0.2F, 0.3F, 0.4F});
    return std::nullopt;
  };
  return compileFormula(text, {.lookUp = lookUp,
                               .names = [] { return std::vector<std::string>{"power", "velocity", "color"}; },
                               .random = [](int draw) { return Expr(static_cast<float>(draw + 1) / 8); }});
}

std::vector<double> evaluate(const std::string& text) {
  const auto result = compile(text);
  if (const auto* error = std::get_if<FormulaError>(&result)) {
    ADD_FAILURE() << text << ": " << error->cause;
    return {};
  }
  const Expr& value = std::get<Expr>(result);
  std::vector<double> parts(static_cast<std::size_t>(value.width()));
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i] = constantOf(value[static_cast<int>(i)]).value();
  return parts;
}

void expectValue(const std::string& text, const std::vector<double>& wanted) {
  EXPECT_THAT(evaluate(text), testing::Pointwise(testing::DoubleNear(2e-5), wanted)) << text;
}

void expectError(const std::string& text, int column, const std::string& words) {
  const auto result = compile(text);
  const auto* error = std::get_if<FormulaError>(&result);
  ASSERT_TRUE(error) << text;
  EXPECT_EQ(error->column, column) << text;
  EXPECT_THAT(error->cause, testing::HasSubstr(words)) << text;
}

TEST(Formula, FollowsPrecedence) {
  expectValue("1 + 2 * power", {7});
  expectValue("(1 + 2) * -power", {-9});
  expectValue("8 - 2 - 1", {5});
  expectValue("1 / 2 / 2", {0.25});
  expectValue("1 + -7 % 3", {3});
  expectValue("1 + 1 == 2 && 3 > 2", {1});
  expectValue("1 || 0 && 0", {1});
  expectValue("0 ? 1 : 0.5 ? 2 : 3", {2});
  expectValue("vec4(2 <= 2, 2 < 2, 1 >= 2, 1 != 2)", {1, 0, 0, 1});
  expectValue("vec4(!5, !0, 2 && -3, 0 || 0.5)", {0, 1, 1, 1});
  expectValue("vec4(.5, 2., 1e-1,\n+2.5f)", {0.5, 2, 0.1, 2.5});
}

TEST(Formula, BuildsAndSwizzlesVectors) {
  expectValue("vec3(2) * velocity + 1", {3, 5, 5});
  expectValue("vec4(velocity.zx, 7, color.a)", {2, 1, 7, 0.4});
  expectValue("vec2(color)", {0.1, 0.2});
  expectValue("-color.bgr.xx", {-0.3, -0.3});
  expectValue("vec2(velocity == vec3(1, 2, 2), velocity == vec3(1, 2, 3))", {1, 0});
  expectValue("velocity > 1 ? 5 : velocity", {1, 5, 5});
}

TEST(Formula, FunctionsGiveTheRightNumbers) {
  expectValue("vec3(sin(pi / 6), cos(2), tan(0.5))", {0.5, std::cos(2), std::tan(0.5)});
  expectValue("vec4(asin(-0.5), acos(-1), atan(2), atan(1, -1))", {-kPi / 6, kPi, std::atan(2), 0.75 * kPi});
  expectValue("vec2(radians(90), degrees(0.5))", {kPi / 2, 90 / kPi});
  expectValue("vec4(pow(2, power), exp(1), log(10), sqrt(2))", {8, std::exp(1), std::log(10), std::sqrt(2)});
  expectValue("vec4(abs(-2), sign(-2), floor(-1.5), ceil(-1.5))", {2, -1, -2, -1});
  expectValue("round(vec4(1.5, -1.5, 0.49999997, 8388609))", {2, -1, 0, 8388609});
  expectValue("vec4(fract(-0.25), mod(7, -3), min(1, 2), max(1, 2))", {0.75, -2, 1, 2});
  expectValue("vec4(clamp(5, 0, 2), step(2, 2), step(2, 1), smoothstep(0, 4, 1))", {2, 1, 0, 0.15625});
  expectValue("mix(velocity, 0, 0.25)", {0.75, 1.5, 1.5});
  expectValue("vec3(dot(velocity, velocity), length(velocity), distance(velocity, vec3(1, 5, 6)))", {9, 3, 5});
  expectValue("cross(vec3(1, 0, 0), vec3(0, 1, 0)) + normalize(velocity)", {1.0 / 3, 2.0 / 3, 5.0 / 3});
}

TEST(Formula, EachRandomNumberIsItsOwnDraw) {
  expectValue("vec4(random(), random(vec2(0), 8), random(10, 12))", {0.125, 2, 3, 11});
}

TEST(Formula, NoiseIsBoundedAndVaries) {
  const std::vector<double> parts = evaluate("vec3(noise(0.3), noise(vec2(0.3, 1.6)), noise(vec3(0.3, 1.6, 4.2)))");
  EXPECT_THAT(parts, testing::Each(testing::AllOf(testing::Gt(-1), testing::Lt(1))));
  EXPECT_NE(parts.at(0), parts.at(1));
  EXPECT_NE(parts.at(1), parts.at(2));
}

TEST(Formula, ErrorsPointAtTheColumn) {
  expectError(" ", 1, "empty");
  expectError("2 * powr", 5, R"(unknown name "powr"; did you mean "power"?)");
  expectError("1 + smothstep(0, 1, 2)", 5, R"(did you mean "smoothstep"?)");
  expectError("sin * 2", 1, "is a function");
  expectError("1 +", 4, "the formula ends");
  expectError("(1 + 2", 7, "\")\"");
  expectError("1 ? 2", 6, R"(":")");
  expectError("2 power", 3, "expected an operator");
  expectError("2 ^ 3", 3, "pow(x, y)");
  expectError("2 × 3", 3, "\"×\"");
  expectError("1 + 2x", 5, "not a number");
  expectError("1e39", 1, "range");
  expectError("velocity + color", 10, "a vec3 and a vec4");
  expectError("1 ? velocity : color", 3, "can't combine");
  expectError("velocity.w", 10, R"(a vec3 has no part "w")");
  expectError("color.xg", 7, "xyzw or of rgba");
  expectError("vec3(1, 2)", 1, "3 parts, not 2");
  expectError("vec4(velocity, velocity)", 1, "4 parts, not 6");
  expectError("2 * clamp(1, 2)", 5, "3 arguments, not 2");
  expectError("random(1)", 1, "0 or 2 arguments");
  expectError("cross(velocity, 1)", 1, "two vec3s");
  expectError("min(velocity, color)", 1, "one width");
  expectError("noise(color)", 1, "not a vec4");
}

TEST(Formula, EveryListedVariableExistsInAModule) {
  for (const FormulaWord& word : formulaVariables()) {
    if (isPixelVariable(word.name)) continue;
    // Only a variable of the listed width completes this vec4.
    const std::string filler = word.signature == "vec4" ? "" : word.signature == "vec3" ? ", 1" : ", 1, 1, 1";
    std::string text =
        R"({"motes": 1, "emitters": [{"name": "a", "modules": [{"type": "drag", "rate": {"expr": "vec4()";
    text.append(word.name).append(filler).append(R"().w"}}]}]})");
    EXPECT_EQ(loadEffectFromMemory(text, "fx.json").error().message(), "") << word.name;
  }
}

TEST(Formula, KeepsToItsLimits) {
  expectValue(std::string(64, '(') + "1" + std::string(64, ')'), {1});
  expectError(std::string(65, '(') + "1" + std::string(65, ')'), 65, "64 levels");
  expectError(std::string(4000, '-') + "1", 65, "64 levels");
  std::string sum = "10";
  while (sum.size() < 4096) sum += "+1";
  expectValue(sum, {2057});
  expectError(sum + ' ', 4097, "4096 characters");
}

}  // namespace
}  // namespace motes
