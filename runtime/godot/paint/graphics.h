// From a draw list to draw calls, for 3D and 2D alike. Painters give those a place in a scene or a canvas.
#pragma once

#include "paint/asset_cache.h"
#include "paint/shaders.h"
#include "render/passes.h"

namespace motes::godot {

/// The vectors are the uniforms of shaders/godot/rows.gdshaderinc.
struct DrawCall {
  ShaderVariant variant{};
  Rid shader{};
  std::shared_ptr<const IndexMesh> mesh{};
  std::uint32_t instances = 0;
  Vector4 firstRows{}, settings{}, shells{};
  render::PageSet pages{};
  DrawBatch batch{};  ///< The records that it draws. A grid has none.
};

/// What all painters share. Every record of a frame goes into one texture, from which vertex shaders make the geometry.
class Graphics {
 public:
  static constexpr int kLampSide = 64;

  explicit Graphics(FileReader files);

  /// Valid until the next call.
  std::span<const DrawCall> plan(const DrawList& list, bool isCanvas);
  /// Loads an effect's textures and meshes now.
  void prepare(const Effect& effect);
  /// Call it once all the frame's lists are planned.
  void endFrame();

  /// Runs work that appends rows, and reports it if they run out.
  static void whileThereIsRoom(const std::function<void()>& work);
  void countDraw() { ++drawCount_; }

  RowTexture& rows() { return rows_; }
  /// For whoever plans a list as soon as it is filled.
  DrawList& spareList() { return spareList_; }
  AssetCache& assets() { return assets_; }
  /// How a light falls off, for Godot's 2D ones.
  [[nodiscard]] Rid lampTexture() const { return lamp_.rid(); }
  /// In the last frame.
  [[nodiscard]] int drawCount() const { return lastDrawCount_; }

 private:
  void loadMaterials(std::span<const Material* const> materials);
  void planGrid(const GridView& grid, bool isCanvas);
  /// All of a draw call that follows from its material.
  const DrawCall& startOf(const DrawList& list, std::uint32_t index, bool isCanvas);
  void planBatch(const DrawList& list, const render::Step& step, Vector4 firstRows, bool isCanvas);

  RowTexture rows_;
  AssetCache assets_;
  ShaderCache shaders_;
  WritableTexture lamp_;
  std::shared_ptr<const IndexMesh> quad_, cubeFaces_, box_;
  render::MaterialRows materialRows_;
  render::PageSets pageSets_;
  render::PassPlan passes_;
  DrawList spareList_;
  std::vector<DrawCall> starts_, draws_;
  int drawCount_ = 0, lastDrawCount_ = 0;
};

}  // namespace motes::godot
