// The compiler's side of the solvers: their attributes, their share of a step, and their passes.
#pragma once

#include <string>
#include <vector>

#include "compile/emitter_compiler.h"

namespace motes {

/// What one kind of solver adds to an emitter. Only `planPass` is required.
struct SolverPlanner {
  void (*addAttributes)(EmitterContext&, const BlockView&) = nullptr;
  /// Its part of the emitter's own programs.
  void (*apply)(ParticleBuilder&, const BlockView&, Phase) = nullptr;
  void (*planPass)(ParticleBuilder&, const BlockView&, SolverPass&) = nullptr;
  /// What to change if `count` particles are too many for it. Empty if they are not.
  std::string (*adviceFor)(const BlockView&, double count, bool isOnGpu) = nullptr;
};

/// Gives an emitter the attributes that its solver modules need. No ParticleBuilder may exist yet.
void addSolverAttributes(EmitterContext& emitter);
/// The solvers' share of a step, or of drawing. It follows that of the other modules.
void applySolvers(ParticleBuilder& builder, Phase phase);
/// Fills CompiledEmitter::passes, once it is known which attributes change.
void compileSolverPasses(EmitterContext& emitter);
/// Warns of an emitter that is too large for its method, once its spawners and its lifetime are compiled.
void checkSolverSizes(EmitterContext& emitter);

// For the planners.
namespace solvers {

/// A name with a dot in it is hidden from formulas. A pass may write only an attribute that `changes`.
void addAttribute(EmitterContext& emitter, std::string name, int width, bool changes,
                  std::function<Expr(ParticleBuilder&)> atBirth);
/// Finds only the attributes that addAttribute made.
std::optional<std::size_t> findAttribute(const EmitterContext& emitter, std::string_view name);
Expr get(ParticleBuilder& builder, std::string_view name);
void set(ParticleBuilder& builder, std::string_view name, const Expr& value);
/// Appends the streams of an attribute that `changes`.
void addStreams(EmitterContext& emitter, std::string_view name, std::vector<std::uint32_t>& streams);

/// Finite, and small enough to be squared.
Expr sanitised(const Expr& value);
/// A particle's position in the effect's space, sanitised.
Expr positionInEffect(ParticleBuilder& builder);
Executable gatherProgram(ParticleBuilder& builder, const std::vector<Expr>& record);
/// The most and the least that a value can be, while the parameters have their defaults.
Interval usualRange(const EmitterContext& emitter, const Estimate& estimate);

}  // namespace solvers
}  // namespace motes
