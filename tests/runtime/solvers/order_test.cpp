// The solvers alone, on every SIMD target and with their records in another order.
#include <gtest/gtest.h>

#include <bit>

#include "base/hashing.h"
#include "cpu/kernels.h"
#include "sim/solvers/chains.h"
#include "sim/solvers/matching.h"
#include "sim/solvers/nbody.h"
#include "sim/solvers/short_range.h"

namespace motes::solvers {
namespace {

constexpr std::uint32_t kCount = 1500;
std::pmr::memory_resource* const kMemory = std::pmr::new_delete_resource();

/// A tenth are on one point.
Vec3 indexOf(std::uint32_t i) { return i % 10 == 0 ? Vec3{0.1F, 0, 0} : jitter(i) * 0.6F; }

Body bodyOf(std::uint32_t i) {
  return {.position = indexOf(i),
          .coast = 1 / 60.F,
          .velocity = jitter(~i),
          .mass = static_cast<float>(1 + i % 3),
          .acceleration = {0, -9.8F, 0},
          .walls = {{{{0, 1, 0}, -0.5F}}},
          .id = {i, 0}};
}

/// `solve(records, task)` gives a word for each record.
template <class Make, class Solve>
void expectOneAnswer(const SolverPass& pass, Make make, Solve solve) {
  std::vector<std::uint64_t> want;
  std::vector<const Kernels*> seen;
  for (const motes::Kernels* target : availableKernels()) {
    EXPECT_EQ(std::ranges::count(seen, &kernelsFor(target->target)), 0) << target->target;
    seen.push_back(&kernelsFor(target->target));
    for (const std::uint32_t stride : {1U, 7U}) {
      std::vector<decltype(make(0))> records;
      records.reserve(kCount);
      for (std::uint32_t i = 0; i < kCount; ++i) records.push_back(make(i * stride % kCount));
      const std::vector<std::uint64_t> words = solve(records, Task{pass, *seen.back(), Workers(nullptr), 1 / 60.F});
      std::vector<std::uint64_t> got(kCount);
      for (std::uint32_t i = 0; i < kCount; ++i) got[i * stride % kCount] = words[i];
      if (want.empty()) want = got;
      EXPECT_TRUE(got == want) << target->target << ", stride " << stride;
    }
  }
  EXPECT_NE(want[1], want[2]);
}

template <class Solver>
auto responsesOf(Solver& solver) {
  return [&solver](const auto& records, const Task& task) {
    std::vector<Response> responses(kCount);
    solver.solve(records, task, responses);
    std::vector<std::uint64_t> words(kCount);
    for (std::uint32_t i = 0; i < kCount; ++i) {
      for (const float part : std::bit_cast<std::array<float, 9>>(responses[i]))
        words[i] = combine(words[i], std::bit_cast<std::uint32_t>(part + 0.F));
    }
    return words;
  };
}

TEST(SameBits, NBody) {
  NBody solver(kMemory);
  const auto make = [](std::uint32_t i) {
    return NBodyRecord{
        indexOf(i), static_cast<float>(1 + i % 7), {i, 0}, jitter(i).x, 0.01F, 1, 1, 1 / 60.F, 1 / 7200.F, jitter(~i),
        0};
  };
  for (const NBodyMethod method : {NBodyMethod::Tree, NBodyMethod::Direct, NBodyMethod::Mipmap}) {
    SolverPass pass{.method = method, .opening = 0.6F, .clusters = 32, .hasGravity = true, .hasCharge = true};
    expectOneAnswer(pass, make, responsesOf(solver));
    pass.stiffestPair = 1e30F;
    if (method == NBodyMethod::Tree) expectOneAnswer(pass, make, responsesOf(solver));
  }
}

TEST(SameBits, FluidAndContacts) {
  BodyGrid grid(kMemory);
  Fluid fluid(grid, kMemory);
  Contacts contacts(grid, kMemory);
  for (const std::uint32_t cap : {0U, 20U}) {
    expectOneAnswer(
        {.substeps = 2, .walls = 1, .maxNeighbors = cap, .hasViscosity = true},
        [](std::uint32_t i) { return FluidRecord{bodyOf(i), 0.1F, 1, 2, 10, 200, 0}; }, responsesOf(fluid));
  }
  expectOneAnswer(
      {.substeps = 4, .walls = 1, .hasFriction = true},
      [](std::uint32_t i) { return ContactRecord{bodyOf(i), i % 2 == 0 ? 0.04F : 0.07F, 0.5F, 0.3F, 0.01F, {}}; },
      responsesOf(contacts));
}

TEST(SameBits, Chains) {
  Chains solver(kMemory);
  const auto make = [](std::uint32_t i) {
    const std::uint32_t chain = i / 47;
    return LinkRecord{.body = bodyOf(i),
                      .chain = static_cast<float>(chain),
                      .index = static_cast<float>(i),
                      .length = 0.3F,
                      .aim = {1, 1, 0},
                      .isLinked = 2,
                      .direction = {0, 1, 0},
                      .damping = 10,
                      .straighten = 0.5F,
                      .grip = 3};
  };
  expectOneAnswer({.substeps = 4, .walls = 1, .isPinned = true, .hasGoal = true}, make, responsesOf(solver));
}

TEST(SameBits, Matching) {
  Matching solver(kMemory);
  const auto make = [](std::uint32_t i) { return MatchRecord{indexOf(i), 1, indexOf(i + kCount), 0, {i, 0}, {}, {}}; };
  expectOneAnswer({}, make, [&](const std::vector<MatchRecord>& records, const Task& task) {
    std::vector<std::uint64_t> donors(kCount);
    for (std::size_t i = solver.solve(records, task); i-- > 0;)
      donors[solver.taker(i)] = records[solver.donor(i)].id.low;
    return donors;
  });
}

}  // namespace
}  // namespace motes::solvers
