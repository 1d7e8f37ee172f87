#include "gl/renderer/grid_painter.h"

#include "draw/geometry.h"

namespace motes::gl {
namespace {

using namespace draw;

constexpr int kLooksUnit = kSceneDepthUnit, kCellsUnit = kSceneColorUnit;
constexpr int kVerticesInCube = 18;

Vec3 asFloats(CellIndex cell) {
  return {static_cast<float>(cell.x), static_cast<float>(cell.y), static_cast<float>(cell.z)};
}

Texture unfilteredTexture(const Api& gl, int unit) {
  Texture texture(gl);
  bindTexture(gl, unit, kTexture2D, texture);
  for (const Enum filter : {kTextureMinFilter, kTextureMagFilter}) gl.TexParameteri(kTexture2D, filter, kNearest);
  return texture;
}

/// The eye in cells or, for an orthographic camera, the way to it with a w of 0.
std::array<float, 4> eyeInCells(const GridView& grid, const Camera& camera) {
  const Vec3 eye = camera.isOrthographic() ? camera.forward() * -1 : camera.position() - grid.origin;
  const auto along = [&](Vec3 axis) { return dot(axis, axis) > 0 ? dot(eye, axis) / dot(axis, axis) : 0; };
  return {along(grid.x), along(grid.y), along(grid.z), camera.isOrthographic() ? 0.F : 1.F};
}

}  // namespace

void GridPainter::sweep() {
  now_.advance();
  std::erase_if(kept_, [&](const auto& entry) { return entry.second.lastUse.isLongBefore(now_); });
}

void GridPainter::draw(const DrawList& list, OutputPrograms& programs, DebugView debugView, const SetUp& setUp,
                       DrawStats& stats, std::vector<Diagnostic>& problems) {
  drawable_.clear();
  for (const GridView& grid : list.grids()) {
    const int most = gl_.integer(kMaxTextureSize);
    if (const std::string& error = programs.grid(grid.size).error(); !error.empty()) {
      problems.push_back({.cause = "this driver rejects the shader of grids: " + error});
    } else if (grid.size.z == 1 && std::max(grid.size.x, grid.size.y) > most) {
      problems.push_back({.cause = "a 2D grid is not drawn: this driver's textures have at most " +
                                   std::to_string(most) + " cells a side"});
    } else {
      upload(grid);
      drawable_.push_back(&grid);
    }
  }
  if (drawable_.empty()) return;

  gl_.Enable(kDepthTest);
  gl_.BlendEquationSeparate(kFuncAdd, kFuncAdd);
  gl_.BlendFuncSeparate(kOne, kOneMinusSrcAlpha, kOne, kOneMinusSrcAlpha);
  for (const bool translucent : {false, true}) {
    const bool blends = translucent || debugView != DebugView::Off;
    gl_.set(kBlend, blends);
    gl_.DepthMask(blends ? 0 : 1);
    for (const GridView* grid : drawable_)
      drawLayer(*grid, programs.grid(grid->size), list.camera(), translucent, setUp, stats);
  }
}

void GridPainter::uploadLooks(const GridView& grid, Kept& kept) {
  looks_.clear();
  for (const CellLook& look : grid.looks) {
    looks_.insert(looks_.end(), std::begin(look.shades), std::end(look.shades));
    looks_.push_back({look.glow, static_cast<float>(look.motion), look.isTranslucent ? 1.F : 0.F});
  }
  if (looks_ == kept.looks) return;
  kept.looks = looks_;
  kept.looksTexture = unfilteredTexture(gl_, kLooksUnit);
  gl_.TexImage2D(kTexture2D, 0, kRgba32F, kCellShades + 1, static_cast<int>(grid.looks.size()), 0, kRgba, kFloat,
                 looks_.data());
}

void GridPainter::upload(const GridView& grid) {
  Kept& kept = kept_[grid.id];
  gl_.PixelStorei(kUnpackAlignment, sizeof(Cell));
  if (kept.size != grid.size) {
    kept = {.size = grid.size, .chunks = std::vector<Chunk>(grid.chunkCount)};
    if (grid.size.z == 1) {
      // The shader reads neighbours, which may be in a chunk that has not been seen yet.
      const std::vector<Cell> empty(static_cast<std::size_t>(grid.size.x) * grid.size.y);
      kept.cellsTexture = unfilteredTexture(gl_, kCellsUnit);
      gl_.TexImage2D(kTexture2D, 0, kRg8, grid.size.x, grid.size.y, 0, kRg, kUnsignedByte, empty.data());
    }
  }
  kept.lastUse = now_;
  uploadLooks(grid, kept);
  if (kept.cellsTexture) bindTexture(gl_, kCellsUnit, kTexture2D, *kept.cellsTexture);
  for (const GridChunk& chunk : grid.chunks) {
    Chunk& copy = kept.chunks[chunk.index];
    if (std::exchange(copy.digest, chunk.digest) == chunk.digest) continue;
    if (kept.cellsTexture) {
      gl_.TexSubImage2D(kTexture2D, 0, chunk.first.x, chunk.first.y, chunk.size.x, chunk.size.y, kRg, kUnsignedByte,
                        chunk.cells.data());
      continue;
    }
    const auto opaque = static_cast<Size>(chunk.opaque.size_bytes()),
               translucent = static_cast<Size>(chunk.translucent.size_bytes());
    gl_.BindBuffer(kArrayBuffer, copy.cubes ? *copy.cubes : copy.cubes.emplace(gl_));
    gl_.BufferData(kArrayBuffer, opaque + translucent, nullptr, kStreamDraw);
    if (opaque > 0) gl_.BufferSubData(kArrayBuffer, 0, opaque, chunk.opaque.data());
    if (translucent > 0) gl_.BufferSubData(kArrayBuffer, opaque, translucent, chunk.translucent.data());
  }
  gl_.PixelStorei(kUnpackAlignment, 4);
}

void GridPainter::drawLayer(const GridView& grid, const Program& program, const Camera& camera, bool translucent,
                            const SetUp& setUp, DrawStats& stats) {
  const Kept& kept = kept_.at(grid.id);
  program.use();
  setUp(program);
  program.set("uOrigin", rotate(camera.view, grid.origin - camera.position()));
  program.set("uAlongX", rotate(camera.view, grid.x));
  program.set("uAlongY", rotate(camera.view, grid.y));
  program.set("uAlongZ", rotate(camera.view, grid.z));
  program.set("uLooks", kLooksUnit);
  bindTexture(gl_, kLooksUnit, kTexture2D, *kept.looksTexture);
  const Vec3 size = asFloats(grid.size);
  if (kept.cellsTexture) {
    program.set("uSize", Vec2{size.x, size.y});
    program.set("uCells", kCellsUnit);
    program.set("uTranslucent", translucent ? 1 : 0);
    bindTexture(gl_, kCellsUnit, kTexture2D, *kept.cellsTexture);
    gl_.BindVertexArray(noVertices_);
    gl_.DrawArrays(kTriangleStrip, 0, 4);
    ++stats.drawCalls;
    return;
  }

  program.set("uSize", size);
  program.set("uCubeSize", static_cast<float>(grid.cubeSize));
  program.setRow("uEyeInCells", eyeInCells(grid, camera));
  gl_.BindVertexArray(cubeVertices_);
  gl_.EnableVertexAttribArray(0);
  gl_.VertexAttribDivisor(0, 1);
  for (std::size_t i = 0; i < grid.chunks.size(); ++i) {
    // What is opaque goes nearest first, so that the depth test spares the rest.
    const GridChunk& chunk = grid.chunks[translucent ? i : grid.chunks.size() - 1 - i];
    const std::size_t count = (translucent ? chunk.translucent : chunk.opaque).size();
    if (count == 0) continue;
    program.set("uFirst", asFloats(chunk.first));
    gl_.BindBuffer(kArrayBuffer, *kept.chunks[chunk.index].cubes);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets so.
    const auto* offset = reinterpret_cast<const void*>(translucent ? chunk.opaque.size_bytes() : 0);
    gl_.VertexAttribIPointer(0, 2, kUnsignedInt, sizeof(Cube), offset);
    gl_.DrawArraysInstanced(kTriangles, 0, kVerticesInCube, static_cast<int>(count));
    ++stats.drawCalls;
  }
}

}  // namespace motes::gl
