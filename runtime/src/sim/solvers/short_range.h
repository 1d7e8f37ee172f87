// Fluids and contacts.
#pragma once

#include "sim/solvers/body_grid.h"

namespace motes::solvers {

class Fluid {
 public:
  Fluid(BodyGrid& grid, std::pmr::memory_resource* memory) : grid_(grid), scratch_(memory) {}

  void solve(std::span<const FluidRecord> records, const Task& task, std::span<Response> responses);

 private:
  BodyGrid& grid_;
  std::pmr::vector<float> scratch_;  ///< A stretch for each worker.
};

class Contacts {
 public:
  Contacts(BodyGrid& grid, std::pmr::memory_resource* memory) : grid_(grid), batches_(memory), listedAt_(memory) {}

  void solve(std::span<const ContactRecord> records, const Task& task, std::span<Response> responses);

 private:
  /// Lists each group's others, once for as many substeps as they hold.
  void listOthers(float cellSide, const Task& task);
  /// The most by which any two have moved relative to each other since.
  [[nodiscard]] float strayed() const;
  void collide(const ContactStep& step, const Task& task);

  BodyGrid& grid_;
  /// For each job's groups in turn: how many others it has, those, and room for the same of those that touch.
  std::pmr::vector<std::pmr::vector<std::uint32_t>> batches_;
  std::pmr::vector<Vec3> listedAt_;
};

}  // namespace motes::solvers
