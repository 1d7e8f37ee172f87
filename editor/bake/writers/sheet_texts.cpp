#include "bake/writers/sheet_texts.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/model.h"
#include "bake/outputs.h"
#include "files/stamp.h"

namespace motes::bake {
namespace {

using Tree = nlohmann::ordered_json;

double rounded(double number) { return std::round(number * 1e5) / 1e5; }

std::string textOf(const Tree& tree) { return tree.dump(2, ' ', false, Tree::error_handler_t::replace) + '\n'; }

}  // namespace

std::string atlasText(const Plan& plan, const std::string& image, const std::string& stem) {
  const Timing& timing = plan.timing;
  const int width = plan.render.width, height = plan.render.height;
  const Vec2 pivot = plan.shot.pivot();
  const auto milliseconds = [&](int frame) { return std::llround(1000 * frame / timing.framesPerSecond); };
  Tree frames = Tree::object(), names = Tree::array();
  for (int i = 0; i < timing.frames; ++i) {
    const std::string name = numbered(stem + "_####.png", i);
    names.push_back(name);
    frames[name] = {
        {"frame", {{"x", i % plan.columns * width}, {"y", i / plan.columns * height}, {"w", width}, {"h", height}}},
        {"rotated", false},
        {"trimmed", false},
        {"spriteSourceSize", {{"x", 0}, {"y", 0}, {"w", width}, {"h", height}}},
        {"sourceSize", {{"w", width}, {"h", height}}},
        {"pivot", {{"x", rounded(pivot.x)}, {"y", rounded(pivot.y)}}},
        {"duration", milliseconds(i + 1) - milliseconds(i)}};
  }
  const Tree meta{{"app", "Motes"},
                  {"version", "1.0"},
                  {"image", image},
                  {"format", "RGBA8888"},
                  {"size", {{"w", plan.columns * width}, {"h", plan.rows * height}}},
                  {"scale", "1"},
                  {"columns", plan.columns},
                  {"rows", plan.rows},
                  {"frameRate", rounded(timing.framesPerSecond)},
                  {"startTime", rounded(timing.from)},
                  {"loop", plan.settings.loops},
                  {"premultipliedAlpha", plan.settings.alpha == Alpha::Premultiplied},
                  {"colorSpace", "sRGB"},
                  {"blending", plan.space == Space::Gamma ? "gamma" : "linear"},
                  {"pixelsPerMetre", rounded(height / double{plan.shot.span().y})},
                  {"origin", files::blankStamp(files::Maker::Bake)}};
  const Tree atlas{{"frames", frames}, {"animations", Tree::object({{stem, names}})}, {"meta", meta}};
  return files::fillStamp(textOf(atlas), files::Maker::Bake);
}

bool isAtlas(const std::string& text) {
  const Tree tree = Tree::parse(text, nullptr, false);
  return tree.contains("frames") && tree.contains("meta") && !tree.contains("motes");
}

std::string flipbookText(const Plan& plan, const std::string& image, const std::string& name) {
  const Timing& timing = plan.timing;
  const Vec2 span = plan.shot.span(), pivot = plan.shot.pivot();
  Tree emitter{{"name", "flipbook"}, {"space", "local"}};
  if (plan.settings.loops) emitter.update({{"duration", timing.length()}, {"loop", true}});
  emitter["spawners"] = Tree::array({{{"type", "burst"}, {"count", 1}}});
  emitter["initial"] = {
      {"lifetime", timing.length()}, {"size", rounded(span.y)}, {"scale", {rounded(span.x / span.y), 1, 1}}};
  emitter["renderers"] = Tree::array({{{"type", "sprite"},
                                       {"texture", image},
                                       {"pivot", {rounded(pivot.x - 0.5), rounded(0.5 - pivot.y)}},
                                       {"flipbook", {plan.columns, plan.rows}},
                                       {"frames", timing.frames},
                                       {"blendFrames", false}}});
  const Tree effect{{"motes", 1},
                    {"name", name},
                    {"blending", plan.space == Space::Gamma ? "gamma" : "linear"},
                    {"emitters", Tree::array({emitter})}};
  // By way of the reader, so that the text is canonical and known to load.
  const EffectFile file = readEffect(textOf(effect), image, *plan.settings.catalog);
  if (!file.effect || !file.diagnostics.empty()) throw Failure(Error{file.diagnostics});
  return files::stampedText(*file.effect, files::Maker::Bake);
}

}  // namespace motes::bake
