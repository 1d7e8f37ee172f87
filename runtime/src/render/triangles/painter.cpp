#include "render/triangles/painter.h"

#include <algorithm>
#include <glm/common.hpp>
#include <numeric>

namespace motes::render {
namespace {

constexpr std::array<Patch::Triangle, 2> kQuad{{{0, 1, 2}, {2, 1, 3}}};
/// Below this many pixels across, nobody sees how a picture falls off, so one layer will do.
constexpr float kSmallPicture = 6;
constexpr float kFaintestSpeck = 5.F / 255;

/// Not finite becomes 0.
glm::vec4 bounded(glm::vec4 color) {
  const auto part = [](float light) { return light > 0 ? std::min(light, 1e4F) : 0; };
  return {part(color.r), part(color.g), part(color.b), saturate(color.a)};
}

glm::vec4 inGamma(glm::vec4 color, float additive) {
  return glm::vec4(TransferCurves::get().srgb(glm::vec3(color)), 1 - additive) * color.a;
}

/// A darker screen loses more of its number for the same light. The scene may be brighter than it is taken to be, and
/// on one of middle brightness a step of light is about one of sRGB, so that is the least.
glm::vec4 subtracted(glm::vec4 color, glm::vec3 screen) {
  const TransferCurves& curves = TransferCurves::get();
  const glm::vec3 light = glm::vec3(color) * color.a;
  return {glm::max(screen - curves.shown(curves.lightOf(screen) - light), light), 0};
}

glm::vec4 sumOf(std::span<const glm::vec4> colors) {
  return std::accumulate(colors.begin(), colors.end(), glm::vec4(0));
}
bool isNarrow(Vec2 pixels, float limit) { return std::min(pixels.x, pixels.y) < limit; }
bool joinsScreen(const Material& material) {
  return material.blend != Blend::Multiply && material.blend != Blend::Subtract;
}

}  // namespace

void Painter::start(glm::vec2 viewport, Color background) {
  buffer.clear();
  background_ = TransferCurves::get().srgb(glm::vec3(toGlm(background)));
  screen.start(viewport, background_);
  owed_ = 0;
}

const Picture* Painter::pictureOf(const Paint& paint) {
  const Recipe& recipe = paint.recipe;
  const Vec2 repeats = recipe.movesUv ? Vec2{std::abs(recipe.uvScale.x), std::abs(recipe.uvScale.y)} : Vec2{1, 1};
  const Picture& picture =
      atlas.picture(recipe, paint.particle, {paint.pixels.x / repeats.x, paint.pixels.y / repeats.y}, baker);
  return atlas.isFull() || picture.summary.isEmpty() ? nullptr : &picture;
}

PictureSummary::Range Painter::fit(std::span<const PatchPoint> points, const Picture& picture, const Paint& paint,
                                   bool isSmall) {
  weights_.resize(points.size());
  if (paint.recipe.encoding != Recipe::Encoding::Fitted) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const glm::vec4 color = bounded(points[i].color);
      weights_[i] = {paint.recipe.encoding == Recipe::Encoding::Gamma ? inGamma(color, saturate(points[i].additive))
                                                                      : subtracted(color, points[i].behind)};
    }
    return {0, 0};
  }
  const PictureSummary& summary = picture.summary;
  goals_.resize(points.size());
  PictureSummary::Goal sum{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const PatchPoint& point = points[i];
    // The two edges of a piece of ribbon are alike.
    const PatchPoint* twin = i >= 2 ? &points[i - 2] : nullptr;
    const bool isTwin =
        twin && twin->behind == point.behind && twin->color == point.color && twin->additive == point.additive;
    goals_[i] = isTwin ? goals_[i - 2] : summary.goalOf(bounded(point.color), saturate(point.additive), point.behind);
    sum = {sum.bright + goals_[i].bright, sum.faint + goals_[i].faint, 0};
  }
  PictureSummary::Range range;
  if (isSmall || paint.recipe.isOpaque) {
    range.first = range.last = summary.nearest(sum);
  } else {
    for (const PictureSummary::Goal& goal : goals_) summary.include(goal, range);
    range.first = std::min(range.first, range.last);
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto weights = summary.weightsOf(goals_[i], range);
    for (int layer = 0; layer < range.count(); ++layer)
      weights_[i][layer] = glm::vec4(glm::min(weights[layer], 1.F), layer == 0 ? goals_[i].alpha : 0);
  }
  return range;
}

std::optional<Painter::Tiles> Painter::tilesOf(PictureSummary::Range range, const Picture& picture, const Paint& paint,
                                               bool hasAlpha, std::size_t points) {
  const auto tile = [&](int index) { return &atlas.tile(index, paint.recipe, paint.particle, baker); };
  Tiles tiles{.count = range.count(), .size = picture.size, .layers = {.stride = static_cast<std::uint32_t>(points)}};
  for (int layer = 0; layer < tiles.count; ++layer) tiles.light[layer] = tile(range[layer]);
  Layers& layers = tiles.layers;
  if (!joinsScreen(paint.material)) {
    layers.firstBlend = paint.material.blend == Blend::Multiply ? TriangleBlend::Multiply : TriangleBlend::Subtract;
  } else if (!premultiplied_) {
    if (hasAlpha) tiles.alpha = tile(Picture::kAlphaTile);
    layers.firstBlend = hasAlpha ? TriangleBlend::Alpha : TriangleBlend::Add;
    layers.laterBlend = TriangleBlend::Add;
  }
  layers.count = tiles.count + (tiles.alpha ? 1 : 0);
  return atlas.isFull() ? std::nullopt : std::optional(tiles);
}

void Painter::write(TriangleVertex* vertex, const Tiles& tiles, glm::vec2 position, glm::vec2 uv,
                    const Weights& weights) {
  const auto add = [&](const Tile* tile, glm::vec4 color) {
    if (!tile) return;
    *vertex = {{position.x, position.y},
               bytesOf(color),
               {tile->corner.x + uv.x * tiles.size.x, tile->corner.y + uv.y * tiles.size.y}};
    vertex += tiles.layers.stride;
  };
  add(tiles.alpha, {0, 0, 0, weights[0].a});
  const bool adds = tiles.layers.laterBlend == TriangleBlend::Add;
  for (int i = 0; i < tiles.count; ++i) add(tiles.light[i], adds ? glm::vec4(glm::vec3(weights[i]), 1) : weights[i]);
}

void Painter::paint(Patch& patch, const Paint& paint, Faces faces) {
  const Picture* picture = patch.triangles.empty() ? nullptr : pictureOf(paint);
  if (!picture) return;
  const PictureSummary::Range range = fit(patch.points, *picture, paint, paint.pixels.y < kSmallPicture);
  std::optional<Tiles> tiles =
      tilesOf(range, *picture, paint, paint.material.blend != Blend::Additive, patch.points.size());
  if (!tiles) return;
  TriangleVertex* vertices = buffer.addVertices(tiles->layers);
  for (std::size_t i = 0; i < patch.points.size(); ++i)
    write(vertices + i, *tiles, patch.points[i].screen, patch.points[i].uv, weights_[i]);

  const auto depthOf = [&](const Patch::Triangle& triangle) {
    return -(patch.points[triangle[0]].position.z + patch.points[triangle[1]].position.z +
             patch.points[triangle[2]].position.z) /
           3;
  };
  if (paint.recipe.isSolid) {
    for (const Patch::Triangle& triangle : patch.triangles)
      buffer.addSolid(triangle, tiles->layers, depthOf(triangle), bytesOf(tiles->meanOf(weights_[triangle[0]])));
    return;
  }
  if (faces == Faces::Sorted) {
    std::ranges::sort(patch.triangles, std::greater{}, depthOf);
    for (const Patch::Triangle& triangle : patch.triangles) buffer.add({&triangle, 1}, tiles->layers);
  } else {
    buffer.add(patch.triangles, tiles->layers);
  }
  if (joinsScreen(paint.material)) noteOnScreen(patch, *picture, *tiles, !isNarrow(paint.pixels, 2 * screen.cell()));
}

void Painter::noteOnScreen(const Patch& patch, const Picture& picture, const Tiles& tiles, bool isWide) {
  const glm::vec2 texels(picture.thumbnailWidth, picture.thumbnailHeight);
  for (const Patch::Triangle& triangle : patch.triangles) {
    const PatchPoint &a = patch.points[triangle[0]], &b = patch.points[triangle[1]], &c = patch.points[triangle[2]];
    const auto colorAt = [&](float u, float v, auto texelOf) {
      glm::vec4 sum(0);
      for (int i = 0; i < tiles.count; ++i) {
        sum += texelOf(*tiles.light[i]) *
               (weights_[triangle[0]][i] * (1 - u - v) + weights_[triangle[1]][i] * u + weights_[triangle[2]][i] * v);
      }
      return sum;
    };
    if (isWide) {
      screen.addTriangle(a.screen, b.screen, c.screen, [&](float u, float v) {
        const glm::vec2 at =
            glm::clamp((a.uv * (1 - u - v) + b.uv * u + c.uv * v) * texels, glm::vec2(0), texels - 1.F);
        const int texel = static_cast<int>(at.y) * picture.thumbnailWidth + static_cast<int>(at.x);
        return colorAt(u, v, [&](const Tile& tile) { return colorOf(atlas.thumbnail(tile)[texel]); });
      });
      continue;
    }
    screen.addThinTriangle(a.screen, b.screen, c.screen,
                           colorAt(1.F / 3, 1.F / 3, [](const Tile& tile) { return tile.mean; }));
  }
}

bool Painter::gathersEnough(std::span<glm::vec4> weights) {
  const glm::vec4 sum = sumOf(weights);
  const float strength = std::max({sum.r, sum.g, sum.b});
  if (strength >= kFaintestSpeck) return true;
  owed_ += strength;
  if (owed_ < kFaintestSpeck) return false;
  owed_ -= kFaintestSpeck;
  for (glm::vec4& weight : weights) weight *= kFaintestSpeck / strength;
  return true;
}

void Painter::paintSpeck(const Corners& corners, glm::vec4 color, float additive, float depth, const Paint& paint) {
  const Picture* picture = pictureOf(paint);
  if (!picture) return;
  const glm::vec2 middle = 0.5F * (corners[0] + corners[3]);
  const PatchPoint point{.color = color, .additive = additive, .behind = screen.at(middle)};
  const PictureSummary::Range range = fit({&point, 1}, *picture, paint, isNarrow(paint.pixels, kSmallPicture));
  Weights& weights = weights_[0];
  const std::span used = std::span(weights).first(range.count());
  if (weights[0].a == 0 && !gathersEnough(used)) return;
  std::optional<Tiles> tiles = tilesOf(range, *picture, paint, weights[0].a > 0, corners.size());
  if (!tiles) return;

  TriangleVertex* vertices = buffer.addVertices(tiles->layers);
  write(vertices, *tiles, corners[0], {0, 0}, weights);
  for (int layer = 0; layer < tiles->layers.count; ++layer, vertices += corners.size()) {
    const TriangleVertex first = vertices[0];
    for (unsigned i = 1; i < corners.size(); ++i) {
      vertices[i] = {{corners[i].x, corners[i].y},
                     first.color,
                     {first.uv.x + ((i & 1U) != 0 ? tiles->size.x : 0), first.uv.y + (i > 1 ? tiles->size.y : 0)}};
    }
  }
  glm::vec4 mean = tiles->meanOf(weights);
  if (paint.recipe.isSolid) {
    for (const Patch::Triangle& triangle : kQuad) buffer.addSolid(triangle, tiles->layers, depth, bytesOf(mean));
    return;
  }
  buffer.add(kQuad, tiles->layers);
  if (!joinsScreen(paint.material)) return;
  // Among bright specks the screen is not even, and a share of this one lands on pixels that are white already.
  const glm::vec3 filled = glm::min(glm::vec3(sumOf(used)) / (1.001F - point.behind), 1.F);
  mean *= glm::vec4(1.F - 0.8F * (1 - weights[0].a) * filled * glm::max(point.behind - background_, 0.F), 1);
  glm::vec2 length = corners[1] - corners[0], width = corners[2] - corners[0];
  if (paint.pixels.x < paint.pixels.y) std::swap(length, width);
  const auto note = [&](glm::vec2 at, float share) {
    screen.addLine(at - 0.5F * length, at + 0.5F * length, areaBetween(length, width) * share, mean);
  };
  if (isNarrow(paint.pixels, screen.cell())) return note(middle, 1);
  for (const float side : {-0.25F, 0.25F}) note(middle + side * width, 0.5F);
}

Rgba8 Painter::encode(glm::vec4 color, bool isGamma) const {
  if (isGamma) return bytesOf(inGamma(bounded(color), 0));
  const PictureSummary::Goal goal = white_.goalOf(bounded(color), 0, background_);
  return bytesOf({goal.bright, goal.alpha});
}

void Painter::paintPlain(const Corners& corners, Rgba8 color, std::optional<float> depth) {
  Layers layers{.stride = 4};
  if (!premultiplied_) layers = {0, 4, 2, TriangleBlend::Alpha, TriangleBlend::Add};
  // What is opaque blends in the same way, premultiplied or not.
  if (color.a == 255) layers.count = 1;
  TriangleVertex* vertices = buffer.addVertices(layers);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    vertices[i] = {{corners[i].x, corners[i].y}, color, atlas.white()};
    if (layers.count == 1) continue;
    vertices[i + 4] = vertices[i];
    vertices[i + 4].color.a = 255;
    vertices[i].color = {0, 0, 0, color.a};
  }
  if (depth) {
    for (const Patch::Triangle& triangle : kQuad) buffer.addSolid(triangle, layers, *depth, color);
    return;
  }
  buffer.add(kQuad, layers);
  screen.addLine(0.5F * (corners[0] + corners[2]), 0.5F * (corners[1] + corners[3]),
                 areaBetween(corners[1] - corners[0], corners[2] - corners[0]), colorOf(color));
}

}  // namespace motes::render
