// The IR's optimiser, and the interpreter on every SIMD target.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "base/float_mode.h"
#include "cpu/interpreter.h"
#include "program/estimate.h"
#include "program/geometry.h"
#include "program/lower.h"

namespace motes {
namespace {

using Function = std::function<Expr(const Expr&, const Expr&, const Expr&)>;
using Inputs = std::array<float, 3>;

/// Each input's results, one after another.
std::vector<float> run(const Function& function, const std::vector<Inputs>& inputs,
                       const Kernels& kernels = bestKernels()) {
  const FloatMode mode;
  Graph graph;
  const Expr result = function(graph.stream(0, {}), graph.stream(1, {}), graph.stream(2, {}));
  const Executable program = makeExecutable(lower(graph, Layout::Rows, {}, {&result, 1}));
  Interpreter interpreter(kernels, std::pmr::new_delete_resource());
  interpreter.load(program);
  std::vector<Lanes> rows(std::size_t{3} * kRowChunks);
  float* lanes = rows[0].values.data();
  std::vector<float> results;
  for (std::size_t first = 0; first < inputs.size(); first += kBatchLanes) {
    const std::vector<const float*> uniforms(std::min<std::size_t>(kBatchLanes, inputs.size() - first));
    for (std::size_t i = 0; i < 3 * uniforms.size(); ++i)
      lanes[i % 3 * kRowStride + i / 3] = inputs[first + i / 3][i % 3];
    interpreter.run(lanes, uniforms);
    for (int i = 0; i < static_cast<int>(uniforms.size()); ++i) {
      for (int part = 0; part < result.width(); ++part) results.push_back(interpreter.output(part, i));
    }
  }
  return results;
}

std::vector<Inputs> uniformInputs(float low, float high, std::size_t count = 20000) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> draw(low, high);
  std::vector<Inputs> inputs(count);
  for (Inputs& each : inputs) each = {draw(random), draw(random), draw(random)};
  return inputs;
}

/// Relative to the exact value, or absolute where that is below 1.
double worstError(const Function& function, const std::function<double(double, double)>& exact, float low, float high) {
  const std::vector<Inputs> inputs = uniformInputs(low, high);
  const std::vector<float> results = run(function, inputs);
  double worst = 0;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const double want = exact(inputs[i][0], inputs[i][1]);
    worst = std::max(worst, std::abs(results[i] - want) / std::max(1.0, std::abs(want)));
  }
  return worst;
}

Expr curl(const Expr& x, const Expr& y, const Expr& z) { return curlNoise(vec({x, y, z})); }

TEST(Kernels, ElementaryFunctionsAreAccurate) {
  using E = const Expr&;
  EXPECT_LT(worstError([](E a, E, E) { return sin(a); }, [](double a, double) { return std::sin(a); }, -1000, 1000),
            3e-7);
  EXPECT_LT(worstError([](E a, E, E) { return cos(a); }, [](double a, double) { return std::cos(a); }, -1000, 1000),
            3e-7);
  EXPECT_LT(worstError([](E a, E, E) { return exp(a); }, [](double a, double) { return std::exp(a); }, -80, 80), 3e-7);
  EXPECT_LT(worstError([](E a, E, E) { return log(a); }, [](double a, double) { return std::log(a); }, 1e-6F, 30),
            3e-7);
  EXPECT_LT(
      worstError([](E a, E b, E) { return atan2(a, b); }, [](double a, double b) { return std::atan2(a, b); }, -9, 9),
      3e-7);
  EXPECT_LT(worstError([](E a, E b, E) { return pow(a, b); }, [](double a, double b) { return std::pow(a, b); }, 0, 4),
            2e-6);
}

TEST(Kernels, EveryTargetAndTheFolderGiveTheSameBitsForAnyInput) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  const std::array<float, 18> odd = {0,          -0.F,    1,      -1,        0.5F,       -0.5F,
                                     1e-30F,     -1e-30F, 3e38F,  -3e38F,    0x1p31F,    -0x1p31F,
                                     8388607.5F, 88.5F,   -87.5F, kInfinity, -kInfinity, std::nanf("")};
  std::vector<Inputs> inputs = uniformInputs(-50, 50, 300);
  for (const float a : odd) {
    for (const float b : odd) inputs.push_back({a, b, 2.5F});
  }
  const auto same = [](float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) || (a != a && b != b);
  };
  for (auto op = Op::Add; op <= Op::Random; op = static_cast<Op>(static_cast<int>(op) + 1)) {
    const Function function = [op](const Expr& a, const Expr& b, const Expr& c) {
      switch (op) {
        case Op::MultiplyAdd: return a * b + c;
        case Op::Select:
        case Op::Remainder:
        case Op::Advance: return apply(op, {a, b, c});
        case Op::Noise:
        case Op::Curl: return apply(op, {a, b, c, a});
        case Op::Saturate:
        case Op::Abs:
        case Op::Floor:
        case Op::Sqrt:
        case Op::SinCos:
        case Op::Exp:
        case Op::Log: return apply(op, {a});
        default: return apply(op, {a, b});
      }
    };
    const std::vector<float> want = run(function, inputs, scalarKernels());
    for (const Kernels* kernels : availableKernels()) {
      EXPECT_TRUE(std::ranges::equal(run(function, inputs, *kernels), want, same))
          << kernels->target << ", op " << static_cast<int>(op);
    }
    const FloatMode mode;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const Expr folded = function(inputs[i][0], inputs[i][1], inputs[i][2]);
      ASSERT_TRUE(same(*constantOf(folded[0]), want[i * folded.width()]))
          << "op " << static_cast<int>(op) << ", input " << i;
    }
  }
}

TEST(Kernels, CurlNoiseHasNoDivergenceAndAboutUnitStrength) {
  constexpr float kNudge = 1 / 256.F;
  const Function measures = [](const Expr& x, const Expr& y, const Expr& z) {
    const Expr alongX = (curl(x + kNudge, y, z) - curl(x - kNudge, y, z))[0];
    const Expr others =
        (curl(x, y + kNudge, z) - curl(x, y - kNudge, z))[1] + (curl(x, y, z + kNudge) - curl(x, y, z - kNudge))[2];
    return vec({abs(alongX), abs(alongX + others), dot(curl(x, y, z), curl(x, y, z)), noise(vec({x, y, z}))});
  };
  const std::vector<float> results = run(measures, uniformInputs(-20, 20));
  std::array<double, 4> means{};
  for (std::size_t i = 0; i < results.size(); ++i)
    means[i % 4] += 4.0 * results[i] / static_cast<double>(results.size());
  EXPECT_LT(means[1], means[0] / 200);
  EXPECT_NEAR(std::sqrt(means[2]), 1, 0.1);
  EXPECT_NEAR(means[3], 0, 0.02);
}

TEST(Graph, FoldsSharesAndDropsNeedlessClamps) {
  Graph graph;
  const Expr share = graph.stream(0, Interval::between(0, 1));
  EXPECT_EQ(constantOf(sqrt(Expr(3) * 3 + 16)), 5.F);
  EXPECT_TRUE(areSame(share * 1 + 0, share));
  EXPECT_TRUE(areSame(share * 2, 2 * share));
  EXPECT_TRUE(areSame(clamp(share * 2, 0, 5), share * 2));
  EXPECT_FALSE(areSame(clamp(share * 2, 0, 1), share * 2));
  EXPECT_EQ(constantOf(share < 2), 1.F);
}

TEST(Lowering, KeepsOnlyWhatIsNeeded) {
  Graph graph;
  const Expr unchanged = graph.stream(0), a = graph.stream(1), sum = a * a + graph.uniform(0);
  const std::array<StreamWrite, 2> writes = {{{0, unchanged}, {1, sum}}};
  const Program program = lower(graph, Layout::Chunks, writes, {&a, 1});
  ASSERT_EQ(program.statements.size(), 4U);
  ASSERT_EQ(program.stores.size(), 1U);
  EXPECT_EQ(program.statements[program.stores[0].value].op, Op::Add);
  EXPECT_EQ(program.outputs, std::vector<ValueId>{0});
}

TEST(Lowering, HoistsFusesAndWritesInPlace) {
  Graph graph;
  const Expr place = graph.stream(0), speed = graph.stream(1);
  const Expr unused = sin(place);
  const std::array<StreamWrite, 1> writes = {{{0, place + speed * (graph.uniform(0) * 2)}}};
  const Executable program = makeExecutable(lower(graph, Layout::Chunks, writes, {}));
  EXPECT_EQ(unused.width(), 1);
  EXPECT_EQ(program.prologue.size(), 2U);
  ASSERT_EQ(program.body.size(), 1U);
  EXPECT_EQ(program.body[0].op, Op::MultiplyAdd);
  EXPECT_EQ(program.operands[program.body[0].firstOperand].space, Space::Stream);
}

TEST(Lowering, EverythingReadsTheOldStreams) {
  Graph graph;
  const Expr a = graph.stream(0), b = graph.stream(1), c = graph.stream(2);
  const Expr doubled = c * 2;
  const std::array<StreamWrite, 3> writes = {{{0, b}, {1, a}, {2, doubled}}};
  const Expr outputs = vec({a, c + graph.uniform(0)});
  const Executable program = makeExecutable(lower(graph, Layout::Chunks, writes, {&outputs, 1}));

  std::array<std::array<Lanes, 3>, 2> chunks{};
  const std::array<std::array<float, 4>, 2> uniforms = {{{10}, {20}}};
  std::array<float*, kBatchChunks> starts{};
  Batch batch{.size = 2, .chunks = starts.data(), .owners = {0, 1}};
  for (std::size_t chunk = 0; chunk < 2; ++chunk) {
    for (std::size_t stream = 0; stream < 3; ++stream)
      chunks[chunk][stream].values.fill(static_cast<float>(stream + 1));
    starts[chunk] = chunks[chunk][0].values.data();
    batch.counts[chunk] = 5;
  }
  Interpreter interpreter(bestKernels(), std::pmr::new_delete_resource());
  interpreter.load(program);
  interpreter.share(std::array{uniforms[0].data(), uniforms[1].data()});
  interpreter.run(batch);
  EXPECT_EQ((Inputs{chunks[1][0].values[4], chunks[1][1].values[4], chunks[1][2].values[4]}), (Inputs{2, 1, 6}));
  EXPECT_EQ((Inputs{interpreter.output(0, 0), interpreter.output(1, 0), interpreter.output(1, kChunkLanes)}),
            (Inputs{1, 13, 23}));
}

TEST(Estimate, NarrowsOnceParametersAreKnown) {
  Graph graph;
  const Estimate estimate(graph.uniform(5) * (1 + graph.stream(0, Interval::between(0, 1))));
  std::pmr::vector<Interval> scratch;
  const float parameter = 3;
  const Interval found = estimate.within({&parameter, 1}, 5, scratch);
  EXPECT_EQ(std::pair(found.low, found.high), std::pair(3.F, 6.F));
  EXPECT_FALSE(estimate.within({}, 5, scratch).isFinite());
}

}  // namespace
}  // namespace motes
