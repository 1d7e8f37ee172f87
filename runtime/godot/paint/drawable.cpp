#include "paint/drawable.h"

#include <bit>

namespace motes::godot {

Drawable::Drawable(const DrawCall& draw, Graphics& graphics) : mesh(draw.mesh) {
  material.call("material_set_shader"_n, draw.shader);
  material.call("material_set_param"_n, "uRows"_n, graphics.rows().rid());
  if (mesh->vertices) material.call("material_set_param"_n, "uVertices"_n, mesh->vertices->rid());
  multiMesh.call("multimesh_set_mesh"_n, mesh->mesh.get());
}

void Drawable::update(const DrawCall& draw, Vector4 view, Graphics& graphics) {
  static const std::array vectorNames{&"uFirstRows"_n, &"uSettings"_n,   &"uShells"_n,
                                      &"uView"_n,      &"uFirstPages"_n, &"uLastPages"_n};
  static const std::array pageNames{&"uPage0"_n, &"uPage1"_n, &"uPage2"_n, &"uPage3"_n,
                                    &"uPage4"_n, &"uPage5"_n, &"uPage6"_n, &"uPage7"_n};
  graphics.countDraw();
  std::array<Vector4, 6> vectors{draw.firstRows, draw.settings, draw.shells, view};
  for (std::size_t i = 0; i < pages_.size(); ++i) {
    vectors[4 + i / 4][i % 4] = static_cast<float>(draw.pages.pages[i]);
    const Rid page = graphics.assets().pages().ridOf(draw.pages.pages[i]);
    if (std::exchange(pages_[i], page) != page)
      material.call("material_set_param"_n, *pageNames[i], page == Rid::None ? Variant() : Variant(page));
  }
  for (std::size_t i = 0; i < vectors.size(); ++i) {
    if (std::exchange(vectors_[i], vectors[i]) != vectors[i])
      material.call("material_set_param"_n, *vectorNames[i], vectors[i]);
  }
  if (draw.instances > capacity_) {
    constexpr int kTransform2D = 0, kTransform3D = 1;
    capacity_ = std::bit_ceil(std::max(draw.instances, 64U));
    multiMesh.call("multimesh_allocate_data"_n, capacity_, draw.variant.isCanvas ? kTransform2D : kTransform3D);
  }
  if (std::exchange(instances_, draw.instances) != draw.instances)
    multiMesh.call("multimesh_set_visible_instances"_n, draw.instances);
}

}  // namespace motes::godot
