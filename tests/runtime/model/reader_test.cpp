#include "model/block_view.h"
#include "runtime/model/support.h"

namespace motes::test {
namespace {

using testing::HasSubstr;

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

std::string utf16(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit / 256), low = static_cast<char>(unit % 256);
    bytes += {bigEndian ? high : low, bigEndian ? low : high};
  }
  return bytes;
}

TEST(Reader, GivesWhatTheFileSays) {
  const EffectFile file = read(withEmitter(R"("capacity": 5, "loop": true, "shape": {"type": "box", "size": [1, 2, 3]},
    "initial": {"size": {"curve": [[0, {"min": 1, "max": 2}, "smooth", 3, 4], [1, 0]], "over": "speed"}})"));
  ASSERT_THAT(file.diagnostics, testing::IsEmpty());
  const EmitterDesc& emitter = file.effect->emitters.at(0);
  const BlockView settings(builtinCatalog(), Family::Emitter, emitter.settings);
  EXPECT_EQ(settings.integer("capacity"), 5);
  EXPECT_TRUE(settings.flag("loop"));
  EXPECT_FALSE(settings.has("delay"));
  EXPECT_EQ(std::get<Value>(emitter.shape->find("size")->data), (Value{Constant{{1, 2, 3}, 3}}));
  const Value range{Range{{Value{Constant{{1}}}, Value{Constant{{2}}}}}};
  const Curve curve{{{0, range, Ease::Smooth, Tangents{3, 4}}, {1, Value{}}}, Over::Speed};
  EXPECT_EQ(std::get<Value>(emitter.initial.find("size")->data), Value{curve});
}

TEST(Reader, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = withTop(R"("name": "é花😀", "seed": 10)");
  const EffectDesc wanted = *read(clean).effect;
  const std::u16string_view wide = u"\uFEFF{\"motes\": 1, \"name\": \"é花😀\", \"seed\": 10}";
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, utf16(wide, false), utf16(wide, true), "// caf\xE9\r\n" + clean + "\r\n/* too */",
        std::string(R"({"seed": 1e1, "name": "\u00e9花\ud83d\ude00", "motes": 1.0})")}) {
    EXPECT_EQ(messages(text), "");
    EXPECT_EQ(read(text).effect, wanted) << text;
  }
  EXPECT_EQ(read(withEmitter(R"("space": "LOCAL", "renderers": [{"type": "Sprite", "texture": "art\\A.png"},
                                {"type": "sprite", "texture": "Builtin:Dot"}])"))
                .effect.value(),
            read(withEmitter(R"("space": "local", "renderers": [{"type": "sprite", "texture": "art/A.png"},
                                {"type": "sprite", "texture": "builtin:dot"}])"))
                .effect.value());
}

TEST(Reader, NoticesCommentsButNotSlashesInText) {
  EXPECT_TRUE(read(withTop(R"("name": "\\" /* note */)")).hasComments);
  EXPECT_FALSE(read(withTop(R"("name": "\" // not one")")).hasComments);
}

TEST(Reader, SyntaxErrorsNameTheLineAndTheCause) {
  const auto expectAt = [](const std::string& text, const std::string& place, const std::string& words) {
    EXPECT_THAT(messages(text), testing::AllOf(testing::StartsWith("fx.json:" + place + ": error"), HasSubstr(words)));
    EXPECT_FALSE(read(text).effect);
  };
  expectAt("{\n\"motes\": 1\n\"a\": 2}", "3:3", "or a comma");
  expectAt("{\r\n\"motes\": 1,\r\n}", "3:1", "trailing comma");
  expectAt("{\r\"é\": 'a'}", "2:6", "double quotes");
  expectAt("{“motes”: 1}", "1:2", "straight double quotes");
  expectAt(R"({"a": "art\spark.png"})", "1:12", "backslash");
  expectAt("{\"a\": \"caf\xE9\"}", "1:12", "not valid UTF-8");
  expectAt("{\"a\": \"b\n}", "1:9", "no closing quote");
  expectAt(R"({"a": 1,5})", "1:9", "decimal");
  expectAt(R"({"a": NaN})", "1:7", "expected a number");
  expectAt(R"({"a": [0, 1e999]})", "1:15", "/a/1: the number is too large");
  expectAt("{\"a\": [", "1:8", "ends before");
  expectAt("", "1:1", "empty");
  expectAt("[1, /* ] */ ]", "1:13", "trailing comma");
  expectAt(R"({"a": [{"b": 1}})", "1:16", "unexpected '}'; expected ']' or a comma");
  expectAt(R"({"a" 1})", "1:6", "unexpected number; expected ':'");
  expectAt(R"({"a": })", "1:7", "expected a value");
  expectAt("{true: 1}", "1:5", "expected a key");
  expectAt("{} {}", "1:4", "expected the end of the file");
  expectAt("[tru]", "1:5", "expected a number");
  expectAt("[1.]", "1:4", "a number such as");
  expectAt("[\"a\tb\"]", "1:4", "control character");
  expectAt(R"(["\ud800"])", "1:9", "surrogate pair");
  expectAt(R"(["art\udon"])", "1:9", "backslash");
  expectAt("[1 /* note", "1:11", "a comment");
  expectAt("[1,\u00A02]", "1:4", "no-break space");
  expectAt("[\n<<<<<<< HEAD", "2:1", "merge conflict");
  expectAt(withTop(R"("seed": 1)") + std::string("\0x", 2), "1:24", "zero byte");
  expectAt(utf16(u"{}", false), "1:2", "UTF-16 with no byte-order mark");
  expectAt(utf16(u"\uFEFF{\n", false) + std::string("\0\xD8", 2), "2:1", "not valid UTF-16");
  expectAt(std::string("\xFF\xFE\0\0{\0\0\0", 8), "1", "UTF-32");
}

TEST(Reader, RefusesOtherJsonAndNewerVersions) {
  expectError("[1]", "", "not a Motes effect");
  expectError(R"({"emitters": []})", "", "not a Motes effect");
  expectError(R"({"motes": "1"})", "/motes", "format version");
  expectError(R"({"motes": 2, "emitters": 5})", "/motes", "version 2 is newer");
}

TEST(Reader, ErrorsNameThePointerAndTheCause) {
  const std::string at = "/emitters/0";
  expectError(withEmitter(R"("delay": 1, "delay": 1)"), at + "/delay", "repeated");
  expectError(withTop(R"("x/~": {"k": 1, "k": 2})"), "/x~1~0/k", "repeated");
  expectError(withEmitter(R"("capacity": "many")"), at + "/capacity", R"(a whole number, not the text "many")");
  expectError(withEmitter(R"("capacity": 1.5)"), at + "/capacity", "a whole number");
  expectError(withEmitter(R"("capacity": 16777217)"), at + "/capacity", "16777216");
  expectError(withEmitter(R"("capacity": 1e300)"), at + "/capacity", "16777216");
  expectError(withTop(R"("stepRate": 0)"), "/stepRate", "the least is 1");
  expectError(withEmitter(R"("loop": 1)"), at + "/loop", "true or false");
  expectError(withEmitter(R"("delay": null)"), at + "/delay", "not null");
  expectError(withEmitter(R"("duration": {"min": 0, "max": 1})"), at + "/duration", "can't vary");
  expectError(withEmitter(R"("space": "locl")"), at + "/space", R"(did you mean "local"?)");
  expectError(withEmitter(R"("modules": {})"), at + "/modules", "a list");
  expectError(withEmitter(R"("modules": [3])"), at + "/modules/0", "an object");
  expectError(withEmitter(R"("modules": [{"rate": 1}])"), at + "/modules/0", R"("type" is missing)");
  expectError(withEmitter(R"("modules": [{"type": "gravty"}])"), at + "/modules/0/type", R"("gravity")");
  expectError(withEmitter(R"("shape": {"type": "points", "points": [[1, 2]]})"), at + "/shape/points/0", "three");
  expectError(withEmitter(R"("shape": {"type": "points", "points": []})"), at + "/shape/points", "from 1");
  expectError(withEmitter(R"("events": [{"on": "death", "emitter": "A"}])"), at + "/events/0/emitter", R"(mean "a")");
  expectError(withEmitter(R"("events": [{"on": "death"}])"), at + "/events/0", "an event needs");
  EXPECT_THAT(messages(withEmitter(R"("spawners": [{"type": "burst", "cycles": 0}])")),
              testing::AllOf(HasSubstr("error: /emitters/0/spawners/0"), HasSubstr("interval")));
  expectError(withEmitter(R"("lod": [9, 1])"), at + "/lod", "near distance");
  expectError(withTop(R"("emitters": [{}])"), at, R"("name" is missing)");
}

TEST(Reader, ChecksValuesInEveryForm) {
  const auto expectSize = [](const std::string& value, const std::string& pointer, const std::string& words) {
    expectError(withInitial(R"("size": )" + value), "/emitters/0/initial/size" + pointer, words);
  };
  expectSize("[1, 2, 3]", "", "expected a number");
  expectSize(R"("#ffffff")", "", "expected a number");
  expectSize(R"({"min": -1, "max": 1})", "/min", "the least is 0");
  expectSize(R"({"min": 1})", "", R"("max" is missing)");
  expectSize(R"({"curve": [[0, {"noise": [1, -2]}]]})", "/curve/0/1/noise/1", "the least is 0");
  expectSize(R"({"curve": []})", "/curve", "a list of keys");
  expectSize(R"({"curve": [[1, 0], [0.5, 1]]})", "/curve/1", "0.5 follows 1");
  expectSize(R"({"curve": [[0, 1, "smooth", 2]]})", "/curve/0", "a key");
  expectSize(R"({"curve": [[0, 1, "sinOut"]]})", "/curve/0/2", R"("sineOut")");
  expectSize(R"({"curve": [[0, 1]], "over": "lif"})", "/over", R"("life")");
  expectSize(R"({"curve": [[0, 1]], "expr": "1"})", "/expr", "one form");
  expectSize(R"({"gradient": [[0, 1]]})", "/gradient", "gives a colour");
  expectSize(R"({"curv": [[0, 1]]})", "/curv", R"("curve")");
  expectSize(R"({"Expr": "1"})", "/Expr", "lower case");
  expectSize(R"({"param": "p"})", "/param", "the effect has none");
  expectSize(R"({"math": "add", "a": 1, "b": 1e40})", "/b", "out of range");
  expectSize(R"({"expr": ")" + std::string(4097, '1') + "\"}", "/expr", "4096");
  expectError(withInitial(R"("color": "#ff00g0")"), "/emitters/0/initial/color", "#rrggbb");
  expectError(withInitial(R"("velocity": [1, "2", 3])"), "/emitters/0/initial/velocity/1", "a number");
  expectError(withEmitter(R"("spawners": [{"type": "burst", "count": {"min": 1, "max": 2.5}}])"),
              "/emitters/0/spawners/0/count/max", "whole");
  EXPECT_EQ(messages(withInitial(R"("size": {"math": "add", "a": -1, "b": {"curve": [[0, 2], [0, 3]]}})")), "");
}

TEST(Reader, ChecksNames) {
  const std::string power = R"("parameters": {"power": {"type": "float"}}, )";
  expectError(withTop(power + R"("values": {"v": {"param": "powr"}})"), "/values/v/param", R"(mean "power")");
  expectError(withTop(power + R"("values": {"power": 1})"), "/values/power", "belongs to a parameter");
  expectError(withTop(R"("values": {"my value": 1})"), "/values/my value", "letters");
  expectError(withEmitter(R"("attributes": {"pi": {"type": "float"}})"), "/emitters/0/attributes/pi", "built-in");
  expectError(withTop(R"("emitters": [{"name": "a"}, {"name": "a"}])"), "/emitters/1/name", "emitter 0");
  expectError(withTop(R"("emitters": [{"name": "a"}, {"name": "b", "id": "a"}])"), "/emitters/1/id", "same random");
  expectError(withTop(R"("parameters": {"p": {"type": "float", "min": 2, "max": 1}})"), "/parameters/p/min", "above");
  expectError(withTop(R"("parameters": {"p": {"type": "float", "default": 3, "max": 1}})"), "/parameters/p/default",
              "the limit is 1");
}

TEST(Reader, FindsCyclesThroughFormulas) {
  expectError(withTop(R"("values": {"a": {"min": 0, "max": {"ref": "b"}}, "b": {"expr": "a * a"}})"), "/values/a",
              R"("a" uses "b" uses "a")");
  // A swizzle, a function and an exponent only look like these names.
  EXPECT_EQ(messages(withTop(R"x("values": {"x": {"expr": "position.x"}, "noise": {"expr": "noise (x)"},
                                            "e5": {"expr": "1e5 + x * x"}})x")),
            "");
}

TEST(Reader, WarnsOfUnknownKeysAndSuggests) {
  EXPECT_EQ(messages(withEmitter(R"("capacty": 5)")),
            R"(fx.json: warning: /emitters/0/capacty: unknown key "capacty"; did you mean "capacity"?)");
  EXPECT_THAT(messages(withEmitter(R"("module": [])")), HasSubstr(R"(did you mean "modules"?)"));
  EXPECT_THAT(messages(withEmitter(R"("modules": [{"type": "gravity", "accel": 1}])")), HasSubstr("acceleration"));
  EXPECT_EQ(messages(withTop(R"("$schema": "s.json", "editor": {"zoom": 2, "notes": 7})")), "");
}

TEST(Reader, GivesTheEffectOnlyIfItHoldsTheWholeFile) {
  EXPECT_TRUE(read(withInitial(R"("size": -1)")).effect);
  EXPECT_TRUE(read(withInitial(R"("size": {"ref": "nothing"})")).effect);
  EXPECT_FALSE(read(withInitial(R"("size": "big")")).effect);
  EXPECT_FALSE(read(withEmitter(R"("modules": [{"type": "unheardOf"}])")).effect);
}

TEST(Reader, KeepsToItsLimits) {
  const auto nested = [](int levels) {
    return withTop(R"("editor": )" + repeated("[", levels) + repeated("]", levels));
  };
  EXPECT_EQ(messages(nested(63)), "");
  expectError(nested(64), "/editor" + repeated("/0", 63), "64 levels");
  expectError(std::string(kMaxFileBytes + 1, ' '), "", "16 MiB");
  expectError(withTop(R"("emitters": [)" + repeated("{},", 256) + "{}]"), "/emitters", "256");

  std::string chain;
  for (int i = 0; i < 5000; ++i) {
    chain.append("\"v")
        .append(std::to_string(i))
        .append(R"(": {"ref": "v)")
        .append(std::to_string(i + 1))
        .append("\"},");
  }
  expectError(withTop(R"("values": {)" + chain + R"("v5000": 1})"), "/values/v0", "256 levels");

  const auto flood = read(withEmitter(R"("modules": [)" + repeated("1,", 999) + "1]")).diagnostics;
  ASSERT_EQ(flood.size(), 101U);
  EXPECT_EQ(flood.back().cause, "900 more errors are not shown");
}

TEST(Reader, ServesADeclarationThatItHasNeverSeen) {
  Catalog catalog = builtinCatalog();
  catalog.add({.family = Family::Solid, .type = "slab", .properties = {declare::number("depth", 1, "").limits(0, 2)}});
  catalog.add({.type = "glue", .properties = {declare::nested("to", Family::Solid, "slab", "")}});
  const EffectFile file = readEffect(
      withEmitter(R"("modules": [{"to": {"depth": 3, "type": "SLAB"}, "type": "glue"}])"), "fx.json", catalog);
  ASSERT_EQ(file.diagnostics.size(), 1U);
  EXPECT_EQ(file.diagnostics[0].pointer, "/emitters/0/modules/0/to/depth");
  EXPECT_THAT(writeEffect(*file.effect, catalog), HasSubstr(R"({"type": "glue", "to": {"type": "slab", "depth": 3}})"));
}

}  // namespace
}  // namespace motes::test
