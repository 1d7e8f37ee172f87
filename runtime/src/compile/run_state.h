// What a particle knows of the run that it is in (see `runs` in effect/inputs.h), and what follows from that.
//
// A run has no record of its own. Each of its particles is handed the run's id, start and frame at birth, and stores
// just the parts that its programs read. The particle that an attached run follows is its host. In each step a host
// posts its frame in the run's host table, where the run's particles look it up by the host's id. Where a host waits
// for its run, the run's particles answer a roll call before each step, in the run's roll table.
#pragma once

#include <vector>

#include "compile/particle_builder.h"
#include "compile/step.h"
#include "program/lower.h"

namespace motes {

struct RunKind;

/// A host's key is its id, with a tag in the bits that ids leave free, since ids repeat among emitters.
inline constexpr std::uint32_t kMaxHostTags = 2047;

std::uint32_t hostColumns(const RunKind& run);

/// One of `runs::`. Outside a run, and where the run doesn't have that part, it is a constant that changes nothing.
Expr runValue(const ParticleBuilder& builder, std::uint32_t row);
Expr runValues(const ParticleBuilder& builder, std::uint32_t firstRow, int width);

Expr isInstanceStopped(const ParticleBuilder& builder);
/// Negative while the host lives, and very large once a step has passed without it. In the instance's seconds.
Expr secondsSinceHostDied(const ParticleBuilder& builder);
/// The age at which the particle dies, as far as this span can tell. It may be before or after its lifetime.
Expr endOfLife(ParticleBuilder& builder, const Span& span);

/// All of `runs::` up to the spawner's rows, for a child in the same run.
std::vector<Expr> payloadForChild(const ParticleBuilder& parent);
/// The same for the source of a run that the event starts. `up` is a direction in the emitter's space, or zero.
std::vector<Expr> payloadForRun(ParticleBuilder& drawn, const EventPlan& event, const Expr& up);
/// A point, or a velocity in the instance's seconds, as the run that the event starts keeps it.
Expr pointForRun(const ParticleBuilder& parent, const Run& run, const Expr& point);
Expr velocityForRun(const ParticleBuilder& parent, const Run& run, const Expr& velocity);

/// The outputs of a Posting, by which a host tells an attached run where the step has left it.
std::vector<Expr> hostPosting(ParticleBuilder& drawn, const StepResult& step, const EventPlan& event,
                              const Expr& isFinite, const Expr& up);
/// The outputs of the Posting by which a particle says that its run goes on.
std::vector<Expr> rollCallPosting(const ParticleBuilder& stored);

/// The stream that holds one part of the run, which it gets here if it has none.
std::uint32_t streamOfRun(EmitterContext& emitter, std::uint32_t row);
/// Gives a stream to each part of the run that a program reads from storage, and points the program at it.
void placeRunStreams(EmitterContext& emitter, Program& program);
/// Of the parts that have streams. A stored particle writes only those that follow its host.
void addRunWrites(const ParticleBuilder& builder, std::uint32_t firstRow, std::vector<StreamWrite>& writes);
void addRunFields(const EmitterContext& emitter, std::vector<StateField>& fields);

}  // namespace motes
