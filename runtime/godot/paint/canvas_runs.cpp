#include "paint/canvas_runs.h"

#include "model/color.h"

namespace motes::godot {
namespace {

/// Joining costs a little for each sprite, and past this many it saves less.
constexpr std::uint32_t kMostJoinedSprites = 1U << 16U;

struct Sibling {
  explicit Sibling(const CanvasNode& given)
      : of(&given),
        parent(given.node.call<Object>("get_parent"_n).id()),
        index(given.node.call<int>("get_index"_n, true)),
        drawsMore(given.node.call<int>("get_child_count"_n, true) > 0 ||
                  given.node.call<bool>("has_method"_n, "_draw"_n)) {}

  [[nodiscard]] bool follows(const Sibling& other) const {
    return parent == other.parent && index == other.index + 1 && !drawsMore && !other.drawsMore;
  }

  const CanvasNode* of;
  InstanceId parent;
  int index;
  bool drawsMore;  ///< Than its effect.
};

/// What a node's draw calls take from it.
struct Inherited {
  int zIndex = 0;
  std::uint32_t layers = 0;
  bool isZRelative = false, isBehindParent = false;
  SrgbColor tint{}, ownTint{};

  friend bool operator==(const Inherited&, const Inherited&) = default;
};

/// None if the node must draw alone. Godot may cull one that has no area, with all that it draws.
std::optional<Inherited> inheritedFrom(const Object& node) {
  const auto parent = node.call<Object>("get_parent"_n);
  const auto pose = node.call<Transform2D>("get_transform"_n);
  if ((parent.is("CanvasItem"_n) && parent.call<bool>("is_y_sort_enabled"_n)) ||
      node.call<bool>("is_set_as_top_level"_n) || node.call<int>("get_clip_children_mode"_n) != 0 ||
      !(std::abs(pose.x.x * pose.y.y - pose.x.y * pose.y.x) > 1e-4F)) {
    return std::nullopt;
  }
  return Inherited{node.call<int>("get_z_index"_n),        node.call<std::uint32_t>("get_visibility_layer"_n),
                   node.call<bool>("is_z_relative"_n),     node.call<bool>("is_draw_behind_parent_enabled"_n),
                   node.call<SrgbColor>("get_modulate"_n), node.call<SrgbColor>("get_self_modulate"_n)};
}

/// The colour of its CanvasModulate, in linear light.
Row ambientOf(const Object& node, const Viewports& viewports) {
  constexpr int kUnshaded = 1;
  const std::optional<SrgbColor> color = viewports.modulateOf(node.call<Rid>("get_canvas"_n));
  const Object material = color ? node.call<Object>("get_material"_n) : Object();
  if (!color || (material.is("CanvasItemMaterial"_n) && material.call<int>("get_light_mode"_n) == kUnshaded))
    return {1, 1, 1, 0};
  const auto linear = [](float encoded) { return static_cast<float>(linearFromSrgb(encoded)); };
  return {linear(color->r), linear(color->g), linear(color->b), 0};
}

/// False, with no change, if one call can't draw both.
bool join(DrawCall& draw, const DrawCall& next) {
  // Each distortion needs its own copy of the canvas.
  if (draw.shader != next.shader || next.variant.shape != Shape::Sprites || next.variant.blend == Blend::Distort ||
      draw.instances + next.instances > kMostJoinedSprites) {
    return false;
  }
  render::PageSet pages = draw.pages;
  if (!pages.add(next.pages) || (draw.variant.pages < pages.pages.size() && pages.pages[draw.variant.pages] != 0))
    return false;
  draw.pages = pages;
  draw.instances += next.instances;
  return true;
}

/// A part is one node's share of a draw call. shaders/godot/rows.gdshaderinc has the layout of its rows.
class Run {
 public:
  Run(Graphics& graphics, const Viewports& viewports) : graphics_(graphics), viewports_(viewports) {}

  void add(const CanvasNode& node, const DrawList& list) {
    const render::LightSet lights = render::chooseLights(list, {}, kIdentity);
    node.painter->addLights(lights, node.node, graphics_);
    const std::span<const DrawCall> draws = graphics_.plan(list, true);
    if (draws.empty()) return;
    const std::optional<Inherited> inherited = inheritedFrom(node.node);
    if (!inherited || inherited != inherited_) end();
    if (!first_) first_ = &node;
    inherited_ = inherited;
    Graphics::whileThereIsRoom([&] { addParts(draws, lights, ambientOf(node.node, viewports_)); });
  }

  void end() {
    if (first_) Graphics::whileThereIsRoom([&] { paint(*first_); });
    first_ = nullptr;
    calls_.clear();
  }

 private:
  struct Part {
    float row;
    std::uint32_t instances;
  };
  struct Call {
    DrawCall draw;
    std::vector<Part> parts{};
  };

  void addParts(std::span<const DrawCall> draws, const render::LightSet& lights, const Row& ambient) {
    RowTexture& rows = graphics_.rows();
    const Row lightRows{rows.append(std::span<const Row>(lights.positions).first(lights.count)),
                        static_cast<float>(lights.count), 0, 0};
    rows.append(std::span<const Row>(lights.colors).first(lights.count));
    for (const DrawCall& draw : draws) {
      const float row = rows.append({draw.firstRows, lightRows, ambient});
      if (calls_.empty() || !join(calls_.back().draw, draw)) calls_.push_back({draw});
      calls_.back().parts.push_back({row, draw.instances});
    }
  }

  /// For each sprite, the row of its part and its index in that. Gives the first row.
  float appendTable(const Call& call) {
    const float first = graphics_.rows().end();
    const std::span<Row> table = graphics_.rows().allocate((call.draw.instances + 1) / 2);
    for (std::size_t next = 0; const Part& part : call.parts) {
      for (std::uint32_t i = 0; i < part.instances; ++i, ++next) {
        table[next / 2][next % 2 * 2] = part.row;
        table[next / 2][next % 2 * 2 + 1] = static_cast<float>(i);
      }
    }
    return first;
  }

  void paint(const CanvasNode& first) {
    const bool isLinear =
        !isCompatibility() && first.node.call<Object>("get_viewport"_n).call<bool>("is_using_hdr_2d"_n);
    for (int index = -static_cast<int>(calls_.size()); const Call& call : calls_) {
      const bool isJoined = call.parts.size() > 1;
      const Vector4 view{isJoined ? appendTable(call) : call.parts[0].row, isJoined ? 1.F : 0.F, isLinear ? 1.F : 0.F,
                         0};
      first.painter->addDraw(call.draw, view, index++, first.node, graphics_);
    }
  }

  Graphics& graphics_;
  const Viewports& viewports_;
  const CanvasNode* first_ = nullptr;
  std::optional<Inherited> inherited_;
  std::vector<Call> calls_;
};

}  // namespace

void paintCanvasNodes(World& world, std::span<const CanvasNode> nodes, Graphics& graphics, const Viewports& viewports) {
  std::vector<Sibling> siblings(nodes.begin(), nodes.end());
  std::ranges::sort(siblings, {}, [](const Sibling& each) { return std::pair(each.parent, each.index); });
  Run run(graphics, viewports);
  for (std::size_t i = 0; i < siblings.size(); ++i) {
    if (i > 0 && !siblings[i].follows(siblings[i - 1])) run.end();
    const CanvasNode& node = *siblings[i].of;
    if (node.instance && world.extract(node.camera, graphics.spareList(), node.instance))
      run.add(node, graphics.spareList());
  }
  run.end();
  for (const CanvasNode& node : nodes) node.painter->endFrame();
}

}  // namespace motes::godot
