// How each solver is compiled. A build without MOTES_SOLVERS has left_out/solvers.cpp in place of this folder.
#pragma once

#include "compile/solver_plan.h"

namespace motes::solvers {

/// Null if the build leaves solvers out.
const SolverPlanner* plannerOf(SolverKind kind);

/// A Body. The builder is a stored particle's, and stays so. `tug` is the way to where the solver will hold it, if it
/// will.
std::vector<Expr> bodyRecord(const ParticleBuilder& particle, SolverPass& pass, const Expr& tug = vec({0, 0, 0}));
/// Adds a Body's walls, their speeds and their turn to its record, and counts them in the pass.
void addWalls(ParticleBuilder& builder, const Flight& flight, const Expr& tug, SolverPass& pass,
              std::vector<Expr>& record);

void planNBody(ParticleBuilder& builder, const BlockView& block, SolverPass& pass);
void planFluid(ParticleBuilder& builder, const BlockView& block, SolverPass& pass);
void planContacts(ParticleBuilder& builder, const BlockView& block, SolverPass& pass);

void addChainAttributes(EmitterContext& emitter, const BlockView& block);
void applyChain(ParticleBuilder& builder, const BlockView& block, Phase phase);
void planChain(ParticleBuilder& builder, const BlockView& block, SolverPass& pass);

void addTargetAttributes(EmitterContext& emitter, const BlockView& block);
void applyTargets(ParticleBuilder& builder, const BlockView& block, Phase phase);
void planTargets(ParticleBuilder& builder, const BlockView& block, SolverPass& pass);

}  // namespace motes::solvers
