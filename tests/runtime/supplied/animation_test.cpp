// An animated glTF as a shape.
#include <gmock/gmock.h>

#include <numbers>

#include "runtime/assets/fixtures.h"
#include "support/playing.h"

namespace motes::test {
namespace {

using fixtures::bytesOf;
using testing::HasSubstr;

/// A triangle with a corner on each axis. Its last corner is bound equally to two joints, and the others to the first.
class Gltf {
 public:
  Gltf() {
    add("VEC3", 3, bytesOf<float>({1, 0, 0, 0, 1, 0, 0, 0, 1}));
    add("VEC4", 3, bytesOf<float>({0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0}));
    add("VEC4", 3, bytesOf<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0}));
    add("VEC3", 3, bytesOf<float>({4, 0, 0, 0, 0, 0, 0, 0, 0}));
  }

  /// Node 0 has the mesh and is a child of node 1. Nodes 2 and 3 are the joints.
  Gltf& animate(const std::string& name, int node, const std::string& path, std::initializer_list<float> times,
                std::initializer_list<float> values, const std::string& interpolation = "LINEAR") {
    const std::string input = add("SCALAR", times.size(), bytesOf(times));
    const std::size_t width = path == "weights" ? 1 : path == "rotation" ? 4 : 3;
    const std::string output =
        add(width == 1 ? "SCALAR" : "VEC" + std::to_string(width), values.size() / width, bytesOf(values));
    animations_ += (animations_.empty() ? R"({"name": ")" : R"(, {"name": ")") + name +
                   R"(", "channels": [{"sampler": 0, "target": {"node": )" + std::to_string(node) + R"(, "path": ")" +
                   path + R"("}}], "samplers": [{"input": )" + input + R"(, "output": )" + output +
                   R"(, "interpolation": ")" + interpolation + "\"}]}";
    isSkinned_ = node > 1;
    return *this;
  }

  [[nodiscard]] LoadOptions files() const {
    const std::string text = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [1, 2]}],
        "nodes": [{"mesh": 0)" +
                             std::string(isSkinned_ ? R"(, "skin": 0)" : "") +
                             R"(}, {"children": [0]}, {"children": [3]}, {}],
        "skins": [{"joints": [2, 3]}], "meshes": [{"primitives": [{"targets": [{"POSITION": 3}],
        "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}], "buffers": [{"uri": "m.bin"}],
        "bufferViews": [{"buffer": 0, "byteLength": )" +
                             std::to_string(bytes_.size()) + R"(}], "accessors": [)" + accessors_ +
                             R"(], "animations": [)" + animations_ + "]}";
    return {fixtures::filesOf({{"m.gltf", text}, {"m.bin", bytes_}})};
  }

  /// The three corners, born at that time.
  [[nodiscard]] std::vector<Particle> cornersAt(double time, const std::string& keys = "") const {
    Played played(
        effectOf(emitters({R"("spawners": [{"type": "burst", "count": 3, "time": )" + std::to_string(time) + R"(}],
        "initial": {"inheritVelocity": 1}, "shape": {"type": "mesh", "mesh": "m.gltf", "from": "vertices",
        "order": "even", "count": 3)" +
                           keys + "}"}),
                 files()));
    played.world.seek(played.handle, time);
    return played.particles();
  }

 private:
  std::string add(const std::string& type, std::size_t count, const std::string& bytes) {
    accessors_ += (accessors_.empty() ? R"({"type": ")" : R"(, {"type": ")") + type + R"(", "count": )" +
                  std::to_string(count) + R"(, "componentType": 5126, "bufferView": 0, "byteOffset": )" +
                  std::to_string(bytes_.size()) + "}";
    bytes_ += bytes;
    return std::to_string(count_++);
  }

  std::string bytes_, accessors_, animations_;
  int count_ = 0;
  bool isSkinned_ = false;
};

Gltf sliding() { return Gltf().animate("slide", 1, "translation", {0, 2}, {0, 0, 0, 6, 0, 0}); }

TEST(AnimatedMesh, ANodeCarriesItOnTheEmittersClock) {
  const Gltf file = sliding().animate("grow", 0, "scale", {0, 1}, {1, 1, 1, 3, 3, 3});
  EXPECT_TRUE(near(file.cornersAt(0.5)[1].position, {1.5F, 1, 0}));
  EXPECT_TRUE(near(file.cornersAt(0.5)[1].velocity, {3, 0, 0}, 1e-3));
  EXPECT_TRUE(near(file.cornersAt(604800.5)[1].position, {1.5F, 1, 0}));
  EXPECT_TRUE(near(file.cornersAt(0.5, R"(, "animationSpeed": 2, "scale": 2)")[1].velocity, {12, 0, 0}, 1e-2));
  EXPECT_TRUE(near(file.cornersAt(2.5, R"(, "loop": false)")[1].position, {6, 1, 0}));
  EXPECT_TRUE(near(file.cornersAt(2.5, R"(, "loop": false)")[1].velocity, {}));
  EXPECT_TRUE(near(file.cornersAt(0.5, R"(, "animate": false)")[1].position, {0, 1, 0}));
  EXPECT_TRUE(near(file.cornersAt(0.5, R"(, "animation": "grow")")[1].position, {0, 2, 0}));
}

TEST(AnimatedMesh, ARotationKeepsItsPace) {
  const Particle corner = Gltf().animate("", 1, "rotation", {0, 1}, {0, 0, 0, 1, 0, 0, 1, 0}).cornersAt(0.2)[0];
  const float angle = 0.2F * std::numbers::pi_v<float>;
  EXPECT_TRUE(near(corner.position, {std::cos(angle), std::sin(angle), 0}, 1e-3));
  EXPECT_NEAR(distance(corner.velocity), std::numbers::pi, 0.01);
}

TEST(AnimatedMesh, JointsAndMorphsAreBlended) {
  const std::vector<Particle> skinned = Gltf().animate("", 3, "translation", {0, 1}, {0, 0, 0, 0, 8, 0}).cornersAt(0.5);
  EXPECT_TRUE(near(skinned[0].position, {1, 0, 0}));
  EXPECT_TRUE(near(skinned[2].position, {0, 2, 1}));
  EXPECT_TRUE(near(skinned[2].velocity, {0, 4, 0}, 1e-3));
  const std::vector<Particle> morphed = Gltf().animate("", 0, "weights", {0, 1}, {0, 1}).cornersAt(0.25);
  EXPECT_TRUE(near(morphed[0].position, {2, 0, 0}));
  EXPECT_TRUE(near(morphed[0].velocity, {4, 0, 0}, 1e-3));
  EXPECT_TRUE(near(morphed[1].position, {0, 1, 0}));
}

TEST(AnimatedMesh, AStepJumpsWithNoVelocityAndASplineFollowsItsTangents) {
  const Gltf stepped = Gltf().animate("", 1, "translation", {0, 0.51F, 1}, {0, 0, 0, 5, 0, 0, 5, 0, 0}, "STEP");
  EXPECT_TRUE(near(stepped.cornersAt(0.5)[1].position, {0, 1, 0}));
  EXPECT_TRUE(near(stepped.cornersAt(0.5)[1].velocity, {}));
  EXPECT_TRUE(near(stepped.cornersAt(0.6)[1].position, {5, 1, 0}));
  const Gltf arc = Gltf().animate("", 1, "translation", {0, 2}, {9, 9, 9, 0, 0, 0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 9, 9, 9},
                                  "CUBICSPLINE");
  EXPECT_TRUE(near(arc.cornersAt(0.5)[1].position, {0.75F, 1, 0}));
}

TEST(AnimatedMesh, AnUnknownNameIsAnErrorAndABrokenAnimationAWarning) {
  const auto load = [](const Gltf& file, const std::string& keys) {
    return tryEffect(emitters({R"("shape": {"type": "mesh", "mesh": "m.gltf")" + keys + "}"}), file.files());
  };
  EXPECT_THAT(load(sliding(), R"(, "animation": "slid")").error().message(), HasSubstr(R"(did you mean "slide")"));
  const std::vector<std::pair<Gltf, std::string>> cases = {
      {Gltf().animate("", 9, "scale", {0}, {1, 1, 1}), "node 9"},
      {Gltf().animate("", 1, "scale", {1, 0}, {1, 1, 1, 1, 1, 1}), "in order"},
      {Gltf().animate("", 1, "scale", {0, 1}, {1, 1, 1}), "a value for each key"},
      {Gltf().animate("", 1, "scale", {0}, {1, NAN, 1}), "isn't finite"},
      {Gltf().animate("", 1, "scale", {0, 1e9F}, {1, 1, 1, 2, 2, 2}), "too long"}};
  for (const auto& [file, cause] : cases) {
    const Result<Effect> effect = load(file, "");
    ASSERT_TRUE(effect && effect->warnings().size() == 1) << cause;
    EXPECT_THAT(effect->warnings()[0].cause, HasSubstr(cause));
    EXPECT_TRUE(near(file.cornersAt(0.5)[1].position, {0, 1, 0}));
  }
}

TEST(AnimatedMesh, TheSurfaceHasThePosesNormalAndSeeksToTheSameBits) {
  const Effect effect = effectOf(emitters({rate(120) + R"("shape": {"type": "mesh", "mesh": "m.gltf"},
      "initial": {"lifetime": 0.2, "normalSpeed": 1})"}),
                                 Gltf().animate("", 1, "rotation", {0}, {0, 0, 1, 0}).files());
  const float third = std::numbers::inv_sqrt3_v<float>;
  EXPECT_TRUE(near(Played(effect).run(0.1).particles()[3].velocity, {-third, -third, third}));

  const Effect figure = effectOf(emitters({rate(120) + R"("shape": {"type": "mesh", "mesh": "builtin:figure"},
      "initial": {"lifetime": 0.2, "inheritVelocity": 1})"}));
  Played played(figure, {.simd = false}), sought(figure);
  sought.world.seek(sought.handle, 50);
  sought.world.seek(sought.handle, 1.5);
  EXPECT_EQ(played.run(1.5, 144).hash(), sought.hash());
  EXPECT_GT(mean(played.particles(), [](const Particle& p) { return distance(p.velocity); }), 0.05);
}

}  // namespace
}  // namespace motes::test
