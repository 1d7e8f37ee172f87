// Textures on the server. Small ones share pages, so that sorted sprites of many materials take one draw call.
#pragma once

#include <memory>

#include "paint/server.h"
#include "render/texture_pages.h"

namespace motes::godot {

struct TexturePage : render::Page {
  WritableTexture texture{};
  bool hasChanged = false;
};

/// Godot's renderers disagree on decoding sRGB, so a page is plain bytes and the shader decodes. Colour is
/// premultiplied after it is encoded, which keeps filtering from drawing a dark fringe.
class TexturePages {
 public:
  /// The sheet must have four bytes a texel.
  render::StoredSheet store(const render::TextureSheet& sheet);
  /// Sends the pages that have changed.
  void upload();
  [[nodiscard]] Rid ridOf(int page) const;

 private:
  std::shared_ptr<TexturePage> addPage(int width, int height);

  render::PageTable<TexturePage> pages_;
};

}  // namespace motes::godot
