// Runs an emitter's passes: gathers their records, calls a solver, and writes its answers to the particles.
#include "world/solvers/solvers.h"

#include <algorithm>
#include <numeric>
#include <utility>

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
  /// From the effect's space to the emitter's. None for a local emitter, or where each particle has a frame.
  std::optional<Axes> axes;
  // Both are empty outside runs and placed links.
  std::span<const FrameRecord> frames{};   ///< In the order of the store.
  std::span<const std::uint32_t> byRun{};  ///< The particles, with those of each run together.

  /// The particle that has a record.
  [[nodiscard]] std::uint32_t particleOf(std::size_t record) const {
    return byRun.empty() ? static_cast<std::uint32_t>(record) : byRun[record];
  }

  /// Calls `visit(first, count)` for the records of each run.
  template <class Visit>
  void forEachRun(Visit visit) const {
    for (std::uint32_t first = 0, end = 0; first < store.size(); first = end) {
      const auto runOf = [&](std::uint32_t record) { return frames[byRun[record]].run.value(); };
      end = byRun.empty() ? store.size() : first + 1;
      while (end < store.size() && runOf(end) == runOf(first)) ++end;
      visit(first, end - first);
    }
  }
};

/// In the order of Subject::particleOf.
template <class Record>
std::span<const Record> gather(const Executable& program, const Subject& subject, std::pmr::vector<Record>& records) {
  static_assert(sizeof(Record) % (4 * sizeof(float)) == 0);
  const std::size_t count = subject.store.size(), reordered = subject.byRun.size();
  makeRoom(records, reordered + count + kChunkLanes);
  auto* next = reinterpret_cast<float*>(records.data() + reordered);
  const ChunkRange all = wholeStore(subject.instance, subject.store);
  forEachBatch(subject.interpreter, program, {&all, 1},
               [&](const SourcedBatch&) { next = subject.interpreter.pack(0, sizeof(Record) / sizeof(float), next); });
  for (std::size_t i = 0; i < reordered; ++i) records[i] = records[reordered + subject.byRun[i]];
  return {records.data(), count};
}

void addTo(const Subject& subject, std::uint32_t particle, const std::array<std::uint32_t, 3>& streams, Vec3 inEffect) {
  if (inEffect == Vec3{}) return;
  const ParticleStore& store = subject.store;
  Vec3 value = subject.axes ? (*subject.axes)(inEffect) : inEffect;
  if (!subject.frames.empty()) {
    const FrameRecord& frame = subject.frames[particle];
    value = Axes{frame.x, frame.y, frame.z}(inEffect);
  }
  store.at(particle, streams[0]) += value.x;
  store.at(particle, streams[1]) += value.y;
  store.at(particle, streams[2]) += value.z;
}

}  // namespace

struct Solvers::Scratch {
  Scratch(const char* target, std::pmr::memory_resource* resource) : kernels(kernelsFor(target)), memory(resource) {}

  void groupByRun(const Executable& program, Subject& subject) {
    subject.frames = gather(program, subject, frameRecords);
    byRun.resize(subject.frames.size());
    std::iota(byRun.begin(), byRun.end(), 0);
    std::ranges::sort(byRun, {}, [&](std::uint32_t particle) { return subject.frames[particle].run.value(); });
    subject.byRun = byRun;
  }

  /// `first` is the index of the first of these records among all.
  template <class Solver, class Record>
  void pushRun(Solver& solver, std::span<const Record> records, std::uint32_t first, const Subject& subject,
               const Task& task) {
    makeRoom(responses, records.size());
    std::fill_n(responses.begin(), records.size(), Response{});
    solver.solve(records, task, {responses.data(), records.size()});
    for (std::size_t i = 0; i < records.size(); ++i) {
      const Response& response = responses[i];
      if (!isFinite(response.push + response.shift + response.kick)) continue;
      const std::uint32_t particle = subject.particleOf(first + i);
      addTo(subject, particle, task.pass.push, response.push);
      addTo(subject, particle, task.pass.position, response.shift);
      addTo(subject, particle, task.pass.velocity, response.kick);
    }
  }

  template <class Solver, class Record>
  void push(Solver& solver, std::pmr::vector<Record>& records, const Subject& subject, const Task& task) {
    const std::span<const Record> all = gather(task.pass.gather, subject, records);
    subject.forEachRun([&](std::uint32_t first, std::uint32_t count) {
      pushRun(solver, all.subspan(first, count), first, subject, task);
    });
  }

  void link(const Subject& subject, const Task& task) {
    const std::span<const LinkRecord> all = gather(task.pass.gather, subject, linkRecords);
    subject.forEachRun([&](std::uint32_t first, std::uint32_t count) {
      pushRun(chains, all.subspan(first, count), first, subject, task);
      for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t particle = subject.particleOf(first + i);
        subject.store.at(particle, task.pass.state[0]) = chains.along(i);
        subject.store.at(particle, task.pass.state[1]) = std::max(all[first + i].isLinked, 1.F);
      }
    });
  }

  void match(const Subject& subject, const Task& task) {
    const SolverPass& pass = task.pass;
    std::uint64_t keys = 0;
    for (const TargetRecord& record : gather(pass.gather, subject, targetRecords)) {
      if (record.key >= 0) keys |= std::uint64_t{1} << static_cast<unsigned>(record.key);
    }
    for (; keys != 0; keys &= keys - 1) {
      const int key = std::countr_zero(keys);
      const std::span<const MatchRecord> all = gather(pass.samplers[key], subject, matchRecords);
      subject.forEachRun([&](std::uint32_t first, std::uint32_t count) {
        const std::span<const MatchRecord> records = all.subspan(first, count);
        if (std::cmp_equal(std::ranges::count(records, 0.F, &MatchRecord::isWanted), count)) return;
        for (std::size_t i = matching.solve(records, task); i-- > 0;) {
          const std::uint32_t particle = subject.particleOf(first + matching.taker(i));
          subject.store.at(particle, pass.state[0]) = static_cast<float>(key);
          for (std::size_t part = 1; part < pass.state.size(); ++part)
            subject.store.at(particle, pass.state[part]) = records[matching.donor(i)].point[part - 1];
        }
      });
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
  std::pmr::vector<FrameRecord> frameRecords{memory};
  std::pmr::vector<std::uint32_t> byRun{memory};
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
  Subject subject{instance, instance.emitters[emitter].live, interpreter, std::nullopt};
  if (compiled.solverFrames) {
    scratch.groupByRun(*compiled.solverFrames, subject);
  } else if (!compiled.local) {
    subject.axes = loadAxes(instance.uniforms + uniforms::kBasis);
  }
  for (const SolverPass& pass : compiled.passes) {
    const Task task{pass, scratch.kernels, Workers(jobs), instance.effect->stepSeconds * compiled.timeScale};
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
