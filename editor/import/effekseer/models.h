// Meshes and paths: .efkmodel, .efkcurve and the models that Effekseer generates.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "import/core/colors.h"
#include "import/effekseer/node.h"

namespace motes::foreign::effekseer {

struct Model {
  struct Vertex {
    Vector position{0}, normal{0};
    glm::dvec2 uv{0};
    Rgba color = kWhite;
  };

  std::vector<Vertex> vertices;
  /// Clockwise as seen from the front, as in Effekseer.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  int frames = 1;  ///< Of its animation. The rest is the first one.
};

/// Throws an ImportError.
Model readEfkmodel(std::string_view bytes);
Model generateModel(const Node& node, Element settings);
/// Gives each vertex the mean normal of its triangles.
void computeNormals(Model& model);
std::string encodeGlb(const Model& model);

/// Which of a model's sides is drawn. The numbers are the file's.
enum class Sides : std::uint8_t { Front, Back, Both };

/// The asset for a setting with `Model` or `Reference`. None, with a warning, if it can't be read.
std::optional<std::string> meshOfModel(const Node& node, Element setting, Sides sides);
std::optional<Block> shapeOfModel(const Node& node, Element setting);
/// A curve of positions over age.
Term readNurbsPath(const Node& node, Element setting);

}  // namespace motes::foreign::effekseer
