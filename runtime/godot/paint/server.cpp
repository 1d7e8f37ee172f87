#include "paint/server.h"

namespace motes::godot {

void WritableTexture::allocate(int width, int height, Format format, bool hasMipmaps) {
  image_ = Object::create("Image"_n).call<Object>("create"_n, width, height, hasMipmaps, format);
  hasNewSize_ = true;
}

std::uint8_t* WritableTexture::bytes(int level) const {
  return api.image_ptrw(image_.pointer()) + (level == 0 ? 0 : image_.call<std::size_t>("get_mipmap_offset"_n, level));
}

void WritableTexture::upload() {
  texture_.call(std::exchange(hasNewSize_, false) ? "set_image"_n : "update"_n, image_);
}

}  // namespace motes::godot
