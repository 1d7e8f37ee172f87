// Sprites and ribbons: see shaders/sprite.vert.
#include <glm/gtc/quaternion.hpp>

#include "render/triangles/tessellator.h"

namespace motes::render {
namespace {

/// A host may have no antialiasing, and would then miss what is thinner. So that is widened, and made fainter.
constexpr float kThinnest = 2;
/// A sprite is cut into pieces of about this many of the ScreenEstimate's cells.
constexpr float kCellsInPiece = 2.5F;
constexpr int kMostPieces = 10;
/// The same two, in pixels, where a material's program runs at the vertices.
constexpr float kProgramPiece = 3;
constexpr int kMostProgramPieces = 32;

int piecesFor(float pieces, int least, int most) {
  return std::max(pieces < static_cast<float>(most) ? static_cast<int>(pieces) + 1 : most, least);
}

/// Gives what that leaves of its alpha.
float widen(glm::vec3& side, float& pixels) {
  if (pixels >= kThinnest) return 1;
  const float share = std::exchange(pixels, kThinnest) / kThinnest;
  side /= std::max(share, 1e-6F);
  return share;
}

}  // namespace

Tessellator::Quad Tessellator::quadOf(const Sprite& sprite, const SpriteDetail& detail,
                                      const Material& material) const {
  const glm::vec3 middle = view_.position(sprite.position);
  glm::vec3 right(1, 0, 0), up(0, 1, 0), toEye(0, 0, 1);
  float stretch = 0;
  if (material.facing != Facing::Camera) {
    const glm::vec3 axis = view_.direction(detail.up);
    toEye = view_.towardsEye(middle);
    if (material.facing == Facing::Velocity) {
      const glm::vec3 seen = axis - toEye * glm::dot(axis, toEye);
      stretch = glm::length(seen);
      right =
          normalizeOr(glm::cross(seen / std::max(glm::length(axis), 1e-20F) + glm::vec3(0, 1e-4F, 0), toEye), right);
    } else {
      right = material.facing == Facing::Plane ? view_.direction(detail.right)
                                               : normalizeOr(glm::cross(axis, toEye), right);
    }
    up = material.facing == Facing::Plane || material.facing == Facing::Axis ? axis : glm::cross(toEye, right);
  }

  const glm::vec2 given(sprite.width, sprite.height);
  const glm::vec2 size =
      material.minPixels == 0
          ? given
          : glm::sign(given) * glm::max(glm::abs(given), material.minPixels / view_.pixelsInMetre(middle));
  const float sine = sprite.rotation == 0 ? 0 : std::sin(sprite.rotation),
              cosine = sprite.rotation == 0 ? 1 : std::cos(sprite.rotation);
  // Its sides, along `right`, `up` and the way to the eye.
  glm::vec3 across(cosine, sine, 0), upright(-sine, cosine, 0), gain(1);
  if (material.facing == Facing::Velocity) {
    if (detail.right != Vec3{}) {
      const glm::quat tilt(toGlm(detail.right));
      across = tilt * across;
      upright = tilt * upright;
    }
    const glm::vec2 shares(std::abs(across.y), std::abs(upright.y));
    const float extent = glm::dot(shares, glm::abs(size));
    if (extent > 1e-9F) gain.y = std::max(glm::dot(shares, glm::abs(given)) + stretch, extent) / extent;
  }
  const glm::mat3 frame(right, up, toEye);
  Quad quad{.across = frame * (across * gain * size.x), .up = frame * (upright * gain * size.y)};
  quad.middle = middle - quad.across * material.pivot.x - quad.up * material.pivot.y;
  if (material.lighting > 0 || material.program || material.geometry == Geometry::Liquid) {
    // A billboard stands for something round, so it is lit as a dome.
    const float lean = material.facing == Facing::Plane ? 0 : 2.5F;
    quad.leanAcross = frame * across * std::copysign(lean, size.x);
    quad.leanUp = frame * upright * std::copysign(lean, size.y);
    quad.face = glm::cross(frame * across, frame * upright);
    if (glm::dot(quad.face, toEye) < 0) quad.face = -quad.face;
  }
  return quad;
}

float Tessellator::depthOfSprite(std::size_t index) const {
  const Sprite& sprite = sprites_[index];
  const Material& material = *materials_[static_cast<std::size_t>(sprite.material)];
  if (material.facing == Facing::Ribbon) {
    const std::span<const RibbonPoint> ends = list_.ribbonPoints().subspan(static_cast<std::size_t>(sprite.frame), 2);
    return -0.5F * (view_.position(ends[0].position).z + view_.position(ends[1].position).z);
  }
  const float depth = -view_.position(sprite.position).z - material.cameraOffset;
  if (material.facing != Facing::Plane) return depth;
  // What lies along the ground is behind all that stands on it.
  const Quad quad = quadOf(sprite, details_[index], material);
  return depth + 0.5F * (std::abs(quad.across.z) + std::abs(quad.up.z));
}

void Tessellator::addSprite(std::size_t index) {
  const Sprite& sprite = sprites_[index];
  const Material& material = *materials_[static_cast<std::size_t>(sprite.material)];
  const Recipe& recipe = *recipes_[static_cast<std::size_t>(sprite.material)];
  if (material.facing == Facing::Ribbon) return addRibbonPiece(sprite, material, recipe);
  static constexpr SpriteDetail kNoDetail{};
  const SpriteDetail& detail = material.hasDetail ? details_[index] : kNoDetail;
  Quad quad = quadOf(sprite, detail, material);
  if (recipe.isShaded) quad.leanAcross = quad.leanUp = {};
  const float scale = view_.pixelsInMetre(quad.middle), cell = painter_.screen.cell();
  PixelInputs particle = inputsOf(sprite.color, sprite.frame, detail.erosion, detail.surface);
  const Paint paint{material, recipe, particle, {glm::length(quad.across) * scale, glm::length(quad.up) * scale}};
  if (!(paint.pixels.x > 0 && paint.pixels.y > 0)) return;

  const float additive = additiveShare(material, detail.additive);
  const bool runsPrograms = recipe.readsVertices || material.vertexOffset != 0;
  const bool showsPictureOnce = !recipe.movesUv || (recipe.uvScale == Vec2{1, 1} && particle.uvOffset == Vec2{});
  const bool passesEye = -quad.middle.z - 0.5F * (std::abs(quad.across.z) + std::abs(quad.up.z)) <= view_.nearest();
  if (std::min(paint.pixels.x, paint.pixels.y) < 2 * cell && showsPictureOnce && !runsPrograms && !passesEye)
    return addSpeck(quad, additive, paint);

  const auto piecesAlong = [&](float pixels) {
    return runsPrograms ? piecesFor(pixels / kProgramPiece, 2, kMostProgramPieces)
                        : piecesFor(pixels / (kCellsInPiece * cell), material.lighting > 0 ? 2 : 1, kMostPieces);
  };
  const int columns = piecesAlong(paint.pixels.x), rows = piecesAlong(paint.pixels.y);
  patch_.clear();
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const glm::vec2 uv(static_cast<float>(column) / columns, static_cast<float>(row) / rows);
      const float x = uv.x - 0.5F, y = 0.5F - uv.y;
      patch_.points.push_back({.position = quad.middle + quad.across * x + quad.up * y,
                               .normal = quad.face + quad.leanAcross * x + quad.leanUp * y,
                               .uv = uv,
                               .uvOffset = {particle.uvOffset.x, particle.uvOffset.y},
                               .color = toGlm(sprite.color),
                               .additive = additive});
    }
  }
  patch_.joinAsGrid(columns, rows);
  right_ = glm::normalize(quad.across);
  up_ = glm::normalize(quad.up);
  finish(paint, Painter::Faces::Flat);
}

void Tessellator::addSpeck(Quad quad, float additive, Paint paint) {
  glm::vec4 color = shade(toGlm(paint.particle.tint), quad.middle, quad.face, paint);
  if (paint.recipe.fadesWithDistance)
    color.a *= paint.recipe.fadeAt(view_.distanceOf(quad.middle), paint.particle, painter_.baker);
  color.a = saturate(color.a) * widen(quad.across, paint.pixels.x) * widen(quad.up, paint.pixels.y);
  if (color.a <= 0) return;
  const glm::vec3 top = quad.middle + 0.5F * quad.up, bottom = quad.middle - 0.5F * quad.up, right = 0.5F * quad.across;
  const Painter::Corners corners{view_.pixelOf(top - right), view_.pixelOf(top + right), view_.pixelOf(bottom - right),
                                 view_.pixelOf(bottom + right)};
  const glm::vec2 sum = corners[0] + corners[1] + corners[2] + corners[3];
  if (std::isfinite(sum.x + sum.y)) painter_.paintSpeck(corners, color, additive, -quad.middle.z, paint);
}

void Tessellator::lookBehindStrand(std::size_t point) {
  while (point > 0 && scratch_.isJoined[point - 1] != 0) --point;
  do {
    const RibbonPoint& section = list_.ribbonPoints()[point];
    const glm::vec3 middle = view_.position(section.position), side = view_.direction(section.side);
    const auto behind = [&](glm::vec3 at) {
      return painter_.screen.at(-at.z > view_.nearest() ? view_.pixelOf(at) : glm::vec2(0));
    };
    const glm::vec3 centre = behind(middle);
    const bool isWide = glm::length(side) * view_.pixelsInMetre(middle) > painter_.screen.cell();
    scratch_.behindRibbons[point] = {
        {isWide ? behind(middle + 0.5F * side) : centre, centre, isWide ? behind(middle - 0.5F * side) : centre}};
  } while (scratch_.isJoined[point++] != 0);
}

void Tessellator::addRibbonPiece(const Sprite& piece, const Material& material, const Recipe& recipe) {
  const auto first = static_cast<std::size_t>(piece.frame);
  const std::span<const RibbonPoint> ends = list_.ribbonPoints().subspan(first, 2);
  if (!scratch_.behindRibbons[first]) lookBehindStrand(first);

  std::array<PatchPoint, 2> middles;
  std::array<glm::vec3, 2> sides{};
  float widest = 0;
  for (std::size_t i = 0; i < 2; ++i) {
    const RibbonPoint& end = ends[i];
    middles[i] = {.position = view_.position(end.position),
                  .uv = {end.along, 0.5F},
                  .uvOffset = {end.surface.uvOffset.x, end.surface.uvOffset.y},
                  .color = toGlm(end.color),
                  .additive = additiveShare(material, end.additive)};
    middles[i].normal = view_.towardsEye(middles[i].position);
    sides[i] = view_.direction(end.side);
    float pixels = 2 * glm::length(sides[i]) * view_.pixelsInMetre(middles[i].position);
    middles[i].color.a = saturate(middles[i].color.a) * widen(sides[i], pixels);
    widest = std::max(widest, pixels);
  }
  const float length =
      glm::distance(middles[0].position, middles[1].position) * view_.pixelsInMetre(middles[0].position);
  PixelInputs particle =
      inputsOf(ends[0].color, ends[0].frame, 0.5F * (ends[0].erosion + ends[1].erosion), ends[0].surface);
  const Paint paint{
      material, recipe, particle, {length / std::max(std::abs(ends[1].along - ends[0].along), 1e-4F), widest}};

  int rows = widest > 2 * painter_.screen.cell() ? 4 : 1;
  if (recipe.readsVertices || material.lighting > 0) rows = piecesFor(widest / kProgramPiece, 2, 6);
  // Two triangles shear the picture where a piece tapers.
  const float taper =
      std::abs(glm::length(sides[0]) - glm::length(sides[1])) * view_.pixelsInMetre(middles[0].position);
  const int columns = piecesFor(recipe.readsVertices ? length / kProgramPiece : 0, piecesFor(taper / 2, 1, kMostPieces),
                                kMostProgramPieces);
  patch_.clear();
  for (int row = 0; row <= rows; ++row) {
    const std::size_t part = 2 * row < rows ? 0 : 2 * row == rows ? 1 : 2;
    for (std::size_t i = 0; i < 2; ++i) middles[i].behind = (*scratch_.behindRibbons[first + i])[part];
    for (int column = 0; column <= columns; ++column) {
      const float along = static_cast<float>(column) / columns, v = static_cast<float>(row) / rows;
      const glm::vec3 side = glm::mix(sides[0], sides[1], along) * (1 - 2 * v);
      PatchPoint& point = patch_.points.emplace_back(column == 0         ? middles[0]
                                                     : column == columns ? middles[1]
                                                                         : mixed(middles[0], middles[1], along));
      point.position += side;
      point.normal += normalizeOr(side, {}) * (0.75F * std::abs(1 - 2 * v));
      point.uv.y = v;
    }
  }
  patch_.joinAsGrid(columns, rows);
  right_ = normalizeOr(middles[1].position - middles[0].position, {1, 0, 0});
  up_ = normalizeOr(sides[0] + sides[1], {0, 1, 0});
  finish(paint, Painter::Faces::Flat, true);
}

}  // namespace motes::render
