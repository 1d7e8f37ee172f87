// The bands that hand-placed control points become, on every SIMD target.
#include "draw/ribbon_builder.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "base/vector_math.h"
#include "cpu/kernels.h"

namespace motes::draw {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

class Bands : public testing::Test {
 protected:
  Bands() {
    camera.culling = false;
    renderer.facesCamera = true;
  }

  void addStrand(const std::vector<Vec3>& positions) {
    ++strands;
    float order = 0;
    for (const Vec3 position : positions) {
      ControlPoint& control = controls.emplace_back();
      control.position = position;
      control.order = control.color.r = order++;
      control.side = {1, 0, 0};
      control.strand = {strands, 77};
    }
  }

  /// From the control points in a random order. Every target must give the same bits.
  void build() {
    std::ranges::shuffle(controls, std::mt19937(1));
    for (const auto* target : availableKernels()) {
      const std::size_t room = controls.size() * RibbonBuilder::roomForControlPoint(renderer);
      std::vector<RibbonPoint> ownPoints(room);
      std::vector<Sprite> ownSegments(room);
      Grouping grouping(std::pmr::new_delete_resource());
      RibbonBuilder builder(std::pmr::new_delete_resource());
      grouping.reserve(controls.size());
      builder.reserve(controls.size(), renderer.smoothing);
      std::ranges::copy(controls, builder.controlPoints());
      RibbonBuilder::addToStrands(controls, renderer, grouping);
      BandOutput output{ownPoints.data(), ownSegments.data(), 0};
      builder.build(grouping, {renderer, camera, 0, 1, true}, kernelsFor(target->target), output);
      ownPoints.resize(output.point - ownPoints.data());
      ownSegments.resize(output.segment - ownSegments.data());
      if (target == &bestKernels()) {
        points = ownPoints;
        segments = ownSegments;
      }
      EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(points)), std::as_bytes(std::span(ownPoints))))
          << target->target;
      EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(segments)), std::as_bytes(std::span(ownSegments))))
          << target->target;
    }
  }

  template <class Record, class Field>
  static std::vector<float> each(const std::vector<Record>& records, Field field) {
    std::vector<float> values(records.size());
    std::ranges::transform(records, values.begin(), field);
    return values;
  }
  [[nodiscard]] std::vector<float> xs() const {
    return each(points, [](const RibbonPoint& point) { return point.position.x; });
  }
  [[nodiscard]] std::vector<float> heights() const {
    return each(points, [](const RibbonPoint& point) { return point.side.y; });
  }

  Camera camera = Camera::perspective({.eye = {0, 0, 20}}, 90, 1);
  CompiledRenderer renderer;
  std::vector<ControlPoint> controls;
  std::uint32_t strands = 0;
  std::vector<RibbonPoint> points;
  std::vector<Sprite> segments;
};

TEST_F(Bands, FollowCirclesOfAnyLengthAndSmoothing) {
  constexpr float kRadius = 5, kTurn = 0.3F;
  for (const int smoothing : {0, 1, 2, 16}) {
    controls.clear();
    renderer.smoothing = smoothing;
    const std::vector<int> counts{3, 127, 128, 129, 4, 5, 1000, 17};
    for (const int count : counts) {
      std::vector<Vec3> positions(count);
      for (int i = 0; i < count; ++i) positions[i] = Vec3{std::cos(i * kTurn), std::sin(i * kTurn), 0} * kRadius;
      addStrand(positions);
    }
    build();
    std::size_t first = 0, segment = 0;
    for (const int count : counts) {
      const int pieces = (count - 1) * (smoothing + 1);
      ASSERT_LT(first + pieces, points.size());
      for (int i = 0; i <= pieces; ++i) {
        const RibbonPoint& point = points[first + i];
        ASSERT_NEAR(point.color.r, static_cast<float>(i) / (smoothing + 1), 1e-3F);
        ASSERT_NEAR(point.along, static_cast<float>(i) / pieces, 0.01F);
        ASSERT_NEAR(length(point.position), kRadius, 0.04F);
        ASSERT_NEAR(length(point.side), 1, 0.02F);
        ASSERT_LT(dot(point.side, point.position), -0.9F * kRadius);
        ASSERT_THAT(point.unused, ElementsAre(0, 0));
        if (i == pieces) continue;
        const Sprite& piece = segments[segment++];
        ASSERT_EQ(piece.frame, first + i);
        ASSERT_EQ(piece.color, point.color);
        ASSERT_LT(length(piece.position * 2 - point.position - points[first + i + 1].position), 1e-5F);
      }
      first += pieces + 1;
    }
    EXPECT_EQ(points.size(), first);
    EXPECT_EQ(segments.size(), segment);
  }
}

TEST_F(Bands, BreakAtGapsAndLeaveOutLoneAndRepeatedPoints) {
  renderer.maxGap = 2;
  renderer.smoothing = 2;
  addStrand({{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {2, 0, 0}, {5, 0, 0}, {8, 0, 0}, {9, 0, 0}});
  addStrand({{20, 0, 0}});
  build();
  EXPECT_THAT(xs(), ElementsAre(0, 1, 2, 8, 9));
  EXPECT_THAT(each(points, &RibbonPoint::along), ElementsAre(0, 0.5F, 1, 0, 1));
  EXPECT_THAT(each(segments, &Sprite::frame), ElementsAre(0, 1, 3));
}

TEST_F(Bands, EndAtTheTailAndAtTheDead) {
  addStrand({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}});
  for (ControlPoint& control : controls) control.surface.life = control.order / 1.5F;
  addStrand({{5, 0, 0}, {6, 0, 0}, {7, 0, 0}, {8, 0, 0}});
  controls[6].order = controls[7].order = kDeadControlPoint;
  build();
  EXPECT_THAT(xs(), Pointwise(FloatNear(1e-6F), {0.0F, 1.0F, 1.5F, 5.0F, 6.0F}));
}

TEST_F(Bands, KeepToOneEdgeThroughHairpinsAndAlongTheLineOfSight) {
  // The first fills part of a vector, and the second turns back in one block of chords and ends in the next.
  for (const int leg : {2, 100}) {
    std::vector<Vec3> positions;
    for (int i = -leg; i <= leg; ++i) positions.push_back({static_cast<float>(leg - std::abs(i)), 0, 0});
    addStrand(positions);
  }
  addStrand({{-1, 0, 0}, {0, 0, 0}, {0, 0, -1}, {0, 0, -2}, {1, 0, -2}});
  build();
  EXPECT_THAT(heights(), testing::AllOf(testing::SizeIs(211), testing::Each(FloatNear(1, 1e-5F))));

  controls.clear();
  addStrand({{0, 0, 0}, {0, 0, -1}});
  build();
  EXPECT_EQ(points.at(0).side, (Vec3{1, 0, 0}));
  EXPECT_EQ(points.at(1).side, (Vec3{1, 0, 0}));
}

TEST_F(Bands, AreCulledOneByOne) {
  camera.culling = true;
  renderer.maxGap = 50;
  addStrand({{100, 0, 0}, {101, 0, 0}, {40, 0, 0}, {0, 0, 0}});
  addStrand({{-100, 0, 0}, {-101, 0, 0}});
  addStrand({{1, 0, 0}, {2, 0, 0}});
  build();
  EXPECT_THAT(xs(), ElementsAre(40, 0, 1, 2));
}

}  // namespace
}  // namespace motes::draw
