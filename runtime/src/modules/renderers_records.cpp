// Each renderer's records of motes/draw_list.h, as expressions. Their order here is their order in memory.
#include <algorithm>

#include "assets/mesh_geometry.h"
#include "base/vector_math.h"
#include "compile/beam_point.h"
#include "compile/drawn_state.h"
#include "compile/long_play.h"
#include "compile/look_parameters.h"
#include "compile/orientation.h"
#include "compile/renderer_plan.h"
#include "modules/material_slots.h"
#include "modules/renderers.h"
#include "program/color_math.h"
#include "program/range_reduction.h"

namespace motes {

using Kind = CompiledRenderer::Kind;

CompiledRenderer startRenderer(const RendererPlan& plan, const BlockView& block, Kind kind) {
  return {.kind = kind,
          .material = readMaterial(plan.emitter.effect, block),
          .materialSlot = plan.emitter.effect.compiled.uniformCount++,
          .layer = static_cast<int>(block.integer("layer")),
          .sortBias = block.real("sortBias")};
}

Expr finiteValue(ParticleBuilder& builder, const BlockView& block, std::string_view name) {
  return finiteOrZero(builder.value(block, name));
}

Basis effectAxes(const ParticleBuilder& builder) {
  const Expr shrink = 1 / max(builder.instanceScale(), 1e-12F);
  const auto axis = [&](const Expr& unit) { return builder.vectorToWorld(builder.vectorFromEffect(unit)) * shrink; };
  const Basis units;
  return {axis(units.x), axis(units.y), axis(units.z)};
}

namespace {

/// A word that no other instance or run has now.
Expr instanceOf(const ParticleBuilder& builder) {
  return builder.distinctForRun(builder.graph().uniform(uniforms::kSlot, {}), 0);
}

Expr unitAxis(ParticleBuilder& builder, const BlockView& block, std::string_view name) {
  return directionOr(finiteValue(builder, block, name), vec({0, 1, 0}));
}

/// `scrollTime` is how long the texture has scrolled for. For `fastest`, see withoutWholePeriods.
Expr uvOffsetOf(ParticleBuilder& builder, const BlockView& block, const Expr& scrollTime,
                Rate fastest = Rate::Particle) {
  // Any whole number would do for a texture, but a shader may draw a pattern that doesn't repeat.
  constexpr float kRepeats = 1024;
  const Expr offset = finiteValue(builder, block, "uvOffset");
  return withoutWholePeriods(offset + finiteValue(builder, block, "uvScroll") * scrollTime, kRepeats, fastest);
}

/// All of a strip's points share a clock, and drop the same repeats, or the texture would stretch between them.
Expr uvOffsetOfControlPoint(ParticleBuilder builder, const BlockView& block, CompiledRenderer& renderer) {
  if (renderer.kind == Kind::Ribbon) builder.set(attributes::kIndex, indexFromBase(builder, renderer));
  return uvOffsetOf(builder, block, block.has("uvScroll") ? *builder.variable("time") : 0, Rate::Instance);
}

/// The part that sprites, meshes and control points all hold.
struct Appearance : RecordValues {
  Appearance(ParticleBuilder& builder, const BlockView& block, CompiledRenderer& renderer, const Expr& textureOffset)
      : frame(flipbookFrame(builder, block, renderer.material)),
        additive(renderer.material.blend == Blend::Mixed ? finiteValue(builder, block, "additive") : 0) {
    const Material& material = renderer.material;
    erosion = finiteValue(builder, block, "erosion");
    uvOffset = textureOffset;
    const Expr intensity = finiteValue(builder, block, "intensity");
    color = builder.get(attributes::kColor) * finiteValue(builder, block, "tint") *
            vec({intensity, intensity, intensity, 1});
    const auto forShader = [&](const Expr& number) { return material.shader.empty() ? number : rolledOver(number); };
    age = forShader(builder.age());
    if (block.has("custom")) {
      const Expr given = builder.value(block, "custom", ValueType::Any);
      const auto part = [&](int index) { return index < given.width() ? forShader(given[index]) : Expr(0); };
      custom = vec({part(0), part(1), part(2), part(3)});
    }
    needsDetail = fillRecordForMaterial(builder, block, renderer, *this);
  }

  Expr frame, additive;
  bool needsDetail = false;
};

/// A draw::Birth.
Expr birthRecord(ParticleBuilder& builder, CompiledRenderer& renderer) {
  // The index takes a stream of its own, which an order by depth does without.
  const Expr rank = renderer.order == CompiledRenderer::Order::Depth ? builder.age() : birthOrder(builder, renderer);
  return vec(
      {rank, builder.get(attributes::kId)[0], instanceOf(builder), builder.graph().uniform(renderer.materialSlot)});
}

/// The length that facing its velocity adds to a sprite. Too little to see still says which way it points.
Expr stretchOf(DrawnParticle& particle, const BlockView& block) {
  return max(length(particle.velocity) * finiteValue(particle.builder, block, "stretch"), particle.size * 1e-3F);
}

/// From its position to its farthest corner, however it is turned.
Expr radiusOfSprite(DrawnParticle& particle, const BlockView& block, const Material& material, const Expr& sides) {
  const Expr corner = vec({0.5F + std::abs(material.pivot.x), 0.5F + std::abs(material.pivot.y)});
  if (material.facing == Facing::Velocity) return (length(sides) + abs(stretchOf(particle, block))) * length(corner);
  return length(vec({sides * corner, sides[0] * (0.5F * material.decal.depth)}));
}

/// The `up` and `right` of a SpriteDetail.
Basis spriteAxes(DrawnParticle& particle, const BlockView& block, const Material& material) {
  ParticleBuilder& builder = particle.builder;
  const Expr none = vec({0, 0, 0});
  const Facing facing = material.facing;
  if (facing == Facing::Velocity) {
    const Expr stretch = stretchOf(particle, block);
    const Expr turns = radians(withoutWholePeriods(anglesOfOrientation(builder), 360));
    return {isConstant(turns, 0) ? none : turns * vec({1, builder.handedness(), builder.handedness()}),
            normalize(headingOf(builder, particle.velocity)) * stretch};
  }
  if (material.geometry == Geometry::Decal) {
    // The cross product of its axes must come out of the surface, so it is its picture that is mirrored.
    const Basis flat{.x = vec({builder.handedness(), 0, 0}), .y = vec({0, 0, -1})};
    return surfaceAxes(builder, block) * (orientationOf(builder) * flat);
  }
  if (facing == Facing::Eye) return {none, builder.levelToWorld(vec({0, 1, 0}))};
  if (facing == Facing::Axis) {
    const std::optional<WorldPose> pose = worldPoseOf(builder, block);
    return {none, normalize((pose ? pose->axes : effectAxes(builder))(unitAxis(builder, block, "axis")))};
  }
  if (facing != Facing::Plane) return {none, none};
  const Expr normal = unitAxis(builder, block, "normal");
  const Expr right = directionOr(cross(vec({0, 1, 0}), normal), vec({1, 0, 0}));
  return effectAxes(builder) * (orientationOf(builder) * Basis{right, cross(normal, right), normal});
}

}  // namespace

std::vector<Expr> spriteRecord(DrawnParticle& particle, const BlockView& block, CompiledRenderer& renderer) {
  ParticleBuilder& builder = particle.builder;
  Material& material = renderer.material;
  const Appearance appearance(builder, block, renderer, uvOffsetOf(builder, block, builder.age()));
  const std::optional<WorldPose> pose = material.facing == Facing::Plane ? std::nullopt : worldPoseOf(builder, block);
  // A plane's axes are mirrored with the instance. The others come from the camera, so the picture has to be.
  const Expr mirror =
      pose || (material.facing == Facing::Plane && material.geometry != Geometry::Decal) ? 1 : builder.handedness();
  const Expr size = particle.size * finiteValue(builder, block, "scale");
  Expr scale = pose ? pose->scale : builder.get(attributes::kScale);
  if (block.has("sides")) scale = scale * vec({finiteValue(builder, block, "sides"), 1});
  Expr rotation = radians(withoutWholePeriods(builder.get(attributes::kRotation), 360));
  if (pose && material.facing != Facing::Axis) rotation = rotation + pose->roll;
  const bool turns = !isConstant(rotation, 0);
  std::vector<Expr> record{particle.position,
                           builder.graph().uniform(renderer.materialSlot),
                           size * (scale[0] * mirror),
                           size * scale[1],
                           turns ? rotation * mirror : 0,
                           appearance.frame,
                           appearance.color};

  material.hasDetail = material.facing != Facing::Camera || material.blend == Blend::Mixed ||
                       !material.shader.empty() || !isConstant(appearance.erosion, 0) ||
                       !isConstant(appearance.uvOffset, 0) || appearance.needsDetail;
  particle.radius = radiusOfSprite(particle, block, material, size * vec({scale[0], scale[1]}));
  if (material.hasDetail) {
    const Basis axes = spriteAxes(particle, block, material);
    record.insert(record.end(), {axes.y, appearance.erosion, axes.x, appearance.additive, appearance.uvOffset,
                                 builder.life(), appearance.age, appearance.custom});
  }
  record.push_back(birthRecord(builder, renderer));
  return record;
}

Basis headingAxes(const DrawnParticle& particle) {
  const Basis scaled = effectAxes(particle.builder);
  const Basis axes{normalize(scaled.x), normalize(scaled.y), normalize(scaled.z)};
  return axes *
         rotationUpTo(directionOr(axes.transposed(headingOf(particle.builder, particle.velocity)), vec({0, 1, 0})));
}

std::vector<Expr> meshRecord(DrawnParticle& particle, const BlockView& block, CompiledRenderer& renderer,
                             const Basis& axes) {
  ParticleBuilder& builder = particle.builder;
  const Appearance appearance(builder, block, renderer, uvOffsetOf(builder, block, builder.age()));
  return {particle.position,
          builder.graph().uniform(renderer.materialSlot),
          axes.x,
          appearance.erosion,
          axes.y,
          appearance.additive,
          axes.z,
          appearance.frame,
          appearance.color,
          appearance.uvOffset,
          builder.life(),
          appearance.age,
          appearance.custom,
          birthRecord(builder, renderer)};
}

namespace {

Basis meshAxes(DrawnParticle& particle, const BlockView& block, const CompiledRenderer& renderer) {
  ParticleBuilder& builder = particle.builder;
  const Basis mirror{.x = vec({builder.handedness(), 0, 0})};
  const Basis frame = renderer.facesCamera                 ? mirror
                      : block.text("facing") == "velocity" ? headingAxes(particle)
                                                           : effectAxes(builder);
  const Expr spin = builder.get(attributes::kRotation) * (renderer.facesCamera ? vec({0, 0, 1}) : vec({0, 1, 0}));
  const bool isBillboard = renderer.material.facing != Facing::Plane;
  const std::optional<WorldPose> pose = isBillboard ? worldPoseOf(builder, block) : std::nullopt;
  const Basis turned =
      pose ? billboardAxes(*pose, renderer.facesCamera) : frame * (orientationOf(builder) * rotationByDegrees(spin));
  const Expr size =
      (pose ? pose->scale : builder.get(attributes::kScale)) * (particle.size * finiteValue(builder, block, "scale"));
  const auto [low, high] = renderer.material.meshBounds;
  const Vec3 corner = highest(absolute(low), absolute(high));
  const auto scaledLength = [&](Vec3 own) { return length(size * vec({own.x, own.y, own.z})); };
  particle.radius = scaledLength(corner) + scaledLength(renderer.pivot);
  return {turned.x * size[0], turned.y * size[1], turned.z * size[2]};
}

/// The distance between a ribbon's births.
float ribbonSpacing(const EmitterContext& emitter, const BlockView& block) {
  if (block.has("spacing")) return block.real("spacing");
  // Not from the compiled spawners: those of an emitter that moves have become rates, and a run's are its source's.
  for (const BlockView& spawner :
       emitter.effect.enabledBlocks(emitter.desc.spawners, Family::Spawner, emitter.pointer + "/spawners")) {
    if (spawner.block().type == "distance" && std::holds_alternative<Constant>(spawner.value("spacing").form))
      return spawner.real("spacing");
  }
  return 0.1F;
}

/// How many fixed tiles were laid before a control point.
Expr tilesBefore(ParticleBuilder& builder, const BlockView& block) {
  if (const std::optional<std::size_t> tiles = tilesOfTrail(builder.emitter(), block)) return builder.get(*tiles)[0];
  const float tilesEach = ribbonSpacing(builder.emitter(), block) / block.real("tileLength");
  return mod(builder.get(attributes::kIndex) * tilesEach, kTilePeriod);
}

/// A draw::ControlPoint. `strand` is two words, and a lower `order` is nearer the newest end.
std::vector<Expr> controlPointRecord(DrawnParticle& particle, const BlockView& block, CompiledRenderer& renderer,
                                     const Expr& strand, const Expr& order, const Expr& life) {
  ParticleBuilder& builder = particle.builder;
  const Appearance appearance(builder, block, renderer, uvOffsetOfControlPoint(builder, block, renderer));
  const std::optional<WorldPose> pose = worldPoseOf(builder, block);
  Expr direction = vec({1, 0, 0}), halfWidth = 0.5F * particle.size * finiteValue(builder, block, "width");
  if (!renderer.facesCamera)
    direction = normalize((pose ? pose->axes : effectAxes(builder))(unitAxis(builder, block, "axis")));
  if (pose) halfWidth = halfWidth * pose->scale[0];
  const Expr side = direction * halfWidth;
  const float pivot = renderer.facesCamera ? 0 : block.real("pivot");
  particle.radius = (2 + 2 * std::abs(pivot)) * halfWidth;  // At the sharpest mitre.
  const Expr name = vec({builder.distinctForRun(strand[0], 1), apply(Op::Hash, {strand[1], instanceOf(builder)})});
  return {pivot == 0 ? particle.position : particle.position - side * (2 * pivot),
          select(particle.alive, order, kDeadControlPoint),
          side,
          appearance.erosion,
          appearance.color,
          appearance.uvOffset,
          life,
          appearance.age,
          appearance.custom,
          appearance.frame,
          appearance.additive,
          renderer.hasFixedTiles ? vec({apply(Op::Hash, {name[0], name[1]}), -tilesBefore(builder, block)}) : name};
}

CompiledRenderer startStrip(const RendererPlan& plan, const BlockView& block, Kind kind) {
  CompiledRenderer renderer = startRenderer(plan, block, kind);
  renderer.material.facing = Facing::Ribbon;
  renderer.facesCamera = block.text("facing") == "camera";
  renderer.smoothing = static_cast<int>(block.integer("smoothing"));
  if (block.has("maxGap")) renderer.maxGap = block.real("maxGap");
  if (block.text("mapping") == "tile") renderer.tileLength = block.real("tileLength");
  renderer.hasFixedTiles = block.text("mapping") == "fixed";
  if (block.text("mapping") != "stretch") renderer.material.repeats = true;
  return renderer;
}

}  // namespace

void planSprite(RendererPlan& plan, const BlockView& block) {
  constexpr std::array kFacings{Facing::Camera, Facing::Velocity, Facing::Axis, Facing::Plane, Facing::Eye};
  CompiledRenderer renderer = startRenderer(plan, block, Kind::Sprite);
  renderer.order = static_cast<CompiledRenderer::Order>(block.choice("order"));
  Material& material = renderer.material;
  material.facing = kFacings[block.choice("facing")];
  material.pivot = block.vec2("pivot");
  material.cameraOffset = block.real("cameraOffset");
  material.minPixels = block.real("minPixels");
  renderer.program = plan.program([&](DrawnParticle& particle) { return spriteRecord(particle, block, renderer); });
  plan.emitter.compiled.renderers.push_back(std::move(renderer));
}

void planTrail(RendererPlan& plan, const BlockView& block) {
  CompiledRenderer renderer = startStrip(plan, block, Kind::Trail);
  // A point stays a little past its time, so that the tail can shorten smoothly towards the next.
  const auto interval = block.real("interval");
  const bool isLocal = block.text("space") == "local";
  // A jump of the instance parts a head from its points only if it carries just one of the two along.
  const bool breaks = isLocal != plan.emitter.compiled.local;
  const auto strandOf = [breaks](const Expr& id, const auto& jumps) {
    return breaks ? vec({id[0], apply(Op::Hash, {id[1], jumps()})}) : id;
  };
  const auto pointRecord = [&](DrawnParticle& point) {
    ParticleBuilder& builder = point.builder;
    const Expr lifetime = max(builder.get(attributes::kLifetime) - interval, 1e-6F);
    builder.set(attributes::kLifetime, lifetime);
    const Expr strand = strandOf(builder.get(attributes::kParent), [&] { return builder.get(attributes::kJumps); });
    return controlPointRecord(point, block, renderer, strand, builder.age(), builder.age() / lifetime);
  };
  TrailPoints points = plan.trail(
      block,
      {.pointLifetime = [&](ParticleBuilder& builder) { return finiteValue(builder, block, "lifetime") + interval; },
       .interval = interval,
       .local = isLocal,
       .outputs = pointRecord});
  renderer.pointEmitter = points.emitter;
  renderer.pointProgram = std::move(points.program);
  renderer.program = plan.program([&](DrawnParticle& head) {
    ParticleBuilder& builder = head.builder;
    builder.moveTo(ParticleBuilder::Moment::Draw, 0, builder.time(), 0);
    const auto jumps = [&] { return builder.graph().uniform(uniforms::kJumps, {}); };
    return controlPointRecord(head, block, renderer, strandOf(builder.get(attributes::kId), jumps), -1, 0);
  });
  plan.emitter.compiled.renderers.push_back(std::move(renderer));
}

void planRibbon(RendererPlan& plan, const BlockView& block) {
  CompiledRenderer renderer = startStrip(plan, block, Kind::Ribbon);
  const auto strands = static_cast<float>(block.integer("strands"));
  const EmitterContext& emitter = plan.emitter;
  const bool breaks = !emitter.compiled.local && (!emitter.compiled.spawners.empty() || !emitter.inherits.isTarget ||
                                                  emitter.inherits.followsInstance);
  const auto chain = std::ranges::find_if(emitter.attributes,
                                          [](const Attribute& each) { return each.atBirth && each.name == "chain"; });
  renderer.program = plan.program([&](DrawnParticle& particle) {
    if (const std::optional<BeamPoint> point = findBeamPoint(particle.builder)) {
      return controlPointRecord(particle, block, renderer, vec({point->beam, 0}), point->along - 2,
                                particle.builder.life());
    }
    const Expr index = particle.builder.get(attributes::kIndex);
    const Expr dealt = strands > 1 ? mod(index, strands) : 0;
    const Expr strand = chain != emitter.attributes.end()
                            ? vec({wrappedCount(particle.builder.get(chain - emitter.attributes.begin())), dealt})
                            : vec({dealt, breaks ? particle.builder.get(attributes::kJumps) : 0});
    return controlPointRecord(particle, block, renderer, strand, -birthOrder(particle.builder, renderer),
                              particle.builder.life());
  });
  plan.emitter.compiled.renderers.push_back(std::move(renderer));
}

void planMesh(RendererPlan& plan, const BlockView& block) {
  CompiledRenderer renderer = startRenderer(plan, block, Kind::Mesh);
  renderer.facesCamera = block.text("facing") == "camera";
  renderer.pivot = block.vec3("pivot");
  Material& material = renderer.material;
  material.mesh = plan.emitter.effect.assetPath(block.text("mesh").empty() ? "builtin:cube" : block.text("mesh"));
  const MeshGeometry& geometry = plan.emitter.effect.mesh(material.mesh);
  material.meshBounds = geometry.bounds;
  material.drawsOpaqueFirst = geometry.hasTranslucentPart && !block.has("blend");
  if (material.drawsOpaqueFirst) material.blend = Blend::Alpha;
  if (geometry.isUnlit && !block.has("lighting")) material.lighting = 0;
  material.facing = renderer.facesCamera             ? Facing::Camera
                    : block.text("facing") == "axis" ? Facing::Axis
                                                     : Facing::Plane;
  material.doubleSided = block.flag("doubleSided");
  material.repeats = true;
  renderer.program = plan.program([&](DrawnParticle& particle) {
    return meshRecord(particle, block, renderer, meshAxes(particle, block, renderer));
  });
  plan.emitter.compiled.renderers.push_back(std::move(renderer));
}

void planLight(RendererPlan& plan, const BlockView& block) {
  const auto record = [&](DrawnParticle& particle) {
    ParticleBuilder& builder = particle.builder;
    const Expr offset = builder.vectorToWorld(builder.vectorFromEffect(finiteValue(builder, block, "offset")));
    const Expr radius = select(particle.alive, finiteValue(builder, block, "radius") * builder.instanceScale(), 0);
    particle.radius = length(offset) + abs(radius);
    const Expr color =
        shiftHue(builder.get(attributes::kColor) * finiteValue(builder, block, "tint"), hueShiftOf(builder));
    return std::vector<Expr>{particle.position + offset, radius,
                             color * vec({1, 1, 1, finiteValue(builder, block, "intensity")})};
  };
  plan.emitter.compiled.renderers.push_back({.kind = Kind::Light, .program = plan.program(record)});
}

}  // namespace motes
