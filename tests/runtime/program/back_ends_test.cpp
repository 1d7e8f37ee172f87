// Random programs, run by each target's interpreter and machine code, against their statements worked out one by one.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <random>

#include "base/float_mode.h"
#include "base/words.h"
#include "cpu/interpreter.h"
#include "program/lower.h"

namespace motes {
namespace {

constexpr std::uint32_t kStreams = 6, kUniforms = 4;
constexpr int kInstances = 3;
using Word = std::uint32_t;
using Uniforms = std::array<float, kUniforms>;

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }
  /// Often 0, so that conditions fail, and sometimes one that targets are known to differ on.
  float number() {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    constexpr std::array kOdd = {-0.F, 1.F, 1e-40F, -1e-41F, 3e38F, 8388607.5F, kInfinity, -kInfinity};
    const std::size_t kind = below(8);
    if (kind < 2) return kind == 0 ? 0 : kOdd[below(kOdd.size())];
    return std::uniform_real_distribution<float>(-4, 4)(random_);
  }

 private:
  std::mt19937 random_;
};

/// `memory` is how far back an operation may reach, so a long one keeps more values alive than there are registers.
Program randomProgram(Dice& dice, Layout layout, int length, std::size_t memory) {
  Graph graph;
  std::vector<Expr> leaves, values;
  for (std::uint32_t i = 0; i < kStreams; ++i) leaves.push_back(graph.stream(i, {}));
  for (std::uint32_t i = 0; i < kUniforms; ++i) leaves.push_back(graph.uniform(i, {}));
  values = leaves;
  const auto leaf = [&] { return leaves[dice.below(leaves.size())]; };
  const auto any = [&] {
    const std::size_t kind = dice.below(10);
    if (kind < 2) return kind == 0 ? Expr(static_cast<float>(dice.below(7)) / 2 - 1) : leaf();
    return values[values.size() - 1 - dice.below(std::min(memory, values.size()))];
  };
  constexpr std::array kBinary = {Op::Add, Op::Add, Op::Subtract, Op::Multiply,  Op::Multiply, Op::Divide,
                                  Op::Min, Op::Max, Op::Less,     Op::LessEqual, Op::Equal,    Op::Atan2};
  constexpr std::array kUnary = {Op::Saturate, Op::Abs, Op::Floor, Op::Sqrt, Op::SinCos};
  // These read bits, and a NaN's are not the same everywhere, so they take only what is given.
  constexpr std::array kOfWords = {Op::Difference, Op::Random};
  for (int i = 0; i < length; ++i) {
    const Expr a = any(), b = any(), c = any();
    switch (dice.below(10)) {
      case 0: values.push_back(apply(kUnary[dice.below(kUnary.size())], {a})[0]); break;
      case 1: values.push_back(apply(kOfWords[dice.below(2)], {apply(Op::Hash, {leaf(), leaf()}), leaf()})); break;
      case 2: values.push_back(select(a < b, b, c)); break;
      case 3: values.push_back(selectSeldom(dice.below(2) == 0 ? leaf() : leaf() > 3.5F, sin(values.back()), c)); break;
      default: values.push_back(apply(kBinary[dice.below(kBinary.size())], {a, b}));
    }
  }
  const std::vector<StreamWrite> writes = {{0, values.back()}, {2, any()}, {3, leaves[2]}};
  std::vector<Expr> outputs(1 + dice.below(memory));
  for (Expr& output : outputs) output = any();
  return lower(graph, layout, writes, outputs);
}

/// Every statement's value for one particle.
std::vector<Word> workOut(const Program& program, std::span<const float> streams, const Uniforms& uniforms) {
  std::vector<std::array<Word, 3>> results;
  std::vector<Word> values;
  for (ValueId id = 0; id < program.statements.size(); ++id) {
    const auto [op, rate, count, immediate, first] = program.statements[id];
    std::vector<Word> arguments;
    for (const ValueId argument : program.argumentsOf(id)) arguments.push_back(values[argument]);
    switch (op) {
      case Op::Constant: results.push_back({immediate}); break;
      case Op::Stream: results.push_back({std::bit_cast<Word>(streams[immediate])}); break;
      case Op::Uniform: results.push_back({std::bit_cast<Word>(uniforms[immediate])}); break;
      case Op::Result: results.push_back({results[program.argumentsOf(id)[0]][immediate]}); break;
      default: results.push_back(evaluate(op, arguments));
    }
    values.push_back(results.back()[0]);
  }
  return values;
}

enum class Storage : std::uint8_t { LooseChunks, SeveralInstances, Page, Rows };

/// One batch, in one of the ways that the world stores particles.
class Particles {
 public:
  Particles(Dice& dice, Storage storage) : storage_(storage) {
    for (Uniforms& instance : uniforms_) std::ranges::generate(instance, [&] { return dice.number(); });
    for (Lanes& lanes : data_) std::ranges::generate(lanes.values, [&] { return dice.number(); });
    batch_.size = 1 + static_cast<int>(dice.below(kBatchChunks));
    for (int chunk = 0; chunk < batch_.size; ++chunk) {
      const bool isFull = storage != Storage::SeveralInstances && chunk + 1 < batch_.size;
      batch_.counts[chunk] = static_cast<std::uint8_t>(isFull ? kChunkLanes : 1 + dice.below(kChunkLanes));
    }
  }

  void run(Interpreter& interpreter) {
    std::array<float*, kStreams> rows{};
    for (std::uint32_t stream = 0; stream < kStreams; ++stream) rows[stream] = &at(0, stream);
    std::vector<const float*> ofLanes;
    forEach([&](int particle) { ofLanes.push_back(uniformsOf(particle).data()); });
    if (storage_ == Storage::Rows) return interpreter.run(rows[0], ofLanes);
    Batch batch = batch_;
    std::array<float*, kBatchChunks> chunks{};
    batch.chunks = chunks.data();
    // Other instances come first, so that the batch's own straddle the prologue's chunks.
    std::vector<const float*> shared(kChunkLanes - 2, uniforms_.back().data());
    for (int chunk = 0; chunk < batch.size; ++chunk) {
      chunks[chunk] = &at(chunk * kChunkLanes, 0);
      const float* uniforms = uniformsOf(chunk * kChunkLanes).data();
      if (chunk == 0 || shared.back() != uniforms) shared.push_back(uniforms);
      batch.owners[chunk] = static_cast<std::uint8_t>(shared.size() - 1);
    }
    interpreter.share(shared);
    if (storage_ == Storage::Page) batch.page.streams = rows.data();
    interpreter.run(batch);
  }

  template <class Visit>
  void forEach(Visit visit) const {
    for (int chunk = 0; chunk < batch_.size; ++chunk) {
      for (int lane = 0; lane < batch_.counts[chunk]; ++lane) visit(chunk * kChunkLanes + lane);
    }
  }
  float& at(int particle, std::uint32_t stream) {
    const std::size_t chunk = particle / kChunkLanes;
    const bool isRow = storage_ >= Storage::Page;
    return data_[isRow ? stream * kRowChunks + chunk : chunk * kStreams + stream].values[particle % kChunkLanes];
  }
  [[nodiscard]] const Uniforms& uniformsOf(int particle) const {
    if (storage_ == Storage::Rows) return uniforms_[particle / 5 % kInstances];
    return uniforms_[storage_ == Storage::SeveralInstances ? particle / kChunkLanes * kInstances / batch_.size : 0];
  }

 private:
  Storage storage_;
  Batch batch_;
  std::array<Uniforms, kInstances> uniforms_{};
  std::vector<Lanes> data_{std::size_t{kStreams} * kRowChunks};
};

/// For each particle, its streams and then its outputs. All NaNs count as one.
class Results {
 public:
  void add(Word word) { words_.push_back((word & 0x7fffffffU) > 0x7f800000U ? ~0U : word); }
  friend bool operator==(const Results&, const Results&) = default;

 private:
  std::vector<Word> words_;
};

Results expected(const Program& program, Particles particles) {
  Results results;
  particles.forEach([&](int particle) {
    std::array<float, kStreams> streams{};
    for (std::uint32_t stream = 0; stream < kStreams; ++stream) streams[stream] = particles.at(particle, stream);
    const std::vector<Word> values = workOut(program, streams, particles.uniformsOf(particle));
    for (const auto& [stream, value] : program.stores) storeWord(values[value], streams[stream]);
    for (const float& stream : streams) results.add(std::bit_cast<Word>(stream));
    for (const ValueId output : program.outputs) results.add(values[output]);
  });
  return results;
}

Results computed(const Executable& program, const Kernels& kernels, Particles particles) {
  Interpreter interpreter(kernels, std::pmr::new_delete_resource());
  interpreter.load(program);
  particles.run(interpreter);
  Results results;
  particles.forEach([&](int particle) {
    for (std::uint32_t stream = 0; stream < kStreams; ++stream)
      results.add(std::bit_cast<Word>(particles.at(particle, stream)));
    for (std::size_t i = 0; i < program.outputs.size(); ++i)
      results.add(std::bit_cast<Word>(interpreter.output(i, particle)));
  });
  return results;
}

TEST(BackEnds, AllGiveTheBitsOfTheStatements) {
  const FloatMode mode;
  int guarded = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    Dice dice(seed);
    const auto storage = static_cast<Storage>(seed % 4);
    const Layout layout = storage == Storage::Rows ? Layout::Rows : Layout::Chunks;
    const Program program = randomProgram(dice, layout, 1 + static_cast<int>(dice.below(300)), 2U << dice.below(7));
    const Particles particles(dice, storage);
    const Results wanted = expected(program, particles);
    for (const Kernels* kernels : availableKernels()) {
      Executable executable = makeExecutable(program);
      guarded += std::ranges::count(executable.body, Op::Guard, &Instruction::op) > 0 ? 1 : 0;
      ASSERT_TRUE(computed(executable, *kernels, particles) == wanted) << kernels->target << ", seed " << seed;
      generateMachineCode(std::array{&executable}, *kernels);
      ASSERT_TRUE(computed(executable, *kernels, particles) == wanted)
          << kernels->target << " as machine code, seed " << seed;
    }
  }
  EXPECT_GT(guarded, 100);
}

TEST(BackEnds, PackRecordsOfEverySizeAndWriteNothingPastThem) {
  for (unsigned seed = 0; seed < 320; ++seed) {
    Dice dice(seed);
    Graph graph;
    std::vector<Expr> fields;
    const std::uint32_t constantsInFour = dice.below(5);
    while (fields.size() < 4 * (1 + seed % 8))
      fields.push_back(dice.below(4) < constantsInFour ? Expr(static_cast<float>(fields.size()))
                                                       : graph.stream(dice.below(kStreams), {}));
    const Executable program = makeExecutable(lower(graph, Layout::Chunks, {}, fields));
    Particles particles(dice, Storage::SeveralInstances);
    for (const Kernels* kernels : availableKernels()) {
      Interpreter interpreter(*kernels, std::pmr::new_delete_resource());
      interpreter.load(program);
      particles.run(interpreter);
      constexpr float kUntouched = -7;
      std::vector<float> records((kBatchLanes + 4) * fields.size(), kUntouched);
      std::vector<Word> wanted;
      particles.forEach([&](int particle) {
        for (std::size_t i = 0; i < fields.size(); ++i)
          wanted.push_back(std::bit_cast<Word>(interpreter.output(i, particle)));
      });
      const float* const end = interpreter.pack(0, fields.size(), records.data());
      const float* next = records.data();
      for (const Word word : wanted)
        ASSERT_EQ(std::bit_cast<Word>(*next++), word) << kernels->target << ", seed " << seed;
      ASSERT_EQ(next, end);
      ASSERT_TRUE(std::all_of(end, std::to_address(records.cend()), [](float value) { return value == kUntouched; }));
    }
  }
}

TEST(BackEnds, LookUpTablesOfEverySizeAlike) {
  for (const int size : {1, 7, 8, 9, 16, 17, 64, 65, 128, 129}) {
    auto entries = std::make_shared<std::vector<float>>();
    for (int i = 0; i < size; ++i) entries->push_back(static_cast<float>(i * i));
    Graph graph;
    const Expr found = graph.lookUp(entries, graph.stream(0, {}));
    const Executable program = makeExecutable(lower(graph, Layout::Rows, {}, {&found, 1}));
    std::vector<Lanes> row(kBatchChunks);
    for (int i = 0; i < kBatchLanes; ++i) row[i / kChunkLanes].values[i % kChunkLanes] = static_cast<float>(i) - 2.5F;
    for (const Kernels* kernels : availableKernels()) {
      Interpreter interpreter(*kernels, std::pmr::new_delete_resource());
      interpreter.load(program);
      interpreter.run(row[0].values.data(), std::vector<const float*>(kBatchLanes));
      for (int i = 0; i < kBatchLanes; ++i)
        ASSERT_EQ(interpreter.output(0, i), (*entries)[std::clamp(i - 3, 0, size - 1)]) << kernels->target << size;
    }
  }
}

}  // namespace
}  // namespace motes
