#include "render/texture_sheet.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "render/texture_mips.h"

namespace motes::render {
namespace {

constexpr int kEveryLevel = 15;

int floorLog2(int number) { return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(number, 1)))) - 1; }

/// With fewer than 8 texels across a frame, a small bright disc turns into a square.
int coarsestLevelOf(int frameWidth, int frameHeight, const TextureUse& use) {
  if (use.pixelated) return 0;
  return floorLog2(std::min(std::max(frameWidth, frameHeight) / 8, std::min(frameWidth, frameHeight)));
}

int roundUp(int size, int level) { return (size + (1 << level) - 1) >> level << level; }
Extent extentOf(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

/// Each frame gets a cell whose sides halve exactly down to the coarsest level, so no mipmap mixes two.
SheetLayout layOutInCells(const Image& image, const TextureUse& use, int maxSide) {
  const int width = std::max(image.width / use.columns, 1), height = std::max(image.height / use.rows, 1);
  for (int level = coarsestLevelOf(width, height, use);; --level) {
    const int across = roundUp(width, level), down = roundUp(height, level);
    const bool isWasteful = 10 * std::int64_t{across} * down > 13 * std::int64_t{width} * height;
    if (level > 0 && (isWasteful || std::max(across * use.columns, down * use.rows) > maxSide)) continue;
    return {across * use.columns, down * use.rows, extentOf(width, height), extentOf(across, down), level, kEveryLevel};
  }
}

/// The first texel whose middle is in a frame, for frames that needn't be a whole number of texels.
int startOf(int frame, int frames, int size) {
  return std::min(static_cast<int>((std::int64_t{2} * frame * size + frames - 1) / (std::int64_t{2} * frames)),
                  size - 1);
}

/// The rest of each cell repeats its frame's edge.
Image copyToCells(const Image& image, const SheetLayout& layout, const TextureUse& use) {
  Image cells = blankImage(layout.width, layout.height);
  const auto width = static_cast<std::size_t>(layout.frame.x), across = static_cast<std::size_t>(layout.stride.x);
  const auto height = static_cast<int>(layout.frame.y), down = static_cast<int>(layout.stride.y);
  std::uint8_t* out = cells.pixels.data();
  for (int y = 0; y < cells.height; ++y) {
    const std::size_t row = startOf(y / down, use.rows, image.height) + std::min(y % down, height - 1);
    for (int column = 0; column < use.columns; ++column, out += 4 * across) {
      const std::uint8_t* in = &image.pixels[4 * (row * image.width + startOf(column, use.columns, image.width))];
      std::memcpy(out, in, 4 * width);
      for (std::size_t x = width; x < across; ++x) std::memcpy(out + 4 * x, in + 4 * (width - 1), 4);
    }
  }
  return cells;
}

TextureSheet sheetOfImage(Image image, const TextureUse& use, int maxSide) {
  if (!use.isData) premultiply(image);
  while (std::max(image.width, image.height) > maxSide) image = halve(image, use.isData);
  TextureSheet sheet{.layout = layOutInCells(image, use, maxSide), .isSrgb = !use.isData};
  if (sheet.layout.width != image.width || sheet.layout.height != image.height ||
      sheet.layout.frame.x != sheet.layout.stride.x || sheet.layout.frame.y != sheet.layout.stride.y) {
    image = copyToCells(image, sheet.layout, use);
  }
  std::vector<Image> levels;
  levels.push_back(std::move(image));
  while (std::ssize(levels) <= sheet.layout.coarsestLevel) levels.push_back(halve(levels.back(), use.isData));
  if (use.cutsOut && !use.isData) keepCoverage(levels, use.columns, use.rows);
  for (Image& level : levels) sheet.levels.push_back(std::move(level.pixels));
  return sheet;
}

unsigned flagsOfBlocks(const assets::CompressedImage& image, const TextureUse& use) {
  const assets::BlockTraits traits = assets::traitsOf(image.format);
  const auto when = [](bool holds, TextureFlag flag) { return holds ? unsigned{flag} : 0U; };
  // Where alpha has one bit, a clear texel is black.
  const bool isPremultiplied = image.isPremultiplied || image.format == assets::BlockFormat::Bc1 ||
                               image.format == assets::BlockFormat::Etc2CutOut;
  return when(!use.isData && traits.channels == 4 && !isPremultiplied, kStraightAlpha) |
         when(!use.isData && traits.channels < 3, kEncoded) | when(traits.channels == 1, kGrey) |
         when(traits.channels == 2, kLacksZ) | when(image.isBottomUp, kBottomUp) | when(traits.isSigned, kSigned);
}

bool canKeepBlocks(const assets::CompressedImage& image, int skipped, const TextureLimits& limits) {
  const auto format = static_cast<std::size_t>(image.format);
  const bool hasWholeBlocks = (image.width >> skipped) % 4 == 0 && (image.height >> skipped) % 4 == 0;
  return limits.formats[format] && skipped < std::ssize(image.levels) &&
         (hasWholeBlocks || !limits.needsWholeBlocks[format]);
}

/// Without its first `skipped` levels.
TextureSheet sheetOfBlocks(assets::CompressedImage image, int skipped, const TextureUse& use) {
  const assets::BlockTraits traits = assets::traitsOf(image.format);
  image.levels.erase(image.levels.begin(), image.levels.begin() + skipped);
  SheetLayout layout = layOutAsGiven(std::max(image.width >> skipped, 1), std::max(image.height >> skipped, 1),
                                     static_cast<int>(image.levels.size()), use);
  layout.flags |= flagsOfBlocks(image, use);
  image.levels.resize(layout.coarsestLevel + 1);
  return {layout, image.format, !use.isData && traits.channels >= 3 && !traits.isFloat, std::move(image.levels)};
}

}  // namespace

SheetLayout layOutAsGiven(int width, int height, int levels, const TextureUse& use) {
  const auto lastParted = [](int size, int frames) {
    if (frames == 1) return kEveryLevel;
    return size % frames == 0 ? std::countr_zero(static_cast<unsigned>(size / frames)) : 0;
  };
  const int parted = std::min(lastParted(width, use.columns), lastParted(height, use.rows));
  const int frameWidth = width / use.columns, frameHeight = height / use.rows;
  // Past that level the shader keeps well inside a frame's edges, which would crop a frame of few texels.
  const int roomy = std::max(parted, floorLog2(std::min(frameWidth, frameHeight) / 16));
  const Extent frame{static_cast<float>(width) / static_cast<float>(use.columns),
                     static_cast<float>(height) / static_cast<float>(use.rows)};
  const int coarsest = std::min({levels - 1, coarsestLevelOf(frameWidth, frameHeight, use), roomy});
  return {width, height, frame, frame, coarsest, parted, use.cutsOut && coarsest > 0 ? unsigned{kSharpAlpha} : 0U};
}

TextureSheet makeSheet(assets::StoredImage image, const TextureUse& use, const TextureLimits& limits,
                       const std::string& path, std::vector<Diagnostic>& warnings) {
  const auto [width, height] = std::visit([](const auto& any) { return std::pair(any.width, any.height); }, image);
  int halvings = 0;
  while (std::max(width, height) >> halvings > limits.maxSide) ++halvings;
  if (halvings > 0) {
    warnings.push_back({.severity = Severity::Warning,
                        .file = path,
                        .cause = "the image is " + std::to_string(width) + " by " + std::to_string(height) +
                                 " pixels, and this driver's limit is " + std::to_string(limits.maxSide) +
                                 " a side, so it is drawn with less detail"});
  }
  auto* blocks = std::get_if<assets::CompressedImage>(&image);
  if (blocks && canKeepBlocks(*blocks, halvings, limits)) {
    return sheetOfBlocks(std::move(*blocks), halvings, use);
  }
  return sheetOfImage(assets::toImage(std::move(image)), use, limits.maxSide);
}

TextureDescriptor descriptorOf(const SheetLayout& layout, const SheetPlace& place, const Sampling& sampling) {
  const unsigned flags =
      layout.flags | (sampling.repeats ? unsigned{kRepeats} : 0U) | (sampling.pixelated ? unsigned{kPixelated} : 0U);
  const Extent corner = extentOf(place.x, place.y), page = extentOf(place.pageWidth, place.pageHeight);
  return {{{corner.x, corner.y, layout.frame.x, layout.frame.y},
           {layout.stride.x, layout.stride.y, 1 / page.x, 1 / page.y},
           {static_cast<float>(place.page), static_cast<float>(sampling.columns),
            static_cast<float>(layout.coarsestLevel + 16 * layout.lastPartedLevel), static_cast<float>(flags)}}};
}

}  // namespace motes::render
