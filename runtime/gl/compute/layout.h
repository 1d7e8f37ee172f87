// What lies where in the buffers. Kernels get each of these names as a define: see kernel_text.h.
#pragma once

#include <cstddef>
#include <cstdint>

namespace motes::gl::layout {

// clang-format off
#define MOTES_COMPUTE_LAYOUT(X) \
  /* Storage buffers. OpenGL 4.3 guarantees eight, so some bindings serve different kernels differently. */ \
  X(kParticlesBinding, 0) X(kCountersBinding, 1) X(kQueuesBinding, 2) X(kRecordsBinding, 2) X(kTablesBinding, 3) \
  X(kInputsBinding, 4) X(kScratchBinding, 5) X(kSpareBinding, 6) X(kCellsBinding, 6) X(kCountsBinding, 7) \
  /* Uniform buffers, of which it guarantees 16 KiB each. */ \
  X(kStepBinding, 0) X(kViewBinding, 1) X(kMostSlots, 4032) \
  /* An instance's counter buffer: two counts, a tally for each emitter, each renderer's bounds, lights and signals. */ \
  X(kSignalCount, 0) X(kLightCount, 1) X(kTallies, 2) \
  X(kMostLights, 256) X(kMostSignals, 4096) X(kSignalWords, 18) \
  /* A tally. The four counters take two words each. */ \
  X(kAlive, 0) X(kScheduled, 1) X(kSpawned, 3) X(kDropped, 5) X(kNonFinite, 7) \
  /* Each step starts these at 0. */ \
  X(kPreviewed, 9) X(kDead, 10) X(kHoles, 11) X(kMovers, 12) X(kBorn, 13) X(kPreviewScheduled, 14) \
  /* The emitter's queue: the runs that wait, and the half that they go to. */ \
  X(kQueued, 15) X(kFilling, 16) \
  /* From admit.comp to spawn.comp. */ \
  X(kRuns, 17) X(kInstantBirths, 18) X(kRoom, 19) X(kIsOrdered, 20) X(kReading, 21) X(kFirstIndex, 22) \
  X(kTallyWords, 24) \
  /* A renderer's bounds: see bounds.glsl. */ \
  X(kBoundsPositions, 0) X(kBoundsExtents, 6) X(kBoundsDepths, 12) X(kBoundsShown, 14) X(kBoundsWords, 15) \
  /* A run of births. The first five fields are in all, and then come a queued one's, and a scheduled one's. */ \
  X(kRunId, 0) X(kRunCount, 2) X(kRunRemaining, 3) X(kRunOrigin, 4) X(kRunVelocity, 7) \
  X(kRunNormal, 10) X(kRunColor, 13) X(kRunSize, 17) X(kRunDepth, 18) X(kRunParent, 19) \
  X(kRunAddedVelocity, 10) X(kRunFollowsPath, 13) X(kRunFirstRemaining, 14) X(kRunSpacing, 16) \
  /* Each word of the emitter's CompiledEmitter::payload makes its runs one longer. */ \
  X(kRunAtEmitter, 18) X(kRunPayload, 21) \
  /* A slot in the index of a keyed table: see keyed_tables.glsl. */ \
  X(kSlotHigh, 0) X(kSlotLow, 1) X(kSlotRow, 2) X(kSlotWords, 3) \
  /* A batch's counts start with its indirect command, whose instances are the records. */ \
  X(kRecordCount, 1) X(kControlPointCount, 5) X(kEarlierRecords, 6) X(kCountWords, 16) \
  /* A see-through mesh has a second command, with an instance for each shell of each record. */ \
  X(kShellCommand, 8) \
  /* In the high word of a dead particle's id, where no id has so many bits. */ \
  X(kDeadMark, 0xffffffff)
// clang-format on

#define MOTES_DECLARE(name, value) inline constexpr std::uint32_t name = value;
MOTES_COMPUTE_LAYOUT(MOTES_DECLARE)
#undef MOTES_DECLARE

/// Threads in a work group, unless a kernel says otherwise.
inline constexpr std::uint32_t kGroup = 256;
/// A vec4, the unit in which kernels address records.
inline constexpr std::size_t kRowBytes = 16;

}  // namespace motes::gl::layout
