// The renderers' behaviours, for their declarations in renderers.cpp.
#pragma once

#include "motes/draw_list.h"

namespace motes {

class BlockView;
struct EffectContext;
struct RendererPlan;

void planSprite(RendererPlan& plan, const BlockView& block);
void planTrail(RendererPlan& plan, const BlockView& block);
void planRibbon(RendererPlan& plan, const BlockView& block);
void planMesh(RendererPlan& plan, const BlockView& block);
void planLight(RendererPlan& plan, const BlockView& block);

/// The properties that sprites, trails, ribbons and meshes share.
Material readMaterial(EffectContext& effect, const BlockView& block);

}  // namespace motes
