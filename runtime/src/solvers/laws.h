// The numbers in the solvers' laws, which the compiler, the kernels and the GPU's shaders must agree on.
#pragma once

namespace motes::solvers {

/// In resting distances.
inline constexpr float kFluidRange = 2.5F;
/// The greatest value of u⁷ − u¹³.
inline constexpr float kPeak = 0.2241584F;
/// The sum of a particle's weights for viscosity, deep in a fluid at rest.
inline constexpr float kUsualWeights = 12;
/// The stiffest spring, times the square of the substep, that stays stable between a particle and twelve others.
inline constexpr float kStiffest = 0.25F;
/// About the slope of the law a tenth inside the resting distance, in strengths for each distance.
inline constexpr float kStiffnessOfLaw = 80;

}  // namespace motes::solvers
