#include "gl/compute/context.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "compute_shaders.h"
#include "gl/core/row_table.h"

namespace motes::gl {
namespace {

constexpr std::size_t kMostGroupsInRow = 32768;
/// Enough to fill any GPU. More items than threads are looped over.
constexpr std::size_t kMostLoopingGroups = 16384;
/// Besides those in use. An editor leaves some behind at each edit.
constexpr std::size_t kMostIdleKernels = 256;

struct Target {
  Enum target, binding, start, size;
};
constexpr Target kStorageTarget{kShaderStorageBuffer, kShaderStorageBufferBinding, kShaderStorageBufferStart,
                                kShaderStorageBufferSize};
constexpr Target kUniformTarget{kUniformBuffer, kUniformBufferBinding, kUniformBufferStart, kUniformBufferSize};
constexpr std::array kBufferTargets{kStorageTarget, kUniformTarget, Target{kCopyReadBuffer, kCopyReadBuffer},
                                    Target{kCopyWriteBuffer, kCopyWriteBuffer}};
constexpr Name kStorageBindings = 8;

std::pair<Target, Name> indexedBinding(Name slot) {
  return slot < kStorageBindings ? std::pair(kStorageTarget, slot) : std::pair(kUniformTarget, slot - kStorageBindings);
}

std::string mebibytes(std::size_t bytes) { return std::to_string((bytes + (1U << 20U) - 1) >> 20U) + " MiB"; }

Kernel compile(const ComputeApi& gl, const std::string& text) {
  const std::string version = gl.isEs ? "#version 310 es\n" : "#version 430 core\n";
  Kernel kernel{.program = gl.CreateProgram()};
  kernel.error = linkProgram(gl, kernel.program, {{kComputeShader, version + shaders::kernel_dialect_glsl + text}});
  if (kernel.error.empty()) kernel.arguments = gl.GetUniformLocation(kernel.program, "uArguments");
  return kernel;
}

}  // namespace

Storage::Storage(Storage&& other) noexcept
    : context_(other.context_),
      name_(std::exchange(other.name_, 0)),
      bytes_(std::exchange(other.bytes_, 0)),
      usage_(other.usage_) {}

Storage& Storage::operator=(Storage&& other) noexcept {
  std::swap(name_, other.name_);
  std::swap(bytes_, other.bytes_);
  std::swap(usage_, other.usage_);
  return *this;
}

bool Storage::reserve(std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 16);  // A binding can't be empty.
  if (bytes <= bytes_) return true;
  Context& context = *context_;
  const auto refuse = [&](const std::string& reason) {
    context.allocationError_ = "a buffer of " + mebibytes(bytes) + " is needed, and " + reason;
    return false;
  };
  if (bytes > context.largestStorage) return refuse("the driver's largest is " + mebibytes(context.largestStorage));
  if (bytes - bytes_ > context.mostBytes_ - std::min(context.stats.bytes, context.mostBytes_)) {
    return refuse(mebibytes(context.stats.bytes) + " of the " + mebibytes(context.mostBytes_) + " allowed are in use");
  }
  const ComputeApi& gl = context.gl;
  Name larger = 0;
  gl.GenBuffers(1, &larger);
  gl.BindBuffer(kCopyWriteBuffer, larger);
  gl.BufferData(kCopyWriteBuffer, static_cast<Size>(bytes), nullptr, usage_);
  // Drivers differ in which of the two tells.
  std::int64_t given = 0;
  gl.GetBufferParameteri64v(kCopyWriteBuffer, kBufferSize, &given);
  if (gl.GetError() == kOutOfMemory || std::cmp_less(given, bytes)) {
    gl.DeleteBuffers(1, &larger);
    return refuse("the driver has no more");
  }
  release();
  name_ = larger;
  context.stats.bytes += bytes_ = bytes;
  return true;
}

bool Storage::reserveAmply(std::size_t bytes) {
  return (bytes <= bytes_ && name_ != 0) || reserve(bytes + bytes / 2) || reserve(bytes);
}

void Storage::release() {
  if (name_ == 0) return;
  if (context_->gl.ownsContext()) context_->gl.DeleteBuffers(1, &name_);
  context_->stats.bytes -= std::exchange(bytes_, 0);
  name_ = 0;
}

void Storage::writeBytes(std::size_t firstByte, std::span<const std::byte> bytes) const {
  if (bytes.empty()) return;
  context_->awaitKernels();
  context_->gl.BindBuffer(kCopyWriteBuffer, name_);
  context_->gl.BufferSubData(kCopyWriteBuffer, static_cast<Size>(firstByte), std::ssize(bytes), bytes.data());
}

void Storage::readBytes(std::size_t firstByte, std::span<std::byte> bytes) const {
  if (bytes.empty()) return;
  context_->awaitKernels();
  const ComputeApi& gl = context_->gl;
  const auto first = static_cast<Size>(firstByte);
  gl.BindBuffer(kCopyReadBuffer, name_);
  if (!gl.isEs) return gl.GetBufferSubData(kCopyReadBuffer, first, std::ssize(bytes), bytes.data());
  const void* mapped = gl.MapBufferRange(kCopyReadBuffer, first, std::ssize(bytes), kMapReadBit);
  if (!mapped) return;  // The context has been lost.
  std::memcpy(bytes.data(), mapped, bytes.size());
  gl.UnmapBuffer(kCopyReadBuffer);
}

void Storage::copyTo(const Storage& target, std::size_t firstByte, std::size_t targetByte, std::size_t bytes) const {
  const ComputeApi& gl = context_->gl;
  context_->awaitKernels();
  gl.BindBuffer(kCopyReadBuffer, name_);
  gl.BindBuffer(kCopyWriteBuffer, target.name_);
  gl.CopyBufferSubData(kCopyReadBuffer, kCopyWriteBuffer, static_cast<Size>(firstByte), static_cast<Size>(targetByte),
                       static_cast<Size>(bytes));
}

void Storage::replace(std::span<const std::byte> contents) {
  const ComputeApi& gl = context_->gl;
  if (name_ == 0) gl.GenBuffers(1, &name_);
  context_->stats.bytes += contents.size() - std::exchange(bytes_, contents.size());
  gl.BindBuffer(kCopyWriteBuffer, name_);
  gl.BufferData(kCopyWriteBuffer, std::ssize(contents), contents.data(), kStreamDraw);
}

Context::Context(const GetProcAddress& getProcAddress, std::size_t mostBytes)
    : gl(getProcAddress), mostBytes_(mostBytes) {
  if (!gl.hasCompute) return;
  std::int64_t largest = 0;
  gl.GetInteger64v(kMaxShaderStorageBlockSize, &largest);
  // Drivers address a buffer by signed 32-bit bytes, whatever they report.
  largestStorage = static_cast<std::size_t>(std::min<std::int64_t>(largest, 0x7ffffff0));
  largestRowTable = std::min(RowTable::mostBytes(gl), largestStorage);
}

std::string Context::whatIsLacking() const {
  if (!gl.hasCompute) return "the context has no compute shaders, which need OpenGL 4.3 or OpenGL ES 3.1";
  // OpenGL ES promises only half of each.
  const int buffers = std::min(gl.integer(kMaxComputeShaderStorageBlocks), gl.integer(kMaxShaderStorageBufferBindings));
  const int threads = gl.integer(kMaxComputeWorkGroupInvocations);
  if (buffers >= int{kStorageBindings} && threads >= int{layout::kGroup}) return {};
  return "compute shaders need " + std::to_string(kStorageBindings) + " storage buffers and groups of " +
         std::to_string(layout::kGroup) + " threads, and the driver has " + std::to_string(buffers) + " and " +
         std::to_string(threads);
}

Context::~Context() {
  if (!gl.ownsContext()) return;
  for (const auto& [text, cached] : kernels_) gl.DeleteProgram(cached.kernel->program);
}

void Context::enter() {
  if (depth_++ > 0 || !gl.hasCompute) return;
  hostProgram_ = gl.integer(kCurrentProgram);
  for (std::size_t i = 0; i < hostBuffers_.size(); ++i) hostBuffers_[i] = gl.integer(kBufferTargets[i].binding);
  for (Name slot = 0; slot < hostBindings_.size(); ++slot) {
    const auto [target, index] = indexedBinding(slot);
    Binding& saved = hostBindings_[slot] = {};
    gl.GetIntegeri_v(target.binding, index, &saved.buffer);
    if (saved.buffer == 0) continue;
    gl.GetInteger64i_v(target.start, index, &saved.start);
    gl.GetInteger64i_v(target.size, index, &saved.size);
  }
}

void Context::leave() {
  if (--depth_ > 0 || !gl.hasCompute) return;
  for (Name slot = 0; slot < hostBindings_.size(); ++slot) {
    const auto [target, index] = indexedBinding(slot);
    const auto [buffer, start, size] = hostBindings_[slot];
    if (size == 0) {
      gl.BindBufferBase(target.target, index, buffer);
    } else {
      gl.BindBufferRange(target.target, index, buffer, static_cast<Size>(start), static_cast<Size>(size));
    }
  }
  for (std::size_t i = 0; i < hostBuffers_.size(); ++i) gl.BindBuffer(kBufferTargets[i].target, hostBuffers_[i]);
  gl.UseProgram(hostProgram_);
}

std::shared_ptr<const Kernel> Context::kernel(const std::string& text) {
  if (!kernels_.contains(text)) {
    forgetOldKernels();
    kernels_[text].kernel = std::make_shared<Kernel>(compile(gl, text));
    ++stats.shadersCompiled;
  }
  Cached& cached = kernels_[text];
  cached.lastUse = ++lookUps_;
  return cached.kernel;
}

void Context::forgetOldKernels() {
  const auto isIdle = [](const auto& entry) { return entry.second.kernel.use_count() == 1; };
  if (std::cmp_less(std::ranges::count_if(kernels_, isIdle), 2 * kMostIdleKernels)) return;
  std::erase_if(kernels_, [&](const auto& entry) {
    if (!isIdle(entry) || entry.second.lastUse + kMostIdleKernels > lookUps_) return false;
    gl.DeleteProgram(entry.second.kernel->program);
    return true;
  });
}

void Context::bind(std::uint32_t binding, const Storage& storage) const {
  gl.BindBufferBase(kShaderStorageBuffer, binding, storage.name());
}

void Context::bindUniforms(std::uint32_t binding, const Storage& storage) const {
  gl.BindBufferBase(kUniformBuffer, binding, storage.name());
}

void Context::dispatch(const Kernel& kernel, std::size_t groups, std::initializer_list<Word> arguments) {
  if (groups == 0) return;
  std::array<std::uint32_t, 24> words{};
  assert(depth_ > 0 && arguments.size() <= words.size());
  std::ranges::transform(arguments, words.begin(), &Word::bits);
  gl.UseProgram(kernel.program);
  gl.Uniform4uiv(kernel.arguments, static_cast<int>(arguments.size() + 3) / 4, words.data());
  const std::size_t rows = (groups + kMostGroupsInRow - 1) / kMostGroupsInRow;
  gl.DispatchCompute(static_cast<Name>((groups + rows - 1) / rows), static_cast<Name>(rows), 1);
  gl.MemoryBarrier(kShaderStorageBarrierBit);
  haveKernelsWritten_ = true;
  ++stats.dispatches;
}

void Context::dispatchFor(const Kernel& kernel, std::size_t items, std::initializer_list<Word> arguments) {
  dispatch(kernel, std::clamp<std::size_t>((items + layout::kGroup - 1) / layout::kGroup, 1, kMostLoopingGroups),
           arguments);
}

bool Context::hasPassed(Sync fence, bool wait) {
  constexpr std::uint64_t kSecond = 1'000'000'000;
  if (wait) ++stats.waits;
  while (gl.ClientWaitSync(fence, kSyncFlushCommandsBit, wait ? kSecond : 0) == kTimeoutExpired) {
    if (!wait) return false;
  }
  return true;
}

void Context::awaitKernels() {
  if (std::exchange(haveKernelsWritten_, false)) gl.MemoryBarrier(kBufferUpdateBarrierBit);
}

void Context::prepareForDrawing() {
  gl.MemoryBarrier(kVertexAttribArrayBarrierBit | kTextureFetchBarrierBit | kPixelBufferBarrierBit |
                   kCommandBarrierBit | kBufferUpdateBarrierBit);
  haveKernelsWritten_ = false;
}

}  // namespace motes::gl
