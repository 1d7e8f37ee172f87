#include "sim/solvers/field_sum.h"

#include "effect/solver_laws.h"

namespace motes::solvers {
namespace {

/// Up to this many, the exact sum costs no more than a tree.
constexpr std::size_t kFewBodies = 512;
/// Opposite charges nearly cancel, which leaves the error of each a larger share of what is left.
constexpr float kOpeningForMixedSigns = 0.7F;

}  // namespace

const MortonOrder& FieldSum::sort(std::span<const NBodyRecord> records) {
  order_.sort(records);
  return order_;
}

std::span<const FieldSum::Force> FieldSum::sum(std::span<const NBodyRecord> records, NBodyMethod method,
                                               bool withStiffness, const Task& task) {
  makeRoom(forces_, records.size());
  std::fill_n(forces_.begin(), records.size(), Force{});
  const FieldKernels& kernels = withStiffness ? task.kernels.fieldAndStiffness : task.kernels.field;
  if (task.pass.hasGravity) add({&NBodyRecord::mass, &NBodyRecord::gravity}, records, method, kernels, task);
  if (task.pass.hasCharge) add({&NBodyRecord::charge, &NBodyRecord::electric}, records, method, kernels, task);
  return {forces_.data(), records.size()};
}

std::span<const Source> FieldSum::makeClusters(std::span<const Source> sources, std::size_t count) {
  clusters_.clear();
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::span<const Source> run(sources.begin() + sources.size() * i / count,
                                      sources.begin() + sources.size() * (i + 1) / count);
    Box box(run[0].position);
    for (const Source& source : run) box.add(source.position);
    const Poles poles = Poles::of(run, box);
    for (const Multipole& pole : poles.bySign) {
      const float spread = kClusterSoftening * (pole.squares.x + pole.squares.y + pole.squares.z);
      if (pole.strength != 0) clusters_.push_back({pole.position, pole.strength, spread});
    }
  }
  return clusters_;
}

void FieldSum::add(Field field, std::span<const NBodyRecord> records, NBodyMethod method, const FieldKernels& kernels,
                   const Task& task) {
  makeRoom(sources_, records.size());
  std::array<bool, 2> hasSign{};
  for (std::size_t i = 0; i < records.size(); ++i) {
    const NBodyRecord& record = records[order_.record(i)];
    sources_[i] = {record.position, record.*field.strength, 0};
    if (sources_[i].strength != 0) hasSign[sources_[i].strength < 0 ? 1 : 0] = true;
  }
  std::span<const Source> sources(sources_.data(), records.size());
  const SolverPass& pass = task.pass;
  const bool usesTree = method == NBodyMethod::Tree && pass.opening > 0 && records.size() > kFewBodies;
  const float opening = pass.opening * (hasSign[0] && hasSign[1] ? kOpeningForMixedSigns : 1);
  if (usesTree) tree_.build(sources, order_);
  if (method == NBodyMethod::Mipmap && pass.clusters < records.size()) sources = makeClusters(sources, pass.clusters);

  constexpr std::size_t kGroup = FieldTree::kMostInGroup;
  const auto pushGroup = [&](std::size_t first, std::size_t end) {
    std::array<float, kGroup * probe::kCount> table{};
    const Columns probes{table.data(), kGroup};
    for (std::size_t i = first; i < end; ++i) {
      const NBodyRecord& record = records[order_.record(i)];
      probes.setVector(probe::kPosition, i - first, record.position);
      probes[probe::kSofteningSquared][i - first] = record.softeningSquared;
    }
    if (usesTree) {
      tree_.addField(probes, end - first, opening, kernels);
    } else {
      kernels.addNear(probes, end - first, sources);
    }
    for (std::size_t i = first; i < end; ++i) {
      Force& force = forces_[order_.record(i)];
      const float coupling = records[order_.record(i)].*field.coupling;
      force.acceleration = force.acceleration + probes.vector(probe::kField, i - first) * coupling;
      force.stiffness += probes[probe::kStiffness][i - first] * std::abs(coupling);
    }
  };
  if (usesTree) {
    task.workers.forRanges(tree_.groups().size(), 8, [&](int, std::size_t first, std::size_t end) {
      for (const Run& group : tree_.groups().subspan(first, end - first)) pushGroup(group.first, group.end);
    });
  } else {
    task.workers.forRanges(records.size(), 2 * kGroup, [&](int, std::size_t first, std::size_t end) {
      for (; first < end; first += kGroup) pushGroup(first, std::min(end, first + kGroup));
    });
  }
}

}  // namespace motes::solvers
