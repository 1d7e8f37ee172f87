#include <cmath>

#include "model/color.h"
#include "model/json.h"
#include "model/suggest.h"
#include "model/value_text.h"
#include "motes/host.h"
#include "runtime/model/support.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

std::string versionOne() {
  const Result<std::string> text = readFile("tests/runtime/model/version-1.json", kMaxFileBytes);
  return text ? *text : text.error().message();
}

TEST(Writer, VersionOneReadsCleanlyAndIsCanonical) {
  const std::string text = versionOne();
  ASSERT_EQ(messages(text), "");
  EXPECT_EQ(write(*read(text).effect), text);
}

TEST(Writer, OrdersKeysByTheirDeclarations) {
  EXPECT_EQ(
      write(*read(R"({"emitters": [{"modules": [], "loop": true, "name": "a"}], "seed": 3.0, "motes": 1})").effect),
      R"({
  "motes": 1,
  "seed": 3,
  "emitters": [
    {
      "name": "a",
      "loop": true
    }
  ]
}
)");
}

TEST(Writer, ALongerValueChangesOnlyItsOwnLine) {
  std::string text = versionOne();
  EffectDesc effect = *read(text).effect;
  const std::string formula(200, '1');
  effect.emitters[1].modules[0].set({"rate", Value{Formula{formula}}});
  text.replace(text.find(R"("rate": 1.5)") + 8, 3, R"({"expr": ")" + formula + "\"}");
  EXPECT_EQ(write(effect), text);
}

TEST(Writer, KeepsUnknownKeysAtEveryLevel) {
  const EffectFile file = read(R"({"motes": 1, "k0": {"id": 12345678901234567890123, "x": [1.50, null, "\u0001"]},
    "parameters": {"p": {"type": "float", "k1": 1}}, "values": {"v": {"min": 0, "max": {"expr": "1", "k2": 2}, "k3": 3}},
    "emitters": [{"name": "a", "k4": 4, "initial": {"k5": 5}, "modules": [{"type": "drag", "k6": 6}]}],
    "editor": {"k7": 7, "values": {"v": "left"}, "notes": [{"text": "", "k8": 8}]}})");
  const std::string text = write(file.effect.value());
  EXPECT_THAT(text, HasSubstr(R"("k0": {"id": 12345678901234567890123, "x": [1.50, null, "\u0001"]})"));
  for (char i = '1'; i <= '8'; ++i) EXPECT_THAT(text, HasSubstr(std::string{'"', 'k', i, '"', ':', ' ', i}));
  EXPECT_THAT(text, HasSubstr(R"("values": {"v": "left"})"));
  EXPECT_EQ(read(text).effect, file.effect);
  EXPECT_EQ(write(*read(text).effect), text);
}

TEST(Writer, NeverRepeatsAKey) {
  EffectDesc effect = *read(withTop(R"("editor": 5)")).effect;
  EXPECT_THAT(write(effect), HasSubstr(R"("editor": 5)"));
  effect.editor.values.push_back({"v", 1, 2});
  EXPECT_EQ(read(write(effect)).effect.value().editor, effect.editor);
}

TEST(Writer, SpellsNumbersShortlyAndExactly) {
  EXPECT_EQ(numberText(-9.8), "-9.8");
  EXPECT_EQ(numberText(100000), "100000");
  EXPECT_EQ(numberText(0.00001), "0.00001");
  EXPECT_EQ(numberText(0.1 + 0.2), "0.30000000000000004");
  EXPECT_EQ(numberText(-1.2345678901234567e-6), "-0.0000012345678901234567");
  EXPECT_EQ(numberText(1e-9), "1e-09");
  EXPECT_EQ(numberText(-0.0), "0");
}

TEST(Color, EveryHexByteComesBack) {
  for (int byte = 0; byte < 256; ++byte) {
    const std::string pair{"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    const std::string hex = std::string("#").append(pair).append("0080").append(byte < 255 ? pair : "");
    const std::array<double, 4> color = colorFromHex(hex).value();
    const double encoded = byte / 255.0;
    EXPECT_NEAR(color[0], encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4), 1e-15);
    EXPECT_EQ(color[3], encoded);
    EXPECT_EQ(hexFromColor(color), hex);
  }
  EXPECT_NEAR(srgbFromLinear(linearFromSrgb(2.5)), 2.5, 1e-14);
  for (const char* bad : {"#fff", "ffffff", "#ff-0ff", "#fffffff", "#ff ff0"}) EXPECT_FALSE(colorFromHex(bad)) << bad;
}

TEST(ValueText, CopiesAndPastes) {
  const PropertyDecl color = declare::color("c", {}, "");
  const Result<Value> pasted = readValue(R"({"max": {"param": "team"}, "min": "#FF8000"})", color);
  ASSERT_TRUE(pasted);
  EXPECT_EQ(writeValue(*pasted), R"({"min": "#ff8000", "max": {"param": "team"}})");
  EXPECT_THAT(readValue("[1, 2]", color).error().message(), HasSubstr("expected a colour"));
  EXPECT_EQ(writeValue({Constant{{2, 1, 1, 1}, 4, true}}), "[2, 1, 1, 1]");
}

TEST(Suggest, FindsTheNearestName) {
  constexpr std::string_view kNames[] = {"id", "rate", "radius", "acceleration"};
  EXPECT_EQ(nearestName("RADUIS", kNames), "radius");
  EXPECT_EQ(nearestName("accel", kNames), "acceleration");
  EXPECT_EQ(suggestion("rat", kNames), R"(; did you mean "rate"?)");
  EXPECT_EQ(suggestion("xxxxxxxs", kNames), R"(; the nearest is "radius")");
}

}  // namespace
}  // namespace motes::test
