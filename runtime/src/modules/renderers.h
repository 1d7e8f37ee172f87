// The renderers' behaviours, for their declarations in renderers.cpp.
#pragma once

#include <vector>

#include "effect/compiled_renderer.h"
#include "model/declaration.h"
#include "program/geometry.h"

namespace motes {

class BlockView;
struct DrawnParticle;
struct EffectContext;
struct RendererPlan;

void planSprite(RendererPlan& plan, const BlockView& block);
void planTrail(RendererPlan& plan, const BlockView& block);
void planRibbon(RendererPlan& plan, const BlockView& block);
void planMesh(RendererPlan& plan, const BlockView& block);
void planLight(RendererPlan& plan, const BlockView& block);

/// The properties that sprites, trails, ribbons and meshes share.
Material readMaterial(EffectContext& effect, const BlockView& block);

// These are declared beside their behaviours, in files of their own, from the parts that follow.
BlockDecl ringRenderer();
BlockDecl decalRenderer();
BlockDecl liquidRenderer();

/// A renderer with its `own` properties, and then a plain sprite's `scale`, material and ordering.
BlockDecl rendererLikeSprite(std::string_view type, std::string_view help, const std::vector<PropertyDecl>& own,
                             RendererBehaviour behaviour);
/// One that the declaration is known to have.
PropertyDecl& propertyToAdjust(BlockDecl& declaration, std::string_view name);

CompiledRenderer startRenderer(const RendererPlan& plan, const BlockView& block, CompiledRenderer::Kind kind);
/// A formula can give anything, and one bad number would spoil the bounds or spread through the bloom.
Expr finiteValue(ParticleBuilder& builder, const BlockView& block, std::string_view name);
/// The effect's axes in the world, without the scale that a particle's size already has.
Basis effectAxes(const ParticleBuilder& builder);
/// The effect's axes at unit length, turned the shortest way that points their y along the particle's heading.
Basis headingAxes(const DrawnParticle& particle);
/// Axes in the world whose y is the normal of what the particle was born on, as the block's `facing` chooses it.
Basis surfaceAxes(ParticleBuilder& builder, const BlockView& block);
/// A Sprite, its SpriteDetail if it needs one, and a draw::Birth.
std::vector<Expr> spriteRecord(DrawnParticle& particle, const BlockView& block, CompiledRenderer& renderer);
/// A MeshInstance with those axes, and a draw::Birth.
std::vector<Expr> meshRecord(DrawnParticle& particle, const BlockView& block, CompiledRenderer& renderer,
                             const Basis& axes);
/// A flipbook's frame, with the way to the next as its fraction.
Expr flipbookFrame(ParticleBuilder& builder, const BlockView& block, const Material& material);

/// How a particle stands in the world, with all that carries it.
struct WorldPose {
  Basis axes{};    ///< Of unit length.
  Expr scale = 1;  ///< Along those, in place of the particle's own `scale`.
  Expr roll = 0;   ///< Radians by which its top leans, as seen along its own Z.
};

PropertyDecl orientChoice();
/// None unless the renderer's `orient` asks for it.
std::optional<WorldPose> worldPoseOf(ParticleBuilder& builder, const BlockView& block);
/// The axes of a model that faces the camera, in the camera's space, or of one that swings about its Y.
Basis billboardAxes(const WorldPose& pose, bool facesCamera);

}  // namespace motes
