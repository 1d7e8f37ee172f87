#include "gl/compute/kernel_text.h"

#include <cstddef>

#include "base/hashing.h"
#include "compute_shaders.h"
#include "device/device.h"
#include "draw/ribbon_builder.h"
#include "effect/inputs.h"
#include "effect/solver_records.h"
#include "gl/compute/glsl_printer.h"
#include "world/birth_run.h"

namespace motes::gl {
namespace {

struct Named {
  std::string_view name;
  std::uint32_t value;
};

// clang-format off
#define MOTES_NAME(name, value) {#name, value},
#define BIRTH(name) {"kBirth" #name, births::k##name}
#define OUTCOME(name) {"kOutcome" #name, outcome::k##name}
#define OCCURRENCE(name) {"kOccurrence" #name, occurrence::k##name}
#define WORD_OF(Record, field) (offsetof(Record, field) / sizeof(float))
#define COLLIDER(name, field) {"kCollider" #name, WORD_OF(SweptCollider, field)}
#define SIGNAL(name, field) {"kSignal" #name, WORD_OF(DeviceReport::Signal, field)}
#define SHAPE(name) {"k" #name, static_cast<std::uint32_t>(Collider::Shape::name)}
#define ROW_OF(Record, field) (WORD_OF(Record, field) / 4)
constexpr Named kNames[] = {
    MOTES_COMPUTE_LAYOUT(MOTES_NAME)
    {"kChunkLanes", kChunkLanes}, {"kMostOccurrences", kMaxOccurrences},
    {"kMixFirst", kMixFirst}, {"kMixSecond", kMixSecond},
    {"kTicksPerSecond", kTicksPerSecond}, {"kHighIdBits", kIdMask >> 32U},
    // The game's colliders.
    SHAPE(Plane), SHAPE(Sphere), SHAPE(Box), {"kColliderWords", sizeof(SweptCollider) / sizeof(float)},
    COLLIDER(Shape, end.shape), COLLIDER(Position, end.position), COLLIDER(Normal, end.normal),
    COLLIDER(Radius, end.radius), COLLIDER(Size, end.size), COLLIDER(Rotation, end.rotation),
    COLLIDER(Velocity, velocity), COLLIDER(Growth, growth), COLLIDER(Turning, turning), COLLIDER(Moves, moves),
    // The inputs and outputs of programs.
    {"kStepSlot", uniforms::kStep}, {"kScaleSlot", uniforms::kScale}, {"kBasisSlot", uniforms::kBasis},
    {"kVelocitySlot", uniforms::kVelocity}, {"kBirthId", births::kIdLow}, {"kBirthParent", births::kParentLow},
    BIRTH(Remaining), BIRTH(CoarseTime), BIRTH(Time), BIRTH(CoarseIndex), BIRTH(Index), BIRTH(Turn), BIRTH(Origin),
    BIRTH(Basis), BIRTH(SourceVelocity), BIRTH(AddedVelocity), BIRTH(Color), BIRTH(Size), BIRTH(Depth),
    BIRTH(Sibling), BIRTH(AtEmitter), BIRTH(Normal),
    {"kOutcomeId", outcome::kIdLow}, OUTCOME(Dead), OUTCOME(NonFinite), OUTCOME(Depth),
    OCCURRENCE(Count), OCCURRENCE(Ordinal), OCCURRENCE(Probability), OCCURRENCE(Children), OCCURRENCE(Remaining),
    OCCURRENCE(Interval), OCCURRENCE(Position), OCCURRENCE(Stride), OCCURRENCE(Velocity), OCCURRENCE(Approach),
    OCCURRENCE(Normal), OCCURRENCE(Color), OCCURRENCE(Size),
    SIGNAL(Order, order), SIGNAL(Particle, particle),
    SIGNAL(Emitter, emitter), SIGNAL(Event, event), SIGNAL(Step, step),
    SIGNAL(Remaining, remaining), SIGNAL(Position, position), SIGNAL(Velocity, velocity), SIGNAL(Normal, normal),
    // The records that are drawn, in words or in rows of four words.
    {"kSpriteSize", WORD_OF(Sprite, width)}, {"kLightRadius", WORD_OF(Light, radius)},
    {"kSpriteUp", sizeof(Sprite) / sizeof(float) + WORD_OF(SpriteDetail, up)},
    {"kSpriteRight", sizeof(Sprite) / sizeof(float) + WORD_OF(SpriteDetail, right)},
    {"kMeshX", WORD_OF(MeshInstance, x)}, {"kMeshY", WORD_OF(MeshInstance, y)}, {"kMeshZ", WORD_OF(MeshInstance, z)},
    {"kLightWords", sizeof(Light) / sizeof(float)}, {"kPointRows", sizeof(RibbonPoint) / sizeof(float) / 4},
    {"kControlOrder", WORD_OF(draw::ControlPoint, order)}, {"kControlStrand", WORD_OF(draw::ControlPoint, strand)},
    {"kSideRow", ROW_OF(RibbonPoint, side)},
    {"kColorRow", ROW_OF(RibbonPoint, color)}, {"kSurfaceRow", ROW_OF(RibbonPoint, surface)},
    // A solver's record of a particle.
    {"kPositionRow", ROW_OF(solvers::Body, position)}, {"kVelocityRow", ROW_OF(solvers::Body, velocity)},
    {"kAccelerationRow", ROW_OF(solvers::Body, acceleration)}, {"kWallRows", ROW_OF(solvers::Body, walls)},
    {"kWallSpeedsRow", ROW_OF(solvers::Body, wallSpeeds)}, {"kIdRow", ROW_OF(solvers::Body, id)},
};
// clang-format on

}  // namespace

KernelText::KernelText(std::uint32_t groupThreads) {
  define("GROUP", std::to_string(groupThreads));
  for (const auto& [name, value] : kNames)
    define(name, name.ends_with("Binding") ? std::to_string(value) : wordText(value));
  define("kMix64First", wideText(kMix64First)).define("kMix64Second", wideText(kMix64Second));
  define("kCombineFactor", wideText(kCombineFactor));
  define("kLeastGap", floatText(draw::kLeastGap)).define("kStraight", floatText(draw::kStraight));
  define("kLongestMitre", floatText(draw::kLongestMitre)).define("kMaxScale", floatText(kMaxScale));
  define("kTilePeriod", floatText(kTilePeriod));
  add(shaders::kernel_glsl);
}

KernelText& KernelText::add(std::string_view piece) {
  text_.append(piece).append("\n");
  return *this;
}

KernelText& KernelText::define(std::string_view name, std::string_view text) {
  text_.append("#define ").append(name).append(" ");
  return add(text);
}

KernelText& KernelText::defineWord(std::string_view name, std::uint32_t word) { return define(name, wordText(word)); }

KernelText& KernelText::defineVector(std::string_view name, Vec3 vector) {
  return define(name, "vec3(" + floatText(vector.x) + ", " + floatText(vector.y) + ", " + floatText(vector.z) + ')');
}

}  // namespace motes::gl
