// Cuts programs into loops, and puts those into executable memory.
#include "cpu/machine_code.h"

#include <algorithm>
#include <new>
#include <utility>

#include "cpu/kernels.h"
#include "cpu/x86/code_pages.h"
#include "cpu/x86/loop_writer.h"

namespace motes {
namespace {

/// For each instruction, the index of the last one that reads its result, or the section's size for an output. It is
/// only for results in a register.
std::vector<std::size_t> findLastReaders(const Executable& program, std::span<const Instruction> section,
                                         std::span<const Operand> outputs) {
  std::vector<std::size_t> ofInstruction(section.size()), ofRegister(program.registerCount);
  const auto read = [&](std::span<const Operand> operands, std::size_t reader) {
    for (const Operand operand : operands) {
      if (operand.space != Space::Register) continue;
      std::size_t& last = ofRegister[operand.offset / kRowStride];
      last = std::max(last, reader);
    }
  };
  read(outputs, section.size());
  for (std::size_t i = section.size(); i-- > 0;) {
    for (const Operand result : program.resultsOf(section[i]))
      ofInstruction[i] =
          result.space == Space::Register ? std::exchange(ofRegister[result.offset / kRowStride], 0) : section.size();
    read(program.argumentsOf(section[i]), i);
  }
  return ofInstruction;
}

/// One program's code. Until the pages are made, it knows its loops by their offsets in `bytes`.
class Translator {
 public:
  Translator(const Executable& program, x86::LoopWriter& writer, std::vector<std::uint8_t>& bytes)
      : program_(program), writer_(writer), bytes_(bytes) {
    // Rows of births have just been written.
    isToFetch_.assign(program.streamsUsed.empty() ? 0 : program.streamsUsed.back() + 1,
                      program.source.layout == Layout::Chunks ? 1 : 0);
    translateSection(program.prologue, {}, code_.prologue);
    translateSection(program.body, program.outputs, code_.body);
    code_.constants = x86::LoopWriter::constantsOf(program);
    const std::size_t stride = sizeof(float) * streamStride(program.source.layout);
    for (std::size_t stream = 0; stream < isToFetch_.size(); ++stream) code_.streamOffsets.push_back(stream * stride);
  }

  std::shared_ptr<const MachineCode> finish(const Kernels& kernels, std::shared_ptr<const CodePages> pages) {
    for (const std::size_t offset : offsets_) code_.loops.push_back(pages->loopAt(offset));
    code_.kernels = &kernels;
    code_.pages = std::move(pages);
    return std::make_shared<MachineCode>(std::move(code_));
  }

 private:
  void translateSection(std::span<const Instruction> section, std::span<const Operand> outputs,
                        std::vector<Instruction>& translated) {
    section_ = section;
    lastReaders_ = findLastReaders(program_, section, outputs);
    translate(0, section.size(), translated);
  }

  void translate(std::size_t next, std::size_t end, std::vector<Instruction>& translated) {
    while (next < end) {
      std::size_t run = 0;
      while (next + run < end && x86::isSmall(section_[next + run].op)) ++run;
      // Into equal parts, so that the last is no stub.
      for (std::size_t parts = (run + x86::kLongestLoop - 1) / x86::kLongestLoop; parts > 0; --parts) {
        const std::size_t count = run / parts;
        translated.push_back(addLoop(next, count));
        next += count;
        run -= count;
      }
      if (next == end) return;
      const Instruction& instruction = section_[next++];
      translated.push_back(instruction);
      if (instruction.op != Op::Guard) {
        noteSharedArguments(instruction);
        continue;
      }
      const std::size_t first = translated.size();
      translate(next, next + instruction.immediate, translated);
      next += instruction.immediate;
      translated[first - 1].immediate = static_cast<std::uint32_t>(translated.size() - first);
    }
  }

  void noteSharedArguments(const Instruction& instruction) {
    for (const Operand argument : program_.argumentsOf(instruction)) {
      if (argument.space == Space::Shared && std::ranges::count(code_.sharedForKernels, hoistedIndex(argument)) == 0)
        code_.sharedForKernels.push_back(hoistedIndex(argument));
    }
  }

  Instruction addLoop(std::size_t first, std::size_t count) {
    constexpr std::size_t kAlignment = 16;
    std::array<std::uint8_t, x86::kLongestLoop> isReadLater{};
    for (std::size_t i = 0; i < count; ++i) isReadLater[i] = lastReaders_[first + i] >= first + count ? 1 : 0;
    const std::span loop = writer_.write({program_, section_.subspan(first, count), isReadLater, isToFetch_});
    bytes_.resize((bytes_.size() + kAlignment - 1) / kAlignment * kAlignment);
    offsets_.push_back(bytes_.size());
    bytes_.insert(bytes_.end(), loop.begin(), loop.end());
    return {.op = Op::Loop, .immediate = static_cast<std::uint32_t>(offsets_.size() - 1)};
  }

  const Executable& program_;
  x86::LoopWriter& writer_;
  std::vector<std::uint8_t>& bytes_;
  std::span<const Instruction> section_;
  std::vector<std::size_t> lastReaders_, offsets_;
  std::vector<std::uint8_t> isToFetch_;
  MachineCode code_;
};

}  // namespace

void generateMachineCode(std::span<Executable* const> programs, const Kernels& kernels) {
  // On x86, only AVX2 and AVX-512 have so many lanes.
  if (kernels.lanes < 8) return;
  x86::LoopWriter writer(kernels.lanes);
  std::vector<std::uint8_t> bytes;
  std::vector<Translator> translated;
  translated.reserve(programs.size());
  for (const Executable* program : programs) translated.emplace_back(*program, writer, bytes);
  std::shared_ptr<const CodePages> pages;
  try {
    if (!bytes.empty()) pages = CodePages::holding(bytes);
  } catch (const Xbyak::Error&) {
    throw std::bad_alloc();
  }
  for (std::size_t i = 0; pages && i < programs.size(); ++i)
    programs[i]->machineCode = translated[i].finish(kernels, pages);
}

}  // namespace motes
