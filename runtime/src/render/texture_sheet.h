// A texture made ready for a GPU: its frames set apart, and its mipmaps built.
//
// A page is one texture of the graphics API. Small sheets share pages, and a large or compressed one has its own.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "assets/compressed/texture_file.h"
#include "render/texture_descriptor.h"

namespace motes::render {

/// What is left for the shader to do. shaders/sheets.glsl has the same bits.
enum TextureFlag : std::uint16_t {
  kRepeats = 1,
  kPixelated = 2,
  kStraightAlpha = 4,  ///< Colour must be multiplied by alpha.
  kEncoded = 8,        ///< Colour is sRGB, in a format that the hardware doesn't decode.
  kGrey = 16,
  kLacksZ = 32,
  kBottomUp = 64,
  kSharpAlpha = 128,  ///< A cut-out whose mipmaps were made elsewhere.
  kSigned = 256,
};

struct Extent {
  float x = 0, y = 0;
};

/// Where a sheet's frames are, in texels.
struct SheetLayout {
  int width = 0, height = 0;
  Extent frame{}, stride{};
  int coarsestLevel = 0;
  int lastPartedLevel = 0;  ///< Up to this level, no texel lies in two frames.
  unsigned flags = 0;
};

struct TextureSheet {
  SheetLayout layout{};
  std::optional<assets::BlockFormat> format{};  ///< Without one, it has four bytes a texel.
  bool isSrgb = false;                          ///< Whether the hardware is to decode it.
  std::vector<std::vector<std::uint8_t>> levels{};
};

struct TextureLimits {
  int maxSide = kMaxImageSide;
  std::bitset<16> formats{};  ///< By BlockFormat.
  /// Those whose sides must be multiples of 4, as WebGL has it.
  std::bitset<16> needsWholeBlocks{};
};

/// Blocks stay compressed where the limits allow. An image that is too large is halved until it fits, and `warnings`
/// then says so.
TextureSheet makeSheet(assets::StoredImage image, const TextureUse& use, const TextureLimits& limits,
                       const std::string& path, std::vector<Diagnostic>& warnings);

/// For a texture that must be read as it is, with the mipmaps that it has.
SheetLayout layOutAsGiven(int width, int height, int levels, const TextureUse& use);

/// Where in a page a sheet lies.
struct SheetPlace {
  int page = 0;  ///< An id that no other page has.
  int pageWidth = 0, pageHeight = 0;
  int x = 0, y = 0;
};

TextureDescriptor descriptorOf(const SheetLayout& layout, const SheetPlace& place, const Sampling& sampling);

}  // namespace motes::render
