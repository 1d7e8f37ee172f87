#include "bake/plan.h"

#include <algorithm>
#include <cmath>

#include "bake/frames.h"
#include "stage/framing.h"

namespace motes::bake {
namespace {

constexpr int kMaxProbes = 24, kProbeSide = 192;
/// An automatic camera stands this many times farther back than the viewport's. So it sees all that it might keep,
/// and the frame is nearly free of perspective, as suits a picture that will be placed anywhere on a screen.
constexpr float kStandBack = 2.5F;
constexpr float kFeather = 0.08F;
constexpr int kMaxFlipbookSide = 256;

/// Evenly spread, with the first and the last.
std::vector<int> probedFrames(int frames) {
  const int count = std::min(frames, kMaxProbes);
  std::vector<int> chosen(count);
  for (int i = 1; i < count; ++i) chosen[i] = i * (frames - 1) / (count - 1);
  return chosen;
}

Shot aim(const Effect& effect, const Settings& settings, const Timing& timing, const Watch& watch) {
  Shot shot{settings.eyes, settings.targets, settings.loops, settings.orbit, settings.orthoHeight};
  if (!shot.eyes.empty() && !shot.targets.empty()) return shot;
  stage::Framing framing;
  Player player(effect, settings, watch, timing.wrap);
  for (const int frame : probedFrames(timing.frames)) {
    player.advanceTo(timing.timeOf(frame));
    framing.add(player.world());
  }
  const float aspect = settings.height ? static_cast<float>(*settings.width) / static_cast<float>(*settings.height) : 1;
  const Viewpoint viewpoint = framing.viewpoint(settings.hasOwnCamera() ? aspect : 1);
  const glm::vec3 back = (toGlm(viewpoint.eye) - toGlm(viewpoint.target)) * (settings.hasOwnCamera() ? 1 : kStandBack);
  if (shot.targets.empty()) shot.targets = {viewpoint.target};
  if (shot.eyes.empty()) {
    for (const Vec3 target : shot.targets) shot.eyes.push_back(toMotes(toGlm(target) + back));
  }
  return shot;
}

/// The interval that holds all but a trace of the weight, where the whole array spans -1 to 1.
Vec2 bulkOf(const std::array<float, kProbeSide>& weights) {
  constexpr float kStrays = 0.001F;
  float total = 0;
  for (const float weight : weights) total += weight;
  if (total == 0) return {-1, 1};
  const auto margin = [total](auto weight) {
    int skipped = 0;
    for (float dropped = *weight; dropped <= total * kStrays; dropped += *++weight) ++skipped;
    return 2 * static_cast<float>(skipped - 1) / kProbeSide;
  };
  return {margin(weights.begin()) - 1, 1 - margin(weights.rbegin())};
}

/// Draws small frames, to find the part of the view in which anything can be seen at any time.
Window findContent(const Effect& effect, Plan probe, Painter& painter, const Watch& watch) {
  constexpr float kFaintest = 0.03F;
  probe.render = {
      .width = kProbeSide, .height = kProbeSide, .supersample = 2, .isPlain = true, .space = probe.render.space};
  Frames frames(effect, probe, painter, watch);
  std::vector<float> strongest(std::size_t{kProbeSide} * kProbeSide);
  for (const int frame : probedFrames(probe.timing.frames)) {
    const Layer layer = frames.layer(frame);
    for (std::size_t i = 0; i < strongest.size(); ++i) {
      const Texel& texel = layer.texels[i];
      strongest[i] = std::max({strongest[i], 1 - texel.through, std::ranges::max(texel.light)});
    }
  }
  const float faintest = kFaintest * std::ranges::max(strongest);
  std::array<float, kProbeSide> columns{}, rows{};
  for (std::size_t i = 0; i < strongest.size(); ++i) {
    if (strongest[i] <= faintest) continue;
    columns[i % kProbeSide] += strongest[i];
    rows[kProbeSide - 1 - i / kProbeSide] += strongest[i];
  }
  const Vec2 x = bulkOf(columns), y = bulkOf(rows);
  return {{(x.x + x.y) / 2, (y.x + y.y) / 2}, {(x.y - x.x) / 2, (y.y - y.x) / 2}};
}

/// Sets the frame's size, and a window of its shape that holds the content with a margin.
void fitFrame(Plan& plan, Window content, float margin) {
  const Settings& settings = plan.settings;
  const float room = margin * 2 * std::min(content.halfSize.x, content.halfSize.y) / (1 - 2 * margin);
  const Vec2 half{content.halfSize.x + room, content.halfSize.y + room};
  const int longest = settings.width.value_or(settings.isPng() ? 256 : 512);
  const auto side = [&](float halfSide) {
    // Compressed textures are made of blocks of four.
    const float pixels = static_cast<float>(longest) * halfSide / std::max(half.x, half.y);
    return std::min(4 * static_cast<int>(std::ceil(pixels / 4)), longest);
  };
  plan.render.width = settings.height ? *settings.width : side(half.x);
  plan.render.height = settings.height ? *settings.height : side(half.y);
  const float aspect = static_cast<float>(plan.render.width) / static_cast<float>(plan.render.height);
  const float halfHeight = settings.hasOwnCamera() ? 1 : std::max(half.y, half.x / aspect);
  plan.shot.window = {content.middle, {halfHeight * aspect, halfHeight}};
}

/// As near to square as it can be, unless the columns are given.
void layOutSheet(Plan& plan) {
  const int frames = plan.timing.frames, width = plan.render.width, height = plan.render.height;
  const auto squarest = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(frames) * height / width)));
  plan.columns = std::min(plan.settings.columns.value_or(squarest), frames);
  plan.rows = (frames + plan.columns - 1) / plan.columns;
  if (!plan.settings.columns) plan.columns = (frames + plan.rows - 1) / plan.rows;
  if (std::max(plan.columns * width, plan.rows * height) > kMaxSheetSide) {
    throw Failure(plan.settings.output, std::to_string(frames) + " frames make a sheet of " +
                                            std::to_string(plan.columns * width) + " by " +
                                            std::to_string(plan.rows * height) + " pixels, and the most is " +
                                            std::to_string(kMaxSheetSide) + " a side; bake fewer or smaller frames");
  }
  if (plan.settings.writesFlipbook && std::max(plan.columns, plan.rows) > kMaxFlipbookSide) {
    throw Failure(plan.settings.output,
                  "a flipbook has at most " + std::to_string(kMaxFlipbookSide) + " columns and rows");
  }
}

}  // namespace

Camera Plan::cameraFor(int frame) const {
  // A loop's end is the next first frame.
  return shot.cameraAt(static_cast<double>(frame) / std::max(timing.frames - (settings.loops ? 0 : 1), 1));
}

Plan makePlan(const Effect& effect, const Settings& settings, Painter& painter, Watch& watch) {
  watch.report({Progress::Phase::Playing});
  Plan plan{.settings = settings, .timing = chooseTiming(effect, settings, watch)};
  plan.render = {.isPlain = settings.isPlain, .space = effect.blendsInGamma() ? Space::Gamma : Space::Linear};
  if (!settings.isTransparent()) plan.render.background = settings.background.value_or(Color{0, 0, 0, 1});
  plan.space = settings.space.value_or(settings.alpha == Alpha::Premultiplied ? plan.render.space : Space::Gamma);

  watch.report({Progress::Phase::Framing});
  plan.shot = aim(effect, settings, plan.timing, watch);
  if (settings.hasOwnCamera()) {
    fitFrame(plan, {}, 0);
  } else {
    fitFrame(plan, findContent(effect, plan, painter, watch), kFeather);
  }
  // Bloom and strays reach past any frame, and its edge would show as a box.
  plan.feather = settings.feather.value_or(settings.isTransparent() && !settings.hasOwnCamera() ? kFeather : 0);
  // Only now, so that the framing sees the effect alone.
  plan.render.stage = settings.stage;
  plan.render.supersample = settings.supersample.value_or(2);
  if (settings.format == Format::Sheet) layOutSheet(plan);
  return plan;
}

}  // namespace motes::bake
