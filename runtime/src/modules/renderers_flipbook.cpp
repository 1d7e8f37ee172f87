// Which frame of a flipbook a particle shows.
#include "compile/particle_builder.h"
#include "modules/renderers.h"
#include "program/growth.h"

namespace motes {
namespace {

/// Of a frame: more than the rounding in a product such as lifetime times rate.
constexpr float kSlack = 1e-3F;

/// The frame at which to hold a flipbook that would reach `end` by the particle's death, counting on through its
/// repeats. It doesn't start over, or fade into starting over, to show less than `least` frames.
Expr frameToHold(const Expr& start, const Expr& end, float frames, float least) {
  const Expr restart = floor((end + 1) / frames) * frames;
  return select(end < restart + least, max(restart - 1, start), Interval::kLargest);
}

}  // namespace

Expr flipbookFrame(ParticleBuilder& builder, const BlockView& block, const Material& material) {
  if (material.frames == 1) return 0;
  const auto frames = static_cast<float>(material.frames);
  const bool isRandom = block.flag("randomStart");
  Expr start = floor(finiteValue(builder, block, "startFrame"));
  if (isRandom) start = start + floor(builder.random(block, "randomStart") * frames);
  if (block.text("animate") == "none") return mod(start, frames);

  // One that starts anywhere is a loop, with no first frame to flash.
  if (block.text("animate") == "rate") {
    const Expr rate = finiteValue(builder, block, "frameRate"), frame = start + builder.age() * rate;
    const Attribute& lifetime = builder.emitter().attributes[attributes::kLifetime];
    // Nor is the end of a very long life worth the precision that a comparison would cost its age.
    if (isRandom || lifetime.intervalAtBirth[0].low > kLargeValue) return mod(frame, frames);
    const Expr end = start + builder.get(attributes::kLifetime) * rate;
    return mod(min(frame, frameToHold(start, end, frames, 1 - kSlack)), frames);
  }

  // It ends on the last frame that its cycles reach, and doesn't fade on into the next.
  const Expr count = finiteValue(builder, block, "cycles") * frames;
  const Expr played = material.blendFrames ? builder.life() * max(count - 1, 0)
                                           : min(builder.life() * count, max(-floor(kSlack - count) - 1, 0));
  if (isConstant(start, 0) && isConstant(count, frames)) return played;
  if (isRandom) return mod(start + played, frames);
  return mod(min(start + played, frameToHold(start, start + count, frames, 1 + kSlack)), frames);
}

}  // namespace motes
