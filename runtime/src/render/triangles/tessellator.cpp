// What every patch goes through, and meshes: see shaders/mesh.vert and ring.vert.
#include "render/triangles/tessellator.h"

#include <glm/common.hpp>

namespace motes::render {

Tessellator::Tessellator(const DrawList& list, std::span<const Recipe* const> recipes, const View& view,
                         Painter& painter, TessellatorScratch& scratch)
    : list_(list),
      materials_(list.materials()),
      sprites_(list.sprites()),
      details_(list.details()),
      recipes_(recipes),
      view_(view),
      painter_(painter),
      scratch_(scratch),
      patch_(scratch.patch) {
  const std::size_t points = list.ribbonPoints().size();
  // Growing from empty would make just enough room each time.
  scratch.isJoined.resize(points);
  scratch.behindRibbons.resize(points);
  std::ranges::fill(scratch.isJoined, 0);
  std::ranges::fill(scratch.behindRibbons, std::nullopt);
  for (std::size_t i = 0; points > 0 && i < sprites_.size(); ++i) {
    if (materials_[static_cast<std::size_t>(sprites_[i].material)]->facing == Facing::Ribbon)
      scratch.isJoined[static_cast<std::size_t>(sprites_[i].frame)] = 1;
  }
}

namespace {

void shapeRing(const RingShape& shape, MeshVertex& vertex) {
  const int circle = static_cast<int>(std::lround(2 * vertex.uv.y)), outer = std::max(circle - 1, 0),
            inner = std::min(circle + 1, 2);
  const float u = vertex.uv.x, angle = shape.start + u * shape.sweep;
  const glm::vec3 outwards(std::cos(angle), 0, -std::sin(angle)), up(0, 1, 0);
  const auto between = [&](int a, int b) {
    return glm::vec2(shape.radii[a] - shape.radii[b], shape.heights[a] - shape.heights[b]);
  };
  const glm::vec2 slope = between(outer, inner) == glm::vec2(0) ? between(0, 2) : between(outer, inner);
  vertex.position = fromGlm(outwards * shape.radii[circle] + up * shape.heights[circle]);
  vertex.normal = fromGlm(normalizeOr(up * slope.x - outwards * slope.y, up));
  vertex.color = shape.colors[circle];
  if (shape.fadeIn > 0) vertex.color.a *= saturate(u / shape.fadeIn);
  if (shape.fadeOut > 0) vertex.color.a *= saturate((1 - u) / shape.fadeOut);
}

}  // namespace

void Tessellator::addMesh(std::size_t index) {
  const MeshInstance& instance = list_.meshes()[index];
  const Material& material = *materials_[static_cast<std::size_t>(instance.material)];
  const Recipe& recipe = *recipes_[static_cast<std::size_t>(instance.material)];
  const glm::vec3 origin = view_.position(instance.position);
  const glm::mat3 axes(view_.direction(instance.x), view_.direction(instance.y), view_.direction(instance.z));
  // Cofactors carry normals through an uneven scale, and still work when one side is flattened to nothing.
  glm::mat3 normals(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
  const float mirror = glm::dot(normals[0], axes[0]) < 0 ? -1 : 1;
  const float scale =
      std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}) * view_.pixelsInMetre(origin);
  if (!(scale > 0)) return;

  MeshLevels& levels = recipe.mesh->levels;
  const bool isRing = material.geometry == Geometry::Ring;
  const Mesh& mesh =
      isRing ? levels.whole() : levels.at(scale, painter_.screen.cell() * (recipe.readsVertices ? 1 : 5));
  patch_.clear();
  for (MeshVertex vertex : mesh.vertices) {
    if (isRing) shapeRing(list_.ringShapes()[index], vertex);
    patch_.points.push_back({.position = origin + axes * toGlm(vertex.position),
                             .normal = normals * toGlm(vertex.normal) * mirror,
                             .uv = {vertex.uv.x, vertex.uv.y},
                             .uvOffset = {instance.surface.uvOffset.x, instance.surface.uvOffset.y},
                             .color = toGlm(instance.color) * toGlm(vertex.color),
                             .additive = additiveShare(material, instance.additive)});
  }

  // A back is lit from its own side, so it takes a second copy of its points.
  const bool showsBacks = material.doubleSided && !(recipe.isOpaque && levels.isClosed() && !recipe.hasHoles);
  const auto count = static_cast<std::uint32_t>(patch_.points.size());
  for (std::uint32_t i = 0; showsBacks && i < count; ++i) {
    PatchPoint back = patch_.points[i];
    back.normal = -back.normal;
    patch_.points.push_back(back);
  }
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::uint32_t a = mesh.indices[i], b = mesh.indices[i + 1], c = mesh.indices[i + 2];
    const PatchPoint &p = patch_.points[a], &q = patch_.points[b], &r = patch_.points[c];
    // Judged by the normals and not the winding, which a mirrored particle or camera reverses.
    const glm::vec3 face = glm::cross(q.position - p.position, r.position - p.position);
    const float towardsEye = view_.isOrthographic() ? face.z : -glm::dot(face, p.position);
    const bool isBack = (glm::dot(face, p.normal + q.normal + r.normal) < 0) != (towardsEye < 0);
    if (!isBack) patch_.triangles.push_back({a, b, c});
    if (isBack && showsBacks) patch_.triangles.push_back({a + count, b + count, c + count});
  }
  patch_.dropUnusedPoints();
  right_ = {1, 0, 0};
  up_ = {0, 1, 0};

  PixelInputs particle = inputsOf(instance.color, instance.frame, instance.erosion, instance.surface);
  // A picture usually goes round a mesh.
  const float pixels = scale * levels.size();
  const Paint paint{material, recipe, particle, {2.5F * pixels, isRing ? 0.5F * pixels : pixels}};
  finish(paint, material.blend == Blend::Additive ? Painter::Faces::Flat : Painter::Faces::Sorted);
}

void Tessellator::runAtPoints(const Paint& paint, MaterialStage stage) {
  MaterialBaker& baker = painter_.baker;
  paint.recipe.loadForVertices(stage, baker);
  for (std::span rest(patch_.points); !rest.empty();) {
    const std::span points = rest.first(std::min(rest.size(), PixelRunner::kMostPixels));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const PatchPoint& point = points[i];
      PixelInputs& inputs = baker.inputs()[i] = paint.particle;
      inputs.uv = {point.uv.x, point.uv.y};
      inputs.uvOffset = {point.uvOffset.x, point.uvOffset.y};
      inputs.tint = std::bit_cast<Color>(point.color);
      inputs.position = view_.worldPosition(point.position);
      inputs.normal = view_.worldDirection(normalizeOr(point.normal, {0, 0, 1}));
      inputs.view = view_.worldDirection(view_.towardsEye(point.position));
      inputs.right = view_.worldDirection(right_);
      inputs.up = view_.worldDirection(up_);
      inputs.cameraDistance = view_.distanceOf(point.position);
    }
    const std::span<const PixelOutputs> outputs = baker.run(paint.material, points.size(), stage);
    for (std::size_t i = 0; i < points.size(); ++i) {
      PatchPoint& point = points[i];
      if (stage == MaterialStage::Vertex) {
        point.position += view_.direction(outputs[i].offset) * paint.material.vertexOffset;
        continue;
      }
      point.color =
          shade(toGlm(outputs[i].color) * glm::vec4(1, 1, 1, outputs[i].fade), point.position, point.normal, paint) +
          glm::vec4(toGlm(outputs[i].emission), 0);
      if (paint.recipe.isOpaque) point.color.a = point.color.a < 0.5F ? 0 : 1;
    }
    rest = rest.subspan(points.size());
  }
}

glm::vec4 Tessellator::shade(glm::vec4 color, glm::vec3 position, glm::vec3 normal, const Paint& paint) const {
  const Recipe& recipe = paint.recipe;
  if (!recipe.tintsColor || recipe.isBroken) color = {1, 1, 1, color.a};
  if (!recipe.tintsAlpha) color.a = 1;
  const Material& material = paint.material;
  const float lighting = material.geometry == Geometry::Liquid ? material.liquid.lighting : material.lighting;
  if (lighting <= 0) return color;
  const glm::vec3 lit = view_.lit(color, position, normalizeOr(normal, {0, 0, 1}),
                                  {recipe.mesh ? 0 : 0.5F, recipe.highlight, recipe.roughness});
  return {glm::mix(glm::vec3(color), lit, lighting), color.a};
}

void Tessellator::finish(const Paint& paint, Painter::Faces faces, bool knowsBehind) {
  const Recipe& recipe = paint.recipe;
  if (paint.material.vertexOffset != 0 && paint.material.program) runAtPoints(paint, MaterialStage::Vertex);
  patch_.cutAtDepth(view_.nearest());
  if (patch_.points.empty()) return;
  if (recipe.readsVertices) runAtPoints(paint, MaterialStage::Pixel);
  const glm::vec3 middle = 0.5F * (patch_.points.front().position + patch_.points.back().position);
  const float fade =
      recipe.fadesWithDistance ? recipe.fadeAt(view_.distanceOf(middle), paint.particle, painter_.baker) : 1;

  for (PatchPoint& point : patch_.points) {
    if (!recipe.readsVertices) point.color = shade(point.color, point.position, point.normal, paint);
    point.color.a *= fade;
    point.screen = view_.pixelOf(point.position);
    if (!std::isfinite(point.screen.x + point.screen.y + point.position.z)) return;
    if (!knowsBehind) point.behind = painter_.screen.at(point.screen);
    const Vec2 uv = recipe.pictureUv({point.uv.x, point.uv.y}, {point.uvOffset.x, point.uvOffset.y});
    point.uv = {uv.x, uv.y};
  }
  patch_.wrapUvs(recipe.repeats);
  painter_.paint(patch_, paint, faces);
}

}  // namespace motes::render
