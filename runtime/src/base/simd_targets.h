// The SIMD targets that the kernels are built for. Include this before Highway.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

// Scalable vectors have no size, so they can't be members; SSSE3 and AVX3_DL would add bulk and little speed.
#define MOTES_UNUSED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_AVX3_DL)

namespace motes {

/// A table of kernels as it was built for one target.
template <class Kernels>
struct KernelBuild {
  std::int64_t target;        ///< Highway's bit for it, or every bit for the scalar build.
  const Kernels* (*table)();  ///< Null if this target wasn't built.
};

/// The build for the target that `nameOf` gives that name, or else the last.
template <class Kernels, std::size_t kCount, class NameOf>
const Kernels& findKernels(const std::array<KernelBuild<Kernels>, kCount>& builds, const char* name, NameOf nameOf) {
  const Kernels* found = nullptr;
  for (const auto& [target, table] : builds) {
    if (!table) continue;
    found = table();
    if (std::strcmp(nameOf(target), name) == 0) break;
  }
  return *found;
}

}  // namespace motes

/// Each build of the function `kernels`, which gives `Kernels`, the widest first. Use it where HWY_ONCE holds.
#define MOTES_KERNEL_BUILDS                                                                \
  std::to_array<KernelBuild<Kernels>>({{HWY_AVX3, HWY_CHOOSE_AVX3(kernels)},               \
                                       {HWY_AVX2, HWY_CHOOSE_AVX2(kernels)},               \
                                       {HWY_SSE4, HWY_CHOOSE_SSE4(kernels)},               \
                                       {HWY_NEON, HWY_CHOOSE_NEON(kernels)},               \
                                       {HWY_STATIC_TARGET, &HWY_STATIC_DISPATCH(kernels)}, \
                                       {-1, HWY_CHOOSE_FALLBACK(kernels)}})
