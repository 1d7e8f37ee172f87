#include "gl/compute/gpu_solvers.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "compute_shaders.h"
#include "effect/solver_laws.h"
#include "effect/solver_records.h"
#include "gl/compute/effect_kernels.h"

namespace motes::gl {
namespace {

using namespace layout;
using namespace solvers;

// See the shaders.
constexpr std::size_t kGridHeaderWords = 8, kBodyRows = 7, kWorkRows = 3;
/// The mass, the positive charge and the negative charge of a cluster each have a centre of their own.
constexpr std::size_t kPoles = 3;
/// A long sum is cut into dispatches, so that none outlasts a driver's patience.
constexpr std::uint32_t kSourcesInDispatch = 4096;
/// More in a bucket than this are sampled. Contacts' cells fit the largest ball, and so may hold many small ones.
constexpr std::uint32_t kFluidCrowd = 128, kContactCrowd = 1024;

#define NAMED(name) {#name, name}
constexpr std::pair<std::string_view, float> kLaws[] = {
    NAMED(kFluidRange),   NAMED(kPeak),           NAMED(kUsualWeights), NAMED(kStiffest),    NAMED(kStiffnessOfLaw),
    NAMED(kMostCrowding), NAMED(kViscousMargin),  NAMED(kNearestShare), NAMED(kParting),     NAMED(kRestShares),
    NAMED(kFewContacts),  NAMED(kImpactSubsteps), NAMED(kImpactFall),   NAMED(kSpringiness), NAMED(kClusterSoftening),
    NAMED(kSmoothOrbit),  NAMED(kTightestOrbit),  NAMED(kCrowdOfBodies)};
constexpr std::pair<std::string_view, std::uint32_t> kCounts[] = {
    NAMED(kGridHeaderWords), NAMED(kWorkRows),          NAMED(kPoles),    NAMED(kSourcesInDispatch),
    NAMED(kHalvings),        NAMED(kMostOrbitSubsteps), NAMED(kOrbitWork)};
#undef NAMED

static_assert(sizeof(NBodyRecord) == 4 * kRowBytes && sizeof(FluidRecord) == 9 * kRowBytes &&
              sizeof(ContactRecord) == 9 * kRowBytes);

std::uint32_t rowsOf(const SolverPass& pass) { return static_cast<std::uint32_t>(pass.gather.outputs.size() / 4); }
std::uint32_t clustersOf(const SolverPass& pass) { return pass.method == NBodyMethod::Mipmap ? pass.clusters : 0; }
std::uint32_t bucketsFor(std::uint32_t count) { return std::bit_ceil(std::max(count, 64U)); }

/// The most substeps that gravity could take, with so many particles or fewer. Only the GPU learns how many it needs.
std::uint32_t mostSubsteps(const GpuSolvers::Run& run) {
  const double needed = run.seconds * std::sqrt(double{run.pass.stiffestPair} * run.room / kSmoothOrbit);
  // The GPU rounds differently.
  const double ample = std::ceil(needed * 1.01);
  return ample > 1 ? static_cast<std::uint32_t>(std::min<double>(ample, kMostOrbitSubsteps)) : 0;
}

KernelText startOf(const CompiledEmitter& emitter, const SolverPass& pass, std::string_view job) {
  KernelText text;
  for (const auto& [name, number] : kLaws) text.define(name, floatText(number));
  for (const auto& [name, word] : kCounts) text.defineWord(name, word);
  return text.define(job)
      .defineBool("IS_LOCAL", emitter.local)
      .defineWord("RECORD_ROWS", rowsOf(pass))
      .add(shaders::instance_glsl)
      .add(shaders::pass_glsl);
}

}  // namespace

PassKernels::PassKernels(EffectKernels& effect, std::size_t emitter, const SolverPass& pass) {
  const CompiledEmitter& compiled = effect.plan.effect.emitters[emitter];
  gather = effect.compile(effect.start(emitter, pass.gather.source)
                              .defineWord("RECORD_ROWS", rowsOf(pass))
                              .add(printProgram(pass.gather.source, effect.tableSet))
                              .add(shaders::gather_comp),
                          compiled);
  if (pass.kind == SolverKind::NBody) {
    for (const auto& [kernel, job] : {std::pair{&bound, "BOUND"},
                                      {&key, "KEY"},
                                      {&cluster, "CLUSTER"},
                                      {&pull, "PULL"},
                                      {&plan, "PLAN"},
                                      {&advance, "ADVANCE"}}) {
      *kernel = effect.compile(startOf(compiled, pass, job)
                                   .defineBool("HAS_CHARGE", kernel == &pull && pass.hasCharge)
                                   .add(shaders::nbody_comp),
                               compiled);
    }
    return;
  }
  const bool isFluid = pass.kind == SolverKind::Fluid;
  const auto compile = [&](std::string_view job, std::string_view shader) {
    return effect.compile(startOf(compiled, pass, job)
                              .defineIf(isFluid, "FLUID")
                              .define("REACH", floatText(isFluid ? kFluidRange / 2 : 1))
                              .defineWord("CROWD", isFluid ? kFluidCrowd : kContactCrowd)
                              .add(shaders::bodies_glsl)
                              .add(shader),
                          compiled);
  };
  for (const auto& [kernel, job] : {std::pair{&start, "START"},
                                    {&clear, "CLEAR"},
                                    {&arrive, "ARRIVE"},
                                    {&allot, "ALLOT"},
                                    {&list, "LIST"},
                                    {&copy, "COPY"}}) {
    *kernel = compile(job, shaders::buckets_comp);
  }
  if (!isFluid) count = compile("COUNTS", shaders::pairs_comp);
  kick = compile("KICKS", shaders::pairs_comp);
}

bool GpuSolvers::reserve(const CompiledEmitter& emitter, std::uint32_t capacity) {
  const std::size_t room = capacity;
  return std::ranges::all_of(emitter.passes, [&](const SolverPass& pass) {
    const std::size_t workRows = pass.kind == SolverKind::NBody ? room * kWorkRows : 0;
    if (!records_.reserve(((room + kPoles * clustersOf(pass)) * rowsOf(pass) + workRows) * kRowBytes)) return false;
    if (pass.kind == SolverKind::NBody) {
      return order_.reserve(room * Sorter::kItemBytes) && spareOrder_.reserve(room * Sorter::kItemBytes) &&
             grid_.reserve(kGridHeaderWords * sizeof(float));
    }
    return bodies_.reserve(room * kBodyRows * kRowBytes) &&
           grid_.reserve((kGridHeaderWords + 2 * (room + bucketsFor(capacity))) * sizeof(float));
  });
}

void GpuSolvers::run(const Run& run) {
  constexpr std::array<std::uint32_t, kGridHeaderWords> kZeros{};
  grid_.write<std::uint32_t>(0, kZeros);
  context_.bind(kRecordsBinding, records_);
  context_.dispatchFor(*run.kernels.gather, run.room, {run.room});
  context_.bind(kSpareBinding, grid_);
  if (run.pass.kind == SolverKind::NBody) return pullAll(run);
  takeSubsteps(run);
}

void GpuSolvers::pullAll(const Run& run) {
  const SolverPass& pass = run.pass;
  const std::uint32_t clusters = clustersOf(pass), groups = (run.room + kGroup - 1) / kGroup;
  const auto dispatch = [&](const Kernel& kernel, std::size_t size, std::uint32_t substep = 0,
                            std::uint32_t firstSource = 0) {
    context_.dispatch(kernel, size,
                      {run.emitter, run.streams, run.room, pass.position[0], pass.position[1], pass.position[2],
                       pass.push[0], pass.push[1], pass.push[2], clusters, firstSource, substep, run.seconds,
                       pass.velocity[0], pass.velocity[1], pass.velocity[2]});
  };
  // The direct sum is sorted too, so that it adds in the same order in every run.
  context_.bind(kScratchBinding, order_);
  dispatch(*run.kernels.bound, groups);
  dispatch(*run.kernels.key, groups);
  sorter_.sort(order_, spareOrder_, run.counterBuffer, kTallies + run.emitter * kTallyWords + kAlive, run.room,
               run.room);
  context_.bind(kScratchBinding, order_);
  context_.bind(kSpareBinding, grid_);
  if (clusters < run.room) dispatch(*run.kernels.cluster, kPoles * clusters);

  const std::uint32_t substeps = mostSubsteps(run);
  for (std::uint32_t substep = 0; substep <= substeps; ++substep) {
    // A later substep is taken only by an emitter that is small enough to afford it, and sums every pair.
    const std::uint32_t most = substep > 1 ? std::min(run.room, kOrbitWork / substep) : run.room;
    std::size_t sources = clusters > 0 && clusters < run.room ? kPoles * clusters : run.room;
    if (substep > 0) sources = std::max<std::size_t>(substep == 1 ? sources : 0, std::min(most, kOrbitWork / 2));
    const std::uint32_t groupsInUse = (most + kGroup - 1) / kGroup;
    for (std::uint32_t first = 0; first < sources; first += kSourcesInDispatch)
      dispatch(*run.kernels.pull, groupsInUse, substep, first);
    if (substep == 0 && substeps > 0) dispatch(*run.kernels.plan, 1);
    dispatch(*run.kernels.advance, groupsInUse, substep);
  }
}

void GpuSolvers::takeSubsteps(const Run& run) {
  const SolverPass& pass = run.pass;
  const PassKernels& kernels = run.kernels;
  const std::uint32_t buckets = bucketsFor(run.room);
  const float seconds = run.seconds / static_cast<float>(pass.substeps);
  const auto dispatch = [&](const Kernel& kernel, std::size_t items, float elapsed = 0, bool isLast = false) {
    context_.dispatchFor(kernel, items,
                         {run.emitter, run.streams, run.room, pass.position[0], pass.position[1], pass.position[2],
                          pass.push[0], pass.push[1], pass.push[2], buckets, run.seconds, seconds,
                          static_cast<std::uint32_t>(pass.walls), isLast, pass.maxNeighbors, elapsed});
  };
  context_.bind(kScratchBinding, bodies_);
  dispatch(*kernels.start, run.room);
  for (int substep = 0; substep < pass.substeps; ++substep) {
    dispatch(*kernels.clear, buckets);
    dispatch(*kernels.arrive, run.room);
    dispatch(*kernels.allot, buckets);
    dispatch(*kernels.list, run.room);
    dispatch(*kernels.copy, run.room);
    if (kernels.count) dispatch(*kernels.count, run.room);
    dispatch(*kernels.kick, run.room, (static_cast<float>(substep) + 0.5F) * seconds, substep + 1 == pass.substeps);
  }
}

}  // namespace motes::gl
