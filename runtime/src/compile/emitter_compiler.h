// From an emitter's description to its programs and its streams.
#pragma once

#include <functional>
#include <span>

#include "compile/step.h"
#include "program/lower.h"

namespace motes {

struct RunLayout;

/// Reads the own keys of one of a file's emitters.
CompiledEmitter readEmitterSettings(const EffectContext& file, std::size_t emitter);

/// `routes` has one for each event that is switched on.
void compileEmitter(EmitterContext& emitter, const RunLayout& layout, std::span<const EventRoute> routes);

/// Finds the streams that the particles need, lets `compileRenderers` read them, and builds the other programs.
void compileParticles(EmitterContext& emitter, const std::function<void()>& compileRenderers);

/// 1 if a step left something in the state that is not finite.
Expr nonFiniteAfter(ParticleBuilder& builder, const StepResult& step);

/// Lowers a graph, or reports that it has grown past the limit.
Executable finishProgram(EmitterContext& emitter, Graph& graph, Layout layout, std::span<const StreamWrite> writes,
                         std::span<const Expr> outputs);

}  // namespace motes
