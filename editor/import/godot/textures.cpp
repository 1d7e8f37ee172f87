#include <algorithm>
#include <bit>

#include "import/core/text.h"
#include "import/godot/assets.h"
#include "import/godot/curves.h"

namespace motes::foreign::godot {
namespace {

constexpr int kDeepestTextures = 8;

/// The pixels of an Image resource.
class Pixels {
 public:
  explicit Pixels(const Object& texture) {
    if (!texture.problem.empty()) throw ImportError(texture.problem);
    const Variant* data = texture.resource("image").find("data");
    const auto member = [&](const char* key) -> const Variant& {
      const Variant* found = data ? data->find(key) : nullptr;
      if (!found) throw ImportError("the scene doesn't hold its pixels");
      return *found;
    };
    width = static_cast<std::int64_t>(rounded(member("width").number));
    height = static_cast<std::int64_t>(rounded(member("height").number));
    const auto* format = std::ranges::find(kFormats, member("format").text, &Layout::name);
    if (format == std::end(kFormats))
      throw ImportError("the image format " + inQuotes(member("format").text) + " is not read");
    layout_ = *format;
    const Variant& packed = member("data");
    if (!packed.items.empty()) bytes_ = decodeBase64(packed.name()).value_or("");
    for (const double byte : packed.numbers) bytes_ += static_cast<char>(static_cast<int>(rounded(byte)));
    if (width < 1 || height < 1 || width * height > std::ssize(bytes_) / (layout_.channels * layout_.size)) {
      throw ImportError("its pixels are damaged or cut short");
    }
  }

  [[nodiscard]] Rgba at(std::size_t pixel) const {
    Rgba color{0, 0, 0, 1};
    for (int channel = 0; channel < layout_.channels; ++channel) {
      std::uint32_t bits = 0;
      for (int byte = layout_.size; byte-- > 0;) {
        bits =
            bits << 8U | static_cast<std::uint8_t>(bytes_[(pixel * layout_.channels + channel) * layout_.size + byte]);
      }
      color[channel] = layout_.size == 1 ? bits / 255.0 : rounded(std::bit_cast<float>(bits));
    }
    if (layout_.name.starts_with('L')) return {color[0], color[0], color[0], layout_.channels == 2 ? color[1] : 1};
    return color;
  }

  std::int64_t width, height;

 private:
  struct Layout {
    std::string_view name;
    int channels, size;
  };
  static constexpr Layout kFormats[] = {{"Lum8", 1, 1},     {"LumAlpha8", 2, 1}, {"Red8", 1, 1},   {"RedGreen", 2, 1},
                                        {"RGB8", 3, 1},     {"RGBA8", 4, 1},     {"RFloat", 1, 4}, {"RGFloat", 2, 4},
                                        {"RGBFloat", 3, 4}, {"RGBAFloat", 4, 4}};

  Layout layout_{};
  std::string bytes_;
};

Image painted(std::int64_t width, std::int64_t height, const std::function<Rgba(int x, int y)>& paint) {
  Image image = blankImage(width, height);
  auto byte = image.pixels.begin();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      for (const double part : paint(x, y))
        *byte++ = static_cast<std::uint8_t>(std::lround(std::clamp(part, 0.0, 1.0) * 255));
    }
  }
  return image;
}

Image gradientImage(const Object& texture) {
  enum class Fill { Linear, Radial, Square };
  enum class Repeat { No, Repeat, Mirror };
  const bool is1d = texture.type == "GradientTexture1D";
  const int width = texture.whole("width", is1d ? 256 : 64), height = is1d ? 1 : texture.whole("height", 64);
  const Object source = texture.resource("gradient");
  if (!source || !source.problem.empty()) throw ImportError("its gradient is missing");
  const Gradient gradient(source);
  std::array<Rgba, 1024> colors{};
  for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = gradient.at(static_cast<double>(i) / (colors.size() - 1));

  const Vector from = texture.vector("fill_from"), way = texture.vector("fill_to", kAxisX) - from;
  const auto fill = static_cast<Fill>(texture.whole("fill"));
  const auto repeat = static_cast<Repeat>(texture.whole("repeat"));
  const auto widest = [](Vector v) { return std::max(std::abs(v.x), std::abs(v.y)); };
  return painted(width, height, [&](int x, int y) {
    if (length(way) < 1e-9) return colors[0];
    const Vector position = Vector{x / std::max(width - 1.0, 1.0), y / std::max(height - 1.0, 1.0), 0} - from;
    double offset = fill == Fill::Radial   ? length(position) / length(way)
                    : fill == Fill::Square ? widest(position) / widest(way)
                                           : dot(position, way) / dot(way, way);
    if (repeat == Repeat::Repeat) offset -= std::floor(offset);
    if (repeat == Repeat::Mirror) offset = std::abs(offset - 2 * std::round(offset / 2));
    return colors[std::lround(std::clamp(offset, 0.0, 1.0) * (colors.size() - 1))];
  });
}

Picture pictureOf(const Object& texture, int depth = 0) {
  if (depth == kDeepestTextures) throw ImportError("it is made from itself");
  if (!texture) throw ImportError("it is made from no picture");
  if (texture.section->tag == "ext_resource") return decodePicture(texture.readFile());
  if (texture.type.starts_with("GradientTexture")) return {gradientImage(texture)};
  if (texture.type == "CanvasTexture") return pictureOf(texture.resource("diffuse_texture"), depth + 1);
  if (texture.type == "ImageTexture") {
    const Pixels pixels(texture);
    return {painted(pixels.width, pixels.height, [&](int x, int y) { return pixels.at(y * pixels.width + x); })};
  }
  if (texture.type != "AtlasTexture") throw ImportError("a " + texture.type + " is not converted");
  Picture atlas = pictureOf(texture.resource("atlas"), depth + 1);
  const std::vector<double> region = texture.numbers("region", 4);
  if (region.empty()) return atlas;
  const auto side = [&](std::size_t part, int whole) {
    return region[part] == 0 ? whole : static_cast<int>(region[part]);
  };
  return {cropped(atlas.image, side(0, 0), side(1, 0), side(2, atlas.image.width), side(3, atlas.image.height))};
}

PictureOptions optionsOf(const Object& texture, SourceFiles& files) {
  if (!texture || texture.section->tag != "ext_resource") return {};
  return readPictureOptions(files, texture.path, texture.namedIn->path);
}

}  // namespace

bool isPixelated(const Object& texture, SourceFiles& files) {
  constexpr int kFilter = 4;
  const Object whole = texture.type == "AtlasTexture" ? texture.resource("atlas") : texture;
  if (whole.type == "ImageTexture") return (whole.whole("flags", kFilter) & kFilter) == 0;
  return optionsOf(whole, files).isPixelated;
}

Texture Textures::get(const Object& resource, const std::string& user, TextureUse use) {
  const auto [entry, isNew] = known_.try_emplace({resource.section, use});
  if (!isNew) return entry->second;
  const std::string name = resource.path.empty() ? user : resource.path;
  const PictureOptions options = optionsOf(resource, conversion_.files);
  const std::optional<Picture> picture = conversion_.tryPicture(name, [&] {
    Picture found = pictureOf(resource);
    if (use.alpha == AlphaEdit::Unpremultiply) {
      if (!options.premultiplies) found = conversion_.unpremultiplied(std::move(found), true);
    } else {
      if (options.premultiplies) found = withAlpha(std::move(found), AlphaEdit::Premultiply);
      found = withAlpha(std::move(found), use.alpha);
    }
    return use.alongTrail ? Picture{transposed(found.image)} : found;
  });
  if (resource.find("margin")) conversion_.warn("not converted: the margin of the AtlasTexture of " + inQuotes(user));
  if (resource.flag("use_hdr")) conversion_.warn("not converted: use_hdr in the texture of " + inQuotes(user));
  if (!picture) return entry->second;
  entry->second = conversion_.addTexture(name, *picture);
  entry->second.width *= options.svgScale;
  entry->second.height *= options.svgScale;
  return entry->second;
}

std::vector<Rgba> texelsOf(const Object& texture, std::size_t most) {
  const Pixels pixels(texture);
  if (pixels.width * pixels.height > std::int64_t{2048} * 2048) throw ImportError("it is larger than 2048 by 2048");
  std::vector<Rgba> texels(std::min<std::size_t>(pixels.width * pixels.height, most));
  for (std::size_t i = 0; i < texels.size(); ++i) texels[i] = pixels.at(i);
  return texels;
}

}  // namespace motes::foreign::godot
