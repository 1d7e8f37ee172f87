#include "gl/renderer/atlas.h"

#include <algorithm>
#include <functional>

namespace motes::gl {
namespace {

constexpr int kMinSide = 2048, kMaxSide = 4096;

}  // namespace

Atlas::Atlas(const Api& gl) : gl_(gl), texture_(gl), maxSide_(std::min(kMaxSide, gl.integer(kMaxTextureSize))) {}

std::shared_ptr<const AtlasImage> Atlas::add(Image image, Content content) {
  auto added = std::make_shared<AtlasImage>();
  added->mips = makeMipChain(std::move(image), content, maxSide_);
  images_.push_back(added);
  return added;
}

void Atlas::commit(int unit) {
  bindTexture(gl_, unit, kTexture2DArray, texture_);
  for (; committed_ < images_.size(); ++committed_) {
    const auto image = images_[committed_].lock();
    if (!image) continue;
    if (!place(*image)) return repack();
    upload(*image);
  }
}

bool Atlas::place(AtlasImage& image) {
  const Image& top = image.mips.levels.front();
  auto best = free_.end();
  for (auto cell = free_.begin(); cell != free_.end(); ++cell) {
    if (cell->width < top.width || cell->height < top.height) continue;
    if (best == free_.end() || cell->width * cell->height < best->width * best->height) best = cell;
  }
  if (best == free_.end()) return false;

  Cell cell = *best;
  free_.erase(best);
  while (cell.width > top.width || cell.height > top.height) {
    const bool splitsWidth = cell.width / top.width > cell.height / top.height;
    (splitsWidth ? cell.width : cell.height) /= 2;
    Cell rest = cell;
    (splitsWidth ? rest.x : rest.y) += splitsWidth ? cell.width : cell.height;
    free_.push_back(rest);
  }
  image.cell = cell;
  return true;
}

void Atlas::repack() {
  std::vector<std::shared_ptr<AtlasImage>> images;
  for (const auto& image : images_) {
    if (auto alive = image.lock()) images.push_back(std::move(alive));
  }
  const auto longestSide = [](const std::shared_ptr<AtlasImage>& image) {
    return std::max(image->mips.levels.front().width, image->mips.levels.front().height);
  };
  std::ranges::stable_sort(images, std::greater{}, longestSide);
  images_.assign(images.begin(), images.end());
  committed_ = images_.size();

  side_ = std::max(std::min(kMinSide, maxSide_), longestSide(images.front()));
  free_.clear();
  int layers = 0;
  for (const auto& image : images) {
    while (!place(*image)) free_.push_back({layers++, 0, 0, side_, side_});
  }
  for (int level = 0; (side_ >> level) > 0; ++level) {
    gl_.TexImage3D(kTexture2DArray, level, kSrgb8Alpha8, side_ >> level, side_ >> level, layers, 0, kRgba,
                   kUnsignedByte, nullptr);
  }
  gl_.TexParameteri(kTexture2DArray, kTextureMinFilter, kLinearMipmapLinear);
  for (const auto& image : images) upload(*image);
}

void Atlas::upload(const AtlasImage& image) const {
  const Cell& cell = image.cell;
  int level = 0;
  for (const Image& mip : image.mips.levels) {
    gl_.TexSubImage3D(kTexture2DArray, level, cell.x >> level, cell.y >> level, cell.layer, mip.width, mip.height, 1,
                      kRgba, kUnsignedByte, mip.pixels.data());
    ++level;
  }
}

}  // namespace motes::gl
