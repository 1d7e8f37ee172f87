// Draws a list's grids, and keeps their chunks on the GPU until they change.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "gl/renderer/output_programs.h"
#include "gl/renderer/recently_used.h"

namespace motes::gl {

class GridPainter {
 public:
  /// Gives a program that is in use the camera, the lights, and what shaders/output.glsl needs.
  using SetUp = std::function<void(const Program&)>;

  explicit GridPainter(const Api& gl) : gl_(gl) {}

  /// Call it for each list, with or without grids: it lets go of those that are no longer drawn.
  void sweep();
  /// It changes the blending, the depth mask and the textures of the units of the scene's copies.
  void draw(const DrawList& list, OutputPrograms& programs, DebugView debugView, const SetUp& setUp, DrawStats& stats,
            std::vector<Diagnostic>& problems);

 private:
  struct Chunk {
    std::uint64_t digest = 0;
    std::optional<Buffer> cubes{};  ///< The opaque ones first.
  };
  struct Kept {
    CellIndex size{};
    std::vector<Chunk> chunks{};
    std::vector<Color> looks{};  ///< What `looksTexture` holds.
    std::optional<Texture> looksTexture{}, cellsTexture{};
    DrawMoment lastUse{};
  };

  void upload(const GridView& grid);
  void uploadLooks(const GridView& grid, Kept& kept);
  void drawLayer(const GridView& grid, const Program& program, const Camera& camera, bool translucent,
                 const SetUp& setUp, DrawStats& stats);

  const Api& gl_;
  VertexArray noVertices_{gl_}, cubeVertices_{gl_};
  std::map<std::uint64_t, Kept> kept_;
  std::vector<Color> looks_;
  std::vector<const GridView*> drawable_;
  DrawMoment now_;
};

}  // namespace motes::gl
