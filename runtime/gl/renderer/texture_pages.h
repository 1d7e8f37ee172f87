// The OpenGL textures that sheets are stored in.
#pragma once

#include <memory>
#include <vector>

#include "gl/core/objects.h"
#include "render/texture_page_sets.h"
#include "render/texture_sheet.h"

namespace motes::gl {

struct TexturePage;

/// A sheet's room in a page. The page is deleted with the last of them.
class StoredTexture {
 public:
  StoredTexture(std::shared_ptr<TexturePage> page, const render::SheetLayout& layout, int x, int y);
  ~StoredTexture();
  StoredTexture(StoredTexture&&) noexcept = default;
  StoredTexture& operator=(StoredTexture&&) = delete;

  [[nodiscard]] int page() const { return place_.page; }
  [[nodiscard]] bool needsConverting() const { return layout_.flags >= render::kStraightAlpha; }
  [[nodiscard]] render::TextureWords words(const render::Sampling& sampling) const {
    return render::wordsOf(layout_, place_, sampling);
  }

 private:
  std::shared_ptr<TexturePage> page_;
  render::SheetLayout layout_;
  render::SheetPlace place_;
};

class TexturePages {
 public:
  /// uPages takes this texture unit and those after it.
  static constexpr int kFirstUnit = 5;

  explicit TexturePages(const Api& gl);

  /// Call it once for a program that includes shaders/pages.glsl, with that in use.
  static void assignUnits(const Program& program);

  [[nodiscard]] const render::TextureLimits& limits() const { return limits_; }
  StoredTexture upload(const render::TextureSheet& sheet);
  StoredTexture borrow(const GameTexture& texture, const render::TextureUse& use);
  [[nodiscard]] std::size_t residentBytes() const;

  /// The program must be in use.
  void bind(const Program& program, const render::PageSet& set);
  /// Call it when the units may have been changed by others.
  void forgetBindings() { boundProgram_ = nullptr; }

 private:
  std::shared_ptr<TexturePage> addPage(int width, int height);
  /// It is left bound, with no levels yet.
  std::shared_ptr<TexturePage> addOwnedPage(int width, int height, int coarsestLevel);
  StoredTexture share(const render::TextureSheet& sheet);

  const Api& gl_;
  render::TextureLimits limits_;
  Sampler mipmapped_{gl_}, flat_{gl_};
  std::vector<std::weak_ptr<TexturePage>> pages_;  ///< A page's id is its index, plus 1.
  const Program* boundProgram_ = nullptr;
  render::PageSet bound_;
};

}  // namespace motes::gl
