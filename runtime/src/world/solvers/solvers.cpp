// Runs an emitter's passes: gathers their records, calls a solver, and writes its answers to the particles.
#include "world/solvers/solvers.h"

#include "sim/solvers/chains.h"
#include "sim/solvers/matching.h"
#include "sim/solvers/nbody.h"
#include "sim/solvers/short_range.h"
#include "world/batches.h"

namespace motes {

using namespace solvers;

namespace {

/// One emitter of one instance.
struct Subject {
  Instance& instance;
  const ParticleStore& store;
  Interpreter& interpreter;
  /// From the effect's space to the emitter's. None for a local emitter.
  std::optional<Axes> axes;
};

/// In the order of the store.
template <class Record>
std::span<const Record> gather(const Executable& program, const Subject& subject, std::pmr::vector<Record>& records) {
  static_assert(sizeof(Record) % (4 * sizeof(float)) == 0);
  makeRoom(records, subject.store.size() + kChunkLanes);
  auto* next = reinterpret_cast<float*>(records.data());
  const ChunkRange all = wholeStore(subject.instance, subject.store);
  forEachBatch(subject.interpreter, program, {&all, 1},
               [&](const SourcedBatch&) { next = subject.interpreter.pack(0, sizeof(Record) / sizeof(float), next); });
  return {records.data(), subject.store.size()};
}

void addTo(const Subject& subject, std::uint32_t particle, const std::array<std::uint32_t, 3>& streams, Vec3 inEffect) {
  if (inEffect == Vec3{}) return;
  const ParticleStore& store = subject.store;
  const Vec3 value = subject.axes ? (*subject.axes)(inEffect) : inEffect;
  store.at(particle, streams[0]) += value.x;
  store.at(particle, streams[1]) += value.y;
  store.at(particle, streams[2]) += value.z;
}

}  // namespace

struct Solvers::Scratch {
  Scratch(const char* target, std::pmr::memory_resource* resource) : kernels(kernelsFor(target)), memory(resource) {}

  template <class Solver, class Record>
  void push(Solver& solver, std::pmr::vector<Record>& records, const Subject& subject, const Task& task) {
    const std::uint32_t count = subject.store.size();
    makeRoom(responses, count);
    std::fill_n(responses.begin(), count, Response{});
    solver.solve(gather(task.pass.gather, subject, records), task, {responses.data(), count});
    for (std::uint32_t particle = 0; particle < count; ++particle) {
      const Response& response = responses[particle];
      if (!isFinite(response.push + response.shift + response.kick)) continue;
      addTo(subject, particle, task.pass.push, response.push);
      addTo(subject, particle, task.pass.position, response.shift);
      addTo(subject, particle, task.pass.velocity, response.kick);
    }
  }

  void link(const Subject& subject, const Task& task) {
    push(chains, linkRecords, subject, task);
    for (std::uint32_t particle = 0; particle < subject.store.size(); ++particle) {
      subject.store.at(particle, task.pass.state[0]) = chains.along(particle);
      subject.store.at(particle, task.pass.state[1]) = std::max(linkRecords[particle].isLinked, 1.F);
    }
  }

  void match(const Subject& subject, const Task& task) {
    const SolverPass& pass = task.pass;
    std::uint64_t keys = 0;
    for (const TargetRecord& record : gather(pass.gather, subject, targetRecords)) {
      if (record.key >= 0) keys |= std::uint64_t{1} << static_cast<unsigned>(record.key);
    }
    for (; keys != 0; keys &= keys - 1) {
      const int key = std::countr_zero(keys);
      const std::span<const MatchRecord> records = gather(pass.samplers[key], subject, matchRecords);
      for (std::size_t i = matching.solve(records, task); i-- > 0;) {
        const std::uint32_t particle = matching.taker(i);
        subject.store.at(particle, pass.state[0]) = static_cast<float>(key);
        for (std::size_t part = 1; part < pass.state.size(); ++part)
          subject.store.at(particle, pass.state[part]) = records[matching.donor(i)].point[part - 1];
      }
    }
  }

  const solvers::Kernels& kernels;
  std::pmr::memory_resource* memory;
  NBody nbody{memory};
  BodyGrid grid{memory};
  Fluid fluid{grid, memory};
  Contacts contacts{grid, memory};
  Chains chains{memory};
  Matching matching{memory};
  std::pmr::vector<NBodyRecord> nbodyRecords{memory};
  std::pmr::vector<FluidRecord> fluidRecords{memory};
  std::pmr::vector<ContactRecord> contactRecords{memory};
  std::pmr::vector<LinkRecord> linkRecords{memory};
  std::pmr::vector<TargetRecord> targetRecords{memory};
  std::pmr::vector<MatchRecord> matchRecords{memory};
  std::pmr::vector<Response> responses{memory};
};

Solvers::Solvers(const motes::Kernels& kernels, std::pmr::memory_resource* memory)
    : scratch_(std::make_unique<Scratch>(kernels.target, memory)) {}

Solvers::~Solvers() = default;

void Solvers::run(Instance& instance, int emitter, Interpreter& interpreter, const Jobs* jobs) {
  Scratch& scratch = *scratch_;
  const CompiledEmitter& compiled = instance.effect->emitters[emitter];
  const Subject subject{instance, instance.emitters[emitter].live, interpreter,
                        compiled.local ? std::nullopt : std::optional(loadAxes(instance.uniforms + uniforms::kBasis))};
  for (const SolverPass& pass : compiled.passes) {
    const Task task{pass, scratch.kernels, Workers(jobs), instance.effect->stepSeconds};
    switch (pass.kind) {
      case SolverKind::NBody:
        scratch.push(scratch.nbody, scratch.nbodyRecords, subject, task);
        instance.emitters[emitter].fieldSums = static_cast<std::uint8_t>(scratch.nbody.sums());
        break;
      case SolverKind::Fluid: scratch.push(scratch.fluid, scratch.fluidRecords, subject, task); break;
      case SolverKind::Contacts: scratch.push(scratch.contacts, scratch.contactRecords, subject, task); break;
      case SolverKind::Chain: scratch.link(subject, task); break;
      case SolverKind::Targets: scratch.match(subject, task); break;
    }
  }
}

}  // namespace motes
