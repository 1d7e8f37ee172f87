// From a grid's description to its tables.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "assets/paths.h"
#include "compile/birth.h"
#include "compile/grid/compile.h"
#include "compile/look_parameters.h"
#include "compile/run_clock.h"
#include "effect/compiled_grid.h"
#include "model/color.h"
#include "model/grid_materials.h"
#include "motes/assets.h"
#include "program/color_math.h"

namespace motes {
namespace {

using namespace grid;

CellIndex cellOf(const BlockView& block, std::string_view name) {
  const auto parts = block.parts(name);
  return {static_cast<int>(parts[0]), static_cast<int>(parts[1]), static_cast<int>(parts[2])};
}

Box boxOf(const BlockView& region) {
  Box box;
  box.add(cellOf(region, "from"));
  box.add(cellOf(region, "to"));
  return box;
}

std::uint32_t thresholdOf(double chance) { return static_cast<std::uint32_t>(std::ceil(chance * kCertain)); }

CellMotion motionOf(const BlockView& material) {
  constexpr CellMotion kChoices[] = {CellMotion::Powder, CellMotion::Liquid, CellMotion::Gas, CellMotion::Static};
  return kChoices[material.choice("motion")];
}

/// The shortest and the longest.
std::pair<double, double> lifetimeOf(const BlockView& material) {
  const auto number = [](const Value& value) { return std::get<Constant>(value.form).parts[0]; };
  const Value& value = material.value("lifetime");
  const auto* range = std::get_if<Range>(&value.form);
  const double a = number(range ? range->ends[0] : value), b = number(range ? range->ends[1] : value);
  return {std::min(a, b), std::max(a, b)};
}

CellLook appearanceOf(const BlockView& material, float hueShift) {
  CellLook appearance{.glow = material.real("glow"), .motion = motionOf(material)};
  const auto variation = material.real("variation");
  for (int shade = 0; shade < kCellShades; ++shade) {
    Color color = materialColor(material.block(), shade / (kCellShades - 1.0));
    const Expr shifted = shiftHue(vec({color.r, color.g, color.b, color.a}), hueShift);
    const auto part = [&](int index) { return constantOf(shifted[index]).value_or(0); };
    color = {part(0), part(1), part(2), color.a};
    const float gain = 1 + variation * (2 * unitOf(mix64(shade + 1)) - 1);
    appearance.shades[shade] = {color.r * gain, color.g * gain, color.b * gain, color.a};
    appearance.isTranslucent = appearance.isTranslucent || color.a < 1;
  }
  return appearance;
}

/// A grid's cells lie along the instance's axes and tick on its clock, so a link can only move and scale it.
void placeInInstance(EffectContext& file, GridInfo& grid) {
  const EmitterDesc desc;
  CompiledEmitter compiled;
  EmitterContext emitter(file, desc, {}, compiled);
  Graph graph;
  const Frame frame = frameOf(spawnerBuilder(emitter, graph), FrameBase::Instance);
  const float scale = file.fixedScale;
  const Expr position = frame.point(vec({grid.position.x, grid.position.y, grid.position.z}));
  const Expr skew = abs(frame.basis(vec({1, 2, 4})) - vec({1, 2, 4}) * scale);
  if (rateOf(position) != Rate::Constant || !isConstant(skew <= 1e-4F * scale, 1) || !(scale > 0) ||
      file.timeScale != 1 || fixedDelay(file, emitter.settings) > 0) {
    return file.outer->report(
        Severity::Error, file.link->pointer(),
        "a file with a grid can have a fixed position and one fixed scale, but can't be turned, delayed or retimed");
  }
  grid.position = {*constantOf(position[0]), *constantOf(position[1]), *constantOf(position[2])};
  grid.cellSize *= scale;
}

class GridCompiler {
 public:
  GridCompiler(EffectContext& context, const GridDesc& desc, const std::string& pointer)
      : context_(context),
        desc_(desc),
        settings_(context.catalog, Family::Grid, desc.settings, pointer),
        materials_(materialsOf(desc)),
        hueShift_(fixedHueShiftOf(context, pointer)) {}

  CompiledGrid compile() && {
    readSettings();
    readMaterials();
    readReactions();
    readRegions();
    if (settings_.has("image") && !settings_.text("image").empty()) readImage();
    return std::move(grid_);
  }

 private:
  [[nodiscard]] BlockView view(Family family, const Block& block) const { return {context_.catalog, family, block}; }
  [[nodiscard]] std::uint8_t named(const BlockView& block, std::string_view property) const {
    return static_cast<std::uint8_t>(*findMaterial(materials_, block.text(property)));
  }

  void readSettings() {
    grid_.info = {.name = context_.prefix + settings_.text("name"),
                  .size = cellOf(settings_, "size"),
                  .cellSize = settings_.real("cellSize"),
                  .position = settings_.vec3("position")};
    if (context_.outer) placeInInstance(context_, grid_.info);
    grid_.key =
        context_.keyOf(combine(hashText("grid"), hashText(settings_.text(settings_.has("id") ? "id" : "name"))));
    grid_.lattice = {grid_.info.size};
    grid_.tickRate = static_cast<int>(settings_.integer("tickRate"));
    grid_.backend = static_cast<Backend>(settings_.choice("backend"));
    grid_.quality = static_cast<Quality>(settings_.choice("quality"));
    if (settings_.has("lod")) grid_.lod = settings_.vec2("lod");
    if (settings_.has("painted")) grid_.painted = settings_.text("painted");
  }

  void readMaterials() {
    const auto weightOf = [](const BlockView& material) {
      return std::pair(motionOf(material) != CellMotion::Gas, material.number("density"));
    };
    std::set<std::pair<bool, double>> weights;
    for (const Block& block : materials_) weights.insert(weightOf(view(Family::Material, block)));

    grid_.traits.fill(kMotionBits);
    for (std::size_t i = 0; i < materials_.size(); ++i) {
      const BlockView material = view(Family::Material, materials_[i]);
      const auto steps = [&](std::string_view name, double count) {
        return static_cast<Traits>(std::min(std::ceil(material.number(name) * count), count - 1));
      };
      const auto rank = static_cast<Traits>(std::distance(weights.begin(), weights.find(weightOf(material))));
      grid_.traits[i] = static_cast<Traits>(motionOf(material)) << kMotionShift | steps("flow", 32) << kFlowShift |
                        steps("drag", 16) << kDragShift | rank << kWeightShift;
      grid_.info.materials.push_back(material.text("name"));
      grid_.looks.push_back(appearanceOf(material, hueShift_));
      if (!material.has("lifetime")) continue;
      const auto [shortest, longest] = lifetimeOf(material);
      const double pace = std::min<double>(kCellShades / (longest * grid_.tickRate), kCellShades);
      const auto head = static_cast<std::uint32_t>(kCellShades * (1 - shortest / longest));
      grid_.lifespans[i] = {static_cast<std::uint64_t>(std::ceil(pace * 0x1p32)), head + 1, named(material, "becomes")};
      grid_.traits[i] |= kAgentBit;
    }
  }

  void readReactions() {
    using Pair = std::pair<std::uint8_t, std::uint8_t>;
    std::map<Pair, std::vector<Outcome>> builtin, own;
    const auto add = [&](const Block& block, std::map<Pair, std::vector<Outcome>>& table) {
      const BlockView reaction = view(Family::Reaction, block);
      const std::uint8_t first = named(reaction, "material"), second = named(reaction, "touching");
      Outcome outcome{.threshold = thresholdOf(reaction.number("chance")),
                      .first = reaction.has("becomes") ? named(reaction, "becomes") : first,
                      .second = reaction.has("otherBecomes") ? named(reaction, "otherBecomes") : second,
                      .raises = addRaiser(reaction)};
      table[{first, second}].push_back(outcome);
      // Between two of one material, each is as likely to be the first.
      if (first == second) table[{first, second}].back().threshold = outcome.threshold -= outcome.threshold / 2;
      std::swap(outcome.first, outcome.second);
      table[{second, first}].push_back(outcome);
    };
    for (const Block& block : builtinReactions()) add(block, builtin);
    for (const Block& block : desc_.reactions) add(block, own);
    own.merge(builtin);

    grid_.pairs.resize(std::size_t{kMaterialSlots} * kMaterialSlots);
    grid_.outcomes.resize(1);
    for (const auto& [pair, outcomes] : own) addPair(pair.first, pair.second, outcomes);
  }

  void addPair(std::uint8_t first, std::uint8_t second, std::span<const Outcome> outcomes) {
    const auto start = static_cast<std::uint32_t>(grid_.outcomes.size());
    std::uint32_t total = 0;
    for (Outcome outcome : outcomes) {
      if (outcome.threshold == 0 || total >= kCertain) continue;
      outcome.threshold = total += outcome.threshold;
      outcome.isLast = false;
      grid_.outcomes.push_back(outcome);
    }
    if (total == 0) return;
    grid_.outcomes.back().isLast = true;
    grid_.pairs[first * kMaterialSlots + second] = start;
    // One agent finds the pair. The later material is the better guess at the rarer one.
    if (((grid_.traits[first] | grid_.traits[second]) & kAgentBit) == 0)
      grid_.traits[std::max(first, second)] |= kAgentBit;
  }

  std::int32_t addRaiser(const BlockView& reaction) {
    if (!reaction.has("emitter") && !reaction.has("signal")) return -1;
    grid_.raisers.push_back({.threshold = thresholdOf(reaction.number("probability")),
                             .emitter = reaction.has("emitter") ? context_.emitterIndex(reaction.text("emitter")) : -1,
                             .count = static_cast<std::uint32_t>(reaction.integer("count")),
                             .signal = reaction.has("signal") ? reaction.text("signal") : std::string()});
    return static_cast<std::int32_t>(grid_.raisers.size() - 1);
  }

  void readRegions() {
    const auto materialOf = [&](const BlockView& region) { return CellMaterial{named(region, "material")}; };
    for (const Block& block : desc_.fills) {
      const BlockView fill = view(Family::Fill, block);
      const Box box = boxOf(fill);
      grid_.fills.push_back({{.from = box.low, .to = box.high, .density = fill.real("density")}, materialOf(fill)});
    }
    for (const Block& block : desc_.sources) {
      const BlockView source = view(Family::Source, block);
      grid_.sources.push_back({boxOf(source), materialOf(source), source.number("rate"), source.number("delay"),
                               source.has("duration") ? source.number("duration") : kMaxSeconds});
    }
    for (const Block& block : desc_.drains) {
      const BlockView drain = view(Family::Drain, block);
      grid_.drains.push_back({boxOf(drain), drain.has("material") ? std::optional(materialOf(drain)) : std::nullopt});
    }
  }

  void readImage() {
    const std::string path = resolveAssetPath(context_.path, settings_.text("image"));
    context_.compiled.assets.push_back({.path = path, .pointer = settings_.pointerTo("image"), .file = context_.path});
    const Result<Image> image = loadImage(path, context_.files);
    if (!image) return context_.warnOfAsset(settings_.pointerTo("image"), image.error().diagnostics);

    using Rgb = std::array<int, 3>;
    std::vector<Rgb> swatches;
    for (const Block& material : materials_) {
      const Color color = materialColor(material, 0.5);
      const auto byte = [](float part) {
        return static_cast<int>(std::lround(srgbFromLinear(std::min(part, 1.F)) * 255));
      };
      swatches.push_back({byte(color.r), byte(color.g), byte(color.b)});
    }
    grid_.image = {image->width, image->height};
    for (std::size_t i = 0; i < image->pixels.size(); i += 4) {
      const std::uint8_t* pixel = &image->pixels[i];
      const auto nearest = std::ranges::min_element(swatches, {}, [&](const Rgb& swatch) {
        const Rgb gap{swatch[0] - pixel[0], swatch[1] - pixel[1], swatch[2] - pixel[2]};
        return gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2];
      });
      grid_.image.materials.push_back(pixel[3] < 128 ? StartImage::kTransparent
                                                     : static_cast<std::uint8_t>(nearest - swatches.begin()));
    }
  }

  EffectContext& context_;
  const GridDesc& desc_;
  BlockView settings_;
  std::vector<Block> materials_;
  float hueShift_;
  CompiledGrid grid_;
};

}  // namespace

void compileGrids(EffectContext& context) {
  CompiledEffect& effect = context.compiled;
  context.firstGrid = effect.grids.size();
  for (const GridDesc& desc : context.desc.grids) {
    const std::string pointer = "/grids/" + std::to_string(effect.grids.size() - context.firstGrid);
    const auto grid = std::make_shared<const CompiledGrid>(GridCompiler(context, desc, pointer).compile());
    effect.gridInfos.push_back(grid->info);
    for (const Raiser& raiser : grid->raisers) effect.raisesSignals = effect.raisesSignals || !raiser.signal.empty();
    effect.gridCells += grid->lattice.count();
    effect.grids.push_back(grid);
  }
}

}  // namespace motes
