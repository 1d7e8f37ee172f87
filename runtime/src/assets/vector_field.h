// Vectors on a regular grid, from FGA files and flow maps.
#pragma once

#include <array>

#include "motes/assets.h"

namespace motes {

inline constexpr std::size_t kMaxVectorFieldCells = std::size_t{1} << 21U;

struct VectorField {
  std::array<int, 3> size{1, 1, 1};
  std::vector<Vec3> vectors{Vec3{}};  ///< At the middles of the cells: along x, then y, then z.
};

/// Along which axes a file counts.
enum class FieldAxes : std::uint8_t {
  Unreal,  ///< Z up, left-handed.
  ZUp,
  YUp,
};

/// Reads an FGA file, or generates a "builtin:" field, which has Y up whatever `axes` says.
Result<VectorField> loadVectorField(const std::string& path, const FileReader& files, FieldAxes axes = FieldAxes::YUp);
std::span<const BuiltinAsset> builtinVectorFields();

/// One layer, upright. Red is the flow to the right and green the flow up, each from -1 to 1, and alpha multiplies
/// them. An image of more than kMaxVectorFieldCells pixels is sampled more coarsely.
VectorField flowOf(const Image& image);

}  // namespace motes
