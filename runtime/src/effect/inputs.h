// The agreement between compiled programs and the world that runs them: what lies in which slot.
//
// A particle is simulated in its emitter's space. For a local emitter that is the effect's own. For a world emitter
// it has the axes of a Y-up world and its origin at the instance's anchor, a point near the instance, so that
// precision doesn't depend on where in the world the effect plays.
#pragma once

#include <cstdint>

namespace motes {

/// The largest scale of an instance, and the largest value of a parameter.
inline constexpr float kMaxScale = 1e6F;
inline constexpr float kMaxParameter = 1e9F;
/// The most times that one event can occur for one particle in one step.
inline constexpr int kMaxOccurrences = 256;
/// Deeper than any particle can be: past the largest `maxDepth`, and a chain through every emitter after that.
inline constexpr int kAnyDepth = 2000;

/// The lifetime of what never expires. It counts as finite.
inline constexpr float kEndlessLifetime = 1e17F;

/// An instance's uniforms. Four slots for each parameter follow them, and then two for each emitter's clock.
namespace uniforms {
enum : std::uint32_t {
  kStep,                       ///< A word: the last whole step.
  kAhead,                      ///< Seconds since that step, when drawing.
  kSeed,                       ///< A word.
  kSlot,                       ///< A word: the instance's index in the world's table.
  kJumps,                      ///< A word: Instance::jumps.
  kScale,                      ///< The mean size of the scale.
  kZUp,                        ///< 1 in a world with Z up, -1 in one with Y down, and otherwise 0.
  kWorldAnchor,                ///< The anchor, with the game's shifts of origin.
  kOrigin = kWorldAnchor + 3,  ///< Of the effect, from the anchor.
  kBasis = kOrigin + 3,        ///< The effect's x, y and z axes.
  kInverse = kBasis + 9,
  kHandedness = kInverse + 9,  ///< -1 if the instance is mirrored.
  kVelocity,
  kAnchor = kVelocity + 3,  ///< Without the shifts.
  kClock = kAnchor + 3,     ///< The instance's own, in a coarse part and a fine one (see clock.h).
  kStopped = kClock + 2,    ///< 1 while the game has it stopped.
  kParameters,
};
}  // namespace uniforms

/// How solids have moved through the step, or the part of one that is drawn. An effect that has solids has these
/// uniforms from CompiledEffect::sweepSlot on, and they are all 0 while nothing moves.
namespace sweep {
enum : std::uint32_t {
  kMoves,      ///< Whether the instance, a collider of the game's or a parameter of a solid has changed.
  kDeforms,    ///< Whether the instance has turned or changed scale, or such a parameter has changed.
  kIsRound,    ///< Whether the scale is the same along each axis, so that a sphere is one in the world too.
  kSwelling,   ///< The share by which the mean scale grows in a second.
  kBasisRate,  ///< The velocities of the tips of the effect's axes, apart from uniforms::kVelocity.
  kTurning = kBasisRate + 9,   ///< The same for the world's axes, if the effect carried them along.
  kParameters = kTurning + 9,  ///< kParameterSlots for each.
};
/// Four numbers each. A lag is what solids take a parameter to be, less what the game last set it to.
enum : std::uint32_t { kLag = 0, kRate = 4, kLagAtStep = 8, kLagAtFrameStart = 12, kParameterSlots = 16 };
}  // namespace sweep

/// What a parent hands to a child in a run, as far as the child's spawn program reads it (see compile/run_state.h).
/// Times are in the instance's seconds. The frame is in the world or, for a carried run, in the instance's effect.
namespace runs {
/// Links that events play, one within another, beyond which the inner ones share a clock and random numbers.
inline constexpr std::uint32_t kLinkLevels = 4;

enum : std::uint32_t {
  kId,                     ///< Two words.
  kHost = kId + 2,         ///< Two words: the key of the particle that started it.
  kStartStep = kHost + 2,  ///< A word.
  kStartOffset,            ///< The run's age at the end of that step.
  kOrigin,
  kVelocity = kOrigin + 3,
  kAxes = kVelocity + 3,
  kScale = kAxes + 9,  ///< The mean length of the axes, and negative if they mirror.
  kStretch,            ///< Along the axes: the parent's size.
  kTint = kStretch + 3,
  kLinkSeed = kTint + 4,  ///< With the next two: a word and the start of each link's run that it is within.
  kLinkStep = kLinkSeed + kLinkLevels,
  kLinkOffset = kLinkStep + kLinkLevels,
  kShared = kLinkOffset + kLinkLevels,
  // The rest come only from a run's spawners, and are 0 for a parent's children.
  kCoarseIndex = kShared,
  kIndex,      ///< Of the first birth.
  kGroupSize,  ///< Births at one moment.
  kLastGroup,
  kGroupSpacing,  ///< Seconds between those moments.
  kCount,
};

/// What leaves a particle as if it were in no run.
constexpr float neutral(std::uint32_t row) {
  return row == kAxes || row == kAxes + 4 || (row >= kAxes + 8 && row < kLinkSeed) ? 1 : 0;
}
}  // namespace runs

/// The uniforms of a `point` parameter, from PointParameter::slot on. Its four among the parameters keep its default.
namespace point_slots {
enum : std::uint32_t {
  kPosition,              ///< From the anchor.
  kSlip = kPosition + 3,  ///< Its velocity, less that of the part of the effect that it is passing through.
  kSlots = kSlip + 3,
};
}  // namespace point_slots

/// What a spawn program reads for each birth. It writes the emitter's streams to the rows after these.
namespace births {
enum : std::uint32_t {
  kIdLow,
  kIdHigh,
  kRemaining,   ///< Seconds from the birth to the end of the step.
  kCoarseTime,  ///< With the next, the emitter's clock at the birth (see clock.h).
  kTime,
  kCoarseIndex,
  kIndex,
  kTurn,     ///< The index, modulo CompiledEmitter::turnPeriod.
  kSibling,  ///< How many of its spawner's or its occurrence's births in this step come before it.
  kOrigin,
  kBasis = kOrigin + 3,
  kSourceVelocity = kBasis + 9,
  kAddedVelocity = kSourceVelocity + 3,
  kColor = kAddedVelocity + 3,
  kSize = kColor + 4,
  kDepth,
  kParentLow,
  kParentHigh,
  kAtEmitter,          ///< 1 if neither a parent nor the game has said where it is born.
  kNormal,             ///< What kBasis has been turned up to, or 0.
  kRun = kNormal + 3,  ///< The first of `runs::`.
  kCount = kRun + runs::kCount,
};
}  // namespace births

/// What a program that advances particles gives for each. The outputs of each event follow, in order, and then
/// the events' payloads and the emitter's postings.
namespace outcome {
enum : std::uint32_t { kDead, kNonFinite, kIdLow, kIdHigh, kDepth, kEvents };
}

/// One event's occurrences within a step, in the emitter's space.
namespace occurrence {
enum : std::uint32_t {
  kCount,    ///< How many there were.
  kOrdinal,  ///< Of the first, within the particle's life.
  kProbability,
  kChildren,
  kRemaining,  ///< Seconds from the first to the end of the step.
  kInterval,   ///< Seconds from each to the next.
  kPosition,
  kStride = kPosition + 3,  ///< From each to the next.
  kVelocity = kStride + 3,
  kApproach = kVelocity + 3,  ///< The velocity before a bounce.
  kNormal = kApproach + 3,
  kColor = kNormal + 3,
  kSize = kColor + 4,
  kOutputs,
};
}  // namespace occurrence

/// What the inspect program gives: a particle as drawn, in the game's world.
namespace inspected {
enum : std::uint32_t { kIdLow, kIdHigh, kAge, kLifetime, kPosition, kVelocity = 7, kSize = 10, kColor };
}

}  // namespace motes
