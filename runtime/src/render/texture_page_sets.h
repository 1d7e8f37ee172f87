// Which pages a draw call needs. A shader can read only a few, so sprites that need more take several calls.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "motes/draw_list.h"

namespace motes::render {

/// As uPages in shaders/pages.glsl. OpenGL ES 3.0 promises 16 samplers in all.
inline constexpr std::size_t kPagesInDraw = 8;

struct PageSet {
  /// False, with no change, if there is no room.
  bool add(int page);
  bool add(const PageSet& other);

  std::array<int, kPagesInDraw> pages{};  ///< Their ids, which start at 1, and then zeros.
};

/// How much of shaders/sheets.glsl a shader holds, or a list needs. By default, all.
struct SamplingFeatures {
  [[nodiscard]] bool includes(const SamplingFeatures& other) const {
    return pages >= other.pages && (converts || !other.converts);
  }

  std::size_t pages = kPagesInDraw;  ///< A power of two.
  bool converts = true;              ///< Whether a texture leaves the shader more to do than to repeat or pixelate it.
};

struct SpriteRun {
  std::uint32_t count = 0;
  bool isReady = true;  ///< If not, leave them out: their assets are still being decoded.
};

class PageSets {
 public:
  void clear();
  /// The next two apply to the material that was started last.
  void startMaterial() { materials_.emplace_back(); }
  /// False if it needs more pages than a draw call has.
  bool need(int page, bool converts);
  void markNotReady();

  [[nodiscard]] SamplingFeatures features() const;
  [[nodiscard]] bool isReady(std::uint32_t material) const { return materials_[material].isReady; }
  [[nodiscard]] const PageSet& pagesOf(std::uint32_t material) const {
    return oneServesAll_ ? all_ : materials_[material].set;
  }
  /// The longest run from the first sprite that is all ready and fits in `set`, or all not ready.
  SpriteRun firstRun(std::span<const Sprite> sprites, PageSet& set) const;

 private:
  struct Needs {
    PageSet set;
    bool isReady = true;
  };

  std::vector<Needs> materials_;
  PageSet all_;
  bool converts_ = false;
  bool oneServesAll_ = true;  ///< The usual case, in which no sprite need be looked at.
};

}  // namespace motes::render
