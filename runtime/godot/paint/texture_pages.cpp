#include "paint/texture_pages.h"

#include "render/transfer_curve.h"

namespace motes::godot {
namespace {

constexpr int kSharedSide = 2048;

/// From colour that was premultiplied in linear light.
void premultiplyEncoded(std::span<std::uint8_t> texels) {
  const render::TransferCurves& curves = render::TransferCurves::get();
  for (std::size_t i = 0; i < texels.size(); i += 4) {
    if (texels[i + 3] == 0 || texels[i + 3] == 255) continue;
    const float alpha = curves.shareOfByte[texels[i + 3]];
    for (std::uint8_t& channel : texels.subspan(i, 3))
      channel = render::byteOf(curves.srgb(std::min(curves.linearOfByte[channel] / alpha, 1.F)) * alpha);
  }
}

render::StoredSheet write(const render::TextureSheet& sheet, const std::shared_ptr<TexturePage>& page, int x, int y) {
  for (int level = 0; level < std::ssize(sheet.levels); ++level) {
    const std::size_t stride = 4 * (page->width >> level), width = 4 * (sheet.layout.width >> level);
    std::uint8_t* corner = page->texture.bytes(level) + stride * (y >> level) + 4 * (x >> level);
    for (int row = 0; row < sheet.layout.height >> level; ++row) {
      std::copy_n(&sheet.levels[level][row * width], width, corner + row * stride);
      if (sheet.isSrgb) premultiplyEncoded({corner + row * stride, width});
    }
  }
  page->hasChanged = true;
  return {page, sheet.layout, x, y};
}

}  // namespace

std::shared_ptr<TexturePage> TexturePages::addPage(int width, int height) {
  std::shared_ptr<TexturePage> page = pages_.add(width, height);
  page->texture.allocate(width, height, WritableTexture::Format::Rgba8, true);
  return page;
}

render::StoredSheet TexturePages::store(const render::TextureSheet& sheet) {
  const render::SheetLayout& layout = sheet.layout;
  if (std::max(layout.width, layout.height) > kSharedSide / 2)
    return write(sheet, addPage(layout.width, layout.height), 0, 0);
  for (int id = 1; id <= pages_.lastId(); ++id) {
    const std::shared_ptr<TexturePage> page = pages_.find(id);
    if (!page || !page->packer) continue;
    if (const auto room = page->packer->place(layout.width, layout.height, 1 << layout.coarsestLevel))
      return write(sheet, page, room->x, room->y);
  }
  const std::shared_ptr<TexturePage> page = addPage(kSharedSide, kSharedSide);
  page->packer.emplace(kSharedSide);
  return store(sheet);
}

void TexturePages::upload() {
  for (int id = 1; id <= pages_.lastId(); ++id) {
    if (const auto page = pages_.find(id); page && std::exchange(page->hasChanged, false)) page->texture.upload();
  }
}

Rid TexturePages::ridOf(int page) const {
  const std::shared_ptr<TexturePage> found = pages_.find(page);
  return found ? found->texture.rid() : Rid::None;
}

}  // namespace motes::godot
