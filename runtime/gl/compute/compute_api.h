// The part of OpenGL 4.3 and OpenGL ES 3.1 that the compute back end adds to gl/core/api.h.
#pragma once

#include "gl/core/api.h"

namespace motes::gl {

struct SyncObject;
using Sync = SyncObject*;

inline constexpr Enum kBufferSize = 0x8764;
inline constexpr Enum kBufferUpdateBarrierBit = 0x0200;
inline constexpr Enum kCommandBarrierBit = 0x0040;
inline constexpr Enum kComputeShader = 0x91B9;
inline constexpr Enum kCopyReadBuffer = 0x8F36;
inline constexpr Enum kCopyWriteBuffer = 0x8F37;
inline constexpr Enum kDrawIndirectBuffer = 0x8F3F;
inline constexpr Enum kDrawIndirectBufferBinding = 0x8F43;
inline constexpr Enum kDynamicCopy = 0x88EA;
inline constexpr Enum kMapReadBit = 0x0001;
inline constexpr Enum kMaxComputeShaderStorageBlocks = 0x90DB;
inline constexpr Enum kMaxComputeWorkGroupInvocations = 0x90EB;
inline constexpr Enum kMaxShaderStorageBlockSize = 0x90DE;
inline constexpr Enum kMaxShaderStorageBufferBindings = 0x90DD;
inline constexpr Enum kOutOfMemory = 0x0505;
inline constexpr Enum kPixelBufferBarrierBit = 0x0080;
inline constexpr Enum kQueryResult = 0x8866;
inline constexpr Enum kRenderer = 0x1F01;
inline constexpr Enum kShaderStorageBarrierBit = 0x2000;
inline constexpr Enum kShaderStorageBuffer = 0x90D2;
inline constexpr Enum kShaderStorageBufferBinding = 0x90D3;
inline constexpr Enum kShaderStorageBufferSize = 0x90D5;
inline constexpr Enum kShaderStorageBufferStart = 0x90D4;
inline constexpr Enum kStreamRead = 0x88E1;
inline constexpr Enum kSyncFlushCommandsBit = 0x0001;
inline constexpr Enum kSyncGpuCommandsComplete = 0x9117;
inline constexpr Enum kTextureFetchBarrierBit = 0x0008;
inline constexpr Enum kTimeElapsed = 0x88BF;
inline constexpr Enum kTimeoutExpired = 0x911B;
inline constexpr std::uint64_t kTimeoutIgnored = ~std::uint64_t{0};
inline constexpr Enum kUniformBuffer = 0x8A11;
inline constexpr Enum kUniformBufferBinding = 0x8A28;
inline constexpr Enum kUniformBufferSize = 0x8A2A;
inline constexpr Enum kUniformBufferStart = 0x8A29;
inline constexpr Enum kVertexAttribArrayBarrierBit = 0x0001;

// <windows.h> makes a macro of MemoryBarrier, so no file that includes this may include that.
// clang-format off
#define MOTES_GL_COMPUTE_FUNCTIONS(X) \
  X(BindBufferBase, void(Enum, Name, Name)) \
  X(BindBufferRange, void(Enum, Name, Name, Size, Size)) \
  X(ClientWaitSync, Enum(Sync, Enum, std::uint64_t)) \
  X(CopyBufferSubData, void(Enum, Enum, Size, Size, Size)) \
  X(DeleteSync, void(Sync)) \
  X(DispatchCompute, void(Name, Name, Name)) \
  X(DrawArraysIndirect, void(Enum, const void*)) \
  X(DrawElementsIndirect, void(Enum, Enum, const void*)) \
  X(FenceSync, Sync(Enum, Enum)) \
  X(Flush, void()) \
  X(GetBufferParameteri64v, void(Enum, Enum, std::int64_t*)) \
  X(GetInteger64i_v, void(Enum, Name, std::int64_t*)) \
  X(GetInteger64v, void(Enum, std::int64_t*)) \
  X(MapBufferRange, void*(Enum, Size, Size, Enum)) \
  X(MemoryBarrier, void(Enum)) \
  X(Uniform4uiv, void(int, int, const std::uint32_t*)) \
  X(UnmapBuffer, Bool(Enum)) \
  X(WaitSync, void(Sync, Enum, std::uint64_t))

#define MOTES_GL_DESKTOP_COMPUTE_FUNCTIONS(X) \
  X(BeginQuery, void(Enum, Name)) \
  X(DeleteQueries, void(int, const Name*)) \
  X(EndQuery, void(Enum)) \
  X(GenQueries, void(int, Name*)) \
  X(GetBufferSubData, void(Enum, Size, Size, void*)) \
  X(GetQueryObjectui64v, void(Name, Enum, std::uint64_t*))
// clang-format on

struct ComputeApi : Api {
  explicit ComputeApi(const GetProcAddress& getProcAddress);

  /// Deletes a fence, unless its context has been lost, and makes it null.
  void release(Sync& fence) const;

  /// Whether the context has all of them. If not, call none.
  bool hasCompute = false;
  MOTES_GL_COMPUTE_FUNCTIONS(MOTES_GL_DECLARE)
  MOTES_GL_DESKTOP_COMPUTE_FUNCTIONS(MOTES_GL_DECLARE)
};

}  // namespace motes::gl
