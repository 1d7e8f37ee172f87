#include "gl/renderer/texture_pages.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "gl/core/state_guard.h"

namespace motes::gl {

struct TexturePage : render::Page {
  std::optional<Texture> owned{};  ///< The game's own texture has only a name.
  Name name = 0;
  bool hasMipmaps = true, isSrgb = false;
  std::size_t bytes = 0;
};

namespace {

static_assert(TexturePages::kFirstUnit + render::kPagesInDraw <= StateGuard::kTextureUnits);

/// A game with a few small textures needs only one small page. The levels are those of the largest sheet to share one.
constexpr int kFirstSharedSide = 1024, kSharedSide = 2048, kSharedCoarsestLevel = 7;

enum class Family { S3tc, Rgtc, Bptc, Etc2 };
struct GlFormat {
  Family family;
  Enum plain, srgb = 0;
};

GlFormat glFormatOf(assets::BlockFormat format) {
  using enum assets::BlockFormat;
  switch (format) {
    case Bc1Opaque: return {Family::S3tc, 0x83F0, 0x8C4C};
    case Bc1: return {Family::S3tc, 0x83F1, 0x8C4D};
    case Bc2: return {Family::S3tc, 0x83F2, 0x8C4E};
    case Bc3: return {Family::S3tc, 0x83F3, 0x8C4F};
    case Bc4: return {Family::Rgtc, 0x8DBB};
    case Bc4Signed: return {Family::Rgtc, 0x8DBC};
    case Bc5: return {Family::Rgtc, 0x8DBD};
    case Bc5Signed: return {Family::Rgtc, 0x8DBE};
    case Bc6h: return {Family::Bptc, 0x8E8F};
    case Bc6hSigned: return {Family::Bptc, 0x8E8E};
    case Bc7: return {Family::Bptc, 0x8E8C, 0x8E8D};
    case Etc2Opaque: return {Family::Etc2, 0x9274, 0x9275};
    case Etc2CutOut: return {Family::Etc2, 0x9276, 0x9277};
    case Etc2: return {Family::Etc2, 0x9278, 0x9279};
    case EacR: return {Family::Etc2, 0x9270};
    case EacRg: break;
  }
  return {Family::Etc2, 0x9272};
}

/// Browsers have extensions of their own, and most lack even the ETC2 that OpenGL ES promises. They list what they
/// have.
bool listsFormat(const Api& gl, const GlFormat& format) {
  std::vector<int> listed(gl.integer(kNumCompressedTextureFormats));
  if (!listed.empty()) gl.GetIntegerv(kCompressedTextureFormats, listed.data());
  const auto has = [&](Enum name) { return std::ranges::count(listed, static_cast<int>(name)) > 0; };
  return has(format.plain) && (format.srgb == 0 || has(format.srgb));
}

bool hasFamily(const Api& gl, Family family) {
  switch (family) {
    case Family::S3tc:
      return gl.hasExtension(gl.isEs ? "GL_EXT_texture_compression_s3tc_srgb" : "GL_EXT_texture_compression_s3tc");
    case Family::Bptc:
      return gl.hasExtension(gl.isEs ? "GL_EXT_texture_compression_bptc" : "GL_ARB_texture_compression_bptc");
    case Family::Etc2: return gl.hasExtension("GL_ARB_ES3_compatibility");
    case Family::Rgtc: break;
  }
  return !gl.isEs || gl.hasExtension("GL_EXT_texture_compression_rgtc");
}

render::TextureLimits limitsOf(const Api& gl) {
  render::TextureLimits limits{.maxSide = gl.integer(kMaxTextureSize)};
  for (std::size_t i = 0; i < limits.formats.size(); ++i) {
    const GlFormat format = glFormatOf(static_cast<assets::BlockFormat>(i));
    limits.formats[i] = hasFamily(gl, format.family) || (gl.isEs && listsFormat(gl, format));
    limits.needsWholeBlocks[i] = gl.isEs && format.family != Family::Etc2;
  }
  return limits;
}

int plainFormat(bool isSrgb) { return static_cast<int>(isSrgb ? kSrgb8Alpha8 : kRgba8); }

}  // namespace

TexturePages::TexturePages(const Api& gl) : gl_(gl), limits_(limitsOf(gl)) {
  // Samplers of our own, so that the game's textures need no particular settings.
  gl.SamplerParameteri(mipmapped_, kTextureMinFilter, kLinearMipmapLinear);
  gl.SamplerParameteri(flat_, kTextureMinFilter, kLinear);
  for (const Name sampler : {Name{mipmapped_}, Name{flat_}}) {
    for (const Enum wrap : {kTextureWrapS, kTextureWrapT}) gl.SamplerParameteri(sampler, wrap, kClampToEdge);
  }
}

void TexturePages::assignUnits(const Program& program) {
  for (int i = 0; i < int{render::kPagesInDraw}; ++i) {
    program.set(std::string("uPages[").append(std::to_string(i)).append("]").c_str(), kFirstUnit + i);
  }
}

std::shared_ptr<TexturePage> TexturePages::addOwnedPage(int width, int height, int coarsestLevel) {
  constexpr Enum kTextureMaxLevel = 0x813D;
  std::shared_ptr<TexturePage> page = pages_.add(width, height);
  page->name = page->owned.emplace(gl_);
  bindTexture(gl_, kFirstUnit, kTexture2D, page->name);
  gl_.TexParameteri(kTexture2D, kTextureMaxLevel, coarsestLevel);
  return page;
}

render::StoredSheet TexturePages::share(const render::TextureSheet& sheet) {
  const render::SheetLayout& layout = sheet.layout;
  int side = std::max(layout.width, layout.height) > kFirstSharedSide / 2 ? kSharedSide : kFirstSharedSide;
  for (int id = 1; id <= pages_.lastId(); ++id) {
    std::shared_ptr<TexturePage> page = pages_.find(id);
    if (!page || !page->packer || page->isSrgb != sheet.isSrgb) continue;
    side = kSharedSide;
    const auto room = page->packer->place(layout.width, layout.height, 1 << layout.coarsestLevel);
    if (!room) continue;
    bindTexture(gl_, kFirstUnit, kTexture2D, page->name);
    for (int level = 0; level < std::ssize(sheet.levels); ++level) {
      gl_.TexSubImage2D(kTexture2D, level, room->x >> level, room->y >> level, layout.width >> level,
                        layout.height >> level, kRgba, kUnsignedByte, sheet.levels[level].data());
    }
    return {std::move(page), layout, room->x, room->y};
  }

  side = std::min(side, limits_.maxSide);
  const std::shared_ptr<TexturePage> page = addOwnedPage(side, side, kSharedCoarsestLevel);
  page->isSrgb = sheet.isSrgb;
  page->packer.emplace(side);
  for (int level = 0; level <= kSharedCoarsestLevel; ++level, side /= 2) {
    gl_.TexImage2D(kTexture2D, level, plainFormat(sheet.isSrgb), side, side, 0, kRgba, kUnsignedByte, nullptr);
    page->bytes += std::size_t{4} * side * side;
  }
  return share(sheet);
}

render::StoredSheet TexturePages::upload(const render::TextureSheet& sheet) {
  forgetBindings();
  const render::SheetLayout& layout = sheet.layout;
  if (!sheet.format && std::max(layout.width, layout.height) <= kSharedSide / 2) return share(sheet);

  std::shared_ptr<TexturePage> page = addOwnedPage(layout.width, layout.height, layout.coarsestLevel);
  for (int level = 0; level < std::ssize(sheet.levels); ++level) {
    const std::vector<std::uint8_t>& bytes = sheet.levels[level];
    const int width = std::max(layout.width >> level, 1), height = std::max(layout.height >> level, 1);
    if (sheet.format) {
      const GlFormat format = glFormatOf(*sheet.format);
      gl_.CompressedTexImage2D(kTexture2D, level, sheet.isSrgb ? format.srgb : format.plain, width, height, 0,
                               static_cast<int>(bytes.size()), bytes.data());
    } else {
      gl_.TexImage2D(kTexture2D, level, plainFormat(sheet.isSrgb), width, height, 0, kRgba, kUnsignedByte,
                     bytes.data());
    }
    page->bytes += bytes.size();
  }
  return {std::move(page), layout, 0, 0};
}

render::StoredSheet TexturePages::borrow(const GameTexture& texture, const render::TextureUse& use) {
  std::shared_ptr<TexturePage> page = pages_.add(texture.width, texture.height);
  page->name = texture.name;
  page->hasMipmaps = texture.levels > 1;
  render::SheetLayout layout = render::layOutAsGiven(texture.width, texture.height, std::max(texture.levels, 1), use);
  if (!use.isData && !texture.readsLinear) layout.flags |= render::kEncoded;
  if (!use.isData && !texture.isPremultiplied) layout.flags |= render::kStraightAlpha;
  if (texture.isBottomUp) layout.flags |= render::kBottomUp;
  return {std::move(page), layout, 0, 0};
}

std::size_t TexturePages::residentBytes() const {
  std::size_t bytes = 0;
  for (int id = 1; id <= pages_.lastId(); ++id) {
    if (const auto page = pages_.find(id)) bytes += page->bytes;
  }
  return bytes;
}

void TexturePages::bind(const Program& program, const render::PageSet& set) {
  if (boundProgram_ == &program && bound_.pages == set.pages) return;
  std::array<std::array<float, 4>, render::kPagesInDraw / 4> ids{};
  for (std::size_t i = 0; i < set.pages.size(); ++i) {
    const int id = set.pages[i];
    ids[i / 4][i % 4] = static_cast<float>(id);
    if (boundProgram_ && bound_.pages[i] == id) continue;
    // A spare unit is emptied, since what the game left there may be the very texture that is being drawn into.
    const std::shared_ptr<TexturePage> page = pages_.find(id);
    const Name sampler = !page ? 0 : page->hasMipmaps ? Name{mipmapped_} : Name{flat_};
    bindTexture(gl_, kFirstUnit + static_cast<int>(i), kTexture2D, page ? page->name : 0, sampler);
  }
  program.setRows("uPageIds", ids.data(), static_cast<int>(ids.size()));
  boundProgram_ = &program;
  bound_ = set;
}

}  // namespace motes::gl
