// The solvers' only file that includes Highway, which compiles it again for each target.
#include "sim/solvers/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/simd_targets.h"
#include "effect/solver_laws.h"

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS MOTES_UNUSED_TARGETS
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/solvers/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace motes::solvers::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "sim/solvers/lanes-inl.h"
// These need the one above.
#include "sim/solvers/chain-inl.h"
#include "sim/solvers/pairs-inl.h"

template <bool WithStiffness>
void addField(Columns probes, std::size_t count, std::span<const Source> sources) {
  for (std::size_t row = 0; row < count; row += kWidth) {
    const V position = loadVector(probes, probe::kPosition, row);
    const F softening = load(probes, probe::kSofteningSquared, row);
    V field = loadVector(probes, probe::kField, row);
    F stiffness = load(probes, probe::kStiffness, row);
    for (const Source& source : sources) {
      const V way = splat(source.position) - position;
      const F squared = dot(way, way) + (softening + splat(source.spreadSquared));
      const F size = splat(source.strength) / (squared * hn::Sqrt(squared));
      field = field + way * size;
      if constexpr (WithStiffness) stiffness = stiffness + only(dot(way, way) > zero(), hn::Abs(size));
    }
    store(field, probes, probe::kField, row);
    store(stiffness, probes, probe::kStiffness, row);
  }
}

// The field's Taylor series about each multipole's centre, to the second order. Without that order, a disc is 3% off.
template <bool WithStiffness>
void addFarField(Columns probes, std::size_t count, std::span<const Multipole> multipoles) {
  for (std::size_t row = 0; row < count; row += kWidth) {
    const V position = loadVector(probes, probe::kPosition, row);
    const F softening = load(probes, probe::kSofteningSquared, row);
    V field = loadVector(probes, probe::kField, row);
    F stiffness = load(probes, probe::kStiffness, row);
    for (const Multipole& multipole : multipoles) {
      const V way = splat(multipole.position) - position;
      const F inverse = splat(1) / (dot(way, way) + softening), root = hn::Sqrt(inverse);
      const V squares = splat(multipole.squares), products = splat(multipole.products), near = way * inverse;
      const V turned{squares.x * near.x + products.z * near.y + products.y * near.z,
                     products.z * near.x + squares.y * near.y + products.x * near.z,
                     products.y * near.x + products.x * near.y + squares.z * near.z};
      const F trace = splat(1.5F * (multipole.squares.x + multipole.squares.y + multipole.squares.z));
      const F along = splat(1) - trace * inverse + splat(7.5F) * dot(near, turned);
      const F size = splat(multipole.strength) * inverse * root;
      field = field + way * (along * size) - turned * (splat(3) * size);
      if constexpr (WithStiffness) stiffness = stiffness + hn::Abs(size);
    }
    store(field, probes, probe::kField, row);
    store(stiffness, probes, probe::kStiffness, row);
  }
}

void uncross(Columns matches, std::size_t first, std::size_t apart, std::size_t count) {
  for (std::size_t a = first; a < first + count; a += kWidth) {
    const std::size_t b = a + apart;
    const auto between = [&](std::size_t column)
                             HWY_ATTR { return loadVector(matches, column, a) - loadVector(matches, column, b); };
    const M crosses = dot(between(match::kPosition), between(match::kTarget)) < zero();
    for (std::size_t column = match::kTarget; column < match::kCount; ++column) {
      const F ofA = load(matches, column, a), ofB = load(matches, column, b);
      store(hn::IfThenElse(crosses, ofB, ofA), matches, column, a);
      store(hn::IfThenElse(crosses, ofA, ofB), matches, column, b);
    }
  }
}

}  // namespace

const Kernels* kernels() {
  static const Kernels table{{addField<false>, addFarField<false>},
                             {addField<true>, addFarField<true>},
                             advance,
                             findNear,
                             kickFluid,
                             findTouching,
                             countContacts,
                             kickContacts,
                             stepChains,
                             uncross};
  return &table;
}

}  // namespace motes::solvers::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace motes::solvers {

const Kernels& kernelsFor(const char* target) { return findKernels(MOTES_KERNEL_BUILDS, target, hwy::TargetName); }

}  // namespace motes::solvers
#endif
