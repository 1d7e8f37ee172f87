#include "bake/frames.h"

#include <algorithm>

namespace motes::bake {

Frames::Frames(const Effect& effect, const Plan& plan, Painter& painter, const Watch& watch)
    : effect_(effect), plan_(plan), painter_(painter), player_(effect, plan.settings, watch, plan.timing.wrap) {
  if (plan.timing.crossfadeFrames > 0) afterEnd_.emplace(effect, plan.settings, watch);
}

Layer Frames::paint(Player& player, double time, const Camera& camera) {
  player.advanceTo(time);
  player.world().extract(camera, list_);
  tints_ = tints_ || draws(list_, Blend::Multiply) || draws(list_, Blend::Subtract);
  distorts_ = distorts_ || draws(list_, Blend::Distort);
  Layer painted = painter_.paint(list_, plan_.render);
  for (Diagnostic& problem : painter_.diagnostics()) {
    // What is wrong within the effect is drawn as a placeholder. Anything else leaves no picture worth keeping.
    if (problem.pointer.empty() && problem.severity == Severity::Error) throw Failure(Error{{problem}});
    problem.severity = Severity::Warning;
    if (std::ranges::find(problems_, problem) == problems_.end()) problems_.push_back(problem);
  }
  return painted;
}

Layer Frames::layer(int frame) {
  const Timing& timing = plan_.timing;
  const Camera camera = plan_.cameraFor(frame);
  Layer painted = paint(player_, timing.timeOf(frame), camera);
  if (frame < timing.crossfadeFrames) {
    const float share = static_cast<float>(frame) / static_cast<float>(timing.crossfadeFrames);
    mix(painted, paint(*afterEnd_, timing.timeOf(timing.frames + frame), camera), 1 - share * share * (3 - 2 * share));
  }
  return painted;
}

void Frames::inspect(const Layer& layer) {
  constexpr float kNoticeable = 0.015F, kVisible = 1.0F / 255;
  showsAnything_ = showsAnything_ || (plan_.render.background && !(list_.batches().empty() && list_.grids().empty()));
  if (plan_.render.background) return;
  for (const Texel& texel : layer.texels) {
    const float cover = 1 - texel.through, light = std::ranges::max(texel.light), both = std::max(cover, light);
    showsAnything_ = showsAnything_ || both > kVisible;
    addsLight_ = addsLight_ || light > cover + kNoticeable;
    isTranslucent_ = isTranslucent_ || (both > kNoticeable && both < 1 - kNoticeable);
  }
}

stage::Picture Frames::picture(int frame) {
  Layer painted = layer(frame);
  inspect(painted);
  Texel outside;
  if (const std::optional<Color>& color = plan_.render.background) outside = {{color->r, color->g, color->b}, 0};
  if (painted.space == Space::Gamma) std::ranges::transform(outside.light, outside.light.begin(), toEncoded);
  feather(painted, plan_.feather, outside);
  convert(painted, plan_.space);
  return toPicture(painted, plan_.settings.alpha);
}

std::vector<Diagnostic> Frames::warnings() const {
  const Settings& settings = plan_.settings;
  std::vector<Diagnostic> all = problems_;
  const auto warn = [&](bool applies, std::string cause) {
    if (applies) all.push_back({.severity = Severity::Warning, .file = effect_.path(), .cause = std::move(cause)});
  };
  const std::string keepsLight = settings.isPng() ? "Premultiplied alpha" : "A background colour";
  warn(!showsAnything_, "nothing can be seen in any frame");
  warn(addsLight_ && settings.alpha == Alpha::Straight,
       "straight alpha can't hold additive light: it is right over black, and hides some of a brighter background. " +
           keepsLight + " keeps it");
  warn(isTranslucent_ && settings.format == Format::Gif,
       "a GIF's pixels are either clear or solid, so soft edges are dithered. A background colour keeps them");
  warn(tints_ && settings.isTransparent(),
       "multiply and subtract blending become a grey shadow, and lose any tint that they give to the background");
  warn(distorts_ && !settings.stage, "distortion is lost, since a baked frame can't bend what is behind it");
  warn(plan_.timing.crossfadeFrames > 0 && !settings.crossfade,
       "the loop is closed with a crossfade, since what is in it lasts for ever, acts on the rest, is one ribbon, or "
       "changes too much across it");
  return all;
}

}  // namespace motes::bake
