// Extraction's only file that includes Highway, which compiles it again for each target.
#include "draw/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "base/prefetch.h"
#include "base/simd_targets.h"
#include "base/vector_math.h"

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS MOTES_UNUSED_TARGETS
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::draw::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "draw/chords-inl.h"
// These build on it.
#include "draw/bands-inl.h"
#include "draw/sorting-inl.h"

using Keys = hn::CappedTag<std::int64_t, 8>;
constexpr std::size_t kKeyLanes = hn::MaxLanes(Keys()), kFew = 12 * kKeyLanes;

/// A key's place is the count of lower ones. Finding that has no branch to mispredict.
void sortFew(const std::uint64_t* keys, std::size_t count, std::uint64_t* sorted) {
  const auto* values = reinterpret_cast<const std::int64_t*>(keys);
  const auto one = hn::Set(Keys(), 1);
  alignas(64) std::array<std::int64_t, kFew> places;
  for (std::size_t i = 0; i < count; i += 2 * kKeyLanes) {
    const auto first = hn::LoadU(Keys(), values + i), second = hn::LoadU(Keys(), values + i + kKeyLanes);
    auto belowFirst = hn::Zero(Keys()), belowSecond = belowFirst;
    for (std::size_t j = 0; j < count; ++j) {
      const auto other = hn::Set(Keys(), values[j]);
      belowFirst += hn::IfThenElseZero(other < first, one);
      belowSecond += hn::IfThenElseZero(other < second, one);
    }
    hn::Store(belowFirst, Keys(), &places[i]);
    hn::Store(belowSecond, Keys(), &places[i + kKeyLanes]);
  }
  for (std::size_t i = 0; i < count; ++i) sorted[places[i]] = keys[i];
}

}  // namespace

const Kernels* kernels() {
  static constexpr Kernels kTable{kFew, sortFew, writeBands, findDepths, copySprites};
  return &kTable;
}

}  // namespace motes::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::draw {

const Kernels& kernelsFor(const char* target) { return findKernels(MOTES_KERNEL_BUILDS, target, hwy::TargetName); }

}  // namespace motes::draw
#endif
