// The interpreter: runs a program on a batch of chunks, one operation or one loop of machine code at a time.
#pragma once

#include <array>
#include <bit>
#include <memory_resource>
#include <span>
#include <vector>

#include "cpu/caster.h"
#include "cpu/kernels.h"
#include "cpu/machine_code.h"

namespace motes {

/// Up to kBatchLanes stored particles.
struct Batch {
  /// Whether the chunks belong to several instances.
  [[nodiscard]] bool isMixed() const { return owners[0] != owners[size - 1]; }

  int size = 0;                    ///< In chunks.
  float* const* chunks = nullptr;  ///< kBatchChunks of them can be read, whatever the size.
  PagePart page{};                 ///< If it has streams, they hold the chunks, and `chunks` means nothing.
  LaneCounts counts{};
  /// Each chunk's instance, as an index of those that were given to Interpreter::share. They rise by at most 1.
  std::array<std::uint8_t, kBatchChunks> owners{};
  bool outgrowsCache = false;  ///< Of the store that has the page. The processor fetches a smaller one well unasked.
};

/// One thread's scratch. After a run it holds that run's outputs.
class Interpreter {
 public:
  Interpreter(const Kernels& kernels, std::pmr::memory_resource* memory, const Caster* caster = nullptr);

  /// Chooses the program for the runs that follow. It allocates if the program is larger than any before it, and
  /// nothing else here does.
  void load(const Executable& program);
  /// For Layout::Chunks: works out what each instance's particles share, from the uniforms of up to kPrologueLanes.
  void share(std::span<const float* const> uniforms);
  /// For Layout::Chunks, after `share`. `next`, if given, is fetched into the cache meanwhile.
  void run(const Batch& batch, const Batch* next = nullptr);
  /// For Layout::Rows, on as many lanes as `uniforms` has.
  void run(float* rows, std::span<const float* const> uniforms);

  /// An output for one particle: lane `particle % kChunkLanes` of chunk `particle / kChunkLanes`.
  /// It may be a word, hence the reference (see base/words.h).
  [[nodiscard]] const float& output(std::size_t index, int particle) const {
    const Operand operand = program_->outputs[index];
    return frame_
        .starts[static_cast<int>(operand.space)][0][operand.offset + (operand.space == Space::Register ? particle : 0)];
  }
  [[nodiscard]] Vec3 outputVector(std::size_t index, int particle) const {
    return {output(index, particle), output(index + 1, particle), output(index + 2, particle)};
  }
  /// Finds the particles whose output is not 0.
  [[nodiscard]] LaneBits nonZero(std::size_t index) const;
  /// Calls `visit(particle)` for each of those, in order.
  template <class Visit>
  void forEachNonZero(std::size_t index, Visit visit) const {
    const LaneBits bits = nonZero(index);
    if (bits == LaneBits{}) return;
    // The end of a loop can't be predicted. So they are listed first, two from each word whether or not it has so many.
    std::array<std::uint8_t, kBatchLanes + 1> found;
    std::size_t count = 0;
    for (std::size_t word = 0; word < bits.size(); ++word) {
      std::uint64_t rest = bits[word];
      const auto take = [&] {
        found[count] = static_cast<std::uint8_t>(64 * word + std::countr_zero(rest));
        count += rest != 0 ? 1 : 0;
        rest &= rest - 1;
      };
      take();
      take();
      while (rest != 0) take();  // NOLINT(bugprone-infinite-loop): `take` clears a bit.
    }
    for (std::size_t i = 0; i < count; ++i) visit(int{found[i]});
  }
  /// Writes `count` outputs, a multiple of four, as one record for each particle. Returns the records' end.
  float* pack(std::size_t first, std::size_t count, float* records, Writes writes = Writes::Cached);
  /// The same into scratch, for up to KeyedTable::kLongestRow outputs. They are valid until the next call.
  std::span<const float> packInScratch(std::size_t first, std::size_t count) {
    return {packed_.data(), pack(first, count, packed_.data())};
  }
  /// Of the last run's chunks.
  [[nodiscard]] std::span<const std::uint8_t> counts() const {
    return std::span(counts_).first(static_cast<std::size_t>(frame_.chunkCount));
  }
  /// After `pack`, an output for the whole batch.
  [[nodiscard]] const float* row(std::size_t index) const {
    return loopInputs_.registers + program_->outputRows[index];
  }
  /// Makes streamed records visible to other threads.
  void finishStreaming() const { kernels_->finishStreaming(); }

 private:
  std::array<float*, kBatchChunks>& starts(Space space) { return frame_.starts[static_cast<int>(space)]; }
  void setChunks(int count, const LaneCounts& counts);
  /// The two are both loose, or in the same page.
  void aimLoops(const Batch& batch, const Batch& coming);
  /// Gives the kernels what the batch's instances share, in Space::Shared.
  void fillSharedRows(const Batch& batch);
  [[nodiscard]] std::size_t piecesToFetch(const Batch& batch) const;
  /// Fetches up to that many more pieces of the next batch into the cache.
  void fetchAhead(std::size_t pieces);
  void execute(std::span<const Instruction> instructions);
  /// Runs a long operation on fewer and fuller chunks, if that pays. False if it doesn't.
  bool executeGathered(const Instruction& instruction);
  /// Of the active chunks, a bit for each in which some particle's value isn't 0.
  [[nodiscard]] std::uint32_t chunksWhere(Operand condition) const;

  const Kernels* kernels_;
  const Caster* caster_;
  const Executable* program_ = nullptr;
  const MachineCode* code_ = nullptr;  ///< The program's, if it is for these kernels.
  std::pmr::vector<Lanes> registers_, hoisted_, shared_;
  static constexpr int kSeveral = -1;
  int sharedFor_ = kSeveral;     ///< The one instance whose values fill Space::Shared.
  int chunksWithConstants_ = 0;  ///< As far as those of Executable::outputRows have been filled.
  BatchLayout frame_;
  LoopInputs loopInputs_;
  LaneCounts counts_{};
  std::uint32_t chunksOverHalf_ = 0;            ///< A bit for each with particles in its second half.
  std::span<const float* const> laneUniforms_;  ///< For Op::Uniforms.

  std::pmr::vector<FoundRows> found_;  ///< For each Op::Find.
  std::array<float, std::size_t{kBatchLanes} * KeyedTable::kLongestRow> packed_{};

  /// The results and arguments of `executeGathered`.
  static constexpr std::size_t kGatheredRows = 7;
  std::array<Lanes, kGatheredRows * kRowChunks> gathered_{};
  BatchLayout gatheredFrame_;

  struct Fetching {
    const Batch* batch = nullptr;
    std::size_t next = 0, end = 0, eachInstruction = 0;
  } fetching_;
  std::uint32_t streamsToFetch_ = 0;
};

}  // namespace motes
