// From an emitter's description to its programs and its streams.
#pragma once

#include <functional>
#include <span>

#include "compile/step.h"
#include "program/lower.h"

namespace motes {

/// Reads the emitter's own keys. All emitters need this before any is compiled.
CompiledEmitter readEmitterSettings(const BlockView& settings);

void compileEmitter(EmitterContext& emitter);

/// Finds the streams that the particles need, lets `compileRenderers` read them, and builds the other programs.
void compileParticles(EmitterContext& emitter, const std::function<void()>& compileRenderers);

/// 1 if a step left something in the state that is not finite.
Expr nonFiniteAfter(ParticleBuilder& builder, const StepResult& step);

/// Lowers a graph, or reports that it has grown past the limit.
Executable finishProgram(EmitterContext& emitter, Graph& graph, Layout layout, std::span<const StreamWrite> writes,
                         std::span<const Expr> outputs);

}  // namespace motes
