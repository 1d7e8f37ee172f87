// A mannequin of rigid limbs, and its walk. It is a stand-in for a game's character.
#include <array>

#include "assets/builtin/builtin.h"
#include "assets/builtin/shaping.h"
#include "assets/normals.h"

namespace motes::assets {
namespace {

using gltf::Affine;

enum Joint : std::uint8_t { kTrunk, kThigh, kShin, kUpperArm, kForearm, kJointsOfSide };

constexpr float kHips = 0.01F, kKnees = -0.235F, kShoulders = 0.305F, kElbows = 0.14F;
constexpr Color kSkin{0.85F, 0.6F, 0.42F}, kTunic{0.12F, 0.3F, 0.75F}, kLegs{0.3F, 0.24F, 0.2F};

/// An upright capsule. Each end is a radius and a height. One that is off the middle has a twin on the other side.
struct Limb {
  Joint joint;
  float x;
  Vec2 top, bottom;
  Color color;
  float depth = 1, z = 0;
};

constexpr Limb kLimbs[] = {
    {kTrunk, 0, {0.052F, 0.447F}, {0.043F, 0.412F}, kSkin, 1.1F},
    {kTrunk, 0, {0.024F, 0.39F}, {0.027F, 0.35F}, kSkin},
    {kTrunk, 0, {0.098F, 0.25F}, {0.078F, 0.05F}, kTunic, 0.7F},
    {kThigh, 0.048F, {0.045F, kHips}, {0.031F, kKnees}, kLegs},
    {kShin, 0.048F, {0.031F, kKnees}, {0.02F, -0.46F}, kLegs},
    {kShin, 0.048F, {0.024F, -0.472F}, {0.024F, -0.476F}, kLegs, 1.5F, 0.022F},
    {kUpperArm, 0.118F, {0.03F, kShoulders}, {0.022F, kElbows}, kTunic},
    {kForearm, 0.118F, {0.022F, kElbows}, {0.017F, -0.04F}, kSkin},
};

void addLimb(AnimatedMesh& figure, const Limb& limb, int side) {
  constexpr int kSides = 16, kBandsOfEnd = 4;
  Mesh& mesh = figure.rest;
  const std::size_t first = mesh.vertices.size();
  addLathe(mesh, kSides, 2 * kBandsOfEnd + 1, [&](float v) {
    const int ring = floorToInt(v * (2 * kBandsOfEnd + 1) + 0.5F);
    const Vec2 end = ring <= kBandsOfEnd ? limb.top : limb.bottom;
    const float angle = static_cast<float>(ring <= kBandsOfEnd ? ring : ring - 1) / (4 * kBandsOfEnd);
    const Vec2 normal{sine(angle), cosine(angle)};
    return ProfilePoint{{end.x * normal.x, end.y + end.x * normal.y}, normal};
  });
  for (MeshVertex& vertex : std::span(mesh.vertices).subspan(first)) {
    const Vec3 p = vertex.position, n = vertex.normal;
    vertex = {{p.x + (side == 0 ? limb.x : -limb.x), p.y, p.z * limb.depth + limb.z},
              normalized({n.x, n.y, n.z / limb.depth}),
              vertex.uv,
              limb.color};
    figure.bound.positions.push_back(vertex.position);
    figure.bound.normals.push_back(vertex.normal);
    figure.influences[0].joints.push_back(static_cast<float>(side * kJointsOfSide + limb.joint));
    figure.influences[0].weights.push_back(1);
  }
}

/// Swings what hangs from that height forward.
Affine swing(float height, float turns) {
  const float c = cosine(turns), s = sine(turns);
  return {{{1, 0, 0}, {0, c, -s}, {0, s, c}}, {0, height * (1 - c), height * s}};
}

/// The joints of one side. Its foot passes under the hip, going forward, at a phase of 0.
std::array<Affine, kJointsOfSide> stride(float phase) {
  const Affine trunk{.origin = {0, 0.016F * (cosine(2 * phase) - 1), 0}};
  const Affine thigh = trunk.after(swing(kHips, 0.012F + 0.065F * sine(phase)));
  const Affine upperArm = trunk.after(swing(kShoulders, -0.06F * sine(phase)));
  const float knee = 0.01F + 0.14F * square(square((1 + cosine(phase + 0.06F)) / 2));
  return {trunk, thigh, thigh.after(swing(kKnees, -knee)), upperArm,
          upperArm.after(swing(kElbows, 0.07F - 0.035F * sine(phase)))};
}

}  // namespace

AnimatedMesh makeFigure() {
  constexpr int kFrames = 36;
  constexpr float kSeconds = 1.2F;
  AnimatedMesh figure;
  figure.influences.resize(1);
  for (const Limb& limb : kLimbs) {
    for (int side = 0; side < (limb.x == 0 ? 1 : 2); ++side) addLimb(figure, limb, side);
  }
  for (int frame = 0; frame <= kFrames; ++frame) {
    const float phase = static_cast<float>(frame) / kFrames;
    figure.times.push_back(phase * kSeconds);
    for (const float lag : {0.F, 0.5F}) {
      for (const Affine& joint : stride(phase + lag)) figure.joints.push_back(joint);
    }
  }
  return figure;
}

}  // namespace motes::assets
