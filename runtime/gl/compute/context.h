// The host's context as the compute back end uses it: buffers, kernels and dispatches. Every memory barrier is placed
// here, so code that goes through it needs none of its own.
#pragma once

#include <array>
#include <bit>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "device/device.h"
#include "gl/compute/compute_api.h"
#include "gl/compute/layout.h"
#include "motes/gl_compute.h"

namespace motes::gl {

class Context;

/// A storage buffer. It must not outlive its context.
class Storage {
 public:
  explicit Storage(Context& context) : context_(&context) {}
  ~Storage() { release(); }
  Storage(Storage&& other) noexcept;
  Storage& operator=(Storage&& other) noexcept;

  /// Makes it hold at least this much. Growing loses what it held. False, with Context::allocationError saying why, if
  /// there is no room; it is then as it was.
  [[nodiscard]] bool reserve(std::size_t bytes);
  /// The same for a size that varies, with some to spare if there is room for that.
  [[nodiscard]] bool reserveAmply(std::size_t bytes);
  void release();

  template <class Item>
  void write(std::size_t firstByte, std::span<const Item> items) const {
    writeBytes(firstByte, std::as_bytes(items));
  }
  void clearWord(std::size_t word) const { write<std::uint32_t>(word * sizeof(float), std::array{0U}); }
  /// It waits for the GPU, unless a fence has shown that the buffer is ready.
  template <class Item>
  void read(std::size_t firstByte, std::span<Item> items) const {
    readBytes(firstByte, std::as_writable_bytes(items));
  }
  void copyTo(const Storage& target, std::size_t firstByte, std::size_t targetByte, std::size_t bytes) const;
  /// Gives a small buffer new contents for the dispatches that follow, without waiting for those before.
  void replace(std::span<const std::byte> contents);
  /// Its contents will be read by the CPU, and not by kernels. Call it before `reserve`.
  void useForReading() { usage_ = kStreamRead; }

  [[nodiscard]] Name name() const { return name_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void writeBytes(std::size_t firstByte, std::span<const std::byte> bytes) const;
  void readBytes(std::size_t firstByte, std::span<std::byte> bytes) const;

  Context* context_;
  Name name_ = 0;
  std::size_t bytes_ = 0;
  Enum usage_ = kDynamicCopy;
};

/// A compiled compute shader.
struct Kernel {
  Name program = 0;
  int arguments = -1;  ///< The location of uArguments.
  std::string error;   ///< The compiler's message. Empty if it linked.
};

/// One of a kernel's ARGUMENTs.
struct Word {
  Word(std::uint32_t value) : bits(value) {}
  Word(bool value) : bits(value ? 1 : 0) {}
  Word(float value) : bits(std::bit_cast<std::uint32_t>(value)) {}
  std::uint32_t bits;
};

class Context {
 public:
  Context(const GetProcAddress& getProcAddress, std::size_t mostBytes);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Why kernels can't run here. Empty if they can.
  [[nodiscard]] std::string whatIsLacking() const;

  /// Saves the host's state, until the matching `leave`. All that follows needs this.
  void enter();
  void leave();

  /// Compiles a KernelText, or finds it in the cache. It stays there while it is held, and for a while after.
  std::shared_ptr<const Kernel> kernel(const std::string& text);
  void bind(std::uint32_t binding, const Storage& storage) const;
  void bindUniforms(std::uint32_t binding, const Storage& storage) const;
  /// Runs at least that many work groups. What it writes, whatever follows can read.
  void dispatch(const Kernel& kernel, std::size_t groups, std::initializer_list<Word> arguments = {});
  /// Runs a kernel that uses FOR_EACH, for about that many items. A wrong guess costs only time.
  void dispatchFor(const Kernel& kernel, std::size_t items, std::initializer_list<Word> arguments = {});
  /// Lets draw calls read what kernels have written.
  void prepareForDrawing();
  /// Whether the GPU has reached the fence. With `wait`, this blocks until it has.
  bool hasPassed(Sync fence, bool wait);

  /// Why the last Storage::reserve that failed did.
  [[nodiscard]] const std::string& allocationError() const { return allocationError_; }

  const ComputeApi gl;
  /// The driver's limits, in bytes.
  std::size_t largestStorage = 0, largestRowTable = 0;
  /// Whether fma rounds only once.
  bool fuses = false;
  ComputeStats stats;

 private:
  friend class Storage;

  struct Binding {
    int buffer = 0;
    std::int64_t start = 0, size = 0;
  };
  struct Cached {
    std::shared_ptr<Kernel> kernel;
    std::uint64_t lastUse = 0;
  };

  void awaitKernels();
  void forgetOldKernels();

  std::size_t mostBytes_;
  std::string allocationError_;
  std::unordered_map<std::string, Cached> kernels_;
  std::uint64_t lookUps_ = 0;
  bool haveKernelsWritten_ = false;

  int depth_ = 0;
  int hostProgram_ = 0;
  std::array<int, 4> hostBuffers_{};
  std::array<Binding, 10> hostBindings_{};
};

using ContextScope = EnteredScope<Context>;

}  // namespace motes::gl
