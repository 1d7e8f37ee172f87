// What a program can ask of the world, and the operations that ask.
#pragma once

#include <optional>
#include <span>

#include "base/segment.h"
#include "cpu/kernels.h"
#include "cpu/keyed_table.h"
#include "motes/host.h"

namespace motes {

/// Answers a program's Cast and Find operations.
class Caster {
 public:
  virtual ~Caster() = default;
  /// What a program says of a ray besides its ends.
  struct Context {
    std::uint32_t instance = 0;  ///< Its slot.
    float seconds = 0;           ///< How long before the end of the step it starts.
    float radius = 0;            ///< Of the ball that travels along it.
  };
  /// Hits start as misses.
  virtual void cast(CastTarget target, std::span<const Segment> rays, std::span<const Context> contexts,
                    std::span<RayHit> hits) const = 0;
  /// Every ray of the instance's that stays outside this box misses. With none, they all do.
  [[nodiscard]] virtual std::optional<Bounds> boundsOf(CastTarget target, std::uint32_t instance) const = 0;
  [[nodiscard]] virtual const KeyedTable& table(std::uint32_t instance, std::uint32_t index) const = 0;
};

// These run an operation on a batch's active chunks. With no caster, rays miss and tables are empty.
void castRays(const Caster* caster, const BatchLayout& frame, const LaneCounts& counts, const Instruction& instruction);
void findRows(const Caster* caster, const BatchLayout& frame, const LaneCounts& counts, const Instruction& instruction,
              std::uint32_t table, FoundRows& found);

}  // namespace motes
