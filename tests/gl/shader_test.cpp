// What a strict compiler and the smallest phone need of the shaders that draw, and software GL forgives.
#include <map>
#include <set>

#include "gl/glslang.h"
#include "stage/view.h"
#include "support/library.h"
#include "support/playing.h"

namespace motes::test {
namespace {

class Shaders : public Canvas {
 protected:
  /// Each shader that has been given to `spy`, with the ending of its stage.
  static inline std::map<std::string, std::string> texts;

  static gl::Proc spy(const char* name) {
    if (std::string_view(name) != "glShaderSource") return stage::HeadlessContext::getProcAddress(name);
    return reinterpret_cast<gl::Proc>(+[](gl::Name shader, int count, const char* const* given, const int* lengths) {
      const std::string text = given[0];
      texts[text] = text.find("#define VERTEX\n") != std::string::npos ? ".vert" : ".frag";
      // The driver's own compiler has its turn in the other tests.
      const std::string empty =
          text.substr(0, text.find('\n')) +
          (texts[text] == ".vert" ? "\nvoid main() { gl_Position = vec4(0); }" : "\nvoid main() {}");
      const char* start = empty.c_str();
      api().ShaderSource(shader, count, &start, lengths);
    });
  }

  /// Every shader of the library and of each kind of renderer.
  std::map<std::string, std::string> collect() {
    texts.clear();
    gl::Renderer spied(spy);
    for (const std::string& name : libraryNames()) spied.prepare(*loadEffect("effects/" + name + ".json"));
    const Effect everyKind = load({one(
        R"("type": "decal"}, {"type": "liquid"}, {"type": "ring", "blend": "opaque"}, {"type": "tube"}, {"type": "mesh"},
                {"type": "sprite", "blend": "distort"}, {"type": "sprite", "shader": "color.r = noise(uv);")")});
    const gl::DrawOptions shaded{.fog = {.end = 9}, .shading = {R"(uniform sampler2DShadow gameShadows;
        void motesShade(inout MotesPixel pixel) { pixel.color.rgb *= texture(gameShadows, pixel.position); })"}};
    for (const gl::DrawOptions& with : {gl::DrawOptions{}, shaded}) spied.prepare(everyKind, with);
    return texts;
  }
};

TEST_F(Shaders, AreAllValidGlsl) {
  ShaderFolder folder;
  for (const auto& [text, ending] : collect()) {
    EXPECT_TRUE(text.starts_with(api().isEs ? "#version 300 es\n" : "#version 330 core\n"));
    folder.add(text, ending);
  }
  EXPECT_GT(texts.size(), 60U);
  folder.validate();
}

TEST_F(Shaders, OfTheStageAreValidGlsl) {
  struct EmptyModel : stage::Drawable {
    [[nodiscard]] Painter upload(const gl::Api& /*api*/, const gl::GetProcAddress& /*loader*/) const override {
      return [](float /*seconds*/) {};
    }
  };
  texts.clear();
  stage::View view(spy);
  World world;
  view.draw(world, camera, {.backdrop = stage::Backdrop::Image, .image = "builtin:dot"});
  world.play(load({one(R"("type": "light")")}));
  world.update(0.1);
  view.draw(world, camera, {.figure = true, .model = {std::make_shared<EmptyModel>()}});

  ShaderFolder folder;
  std::string all;
  for (const auto& [text, ending] : texts) {
    folder.add(text, ending);
    all += text;
  }
  for (const char* sign : {"#define IMAGE", "#define LIGHTS", "uFeet", "uPlacement", "uThreshold"})
    EXPECT_NE(all.find(sign), std::string::npos) << sign;
  folder.validate();
}

/// The rows of four floats that a shader's inputs need, packed as GLSL ES packs them, but never a flat one beside a
/// smooth one, which some drivers can't do.
int inputRowsOf(const std::string& preprocessed) {
  std::map<bool, std::map<std::string, int>> counts;
  std::istringstream lines(preprocessed);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string word, type;
    words >> word;
    const bool isFlat = word == "flat";
    if (isFlat || word == "centroid") words >> word;
    if (word != "in" || !(words >> type)) continue;
    const std::size_t bracket = line.find('[');
    counts[isFlat][type] += bracket == std::string::npos ? 1 : std::stoi(line.substr(bracket + 1));
  }
  int rows = 0;
  for (auto& [isFlat, of] : counts) {
    const int triples = of["vec3"] + 3 * of["mat3"];
    rows += of["vec4"] + triples + (2 * of["vec2"] + std::max(of["float"] - triples, 0) + 3) / 4;
    EXPECT_EQ(of.size(), 5U) << "a type that isn't counted";
  }
  return rows;
}

TEST_F(Shaders, LeaveOneOfThe15VaryingsThatEsPromises) {
  // Materials add none, so one shader stands for all that start alike.
  std::set<std::string> variants;
  int most = 0;
  for (const auto& [text, ending] : collect()) {
    if (ending != ".frag" || !variants.insert(text.substr(0, text.find("vec3 toSrgb"))).second) continue;
    ShaderFolder folder;
    folder.add(text, ending);
    most = std::max(most, inputRowsOf(folder.validate("-E")));
  }
  EXPECT_EQ(most, 14);
}

}  // namespace
}  // namespace motes::test
