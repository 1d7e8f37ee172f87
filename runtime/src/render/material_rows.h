// A draw list's materials as rows of floats, which shaders look up for each particle. Each material has a fixed block
// of rows. After all those come each one's textures and numbers.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "motes/draw_list.h"
#include "render/texture_descriptor.h"

namespace motes::render {

using Row = std::array<float, 4>;

class MaterialRows {
 public:
  /// Starts again, for that many materials. Add each in turn.
  void reset(std::size_t materials);
  /// `descriptors` has an entry for each of its textures. A broken one has an asset that failed, and is drawn in
  /// magenta.
  void add(const Material& material, std::span<const TextureDescriptor> descriptors, bool isBroken);
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// The layout as constants of a shader: the index of each row, that of each number within its row, and the bit of
  /// each flag.
  static std::string layout();

 private:
  std::vector<Row> rows_;
  std::size_t nextBlock_ = 0;
};

/// How the material's texture at that index is read.
Sampling samplingOf(const Material& material, std::size_t index);

/// The runtime's enums, limits and records, as constants of a shader.
std::string sharedConstants();

}  // namespace motes::render
