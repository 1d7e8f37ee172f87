// A left-handed camera sees what a right-handed one does, of a world with Z reversed.
#include "gl/compute/both.h"
#include "runtime/grid/support.h"

namespace motes::test {
namespace {

/// The camera that a left-handed game would have in that world.
Camera leftHanded(Camera camera) {
  for (int i = 0; i < 4; ++i) {
    camera.view[8 + i] *= -1;
    camera.view[4 * i + 2] *= -1;
    camera.projection[8 + i] *= -1;
  }
  return camera;
}

Vec3 reversed(Vec3 place) { return {place.x, place.y, -place.z}; }

std::vector<Camera> everyKind() {
  using enum DepthRange;
  std::vector<Camera> cameras;
  for (const DepthRange range : {ZeroToOne, OneToZero, OneToMinusOne, MinusOneToOne}) {
    const Viewpoint viewpoint{.eye = {1, 2, 4}, .nearPlane = 1, .farPlane = 20, .depthRange = range};
    cameras.push_back(Camera::perspective(viewpoint, 45, 1));
    cameras.push_back(Camera::orthographic(viewpoint, 4, 1));
  }
  return cameras;
}

TEST(LeftHanded, ACameraKnowsWhichWayItLooks) {
  for (const Camera& right : everyKind()) {
    const Camera left = leftHanded(right);
    EXPECT_FALSE(right.isLeftHanded());
    EXPECT_TRUE(left.isLeftHanded());
    EXPECT_TRUE(near(left.position(), {1, 2, -4}));
    EXPECT_TRUE(near(left.forward(), reversed(right.forward())));
    EXPECT_NEAR(left.depthOf({}), std::sqrt(21), 1e-5);
  }
  EXPECT_EQ(Camera().depthOf({0, 0, -3}), 3) << "with no projection";
}

class Handedness : public Gpu {
 protected:
  /// Over itself, so that soft particles have a depth to fade against.
  Shot shootInFrame(Played& played) {
    gl::HdrFrame frame(stage::HeadlessContext::getProcAddress);
    clear();
    EXPECT_TRUE(frame.begin({0, 0, 0, 1}, camera));
    renderer().draw(played.world, camera, options);
    gl::DrawOptions over = frame.captureScene();
    over.lighting = options.lighting;
    const gl::DrawStats stats = renderer().draw(played.world, camera, over);
    frame.end({.bloom = 0});
    return read(stats);
  }

  /// The parameter `z` reverses particles, since a mirrored instance would flip their textures too. A grid is mirrored.
  void expectTheSamePicture(const std::string& keys, bool isOnGpu = false) {
    addImage("corners.tga", {{0xff0000ff, 0x00ff00ff}, {0x0000ffff, 0xffffffff}});
    const auto play = [&](int z) {
      const Effect effect =
          effectOf(R"("parameters": {"z": {"type": "float", "default": )" + std::to_string(z) + "}}, " + keys);
      const PlayOptions how{.scale = {1, 1, effect.grids().empty() ? 1 : static_cast<float>(z)}};
      return isOnGpu ? onGpu(effect, how) : Played(effect, {}, how);
    };
    Played right = play(1), left = play(-1);
    for (Played* each : {&right, &left}) each->run(0.3).world.synchronize();
    const std::vector<Camera> cameras = everyKind();
    for (std::size_t i = 0; i < cameras.size(); ++i) {
      camera = cameras[i];
      options.lighting.toSun = {0.3F, 0.5F, 0.8F};
      const Shot want = shootInFrame(right);
      camera = leftHanded(camera);
      options.lighting.toSun = reversed(options.lighting.toSun);
      const Shot got = shootInFrame(left);
      EXPECT_GT(want.litPixels(), 100) << i;
      EXPECT_LE(got.differences(want), 2) << i;
      EXPECT_EQ(got.stats.quads, want.stats.quads) << i;
    }
  }
};

std::string cloudOf(const std::string& renderers, int count = 12) {
  return burst(count) + R"x("initial": {"size": 0.8, "color": {"min": [1, 0, 0.2, 0.8], "max": [0, 1, 1, 0.8]},
      "offset": {"expr": "vec3(random(-1.5, 1.5), random(-1.5, 1.5), random(-1.5, 1.5) * z)"},
      "velocity": {"expr": "vec3(random(-2, 2), random(-2, 2), random(-2, 2) * z)"}}, "renderers": [)x" +
         renderers + "]";
}

/// A renderer's keys, with a texture that has a different colour in each corner.
std::string textured(const std::string& typeAndKeys) {
  return R"({"texture": "corners.tga", "type": )" + typeAndKeys + "}";
}

TEST_F(Handedness, ChangesNoRenderer) {
  const std::string wall = cloudOf(R"({"type": "mesh", "doubleSided": false}, {"type": "light"})", 4);
  for (const std::string renderer :
       {R"("sprite", "soft": 0.5, "lighting": 1, "cameraOffset": 0.3)", R"("sprite", "facing": "velocity")",
        R"("sprite", "facing": "axis")", R"("mesh", "facing": "camera")", R"("ribbon", "lighting": 1)", R"("trail")"}) {
    SCOPED_TRACE(renderer);
    expectTheSamePicture(emitters({wall, cloudOf(textured(renderer))}));
  }
}

TEST_F(Handedness, ChangesNothingOnTheGpu) {
  expectTheSamePicture(emitters({cloudOf(textured(R"("sprite")") + ", " + textured(R"("ribbon")"))}), true);
}

TEST_F(Handedness, ChangesNoGrid) {
  expectTheSamePicture(
      gridOf({20, 20, 20}, {region("stone", {}, {19, 3, 9}), region("water", {0, 4, 0}, {9, 19, 19})}));
}

}  // namespace
}  // namespace motes::test
