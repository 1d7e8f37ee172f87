// The viewports of the scene tree, what their cameras see, and how their canvases are tinted.
#pragma once

#include <map>
#include <set>

#include "motes/camera.h"
#include "paint/row_texture.h"

namespace motes::godot {

/// What a 3D camera sees.
struct View {
  InstanceId world{};
  Camera camera{};
  Transform3D pose{};
  std::uint32_t layers = 0;
  /// For Mobile and Compatibility: the colour and density; the height and its density; and depth fog's start, end
  /// and curve, and whether it is that kind.
  std::array<Row, 3> fog{};
  /// What Compatibility applies before blending: the kind, the exposure and the white. Then what Mobile divides by.
  Row toneMapping{};
};

class Viewports {
 public:
  /// Takes a Viewport or a CanvasModulate, and ignores a node of another kind.
  void add(const Object& node);
  void addTree(const Object& root);
  /// Looks at those that are about to be drawn.
  void refresh();

  /// Cameras in the same place make one view, since a shader couldn't tell them apart.
  [[nodiscard]] std::span<const View> views() const { return views_; }
  [[nodiscard]] std::size_t countShowing(InstanceId world2D) const { return std::ranges::count(canvases_, world2D); }
  [[nodiscard]] std::optional<SrgbColor> modulateOf(Rid canvas) const;

 private:
  void addView(const Object& viewport, const Object& camera);

  std::set<InstanceId> all_, modulators_;
  std::map<Rid, SrgbColor> modulates_;
  std::vector<View> views_;
  std::vector<InstanceId> canvases_;
};

}  // namespace motes::godot
