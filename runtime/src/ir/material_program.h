// A material's programs, and the names of what they read and give.
#pragma once

#include <cstddef>
#include <string_view>

#include "ir/program.h"
#include "motes/material.h"

namespace motes {

/// How many evenly spaced colours Op::Gradient reads.
inline constexpr std::uint32_t kGradientMapSize = 32;

/// A member of PixelInputs or PixelOutputs, counted in floats.
struct PixelField {
  std::string_view name;
  std::uint32_t first, width;
};

#define MOTES_FIELD(Struct, member) \
  PixelField { #member, offsetof(Struct, member) / sizeof(float), sizeof(Struct::member) / sizeof(std::uint32_t) }

namespace pixel_inputs {
inline constexpr PixelField kUv = MOTES_FIELD(PixelInputs, uv), kTint = MOTES_FIELD(PixelInputs, tint),
                            kPosition = MOTES_FIELD(PixelInputs, position), kNormal = MOTES_FIELD(PixelInputs, normal),
                            kView = MOTES_FIELD(PixelInputs, view), kRight = MOTES_FIELD(PixelInputs, right),
                            kUp = MOTES_FIELD(PixelInputs, up),
                            kCameraDistance = MOTES_FIELD(PixelInputs, cameraDistance),
                            kFrame = MOTES_FIELD(PixelInputs, frame), kErosion = MOTES_FIELD(PixelInputs, erosion),
                            kUvOffset = MOTES_FIELD(PixelInputs, uvOffset), kLife = MOTES_FIELD(PixelInputs, life),
                            kAge = MOTES_FIELD(PixelInputs, age), kCustom = MOTES_FIELD(PixelInputs, custom);
inline constexpr std::array kAll{kUv,    kTint,    kPosition, kNormal, kView, kRight, kUp, kCameraDistance,
                                 kFrame, kErosion, kUvOffset, kLife,   kAge,  kCustom};
}  // namespace pixel_inputs

namespace pixel_outputs {
inline constexpr PixelField kColor = MOTES_FIELD(PixelOutputs, color), kFade = MOTES_FIELD(PixelOutputs, fade),
                            kEmission = MOTES_FIELD(PixelOutputs, emission),
                            kNormal = MOTES_FIELD(PixelOutputs, normal),
                            kRoughness = MOTES_FIELD(PixelOutputs, roughness),
                            kOcclusion = MOTES_FIELD(PixelOutputs, occlusion),
                            kHighlight = MOTES_FIELD(PixelOutputs, highlight),
                            kSixWay = MOTES_FIELD(PixelOutputs, sixWay),
                            kLightPositive = MOTES_FIELD(PixelOutputs, lightPositive),
                            kLightNegative = MOTES_FIELD(PixelOutputs, lightNegative),
                            kShift = MOTES_FIELD(PixelOutputs, shift), kOffset = MOTES_FIELD(PixelOutputs, offset);
inline constexpr std::array kAll{kColor,     kFade,   kEmission,      kNormal,        kRoughness, kOcclusion,
                                 kHighlight, kSixWay, kLightPositive, kLightNegative, kShift,     kOffset};
}  // namespace pixel_outputs

#undef MOTES_FIELD

struct MaterialProgram {
  /// By MaterialStage. A store's stream is a float of PixelOutputs. Op::Table reads Material::numbers from its
  /// immediate on, and has its last index as a second argument.
  std::array<Program, 2> stages;
  std::uint64_t id = 0;  ///< A hash of the two.

  [[nodiscard]] const Program& of(MaterialStage stage) const { return stages[static_cast<std::size_t>(stage)]; }
};

}  // namespace motes
