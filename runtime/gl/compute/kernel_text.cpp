#include "gl/compute/kernel_text.h"

#include "compute_shaders.h"
#include "effect/inputs.h"
#include "gl/compute/glsl_printer.h"
#include "motes/world.h"

namespace motes::gl {
namespace {

struct Named {
  std::string_view name;
  std::uint32_t value;
};

#define MOTES_NAME(name, value) {#name, value},
constexpr Named kNames[] = {
    MOTES_COMPUTE_LAYOUT(MOTES_NAME)
    // The agreement with programs.
    {"kChunkLanes", kChunkLanes},
    {"kMostOccurrences", kMaxOccurrences},
    {"kStepSlot", uniforms::kStep},
    {"kScaleSlot", uniforms::kScale},
    {"kBasisSlot", uniforms::kBasis},
    {"kVelocitySlot", uniforms::kVelocity},
    {"kBirthId", births::kIdLow},
    {"kBirthRemaining", births::kRemaining},
    {"kBirthCoarseTime", births::kCoarseTime},
    {"kBirthTime", births::kTime},
    {"kBirthCoarseIndex", births::kCoarseIndex},
    {"kBirthIndex", births::kIndex},
    {"kBirthTurn", births::kTurn},
    {"kBirthOrigin", births::kOrigin},
    {"kBirthBasis", births::kBasis},
    {"kBirthSourceVelocity", births::kSourceVelocity},
    {"kBirthAddedVelocity", births::kAddedVelocity},
    {"kBirthColor", births::kColor},
    {"kBirthSize", births::kSize},
    {"kBirthDepth", births::kDepth},
    {"kBirthParent", births::kParentLow},
    {"kOutcomeDead", outcome::kDead},
    {"kOutcomeNonFinite", outcome::kNonFinite},
    {"kOutcomeId", outcome::kIdLow},
    {"kOutcomeDepth", outcome::kDepth},
    {"kOccurrenceCount", occurrence::kCount},
    {"kOccurrenceOrdinal", occurrence::kOrdinal},
    {"kOccurrenceProbability", occurrence::kProbability},
    {"kOccurrenceChildren", occurrence::kChildren},
    {"kOccurrenceRemaining", occurrence::kRemaining},
    {"kOccurrenceInterval", occurrence::kInterval},
    {"kOccurrencePosition", occurrence::kPosition},
    {"kOccurrenceStride", occurrence::kStride},
    {"kOccurrenceVelocity", occurrence::kVelocity},
    {"kOccurrenceApproach", occurrence::kApproach},
    {"kOccurrenceNormal", occurrence::kNormal},
    {"kOccurrenceColor", occurrence::kColor},
    {"kOccurrenceSize", occurrence::kSize},
    {"kPlane", static_cast<std::uint32_t>(Collider::Shape::Plane)},
    {"kSphere", static_cast<std::uint32_t>(Collider::Shape::Sphere)},
};
#undef MOTES_NAME

}  // namespace

KernelText::KernelText(std::uint32_t groupThreads) : text_("#version 430 core\n") {
  define("GROUP", std::to_string(groupThreads));
  for (const auto& [name, value] : kNames)
    define(name, name.ends_with("Binding") ? std::to_string(value) : wordText(value));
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
