#include "gl/renderer/output_programs.h"

#include <utility>

#include "render/material_rows.h"
#include "shader_sources.h"

namespace motes::gl {
namespace {

using Pieces = std::initializer_list<std::string_view>;

/// shaders/output.glsl in one of its variants. The count of lines restarts, so that the compiler's messages point into
/// the game's text.
std::string outputGlsl(bool hasFog, const std::string& shading) {
  const std::string text = std::string(hasFog ? "#define FOG\n" : "") + shaders::output_glsl;
  return shading.empty() ? text : "#define GAME_SHADING\n" + text + "#line 1\n" + shading + "\n";
}

/// It is tried in the largest program, where its names have the most to clash with.
std::string errorIn(const Api& gl, bool hasFog, const std::string& shading) {
  if (shading.empty()) return {};
  return ParticlePrograms(gl, outputGlsl(hasFog, shading)).find({}, Level::Full).error();
}

}  // namespace

OutputPrograms::OutputPrograms(const Api& gl, bool hasFog, std::string shading)
    : gl_(gl),
      hasFog_(hasFog),
      shading_(std::move(shading)),
      shadingError_(errorIn(gl, hasFog, shading_)),
      output_(outputGlsl(hasFog, hasShading() ? shading_ : "")),
      particles_(gl, output_) {}

const Program& OutputPrograms::grid(CellIndex size) {
  const bool isFlat = size.z == 1;
  std::optional<Program>& program = isFlat ? flat_ : cubes_;
  if (program) return *program;
  const std::string cells = std::string(shaders::cell_glsl) + shaders::cells_glsl;
  if (isFlat) {
    return program.emplace(gl_, render::sharedConstants(), Pieces{cells, shaders::cells_flat_vert},
                           Pieces{cells, shaders::cells_flat_glsl, output_, shaders::cells_flat_frag});
  }
  return program.emplace(gl_, render::sharedConstants(),
                         Pieces{cells, shaders::lights_glsl, shaders::cells_cube_glsl, shaders::cells_cube_vert},
                         Pieces{cells, output_, shaders::cells_cube_frag});
}

const Program& OutputPrograms::liquid() {
  if (liquid_) return *liquid_;
  constexpr std::string_view kCamera = "uniform mat3 uViewRotation;\nuniform vec3 uEye;\nuniform mat4 uProjection;\n";
  return liquid_.emplace(
      gl_, render::sharedConstants(), Pieces{screenVertexShader()},
      Pieces{kCamera, shaders::screen_space_glsl, shaders::lights_glsl, output_, shaders::liquid_shade_frag});
}

}  // namespace motes::gl
