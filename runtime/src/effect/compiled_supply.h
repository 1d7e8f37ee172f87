// What an effect asks the game to supply, and how its programs reach that.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace motes {

struct SampledField;

enum class SupplyKind : std::uint8_t { Surface, Heights, Distances };

/// The uniforms of one CompiledSupply. Each has its opposite, since a program skips what only a 0 would select.
namespace supply_flags {
enum : std::uint32_t { kIsGiven, kIsStandIn, kIsInWorld, kIsInEffect, kCount };
}

/// A cast names the supply in the top bits of the word that names the instance.
inline constexpr std::uint32_t kSupplyShift = 26, kMaxSupplies = 1U << (32 - kSupplyShift);

struct CompiledSupply {
  std::uint64_t name = 0;  ///< Its hash.
  SupplyKind kind = SupplyKind::Surface;
  std::uint32_t firstFlag = 0;
  /// A field's stand-in, and what it was made from. That of a surface is a part of the programs.
  std::shared_ptr<const SampledField> standIn{};
  std::string standInSource{};
};

}  // namespace motes
