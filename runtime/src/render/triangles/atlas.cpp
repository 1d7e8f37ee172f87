#include "render/triangles/atlas.h"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>

#include "base/hashing.h"

namespace motes::render {
namespace {

constexpr std::size_t kMostPictures = 8192;
constexpr int kWhiteSide = 4;

}  // namespace

Atlas::Atlas(int side, bool premultiplied)
    : side_(std::clamp(side, 256, kMaxImageSide)),
      premultiplied_(premultiplied),
      texels_(static_cast<std::size_t>(side_) * side_),
      slots_(2 * kMostPictures) {
  // Reserved and not yet touched, these cost only addresses.
  pictures_.reserve(kMostPictures);
  thumbnails_.reserve(texels_.size() / 4);
  shelves_.reserve(side_ / kWhiteSide);
  updates_.reserve(side_ / kWhiteSide);
  taken_.reserve(side_ / kWhiteSide);
  clear();
}

void Atlas::clear() {
  pictures_.clear();
  thumbnails_.clear();
  shelves_.clear();
  updates_.clear();
  std::ranges::fill(slots_, 0);
  bottom_ = 0;
  bakedKey_ = 0;
  isFull_ = false;
  Rgba8* white = place(kWhiteSide, kWhiteSide);
  for (int y = 0; y < kWhiteSide; ++y) std::fill_n(white + y * side_, kWhiteSide, Rgba8{255, 255, 255, 255});
}

Rgba8* Atlas::place(int width, int height) {
  auto shelf = std::ranges::find_if(
      shelves_, [&](const Shelf& each) { return each.height == height && each.used + width <= side_; });
  if (shelf == shelves_.end()) {
    if (bottom_ + height > side_) return nullptr;
    shelf = shelves_.insert(shelves_.end(), {std::exchange(bottom_, bottom_ + height), height, 0});
  }
  const int left = std::exchange(shelf->used, shelf->used + width);
  Rgba8* first = &texels_[static_cast<std::size_t>(shelf->top) * side_ + left];
  const auto update = std::ranges::find(updates_, shelf->top, &AtlasUpdate::y);
  if (update == updates_.end()) {
    updates_.push_back({left, shelf->top, width, height, first});
  } else {
    update->width += width;
  }
  return first;
}

const Picture& Atlas::picture(const Recipe& recipe, PixelInputs& particle, Vec2 pixels, MaterialBaker& baker) {
  const auto most = static_cast<int>(std::bit_floor(static_cast<unsigned>(side_ / 4)));
  const auto [width, height] = recipe.sizeFor({pixels.x * sharpness, pixels.y * sharpness}, most);
  const std::uint64_t key = combine(recipe.round(particle, smoothness), width * kMaxImageSide + height) | 1U;
  std::size_t slot = (key >> 1U) % (2 * kMostPictures);
  for (; slots_[slot] != 0; slot = (slot + 1) % (2 * kMostPictures)) {
    current_ = slots_[slot] - 1;
    if (pictures_[current_].key == key) return pictures_[current_];
  }
  isFull_ = isFull_ || pictures_.size() == kMostPictures;
  if (isFull_) return pictures_[current_ = 0];

  current_ = static_cast<std::uint32_t>(pictures_.size());
  slots_[slot] = current_ + 1;
  Picture& made =
      pictures_.emplace_back(Picture{.key = key,
                                     .width = width,
                                     .height = height,
                                     .thumbnailWidth = std::min(width, Tile::kThumbnailSide),
                                     .thumbnailHeight = std::min(height, Tile::kThumbnailSide),
                                     .size = {static_cast<float>(width) / side_, static_cast<float>(height) / side_}});
  bakeTexels(recipe, particle, baker);
  made.summary.summarise(baked_, recipe.hidesScene);
  return made;
}

void Atlas::bakeTexels(const Recipe& recipe, const PixelInputs& particle, MaterialBaker& baker) {
  const Picture& picture = pictures_[current_];
  if (std::exchange(bakedKey_, picture.key) == picture.key) return;
  baked_.resize(static_cast<std::size_t>(picture.width + 2) * (picture.height + 2));
  recipe.bake(particle, picture.width, picture.height, baker, baked_);
}

void Atlas::bakeTile(int index, const Recipe& recipe, const PixelInputs& particle, MaterialBaker& baker) {
  Picture& picture = pictures_[current_];
  const int width = picture.width + 2, height = picture.height + 2;
  Rgba8* const first = isFull_ ? nullptr : place(width, height);
  isFull_ = first == nullptr;
  if (isFull_) return;
  bakeTexels(recipe, particle, baker);

  const TransferCurve& srgb = TransferCurves::get().srgb;
  const auto encode = [&](glm::vec4 texel) {
    if (index == Picture::kAlphaTile || texel.a <= 0) return glm::vec3(0);
    if (recipe.encoding == Recipe::Encoding::Fitted) return picture.summary.respond(index, texel);
    return recipe.encoding == Recipe::Encoding::Gamma ? srgb(glm::vec3(texel) / texel.a) * texel.a : glm::vec3(texel);
  };
  const bool hasAlpha = premultiplied_ || index == Picture::kAlphaTile || recipe.keepsAlpha;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const glm::vec4 texel = baked_[y * width + x];
      const glm::vec3 color = encode(texel);
      first[y * side_ + x] = {byteOf(color.r), byteOf(color.g), byteOf(color.b), byteOf(hasAlpha ? texel.a : 1)};
    }
  }
  const auto offset = static_cast<int>(first - texels_.data()) + side_ + 1;
  const int left = offset % side_, top = offset / side_;
  Tile& tile = picture.tiles[index];
  makeThumbnail(picture, &texels_[offset], tile);
  tile.corner = {static_cast<float>(left) / side_, static_cast<float>(top) / side_};
}

void Atlas::makeThumbnail(const Picture& picture, const Rgba8* texels, Tile& tile) {
  tile.thumbnail = static_cast<std::uint32_t>(thumbnails_.size());
  const int across = picture.width / picture.thumbnailWidth, down = picture.height / picture.thumbnailHeight;
  for (int top = 0; top < picture.height; top += down) {
    for (int left = 0; left < picture.width; left += across) {
      glm::vec4 sum(0);
      for (int y = top; y < top + down; ++y) {
        for (int x = left; x < left + across; ++x) {
          const Rgba8 texel = texels[y * side_ + x];
          sum += glm::vec4(texel.r, texel.g, texel.b, 255 * baked_[(y + 1) * (picture.width + 2) + x + 1].a);
        }
      }
      tile.mean += sum / (255.F * static_cast<float>(picture.width * picture.height));
      sum /= 255.F * static_cast<float>(across * down);
      thumbnails_.push_back({byteOf(sum.r), byteOf(sum.g), byteOf(sum.b), byteOf(sum.a)});
    }
  }
}

}  // namespace motes::render
