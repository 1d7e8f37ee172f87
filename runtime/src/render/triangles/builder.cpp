// The order in which a list becomes triangles, and what is kept from one build to the next.
#include <algorithm>
#include <unordered_map>

#include "base/float_mode.h"
#include "base/heap.h"
#include "base/internal.h"
#include "base/out_of_memory.h"
#include "draw/list_data.h"
#include "effect/material_assets.h"
#include "motes/triangles.h"
#include "render/triangles/cells.h"
#include "render/triangles/tessellator.h"

namespace motes {
namespace {

using namespace render;

/// A parameter that the game animates may make a new material on every frame.
constexpr std::size_t kMostRecipes = 4096;
/// After this many builds with no lack of room, pictures that were made smaller try being larger; and then more.
constexpr int kCalmForSharpness = 600, kCalmForSmoothness = 6000;
constexpr float kLeastSharpness = 1.F / 256, kLeastSmoothness = 0.25F;

/// A transparent sprite or mesh among solids.
struct Item {
  std::uint32_t solidsBehind, order, index;
  bool isMesh;
};

}  // namespace

struct TriangleBuilder::State {
  explicit State(TriangleOptions options) : painter(options, heap()), assets(std::move(options.files)) {}

  void load(std::span<const Material* const> materials, AssetHolders::Effects owners) {
    problems.clear();
    if (assets.track(owners) || recipesByKey.size() > kMostRecipes) recipesByKey.clear();
    recipes.clear();
    for (const Material* material : materials) {
      const Recipe*& recipe = recipes.emplace_back();
      if (material->blend == Blend::Distort) continue;
      recipe = &recipesByKey.try_emplace(recipeKey(*material), *material, assets, painter.baker).first->second;
      problems.insert(problems.end(), recipe->problems.begin(), recipe->problems.end());
    }
  }

  /// Calls `visit(index, isMesh)` for the records that are solid, or for the others, in the list's order.
  template <class Visit>
  void forEachRecord(const DrawList& list, bool solids, Visit visit) {
    for (const DrawBatch& batch : list.batches()) {
      if (!recipes[batch.material] || recipes[batch.material]->isSolid != solids) continue;
      for (std::uint32_t i = batch.first; i < batch.first + batch.count && !painter.atlas.isFull(); ++i)
        visit(i, batch.kind == DrawBatch::Kind::Meshes, *list.materials()[batch.material]);
    }
  }

  void paint(const DrawList& list, const View& view, Color background) {
    const FloatMode mode;  // What fades away makes denormals, which are slow.
    painter.start(view.viewport(), background);
    const bool isAllGamma =
        !list.materials().empty() && std::ranges::all_of(list.materials(), &Material::blendsInGamma);
    for (const GridView& grid : list.grids()) cells.add(grid, isAllGamma, view, painter);
    Tessellator tessellator(list, recipes, view, painter, scratch);
    const auto add = [&](std::uint32_t index, bool isMesh) {
      isMesh ? tessellator.addMesh(index) : tessellator.addSprite(index);
    };
    const auto addNow = [&](std::uint32_t index, bool isMesh, const Material&) { add(index, isMesh); };
    forEachRecord(list, true, addNow);
    TriangleBuffer& buffer = painter.buffer;
    if (!buffer.hasSolids()) return forEachRecord(list, false, addNow);

    // The rest keep the list's order, except where a solid comes between two of them.
    buffer.sortSolids();
    items.clear();
    sortBiases.assign(list.materials().size(), 0);
    for (const draw::Source& source : Internal::data(list).work.sources) {
      if (source.renderer->sortBias != 0) sortBiases[source.material] = source.renderer->sortBias * source.scale;
    }
    forEachRecord(list, false, [&](std::uint32_t index, bool isMesh, const Material& material) {
      const float depth = isMesh ? -view.position(list.meshes()[index].position).z : tessellator.depthOfSprite(index);
      const float bias =
          sortBiases[static_cast<std::size_t>(isMesh ? list.meshes()[index].material : list.sprites()[index].material)];
      items.push_back({material.depthTest ? buffer.solidsBehind(depth - bias) : UINT32_MAX,
                       static_cast<std::uint32_t>(items.size()), index, isMesh});
    });
    std::ranges::sort(items, {}, [](const Item& item) { return std::uint64_t{item.solidsBehind} << 32U | item.order; });
    for (const Item& item : items) {
      buffer.drawSolids(item.solidsBehind, &painter.screen);
      add(item.index, item.isMesh);
    }
    buffer.drawSolids(UINT32_MAX, nullptr);
  }

  void build(const DrawList& list, const View& view, Color background) {
    Atlas& atlas = painter.atlas;
    float& reduced = atlas.sharpness < 1 ? atlas.sharpness : atlas.smoothness;
    if (reduced < 1 && ++calmBuilds > (atlas.sharpness < 1 ? kCalmForSharpness : kCalmForSmoothness)) {
      reduced *= 2;
      calmBuilds = 0;
    }
    painter.baker.up = Internal::data(list).up;
    load(list.materials(), Internal::data(list).owners);
    paint(list, view, background);
    if (!atlas.isFull()) return;
    calmBuilds = 0;
    // With fewer pictures, all that an effect goes through may fit, so that baking comes to an end.
    atlas.smoothness = std::max(atlas.smoothness / 2, kLeastSmoothness);
    while (true) {
      atlas.clear();
      paint(list, view, background);
      if (!atlas.isFull() || atlas.sharpness <= kLeastSharpness) break;
      atlas.sharpness /= 2;
    }
    if (atlas.isFull()) {
      problems.push_back(
          {.cause = "one frame needs more different pictures than the atlas holds, so some particles aren't drawn"});
    } else if (atlas.usedShare() > 0.7F) {
      // One frame's pictures leave so little room that it would soon start over again.
      atlas.sharpness = std::max(atlas.sharpness / 2, kLeastSharpness);
    }
  }

  template <class Work>
  bool attempt(Work work) {
    if (fitsInMemory(work)) return true;
    painter.atlas.clear();
    fitsInMemory([&] { problems.assign(1, {.cause = "there is not enough memory"}); });
    return false;
  }

  Painter painter;
  AssetStore assets;
  std::unordered_map<std::uint64_t, Recipe> recipesByKey;
  std::vector<const Recipe*> recipes;  ///< For each of the list's materials. Null if it isn't drawn.
  CellPainter cells;
  TessellatorScratch scratch;
  std::vector<Item> items;
  std::vector<float> sortBiases;  ///< For each material.
  std::vector<Diagnostic> problems;
  int calmBuilds = 0;
};

TriangleBuilder::TriangleBuilder(TriangleOptions options) : state_(std::make_unique<State>(std::move(options))) {}
TriangleBuilder::~TriangleBuilder() = default;
TriangleBuilder::TriangleBuilder(TriangleBuilder&&) noexcept = default;
TriangleBuilder& TriangleBuilder::operator=(TriangleBuilder&&) noexcept = default;

Triangles TriangleBuilder::build(const DrawList& list, Vec2 viewport, const TriangleScene& scene) {
  // A minimised window has no size.
  if (!(viewport.x > 0 && viewport.y > 0 && std::isfinite(viewport.x + viewport.y))) return {};
  Atlas& atlas = state_->painter.atlas;
  if (!state_->attempt([&] { state_->build(list, View(list, viewport, scene.lighting), scene.background); })) return {};
  Triangles triangles = state_->painter.buffer.triangles();
  triangles.updates = atlas.takeUpdates();
  return triangles;
}

int TriangleBuilder::atlasSide() const { return state_->painter.atlas.side(); }

void TriangleBuilder::prepare(const Effect& effect) {
  state_->attempt([&] { state_->load(draw::materialsOf(effect), {&Internal::compiled(effect), 1}); });
}

void TriangleBuilder::reload(std::string_view path) {
  state_->recipesByKey.clear();
  state_->assets.forget(path);
  resetAtlas();
}

void TriangleBuilder::resetAtlas() { state_->painter.atlas.clear(); }

std::span<const Diagnostic> TriangleBuilder::diagnostics() const { return state_->problems; }

}  // namespace motes
