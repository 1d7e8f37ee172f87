// The numbers in the solvers' laws, which the compiler, the kernels and the GPU's shaders must agree on.
#pragma once

namespace motes::solvers {

/// How far a fluid's particles act on one another, in resting distances.
inline constexpr float kFluidRange = 2.5F;
/// The greatest value of the fluid's force law, u⁷ − u¹³, where u is the resting distance over the distance.
inline constexpr float kPeak = 0.2241584F;
/// The sum of a particle's weights for viscosity, deep in a fluid at rest.
inline constexpr float kUsualWeights = 12;
/// The stiffest spring, times the square of the substep, that stays stable between a particle and twelve others.
inline constexpr float kStiffest = 0.25F;
/// About the slope of the law a tenth inside the resting distance, in strengths for each distance.
inline constexpr float kStiffnessOfLaw = 80;
/// The law stops growing at this u, and viscosity takes up at most one part in kViscousMargin of a difference in speed.
inline constexpr float kMostCrowding = 4, kViscousMargin = 1.25F;
/// `maxNeighbors` bisects for its squared distance, between one that is surely too far and this share of that.
inline constexpr float kNearestShare = 0x1p-22F;
inline constexpr int kHalvings = 10;

/// All contacts act at once, so a resting one applies only kRestShares / max(contacts, kFewContacts) of its impulse.
/// That is the most that stays stable.
inline constexpr float kRestShares = 3, kFewContacts = 8;
/// An impact is a contact that is younger than this many substeps, and faster than a fall of this many steps.
inline constexpr float kImpactSubsteps = 1.5F, kImpactFall = 2;
/// The share of its overlap that a resting contact tries to undo in a substep.
inline constexpr float kSpringiness = 0.75F;
/// The share of its reach by which a particle is moved off another on the very same position.
inline constexpr float kParting = 0.02F;
/// A cluster's softening, as a share of its particles' mean squared distance from its centre.
inline constexpr float kClusterSoftening = 0.5F;

// A particle's stiffness under gravity and charge is the sum, over the others, of their pull on it divided by their
// distance. It is in 1/s², and about the square of the fastest rate at which its orbit turns.

/// Times the square of a step or a substep: the stiffness that it follows well, and the most that stays stable.
inline constexpr float kSmoothOrbit = 0.25F, kTightestOrbit = 0.75F;
/// With fewer particles than this, substeps start at a lower stiffness: they are cheap, and each orbit shows.
inline constexpr float kCrowdOfBodies = 512;
/// The most substeps in a step, and the most particles times substeps.
inline constexpr unsigned kMostOrbitSubsteps = 64, kOrbitWork = 32768;

}  // namespace motes::solvers
