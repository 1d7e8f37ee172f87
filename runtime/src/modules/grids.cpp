// The keys of a grid, and of its materials, reactions, fills, sources and drains.
#include <algorithm>

#include "model/block_view.h"
#include "model/json.h"
#include "model/painting.h"
#include "modules/builtin.h"

namespace motes {
namespace {

using namespace declare;

PropertyDecl share(std::string_view name, double defaultValue, std::string_view help) {
  return number(name, defaultValue, help).fixed().limits(0, 1);
}

PropertyDecl materialName(std::string_view name, std::string_view defaultValue, std::string_view help) {
  return text(PropertyKind::Material, name, defaultValue, help);
}

PropertyDecl corner(std::string_view name, std::string_view help) {
  return vec3(name, {0, 0, 0}, help).fixed().whole().required().limits(0, kMaxGridCells).slider(0, 200);
}

BlockDecl region(Family family, std::string_view help, PropertyDecl material, const std::vector<PropertyDecl>& own) {
  BlockDecl declaration{.family = family,
                        .category = "Grids",
                        .help = std::string(help),
                        .properties = {std::move(material), corner("from", "A corner cell of the box, counted from 0."),
                                       corner("to", "The opposite corner. Both are included.")}};
  declaration.properties.insert(declaration.properties.end(), own.begin(), own.end());
  return declaration;
}

std::optional<ValidationError> checkGrid(const BlockView& grid) {
  if (grid.text("name").empty()) return ValidationError{"name", "a grid's name can't be empty"};
  const auto size = grid.parts("size");
  if (const double cells = size[0] * size[1] * size[2]; cells > kMaxGridCells) {
    return ValidationError{"size",
                           numberText(cells) + " cells are more than the limit of " + std::to_string(kMaxGridCells)};
  }
  if (grid.has("lod") && grid.parts("lod")[0] > grid.parts("lod")[1]) {
    return ValidationError{"lod", "the near distance is beyond the far one"};
  }
  return std::nullopt;
}

BlockDecl grid() {
  return {
      .family = Family::Grid,
      .category = "Grids",
      .help = "A box of cells that fall, flow and react. Its sides are walls.",
      .properties =
          {
              text(PropertyKind::Text, "name", "grid", "Unique among the effect's grids."),
              text(PropertyKind::Text, "id", "", "Keys its random numbers. Without one, the name does.").optional(),
              vec3("size", {128, 96, 1}, "Cells along x, y and z. With a z of 1 it is 2D.")
                  .fixed()
                  .whole()
                  .required()
                  .limits(1, kMaxGridCells)
                  .slider(1, 512),
              number("cellSize", 0.05, "The side of a cell.").fixed().unit("m").limits(1e-6, 1e6).slider(0.005, 0.25),
              vec3("position", {0, 0, 0}, "The middle of its floor, within the effect.").fixed().unit("m"),
              integer("tickRate", 60, "How often its cells move and react. A grain falls nearly a cell each time.")
                  .unit("1/s")
                  .limits(1, 2000)
                  .slider(30, 360),
              text(PropertyKind::Texture, "image", "",
                   "A start state, stretched over x and y after the fills. Each pixel that is not transparent becomes "
                   "the material of the nearest colour, and black is empty.")
                  .optional(),
              choice("backend", {"cpu", "gpu"}, "What simulates it. Both give the same cells."),
              choice("quality", {"low", "medium", "high"}, "The lowest quality tier of the game in which it plays."),
              lod("From the first distance to the viewer it slows down and is drawn coarser, and at the second it "
                  "stops and is not drawn. Without it, that never happens."),
              text(PropertyKind::Painting, "painted", "", "The cells that the editor's brush has added to the start.")
                  .optional(),
          },
      .check = checkGrid};
}

bool isConstant(const Value& value) { return std::holds_alternative<Constant>(value.form); }

bool isConstantOrRange(const Value& value) {
  const auto* range = std::get_if<Range>(&value.form);
  return range ? std::ranges::all_of(range->ends, isConstant) : isConstant(value);
}

std::optional<ValidationError> checkMaterial(const BlockView& material) {
  const auto* curve = std::get_if<Curve>(&material.value("color").form);
  if (curve ? curve->over != Over::Life || curve->repeats || !std::ranges::all_of(curve->keys, isConstant, &Key::y)
            : !isConstantOrRange(material.value("color"))) {
    return ValidationError{"color",
                           "a material's colour is a constant, a range of two, or a gradient of them once over life"};
  }
  if (material.has("lifetime") && !isConstantOrRange(material.value("lifetime"))) {
    return ValidationError{"lifetime", "a material's lifetime is a number, or a range of two"};
  }
  return std::nullopt;
}

BlockDecl material() {
  return {
      .family = Family::Material,
      .category = "Grids",
      .help = "What cells can be made of. One that has a built-in material's name changes only what it gives.",
      .properties =
          {
              text(PropertyKind::Text, "name", "material", "Unique within the grid, letter case aside.").required(),
              choice("motion", {"powder", "liquid", "gas", "static"},
                     "A powder falls and piles up, a liquid also levels, a gas also drifts, and a static one stays."),
              number("density", 1000, "It sinks through lighter liquids and gases. Air has 1.2: a lighter gas rises.")
                  .fixed()
                  .unit("kg/m³")
                  .atLeast(0)
                  .slider(0, 3000),
              share("flow", 0.9, "How readily it slides, spreads or drifts sideways."),
              share("drag", 0, "The chance, each tick, that it holds back from falling or rising."),
              color("color", {1, 1, 1, 1},
                    "A constant, a range or a gradient. The last two run along its lifetime; with none, each cell "
                    "takes a shade from them. Alpha makes it translucent."),
              share("variation", 0.12, "How much the brightness differs from cell to cell."),
              number("glow", 0, "It gives off this many times its colour.").fixed().limits(0, 1000).slider(0, 8),
              number("lifetime", 1, "How long a cell lasts: a number or a range. Without one, for ever.")
                  .optional()
                  .unit("s")
                  .limits(0.001, kLongestTime)
                  .slider(0.1, 20),
              materialName("becomes", "empty", "What is left at the end of its lifetime."),
          },
      .check = checkMaterial};
}

std::optional<ValidationError> checkReaction(const BlockView& reaction) {
  if (!equalIgnoringCase(reaction.text("material"), "empty")) return std::nullopt;
  return ValidationError{"material", R"(a reaction starts from a material; "empty" can be what it is "touching")"};
}

BlockDecl reaction() {
  return {.family = Family::Reaction,
          .category = "Grids",
          .help = "What happens where two cells share a face.",
          .properties =
              {
                  materialName("material", "fire", "One of the two.").required(),
                  materialName("touching", "water", "The other, which may be empty.").required(),
                  materialName("becomes", "empty", "What the first turns into. Without it, it stays.").optional(),
                  materialName("otherBecomes", "empty", "What the other turns into. Without it, it stays.").optional(),
                  share("chance", 1, "For each such pair, each tick."),
                  text(PropertyKind::Emitter, "emitter", "", "Gives birth to particles there.").optional(),
                  integer("count", 1, "Particles for each occurrence.").limits(0, 65536).slider(0, 20),
                  text(PropertyKind::Text, "signal", "", "Sends the game an event of this name.").optional(),
                  share("probability", 1, "The chance that an occurrence gives its particles and its signal."),
              },
          .check = checkReaction};
}

BlockDecl fill() {
  return region(Family::Fill, "Fills a box at the start, over the fills before it.",
                materialName("material", "sand", "What it fills with.").required(),
                {share("density", 1, "The chance for each cell.")});
}

BlockDecl source() {
  return region(Family::Source, "Adds cells at random places in a box. A place that holds more than a gas gets none.",
                materialName("material", "sand", "What it adds.").required(),
                {perSecond("rate", 30, "Cells a second.").fixed().slider(0, 2000),
                 seconds("delay", 0, "How long it waits.").slider(0, 5),
                 seconds("duration", 1, "How long it runs. Without one, for ever.").optional().slider(0.1, 10)});
}

BlockDecl drain() {
  return region(Family::Drain, "Removes the cells that enter a box.",
                materialName("material", "water", "The only one it removes. Without it, all that can move.").optional(),
                {});
}

}  // namespace

void declareGrids(Catalog& catalog) {
  for (const auto declaration : {grid, material, reaction, fill, source, drain}) catalog.add(declaration());
}

}  // namespace motes
