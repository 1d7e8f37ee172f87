// The compiler's side of the solvers: their attributes, their share of a step, and their passes.
#pragma once

#include <string>
#include <vector>

#include "compile/emitter_compiler.h"
#include "compile/motion.h"
#include "solvers/solvers.h"

namespace motes::solvers {

/// The emitter's modules that are solvers, in the order in which they run.
std::vector<const BlockView*> solverModules(const EmitterContext& emitter);
SolverKind kindOf(const BlockView& module);

/// A name with a dot in it is hidden from formulas. A pass may write only an attribute that `changes`.
void addAttribute(EmitterContext& emitter, std::string name, int width, bool changes,
                  std::function<Expr(Stage&)> atBirth);
/// One that addAttribute made.
std::optional<std::size_t> findAttribute(const EmitterContext& emitter, std::string_view name);
Expr get(Stage& stage, std::string_view name);
void set(Stage& stage, std::string_view name, const Expr& value);
/// Appends the streams of one that changes.
void addStreams(EmitterContext& emitter, std::string_view name, std::vector<std::uint32_t>& streams);

/// Finite, and small enough to be squared.
Expr tamed(const Expr& value);
/// A particle's position in the effect's space, tamed.
Expr positionInEffect(Stage& stage);
/// A Body. The stage is a stored particle's, and stays so. `tug` is the way to where the solver will hold it, if it
/// will.
std::vector<Expr> bodyRecord(const Stage& particle, SolverPass& pass, const Expr& tug = vec({0, 0, 0}));
/// Adds a Body's walls, their speeds and their turn to its record, and counts them in the pass.
void addWalls(Stage& stage, const Flight& flight, const Expr& tug, SolverPass& pass, std::vector<Expr>& record);
Program gatherProgram(Stage& stage, const std::vector<Expr>& record);
/// The most and the least that a value can be, while the parameters have their defaults.
Interval usualRange(const EmitterContext& emitter, const Estimate& estimate);

void planNBody(Stage& stage, const BlockView& block, SolverPass& pass);
void planFluid(Stage& stage, const BlockView& block, SolverPass& pass);
void planContacts(Stage& stage, const BlockView& block, SolverPass& pass);

void addChainAttributes(EmitterContext& emitter, const BlockView& block);
void applyChain(Stage& stage, const BlockView& block, Phase phase);
void planChain(Stage& stage, const BlockView& block, SolverPass& pass);

void addTargetAttributes(EmitterContext& emitter, const BlockView& block);
void applyTargets(Stage& stage, const BlockView& block, Phase phase);
void planTargets(Stage& stage, const BlockView& block, SolverPass& pass);

}  // namespace motes::solvers
