#include "stage/mannequin.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "stage/vectors.h"

namespace motes::stage {
namespace {

using assets::gltf::Affine;

/// The right side's follow the left's. Each bone's Y runs up the body, so a limb hangs along its -Y.
enum Bone { kRoot, kHips, kChest, kHead, kUpperArm, kForearm, kHand, kPalm, kThigh, kShin, kFoot, kBonesWithLeft };
constexpr int kBonesOfSide = kBonesWithLeft - kUpperArm, kBones = kBonesWithLeft + kBonesOfSide;
constexpr const char* kNames[] = {"root", "hips", "chest", "head", "upper arm", "forearm",
                                  "hand", "palm", "thigh", "shin", "foot"};

constexpr float kUpperArmLength = 0.29F, kForearmLength = 0.26F, kThighLength = 0.44F, kShinLength = 0.43F;
constexpr float kAnkleHeight = 0.075F;
constexpr float kFramesPerSecond = 60;
constexpr Color kWood{0.5F, 0.44F, 0.37F}, kJoint{0.1F, 0.1F, 0.115F};

/// A rounded piece, from one height along its bone down to another.
struct Piece {
  Bone bone;
  float top, bottom;
  float topRadius, bottomRadius;
  float squareness = 3;  ///< 2 gives an egg, and more gives blunter ends.
  float depth = 1;       ///< From front to back, as a share of its width.
  float forward = 0;
  bool isJoint = false;
};

constexpr Piece ball(Bone bone, float radius, float height = 0) {
  return {bone, height + radius, height - radius, radius, radius, 2, 1, 0, true};
}

constexpr Piece kPieces[] = {
    {kHips, 0.1F, -0.1F, 0.13F, 0.175F, 3, 0.7F},
    ball(kChest, 0.092F),
    {kChest, 0.39F, 0.03F, 0.195F, 0.118F, 3.5F, 0.68F, 0.005F},
    {kHead, 0.08F, -0.05F, 0.04F, 0.046F, 5, 1, 0, true},
    {kHead, 0.285F, 0.04F, 0.1F, 0.068F, 2.2F, 1.17F, 0.016F},
    ball(kUpperArm, 0.054F),
    {kUpperArm, -0.025F, -0.275F, 0.056F, 0.038F, 4},
    ball(kForearm, 0.037F),
    {kForearm, -0.015F, -0.25F, 0.046F, 0.027F, 4},
    ball(kHand, 0.025F),
    {kHand, -0.012F, -0.17F, 0.048F, 0.036F, 2.6F, 0.48F},
    ball(kThigh, 0.062F, -0.03F),
    {kThigh, -0.045F, -0.42F, 0.09F, 0.053F, 4},
    ball(kShin, 0.051F),
    {kShin, -0.022F, -0.42F, 0.066F, 0.033F, 4},
    ball(kFoot, 0.035F),
    {kFoot, -0.008F, -kAnkleHeight, 0.036F, 0.056F, 3, 2.5F, 0.055F},
};

/// Limbs reach for their hands and feet, so feet stay planted as the hips move. Angles are in degrees.
struct Pose {
  float seconds;
  glm::vec3 hips;
  float turn, lean;  ///< Of the chest: to its left, and forward.
  float stride;      ///< How far the left foot is in front of the right.
  glm::vec3 leftHand, rightHand;
  float wrist;  ///< How far the right hand is bent back.
};

constexpr Pose standing(float seconds, float stride, float breath = 0) {
  return {seconds,
          {0, 0.975F - stride / 16 - breath, 0},
          0,
          2 + 150 * breath,
          stride,
          {0.27F, 0.89F - breath, 0.07F},
          {-0.27F, 0.89F - breath, 0.07F},
          0};
}

// It draws its right hand back, gathers itself, and thrusts. The arm is straight at 1 s.
const std::vector<Pose> kCast = {
    standing(0, 0.5F),
    {0.35F, {0, 0.91F, -0.07F}, -42, -3, 0.5F, {0.03F, 1.28F, 0.38F}, {-0.38F, 1.12F, -0.3F}, 0},
    {0.82F, {0, 0.875F, -0.12F}, -58, -7, 0.5F, {0.05F, 1.35F, 0.42F}, {-0.3F, 1.3F, -0.66F}, 10},
    {1, {0, 0.87F, 0.1F}, 30, 14, 0.5F, {0.3F, 1.02F, -0.06F}, {-0.1F, 1.33F, 0.85F}, 70},
    {1.55F, {0, 0.88F, 0.09F}, 26, 11, 0.5F, {0.3F, 1, -0.05F}, {-0.1F, 1.3F, 0.8F}, 60},
    standing(2.2F, 0.5F),
    standing(2.4F, 0.5F)};
const std::vector<Pose> kIdle = {standing(0, 0.1F), standing(1.6F, 0.1F, 0.012F), standing(3.2F, 0.1F)};

Pose poseAt(const std::vector<Pose>& keys, float seconds) {
  const auto next = std::ranges::upper_bound(keys, seconds, {}, &Pose::seconds);
  if (next == keys.end()) return keys.back();
  const Pose &a = next[-1], &b = *next;
  const float share = glm::smoothstep(a.seconds, b.seconds, seconds);
  const auto mix = [&](auto Pose::* part) { return glm::mix(a.*part, b.*part, share); };
  return {seconds,
          mix(&Pose::hips),
          mix(&Pose::turn),
          mix(&Pose::lean),
          mix(&Pose::stride),
          mix(&Pose::leftHand),
          mix(&Pose::rightHand),
          mix(&Pose::wrist)};
}

Affine placed(const glm::vec3& position, float turn = 0, float lean = 0) {
  const glm::quat rotation(glm::radians(glm::vec3(lean, turn, 0)));
  return Affine::of({toMotes(position), {rotation.x, rotation.y, rotation.z, rotation.w}});
}

/// The two bones of a limb from `root` that reaches for `goal`, with its middle joint towards `bend`.
std::array<Affine, 2> reach(const glm::vec3& root, const glm::vec3& goal, float upper, float lower,
                            const glm::vec3& bend, float hingeSign) {
  const glm::vec3 along = glm::normalize(goal - root), hinge = normalOf(bend, along), out = glm::cross(along, hinge);
  const float span = std::min(glm::distance(root, goal), 0.995F * (upper + lower));
  const float toMiddle = (span * span + upper * upper - lower * lower) / (2 * span);
  const glm::vec3 middle = root + along * toMiddle + out * std::sqrt(upper * upper - toMiddle * toMiddle);
  const auto hang = [x = hinge * hingeSign](const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 y = glm::normalize(from - to);
    return Affine{{toMotes(x), toMotes(y), toMotes(glm::cross(x, y))}, toMotes(from)};
  };
  return {hang(root, middle), hang(middle, root + along * span)};
}

std::array<Affine, kBones> bonesIn(const Pose& pose) {
  std::array<Affine, kBones> bones;
  bones[kHips] = placed(pose.hips, 0.4F * pose.turn, 0.4F * pose.lean);
  bones[kChest] = placed(toGlm(bones[kHips].point({0, 0.14F, 0})), pose.turn, pose.lean);
  bones[kHead] = placed(toGlm(bones[kChest].point({0, 0.4F, 0})), 0.1F * pose.turn, 0.2F * pose.lean);
  for (const bool isLeft : {true, false}) {
    const float side = isLeft ? 1 : -1;
    const std::span own = std::span(bones).subspan(isLeft ? 0 : kBonesOfSide);
    const glm::vec3 shoulder = toGlm(bones[kChest].point({0.2F * side, 0.31F, 0}));
    std::ranges::copy(reach(shoulder, isLeft ? pose.leftHand : pose.rightHand, kUpperArmLength, kForearmLength,
                            toGlm(bones[kChest].axes({0.35F * side, -0.6F, -0.7F})), -1),
                      &own[kUpperArm]);
    own[kHand] = own[kForearm].after(placed({0, -kForearmLength, 0}, 0, isLeft ? -8 : -8 - pose.wrist));
    // A little off the hand, where a spell would be held.
    own[kPalm] = own[kHand].after(placed({0, -0.09F, -0.08F}));
    const glm::vec3 ankle(0.14F * side, kAnkleHeight, pose.stride / 2 * side);
    std::ranges::copy(reach(toGlm(bones[kHips].point({0.09F * side, -0.05F, 0})), ankle, kThighLength, kShinLength,
                            {0.25F * side, 0, 1}, 1),
                      &own[kThigh]);
    own[kFoot] = placed(ankle, isLeft ? 8 : -8 - 50 * pose.stride);
  }
  return bones;
}

/// The vertices are bound in their bone's own space.
void addPiece(AnimatedMesh& mesh, const Piece& piece, int bone) {
  constexpr int kSides = 18, kBands = 14;
  const auto outline = [&](float v) {
    const float along = (1 - std::cos(glm::pi<float>() * v)) / 2;
    const float fullness = std::pow(1 - std::pow(std::abs(2 * along - 1), piece.squareness), 1 / piece.squareness);
    return glm::vec2(glm::mix(piece.topRadius, piece.bottomRadius, along) * fullness,
                     glm::mix(piece.top, piece.bottom, along));
  };
  const std::size_t first = mesh.rest.vertices.size();
  assets::addLathe(mesh.rest, kSides, kBands, [&](float v) {
    const glm::vec2 point = outline(v), slope = outline(std::min(v + 0.02F, 1.0F)) - outline(std::max(v - 0.02F, 0.0F));
    return assets::ProfilePoint{{point.x, point.y}, {-slope.y, slope.x}};
  });
  for (MeshVertex& vertex : std::span(mesh.rest.vertices).subspan(first)) {
    const Vec3 p = vertex.position, n = vertex.normal;
    vertex.color = piece.isJoint ? kJoint : kWood;
    mesh.bound.positions.push_back({p.x, p.y, p.z * piece.depth + piece.forward});
    mesh.bound.normals.push_back(toMotes(glm::normalize(glm::vec3(n.x, n.y, n.z / piece.depth))));
    mesh.influences[0].joints.push_back(static_cast<float>(bone));
    mesh.influences[0].weights.push_back(1);
  }
}

}  // namespace

Mannequin makeMannequin(std::optional<std::size_t> animation) {
  Mannequin made{.mesh = {}, .skeleton = {.times = {}, .animations = {"cast", "idle"}}};
  auto& [mesh, skeleton] = made;
  mesh.influences.resize(1);
  for (const Piece& piece : kPieces) {
    addPiece(mesh, piece, piece.bone);
    if (piece.bone >= kUpperArm) addPiece(mesh, piece, piece.bone + kBonesOfSide);
  }
  for (int bone = 0; bone < kBones; ++bone) {
    const bool isRight = bone >= kBonesWithLeft;
    const std::string side = isRight ? "right " : (bone >= kUpperArm ? "left " : "");
    skeleton.bones.push_back({side + kNames[isRight ? bone - kBonesOfSide : bone], {}});
  }
  const std::vector<Pose>& keys = animation == 0U ? kCast : kIdle;
  const long lastFrame = animation ? std::lround(keys.back().seconds * kFramesPerSecond) : 0;
  for (long frame = 0; frame <= lastFrame; ++frame) {
    skeleton.times.push_back(static_cast<float>(frame) / kFramesPerSecond);
    for (std::size_t bone = 0; const Affine& place : bonesIn(poseAt(keys, skeleton.times.back()))) {
      mesh.joints.push_back(place);
      skeleton.bones[bone++].places.push_back(place);
    }
  }
  mesh.times = skeleton.times;
  for (std::size_t i = 0; i < mesh.rest.vertices.size(); ++i) {
    const Affine& place = mesh.joints[static_cast<std::size_t>(mesh.influences[0].joints[i])];
    mesh.rest.vertices[i].position = place.point(mesh.bound.positions[i]);
    mesh.rest.vertices[i].normal = place.normal(mesh.bound.normals[i]);
  }
  return made;
}

}  // namespace motes::stage
