// Effekseer's containers and versions, bad files, and folders.
#include "import/effekseer_support.h"

namespace motes::test {
namespace {

using testing::Not;

const std::string kSample = efkproj(efkNode("火花", movingAt(1, 2, 3), efkNode("a/b") + efkNode("a/b")));

TEST_F(Effekseer, BothContainersGiveTheSameEffect) {
  imported(kSample);
  const std::string fromXml = text;
  EXPECT_THAT(text, HasSubstr(R"("name": "火花")"));
  EXPECT_THAT(text, HasSubstr(R"("play": "a-b 2")"));
  imported(efkefc(packedTree(kSample)));
  EXPECT_EQ(text, fromXml);
  imported("\xEF\xBB\xBF" + kSample);
  EXPECT_EQ(text, fromXml);
}

TEST_F(Effekseer, OlderVersionsMeanWhatTheyDid) {
  write("in/t.png", png(4, 4));
  const auto old = [](const std::string& settings, const std::string& version) {
    return efkproj(efkNode("a", settings), version);
  };
  const auto materialOf = [&](const std::string& project) { return *drawnAt(1, project).materials().front(); };
  const Material first = materialOf(
      old("CommonValues{GenerationTime=2} DrawingValues{Type=3 Stripe{AlphaBlend=2 ColorTexture=t.png}}", ""));
  EXPECT_EQ(first.blend, Blend::Additive);
  EXPECT_THAT(first.texture, HasSubstr("t.png"));
  EXPECT_EQ(
      materialOf(old("RendererCommonValues{ColorTexture=t.png Distortion=True}", "ToolVersion=1.43 Version=3")).blend,
      Blend::Distort);
  write("in/m.efkmodel", efkmodel(1));
  const std::string model = "RendererCommonValues{Filter=1} DrawingValues{Type=5 Model{Model=m.mqo}}";
  EXPECT_EQ(materialOf(old(model, "ToolVersion=0.7CTP1 Version=3")).lighting, 1);
  EXPECT_EQ(materialOf(old(model, "ToolVersion=1.50 Version=3")).lighting, 0);

  const std::string gravity = "LocationAbsValues{Type=1 Gravity{Gravity{Y=-0.001}}}";
  EXPECT_NEAR(positionAt(60, old(gravity, "ToolVersion=1.6α2 Version=3")).y, -1.83, 0.04);
  EXPECT_EQ(positionAt(60, old(gravity, "ToolVersion=1.6α3 Version=3")).y, 0);
  const std::string red = "DrawingValues{Sprite{ColorAll_Fixed{G=0}}}";
  EXPECT_EQ(playTo(1, old(red, "ToolVersion=1.62d Version=3")).only().color.g, 0);
  EXPECT_EQ(playTo(1, old(red, "ToolVersion=1.70e Version=3")).only().color.g, 1);
}

TEST_F(Effekseer, Version18GroupsItsRulesAndAddsMore) {
  const auto latest = [](const std::string& nodes) { return efkproj(nodes, "ToolVersion=1.80.2 Version=3"); };
  const std::string grouped =
      "CommonValues{MaxGeneration{Value=2} Life=1 Generation{GenerationTime=2} Removal{WhenLifeIsExtinct=False}}";
  EXPECT_THAT(counts(5, latest(efkNode("a", grouped))), testing::ElementsAre(1, 1, 2, 2, 2));
  const std::string onRemoval =
      efkNode("b", "CommonValues{MaxGeneration{Value=9} Generation{Timing=1 Trigger=2 TriggerCount=3}}");
  EXPECT_THAT(counts(5, latest(efkNode("a", "CommonValues{Life=2}", onRemoval)), 1),
              testing::ElementsAre(0, 0, 0, 3, 3));
  const std::string bouncing =
      movingAt(0, -1, 0) + "CollisionsValues{IsGroundCollisionEnabled=True Height=-5 Bounce=0.5}";
  EXPECT_NEAR(positionAt(9, latest(efkNode("a", bouncing))).y, -3, 0.01);
  imported(latest(efkNode("a", "GpuParticles{Enabled=True}")));
  EXPECT_THAT(warnings, HasSubstr("not converted: GPU particles"));
  imported(efkproj(efkNode("a"), "ToolVersion=2.00 Version=3"));
  EXPECT_THAT(warnings, HasSubstr("newer than 1.8"));
}

TEST_F(Effekseer, BadFilesAreRefusedWithTheirCause) {
  const std::string whole = efkefc(packedTree(kSample));
  // Only what follows the EDIT chunk can go without harm.
  for (std::size_t size = 4; size < whole.size(); ++size) {
    if (size != whole.rfind("BIN_")) {
      EXPECT_NE(refusal(whole.substr(0, size)), "") << size;
    }
  }
  EXPECT_THAT(refusal(kSample.substr(0, kSample.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(one("CommonValues{Life{Max=long}}")),
              HasSubstr(R"(2: error: "Max" should be a number, not "long")"));
  EXPECT_THAT(refusal(one(kHidden)), HasSubstr("no node of it draws"));
  EXPECT_THAT(refusal("SKFE...."), HasSubstr("compiled .efk"));
  EXPECT_THAT(refusal(efkefc(std::string((std::size_t{64} << 20U) + 1, '\0'))), HasSubstr("64 MiB"));
  std::string deep = bytesOf(std::uint16_t{1}, std::uint16_t{1}, 'a', std::uint16_t{0}, std::uint16_t{0}), many;
  for (int i = 0; i < 2001; ++i) {
    deep += bytesOf(std::uint16_t{1}, std::uint16_t{0}, 0, 1);
    many += efkNode("a");
  }
  EXPECT_THAT(refusal(efkefc(deep)), HasSubstr("64 levels"));
  EXPECT_THAT(refusal(efkproj(many)), HasSubstr("2,000 nodes"));
}

TEST_F(Effekseer, CopiesShareAnEmitterWhereThereAreTooManyNodes) {
  const std::string spark = efkNode("spark", "GenerationLocationValues{Point{Location{Y=0..1}}}");
  std::string blades;
  for (int i = 0; i < 130; ++i) blades += efkNode("blade", kHidden + fixedAt(i % 2, 0, 0), spark);
  const std::vector<Particle> sparks = playTo(1, efkproj(efkNode("all", kHidden, blades))).particles(2);
  EXPECT_THAT(warnings, HasSubstr("approximated: copies"));
  ASSERT_EQ(sparks.size(), 130U);
  EXPECT_EQ(std::ranges::count(sparks, 1.F, xOf), 65);
  std::set<float> heights;
  for (const Particle& each : sparks) heights.insert(each.position.y);
  EXPECT_GT(heights.size(), 120U);
}

TEST_F(Effekseer, ADamagedModelIsListedAndTheRestPlays) {
  const std::string model = efkmodel(5);
  for (const std::string& damaged :
       {model.substr(0, 100), model.substr(0, model.size() - 4) + bytesOf(3), bytesOf(5, 1.F, 1, 1, -1)}) {
    write("in/m.efkmodel", damaged);
    EXPECT_EQ(playTo(1, one("DrawingValues{Type=5 Model{Model=m.fbx}}")).alive(), 1U);
    EXPECT_THAT(warnings, HasSubstr(R"(not converted: the model "m.fbx")"));
  }
}

TEST_F(Effekseer, FilesComeOnlyFromItsFolderOrTheRootThatIsGiven) {
  write("Texture/t.png", png(4, 4));
  const std::string project = one("RendererCommonValues{ColorTexture=../Texture/t.png}");
  imported(project);
  EXPECT_THAT(warnings, HasSubstr("outside the effect's folder"));
  EXPECT_THAT(text, Not(HasSubstr(R"("t.png")")));
  imported(project, {.root = folder.string()});
  EXPECT_THAT(text, HasSubstr(R"("t.png")"));
  EXPECT_THAT(refusal(project, {.root = path("out")}), HasSubstr("not within the root folder"));
  // A copy that came along with the effect will do.
  write("in/texture/T.png", png(4, 4));
  imported(project);
  EXPECT_EQ(warnings, "");
}

TEST_F(Effekseer, AFolderGivesEachEffectANameOfItsOwn) {
  for (const char* name : {"in/fire.efkproj", "in/Fire.efkefc", "in/deep/ice.txt", "in/.hidden/smoke.efkproj"})
    write(name, kSample);
  write("in/notes.txt", "no effect");
  write("in/menu.tscn", "[gd_scene format=3]\n");
  const auto found = foreign::findEffects(path("in"));
  std::vector<std::string> outputs;
  for (const foreign::FoundEffect& each : *found) outputs.push_back(each.output);
  EXPECT_THAT(outputs, testing::ElementsAre("Fire.json", "deep/ice.json", "fire-2.json"));
}

TEST_F(Effekseer, TheGraphIsATreeFromLeftToRight) {
  const auto result = foreign::importBytes(kSample, path("in/source"));
  const std::vector<NodePosition>& nodes = result->effect.editor.emitters;
  ASSERT_EQ(nodes.size(), 3U);
  EXPECT_GT(nodes[1].x, nodes[0].x + 224);
  EXPECT_EQ(nodes[1].y, nodes[0].y);
  EXPECT_EQ(nodes[2].x, nodes[1].x);
  EXPECT_GT(nodes[2].y, nodes[1].y + 100);
}

}  // namespace
}  // namespace motes::test
