// The OpenGL textures that sheets are stored in.
#pragma once

#include <memory>

#include "gl/core/objects.h"
#include "render/texture_page_sets.h"
#include "render/texture_pages.h"

namespace motes::gl {

struct TexturePage;

class TexturePages {
 public:
  /// uPages takes this texture unit and those after it.
  static constexpr int kFirstUnit = 5;

  explicit TexturePages(const Api& gl);

  /// Call it once for a program that includes shaders/pages.glsl, with that in use.
  static void assignUnits(const Program& program);

  [[nodiscard]] const render::TextureLimits& limits() const { return limits_; }
  render::StoredSheet upload(const render::TextureSheet& sheet);
  render::StoredSheet borrow(const GameTexture& texture, const render::TextureUse& use);
  [[nodiscard]] std::size_t residentBytes() const;

  /// The program must be in use.
  void bind(const Program& program, const render::PageSet& set);
  /// Call it when the units may have been changed by others.
  void forgetBindings() { boundProgram_ = nullptr; }

 private:
  /// It is left bound, with no levels yet.
  std::shared_ptr<TexturePage> addOwnedPage(int width, int height, int coarsestLevel);
  render::StoredSheet share(const render::TextureSheet& sheet);

  const Api& gl_;
  render::TextureLimits limits_;
  Sampler mipmapped_{gl_}, flat_{gl_};
  render::PageTable<TexturePage> pages_;
  const Program* boundProgram_ = nullptr;
  render::PageSet bound_;
};

}  // namespace motes::gl
