#include "base/float_mode.h"

#include <cfloat>

#if defined(__x86_64__) || defined(_M_X64) || defined(__i386__) || defined(_M_IX86)
#include <xmmintrin.h>
#elif defined(_M_ARM64)
#include <intrin.h>
#endif

// The x87 keeps extra digits wherever the compiler leaves a number in a register.
static_assert(FLT_EVAL_METHOD == 0, "For 32-bit x86, build Motes with -msse2 -mfpmath=sse.");

namespace motes {
namespace {

#if defined(__x86_64__) || defined(_M_X64) || defined(__i386__) || defined(_M_IX86)
constexpr std::uint64_t kMode = 0x9fc0;  // Flush to zero, denormals are zero, all exceptions masked.
std::uint64_t readMode() { return _mm_getcsr(); }
void writeMode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(_M_ARM64)
constexpr std::uint64_t kMode = 1U << 24U;  // Flush to zero.
std::uint64_t readMode() { return _ReadStatusReg(ARM64_FPCR); }
void writeMode(std::uint64_t mode) { _WriteStatusReg(ARM64_FPCR, mode); }
#elif defined(__aarch64__)
constexpr std::uint64_t kMode = 1U << 24U;  // Flush to zero.
std::uint64_t readMode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void writeMode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
// Other processors keep their denormals, and are outside the promise of the same bits.
constexpr std::uint64_t kMode = 0;
std::uint64_t readMode() { return 0; }
void writeMode(std::uint64_t /*mode*/) {}
#endif

}  // namespace

FloatMode::FloatMode() : saved_(readMode()) { writeMode(kMode); }

FloatMode::~FloatMode() { writeMode(saved_); }

}  // namespace motes
