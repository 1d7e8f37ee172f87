#include "cpu/interpreter.h"

#include <algorithm>
#include <utility>

#include "base/prefetch.h"
#include "base/words.h"

namespace motes {
namespace {

float* start(std::pmr::vector<Lanes>& rows, int chunk) { return rows[chunk].values.data(); }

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

/// Says which instructions none of some instances needs. Neighbouring instructions mostly share a gate.
class Gates {
 public:
  explicit Gates(std::span<const float* const> uniforms) : uniforms_(uniforms) {}

  bool skips(const Instruction& instruction) {
    if (instruction.gate == kNoGate) return false;
    if (std::exchange(gate_, instruction.gate) != instruction.gate)
      isShut_ = std::ranges::all_of(uniforms_, [this](const float* instance) { return instance[gate_] == 0; });
    return isShut_;
  }

 private:
  std::span<const float* const> uniforms_;
  std::uint32_t gate_ = kNoGate;
  bool isShut_ = false;
};

/// One table of each lane's instance. Neighbouring lanes mostly share an instance.
class TablesOfLanes {
 public:
  TablesOfLanes(const Caster* caster, std::uint32_t index) : caster_(caster), index_(index) {}

  const KeyedTable& of(const float& instance) {
    const auto slot = std::bit_cast<std::uint32_t>(instance);
    if (caster_ && std::exchange(slot_, slot) != slot) table_ = caster_->table(slot, index_);
    return table_;
  }

 private:
  const Caster* caster_;
  std::uint32_t index_, slot_ = ~0U;
  KeyedTable table_;
};

}  // namespace

Interpreter::Interpreter(const Kernels& kernels, std::pmr::memory_resource* memory, const Caster* caster)
    : kernels_(&kernels), caster_(caster), registers_(memory), shared_(memory) {}

void Interpreter::load(const Executable& program) {
  program_ = &program;
  sharedFor_ = nullptr;
  streamsToFetch_ = program.streamsUsed.empty() ? 0 : program.streamsUsed.back() + 1;
  registers_.resize(
      std::max<std::size_t>(registers_.size(), std::max<std::size_t>(program.registerCount, 1) * kBatchChunks));
  shared_.resize(std::max(shared_.size(), std::max<std::size_t>(program.shared.size(), 1) * kBatchChunks));
  frame_.operands = program.operands.data();
  frame_.tables = program.source.tables.data();
  // No instruction has a constant for its result.
  starts(Space::Constant)
      .fill(program.constants.empty() ? nullptr : const_cast<float*>(program.constants[0].values.data()));
  for (int chunk = 0; chunk < kBatchChunks; ++chunk) starts(Space::Register)[chunk] = start(registers_, chunk);
}

void Interpreter::share(const Batch& batch) {
  std::array<const float*, kBatchChunks> instances;
  int count = 0;
  const float* last = nullptr;
  for (int chunk = 0; chunk < batch.size; ++chunk) {
    count += std::exchange(last, batch.uniforms[chunk]) != batch.uniforms[chunk] ? 1 : 0;
    instances[count - 1] = last;
    starts(Space::Shared)[chunk] = start(shared_, count - 1);
  }
  // A longer batch of the same instance may follow.
  std::fill(starts(Space::Shared).begin() + batch.size, starts(Space::Shared).end(), start(shared_, 0));
  runPrologue({instances.data(), static_cast<std::size_t>(count)});
  sharedFor_ = batch.isMixed ? nullptr : instances[0];
}

inline std::size_t Interpreter::piecesToFetch(const Batch& batch) const {
  if (batch.page.streams) return batch.outgrowsCache ? 2 * program_->streamsUsed.size() : 0;
  return streamsToFetch_ > 0 ? batch.size : 0;
}

/// A piece is a loose chunk, or half of what one stream has in a page.
inline void Interpreter::fetchPiece(const Batch& batch, std::size_t piece) const {
  // In a chunk, the lines that aren't used are fetched too: that sets the processor's own prefetcher going.
  if (!batch.page.streams) return fetch(batch.chunks[piece], streamsToFetch_);
  const float* row = batch.page.streams[program_->streamsUsed[piece / 2]] + batch.page.firstLane;
  fetch(row + piece % 2 * (kBatchLanes / 2), kBatchChunks / 2);
}

void Interpreter::run(const Batch& batch, const Batch* next) {
  if (!program_->shared.empty() && (batch.isMixed || batch.uniforms[0] != sharedFor_)) share(batch);
  frame_.page = batch.page;
  frame_.streamsAreRows = batch.page.streams != nullptr;
  if (!batch.page.streams) starts(Space::Stream) = batch.chunks;
  frame_.chunkCount = batch.size;
  frame_.firstSameSpace = batch.isMixed ? Space::Constant : Space::Shared;
  counts_ = batch.counts;

  // Fetching is spread evenly between the instructions, so that memory and arithmetic overlap.
  const std::span<const Instruction> body = program_->body;
  const std::size_t toFetch = next ? piecesToFetch(*next) : 0;
  std::size_t fetched = 0;
  Gates gates(std::span(batch.uniforms).first(batch.isMixed ? batch.size : 1));
  for (std::size_t done = 0; done < body.size(); ++done) {
    for (; fetched * body.size() < (done + 1) * toFetch; ++fetched) fetchPiece(*next, fetched);
    if (gates.skips(body[done])) {
      done += body[done].gatedAfter;
    } else if (body[done].op >= Op::Cast) {
      askWorld(body[done]);
    } else {
      kernels_->execute(frame_, body[done]);
    }
  }
}

void Interpreter::run(float* rows, std::span<const float* const> uniforms) {
  const int lanes = static_cast<int>(uniforms.size());
  frame_.page = {};
  frame_.streamsAreRows = true;
  frame_.chunkCount = (lanes + kChunkLanes - 1) / kChunkLanes;
  for (int chunk = 0; chunk < frame_.chunkCount; ++chunk) {
    starts(Space::Stream)[chunk] = rows + chunk * kChunkLanes;
    counts_[chunk] = static_cast<std::uint8_t>(std::min(kChunkLanes, lanes - chunk * kChunkLanes));
  }
  execute(program_->body, uniforms);
}

void Interpreter::runPrologue(std::span<const float* const> uniforms) {
  frame_.chunkCount = 1;
  execute(program_->prologue, uniforms);
  Lanes* row = shared_.data();
  for (const Operand result : program_->shared) {
    const float* values = frame_.lanes(result, 0);
    for (std::size_t instance = 0; instance < uniforms.size(); ++instance) {
      const float value = values[instance];
      row[instance].values.fill(value);
    }
    row += kBatchChunks;
  }
}

void Interpreter::execute(std::span<const Instruction> instructions, std::span<const float* const> uniforms) {
  Gates gates(uniforms);
  for (auto next = instructions.begin(); next != instructions.end();) {
    const Instruction& instruction = *next++;
    if (gates.skips(instruction)) {
      next += instruction.gatedAfter;
    } else if (instruction.op == Op::Uniform) {
      // A register's lanes, and a row's, run on from one chunk to the next.
      float* lanes = frame_.lanes(frame_.operands[instruction.firstOperand], 0);
      for (const float* instance : uniforms) *lanes++ = instance[instruction.immediate];
    } else if (instruction.op >= Op::Cast) {
      askWorld(instruction);
    } else {
      kernels_->execute(frame_, instruction);
    }
  }
}

void Interpreter::askWorld(const Instruction& instruction) const {
  if (instruction.op == Op::Find) return find(instruction);
  if (instruction.op == Op::Fetch) return fetchColumn(instruction);
  cast(instruction);
}

void Interpreter::find(const Instruction& instruction) const {
  const Operand* operands = frame_.operands + instruction.firstOperand;
  TablesOfLanes tables(caster_, instruction.immediate);
  for (int chunk = 0; chunk < frame_.chunkCount; ++chunk) {
    float* rows = frame_.lanes(operands[0], chunk);
    const float *lows = frame_.lanes(operands[1], chunk), *highs = frame_.lanes(operands[2], chunk);
    const float* instances = frame_.lanes(operands[3], chunk);
    for (int lane = 0; lane < counts_[chunk]; ++lane) {
      const KeyedTable& table = tables.of(instances[lane]);
      const auto low = std::bit_cast<std::uint32_t>(lows[lane]), high = std::bit_cast<std::uint32_t>(highs[lane]);
      const std::uint32_t row = table.count > 0 ? table.probe(low, high) : 0;
      rows[lane] = table.count == 0 || table.isEmpty(row) ? -1 : static_cast<float>(static_cast<std::int32_t>(row));
    }
  }
}

void Interpreter::fetchColumn(const Instruction& instruction) const {
  const Operand* operands = frame_.operands + instruction.firstOperand;
  TablesOfLanes tables(caster_, instruction.immediate / kMaxColumns);
  const std::uint32_t column = KeyedTable::kKeyWords + instruction.immediate % kMaxColumns;
  for (int chunk = 0; chunk < frame_.chunkCount; ++chunk) {
    float* values = frame_.lanes(operands[0], chunk);
    const float *rows = frame_.lanes(operands[1], chunk), *instances = frame_.lanes(operands[2], chunk);
    const float* otherwise = frame_.lanes(operands[3], chunk);
    for (int lane = 0; lane < counts_[chunk]; ++lane) {
      const auto row = static_cast<std::int32_t>(rows[lane]);
      storeWord(row < 0 ? std::bit_cast<std::uint32_t>(otherwise[lane]) : tables.of(instances[lane]).row(row)[column],
                values[lane]);
    }
  }
}

void Interpreter::cast(const Instruction& instruction) const {
  constexpr int kFrom = 4, kTo = 7, kInstance = 10, kSeconds = 11, kRadius = 12;  // After the four results.
  const Operand* operands = frame_.operands + instruction.firstOperand;
  std::array<Ray, kBatchLanes> rays;
  std::array<Caster::Context, kBatchLanes> contexts;
  std::array<RayHit, kBatchLanes> hits;
  std::size_t count = 0;
  for (int chunk = 0; chunk < frame_.chunkCount; ++chunk) {
    for (int lane = 0; lane < counts_[chunk]; ++lane, ++count) {
      const auto at = [&](int operand) { return frame_.lanes(operands[operand], chunk)[lane]; };
      rays[count] = {{at(kFrom), at(kFrom + 1), at(kFrom + 2)}, {at(kTo), at(kTo + 1), at(kTo + 2)}};
      contexts[count] = {std::bit_cast<std::uint32_t>(at(kInstance)), at(kSeconds), at(kRadius)};
    }
  }
  if (caster_) {
    caster_->cast(static_cast<CastTarget>(instruction.immediate), {rays.data(), count}, {contexts.data(), count},
                  {hits.data(), count});
  }
  const RayHit* hit = hits.data();
  for (int chunk = 0; chunk < frame_.chunkCount; ++chunk) {
    for (int lane = 0; lane < counts_[chunk]; ++lane, ++hit) {
      const std::array<float, 4> results = {hit->fraction, hit->normal.x, hit->normal.y, hit->normal.z};
      for (int i = 0; i < 4; ++i) frame_.lanes(operands[i], chunk)[lane] = results[i];
    }
  }
}

bool Interpreter::nonZero(std::size_t index, LaneBits& bits) const {
  const Operand operand = program_->outputs[index];
  if (operand.space == Space::Constant && *frame_.lanes(operand, 0) == 0) return false;
  return kernels_->nonZero(frame_, operand, counts_, bits);
}

float* Interpreter::pack(std::size_t first, std::size_t count, float* records, Writes writes) const {
  return kernels_->interleave(frame_, std::span(program_->outputs).subspan(first, count), counts_, records, writes);
}

}  // namespace motes
