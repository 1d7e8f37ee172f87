#include "cpu/interpreter.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/prefetch.h"

namespace motes {
namespace {

float* start(std::pmr::vector<Lanes>& rows, int chunk) { return rows[chunk].values.data(); }

/// Only generated code reads them as numbers.
const std::uintptr_t* addressesOf(float* const* pointers) { return reinterpret_cast<const std::uintptr_t*>(pointers); }

inline void fetch(const float* line, std::uint32_t lines) {
  const float* const end = line + lines * kChunkLanes;
  for (; end - line >= 4 * kChunkLanes; line += 4 * kChunkLanes) {
    prefetch(line);
    prefetch(line + kChunkLanes);
    prefetch(line + 2 * kChunkLanes);
    prefetch(line + 3 * kChunkLanes);
  }
  for (; line < end; line += kChunkLanes) prefetch(line);
}

/// With fewer particles than this to a chunk, an operation saves more by running on full ones than filling them costs.
constexpr int worthGathering(Op op) {
  switch (op) {
    case Op::Curl: return 14;
    case Op::Noise: return 12;
    case Op::SinCos:
    case Op::Exp:
    case Op::Log:
    case Op::Atan2: return 8;
    default: return 0;
  }
}

}  // namespace

Interpreter::Interpreter(const Kernels& kernels, std::pmr::memory_resource* memory, const Caster* caster)
    : kernels_(&kernels), caster_(caster), registers_(memory), hoisted_(memory), shared_(memory), found_(memory) {}

void Interpreter::load(const Executable& program) {
  const auto makeRoom = [](std::pmr::vector<Lanes>& rows, std::size_t count, std::size_t chunks) {
    if (rows.size() < std::max<std::size_t>(count, 1) * chunks) rows.resize(std::max<std::size_t>(count, 1) * chunks);
  };
  makeRoom(registers_, program.registerCount, kRowChunks);
  makeRoom(hoisted_, program.hoistedCount, kHoistedStride / kChunkLanes);
  makeRoom(shared_, program.hoistedCount, kBatchChunks);
  if (found_.size() < program.searchedTables.size()) found_.resize(program.searchedTables.size());
  program_ = &program;
  code_ = program.machineCode && program.machineCode->kernels == kernels_ ? program.machineCode.get() : nullptr;
  chunksWithConstants_ = 0;
  streamsToFetch_ = program.streamsUsed.empty() ? 0 : program.streamsUsed.back() + 1;
  frame_.operands = program.operands.data();
  frame_.tables = program.source.tables.data();
  // No instruction has a constant for its result.
  starts(Space::Constant)
      .fill(program.constants.empty() ? nullptr : const_cast<float*>(program.constants[0].values.data()));
  loopInputs_.constants = code_ ? code_->constants.data() : nullptr;
  loopInputs_.hoisted = start(hoisted_, 0);
  for (int chunk = 0; chunk < kPrologueLanes / kChunkLanes; ++chunk)
    starts(Space::Hoisted)[chunk] = start(hoisted_, chunk);
  if (std::exchange(loopInputs_.registers, start(registers_, 0)) == start(registers_, 0)) return;
  for (int chunk = 0; chunk < kBatchChunks; ++chunk) starts(Space::Register)[chunk] = start(registers_, chunk);
}

inline void Interpreter::setChunks(int count, const LaneCounts& counts) {
  frame_.chunkCount = count;
  frame_.activeChunks = (1U << static_cast<unsigned>(count)) - 1;
  counts_ = counts;
  chunksOverHalf_ = 0;
  if (!code_ || kernels_->lanes == kChunkLanes) return;
  for (int chunk = 0; chunk < count; ++chunk) chunksOverHalf_ |= (counts[chunk] > kChunkLanes / 2 ? 1U : 0U) << chunk;
}

void Interpreter::share(std::span<const float* const> uniforms) {
  sharedFor_ = kSeveral;
  if (program_->hoistedCount == 0) return;
  const int lanes = static_cast<int>(uniforms.size());
  laneUniforms_ = uniforms;
  setChunks((lanes + kChunkLanes - 1) / kChunkLanes, countsOfRow(lanes));
  frame_.page = {};
  frame_.streamsAreRows = frame_.mixesInstances = true;
  frame_.firstSameSpace = Space::Constant;
  fetching_ = {};
  execute(code_ ? code_->prologue : program_->prologue);
}

void Interpreter::fillSharedRows(const Batch& batch) {
  const int first = batch.owners[0], instances = batch.owners[batch.size - 1] + 1 - first;
  if (instances == 1 && sharedFor_ == first) return;
  sharedFor_ = instances == 1 ? first : kSeveral;
  // A longer batch of the same instance may follow.
  for (int chunk = 0; chunk < kBatchChunks; ++chunk)
    starts(Space::Shared)[chunk] = start(shared_, chunk < batch.size ? batch.owners[chunk] - first : 0);
  const auto fill = [&](std::size_t index) {
    const float* const values = loopInputs_.hoisted + index * kHoistedStride + first;
    Lanes* const row = &shared_[index * kBatchChunks];
    for (int instance = 0; instance < instances; ++instance) row[instance].values.fill(float{values[instance]});
  };
  if (code_) {
    std::ranges::for_each(code_->sharedForKernels, fill);
  } else {
    for (std::size_t index = 0; index < program_->hoistedCount; ++index) fill(index);
  }
}

inline std::size_t Interpreter::piecesToFetch(const Batch& batch) const {
  if (batch.page.streams) return batch.outgrowsCache ? 2 * program_->streamsUsed.size() : 0;
  return streamsToFetch_ > 0 ? batch.size : 0;
}

/// A piece is a loose chunk, or half of what one stream has in a page.
inline void Interpreter::fetchAhead(std::size_t pieces) {
  for (const std::size_t end = std::min(fetching_.next + pieces, fetching_.end); fetching_.next < end;) {
    const Batch& batch = *fetching_.batch;
    const std::size_t piece = fetching_.next++;
    if (batch.page.streams) {
      const float* row = batch.page.streams[program_->streamsUsed[piece / 2]] + batch.page.firstLane;
      fetch(row + piece % 2 * (kBatchLanes / 2), kBatchChunks / 2);
    } else {
      // In a chunk, the lines that aren't used are fetched too: that sets the processor's own prefetcher going.
      fetch(batch.chunks[piece], streamsToFetch_);
    }
  }
}

void Interpreter::run(const Batch& batch, const Batch* next) {
  const std::span<const Instruction> body = code_ ? code_->body : program_->body;
  if (!code_ || !code_->sharedForKernels.empty()) fillSharedRows(batch);
  loopInputs_.instanceLanes = batch.owners;
  frame_.page = batch.page;
  frame_.mixesInstances = false;
  frame_.streamsAreRows = batch.page.streams != nullptr;
  frame_.firstSameSpace = batch.isMixed() ? Space::Constant : Space::Shared;
  setChunks(batch.size, batch.counts);
  // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): unlike std::copy, this is inlined.
  if (!batch.page.streams) std::memcpy(starts(Space::Stream).data(), batch.chunks, sizeof(starts(Space::Stream)));
  if (code_) {
    aimLoops(batch, next && next->size > 0 && next->page.streams == batch.page.streams ? *next : batch);
    return execute(body);
  }

  // Fetching is spread between the instructions, so that memory and arithmetic overlap.
  const std::size_t pieces = next ? piecesToFetch(*next) : 0;
  fetching_ = {next, 0, pieces, pieces / std::max<std::size_t>(body.size(), 1) + 1};
  execute(body);
  fetchAhead(pieces);
}

inline void Interpreter::aimLoops(const Batch& batch, const Batch& coming) {
  // Each loop's chunks are told apart by an offset in bytes from the start of each stream.
  static constexpr auto kInPage = [] {
    std::array<std::uintptr_t, kPageChunks + kBatchChunks> offsets{};
    for (std::size_t chunk = 0; chunk < offsets.size(); ++chunk) offsets[chunk] = chunk * sizeof(Lanes);
    return offsets;
  }();
  const auto chunksOf = [](const Batch& of) {
    return of.page.streams ? &kInPage[of.page.firstLane / kChunkLanes] : addressesOf(of.chunks);
  };
  loopInputs_.streamAddresses = batch.page.streams ? addressesOf(batch.page.streams) : code_->streamOffsets.data();
  loopInputs_.chunkAddresses = chunksOf(batch);
  loopInputs_.comingAddresses = chunksOf(coming);
}

void Interpreter::run(float* rows, std::span<const float* const> uniforms) {
  const int lanes = static_cast<int>(uniforms.size()), chunks = (lanes + kChunkLanes - 1) / kChunkLanes;
  frame_.page = {};
  frame_.streamsAreRows = frame_.mixesInstances = true;
  for (int chunk = 0; chunk < chunks; ++chunk) starts(Space::Stream)[chunk] = rows + chunk * kChunkLanes;
  setChunks(chunks, countsOfRow(lanes));
  loopInputs_.streamAddresses = code_ ? code_->streamOffsets.data() : nullptr;
  loopInputs_.chunkAddresses = loopInputs_.comingAddresses = addressesOf(starts(Space::Stream).data());
  laneUniforms_ = uniforms;
  if (chunks > 0) execute(code_ ? code_->body : program_->body);
}

std::uint32_t Interpreter::chunksWhere(Operand condition) const {
  if (condition.space != Space::Shared) {
    const auto ofChunks =
        std::bit_cast<std::array<std::uint16_t, kBatchChunks>>(kernels_->nonZero(frame_, condition, counts_));
    std::uint32_t found = 0;
    for (unsigned chunk = 0; chunk < kBatchChunks; ++chunk) found |= (ofChunks[chunk] != 0 ? 1U : 0U) << chunk;
    return found & frame_.activeChunks;
  }
  const float* const ofInstances = loopInputs_.hoisted + std::size_t{hoistedIndex(condition)} * kHoistedStride;
  const auto& owners = loopInputs_.instanceLanes;
  if (frame_.firstSameSpace == Space::Shared) return ofInstances[owners[0]] != 0 ? frame_.activeChunks : 0;
  std::uint32_t found = 0;
  for (int chunk = 0; chunk < frame_.chunkCount; ++chunk) found |= (ofInstances[owners[chunk]] != 0 ? 1U : 0U) << chunk;
  return found & frame_.activeChunks;
}

bool Interpreter::executeGathered(const Instruction& instruction) {
  if (frame_.streamsAreRows) return false;
  const int particles = std::reduce(counts_.begin(), counts_.begin() + frame_.chunkCount, 0);
  if (particles >= worthGathering(instruction.op) * (std::popcount(frame_.activeChunks) - 1)) return false;
  static constexpr auto kOperands = [] {
    std::array<Operand, kGatheredRows> operands{};
    for (std::uint32_t i = 0; i < kGatheredRows; ++i) operands[i] = {Space::Register, i * kRowStride};
    return operands;
  }();
  float* const rows = gathered_[0].values.data();
  const Operand* const operands = frame_.operands + instruction.firstOperand;
  const int results = resultCount(instruction.op);
  for (int i = results; i < results + instruction.argumentCount; ++i)
    kernels_->gather(frame_, operands[i], counts_, rows + kOperands[i].offset);
  const int chunks = (particles + kChunkLanes - 1) / kChunkLanes;
  for (int chunk = 0; chunk < chunks; ++chunk)
    gatheredFrame_.starts[static_cast<int>(Space::Register)][chunk] = rows + chunk * kChunkLanes;
  gatheredFrame_.activeChunks = (1U << static_cast<unsigned>(chunks)) - 1;
  gatheredFrame_.operands = kOperands.data();
  kernels_->execute(gatheredFrame_, {.op = instruction.op});
  for (int i = 0; i < results; ++i) kernels_->scatter(frame_, operands[i], counts_, rows + kOperands[i].offset);
  return true;
}

void Interpreter::execute(std::span<const Instruction> instructions) {
  for (auto next = instructions.begin(); next != instructions.end();) {
    const Instruction& instruction = *next++;
    if (fetching_.next < fetching_.end) fetchAhead(fetching_.eachInstruction);
    if (instruction.op >= Op::Copy && instruction.op < Op::Cast) {
      if (worthGathering(instruction.op) == 0 || !executeGathered(instruction)) kernels_->execute(frame_, instruction);
    } else if (instruction.op == Op::Loop) {
      const Loop loop = code_->loops[instruction.immediate];
      loop(&loopInputs_, frame_.activeChunks, 0);
      if (const std::uint32_t chunks = frame_.activeChunks & chunksOverHalf_; chunks != 0)
        loop(&loopInputs_, chunks, sizeof(Lanes) / 2);
    } else if (instruction.op == Op::Uniforms) {
      kernels_->loadUniforms(frame_, instruction, laneUniforms_);
    } else if (instruction.op == Op::Guard) {
      const std::uint32_t outer = frame_.activeChunks;
      frame_.activeChunks = chunksWhere(frame_.operands[instruction.firstOperand]);
      if (frame_.activeChunks != 0) execute({next, instruction.immediate});
      frame_.activeChunks = outer;
      next += instruction.immediate;
    } else if (instruction.op == Op::Columns) {
      kernels_->loadColumns(frame_, instruction, counts_, found_[instruction.immediate / kMaxColumns]);
    } else if (instruction.op == Op::Find) {
      findRows(caster_, frame_, counts_, instruction, program_->searchedTables[instruction.immediate],
               found_[instruction.immediate]);
    } else {
      castRays(caster_, frame_, counts_, instruction);
    }
  }
}

LaneBits Interpreter::nonZero(std::size_t index) const {
  const Operand operand = program_->outputs[index];
  if (operand.space == Space::Constant && *frame_.lanes(operand, 0) == 0) return {};
  return kernels_->nonZero(frame_, operand, counts_);
}

float* Interpreter::pack(std::size_t first, std::size_t count, float* records, Writes writes) {
  if (const int filled = chunksWithConstants_; filled < frame_.chunkCount) {
    chunksWithConstants_ = frame_.chunkCount;
    std::size_t row = program_->registerCount - program_->constantsInRows.size();
    for (const std::uint32_t offset : program_->constantsInRows)
      std::fill_n(&registers_[row++ * kRowChunks + filled], frame_.chunkCount - filled,
                  Lanes(program_->constants[offset / kChunkLanes]));
  }
  return kernels_->interleave(frame_, std::span(program_->outputRows).subspan(first, count), counts_, records, writes);
}

}  // namespace motes
