#include <algorithm>

#include "authoring/assets.h"
#include "import/core/text.h"
#include "import/godot/assets.h"

namespace motes::foreign::godot {
namespace {

std::string objLine(const char* tag, std::initializer_list<double> numbers) {
  std::string line = tag;
  for (const double number : numbers) line += ' ' + numberText(rounded(number));
  return line + '\n';
}

std::string objOf(const Mesh& mesh) {
  std::string text;
  for (const auto& [position, normal, uv, color] : mesh.vertices) {
    text += objLine("v", {position.x, position.y, position.z}) + objLine("vt", {uv.x, 1 - uv.y}) +
            objLine("vn", {normal.x, normal.y, normal.z});
  }
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const std::string corner = std::to_string(mesh.indices[i] + 1);
    text.append(i % 3 == 0 ? "f " : " ").append(corner).append("/").append(corner).append("/").append(corner);
    if (i % 3 == 2) text += '\n';
  }
  return text;
}

Vec3 floatsOf(Vector v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

/// A point of an outline in the XY plane, which is swept round the Y axis.
struct Rim {
  Vector position{}, normal{};
};

Mesh swept(const std::vector<Rim>& outline, int sides, const glm::dmat3& axes) {
  Mesh mesh;
  for (std::size_t row = 0; row < outline.size(); ++row) {
    for (int side = 0; side <= sides; ++side) {
      const double share = static_cast<double>(side) / sides, angle = glm::radians(360 * share);
      const glm::dmat3 turn = axes * glm::dmat3{{std::sin(angle), 0, std::cos(angle)}, kAxisY, kAxisZ};
      const Vec2 uv{static_cast<float>(share), static_cast<float>(row) / static_cast<float>(outline.size() - 1)};
      mesh.vertices.push_back({floatsOf(turn * outline[row].position), floatsOf(turn * outline[row].normal), uv});
      if (row == 0 || side == 0) continue;
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size() - 1), above = here - sides - 1;
      mesh.indices.insert(mesh.indices.end(), {above - 1, here - 1, here, above - 1, here, above});
    }
  }
  return mesh;
}

/// Part of a circle, clockwise from `from` degrees past its top.
void addArc(std::vector<Rim>& outline, Vector centre, double radius, int from, int to) {
  for (int angle = from; angle <= to; angle += 30) {
    const Vector normal{std::sin(glm::radians<double>(angle)), std::cos(glm::radians<double>(angle)), 0};
    outline.push_back({centre + normal * radius, normal});
  }
}

/// Empty unless it is round.
std::vector<Rim> outlineOf(const Object& mesh) {
  std::vector<Rim> outline;
  if (mesh.type == "SphereMesh") {
    const bool isDome = mesh.flag("is_hemisphere");
    const double radius = mesh.number("radius", 0.5), top = mesh.number("height", 1) / (isDome ? 1 : 2);
    const int bands = std::clamp(mesh.whole("rings", 32), 1, 15) + 1;
    for (int row = 0; row <= bands; ++row) {
      const double across = std::sin(glm::radians(180.0 * row / bands)),
                   up = std::cos(glm::radians(180.0 * row / bands));
      outline.push_back(
          isDome && up < 0 ? Rim{{across * radius, 0, 0}, -kAxisY}
                           : Rim{{across * radius, up * top, 0}, unitOr(Vector{across * top, up * radius, 0}, kAxisY)});
    }
  } else if (mesh.type == "CylinderMesh") {
    const double half = mesh.number("height", 2) / 2;
    const Vector top{mesh.number("top_radius", 0.5), half, 0}, bottom{mesh.number("bottom_radius", 0.5), -half, 0};
    const Vector side = unitOr(cross(top - bottom, kAxisZ), kAxisX), down = -kAxisY;
    if (mesh.flag("cap_top", true)) outline = {{{0, half, 0}, kAxisY}, {top, kAxisY}};
    outline.insert(outline.end(), {{top, side}, {bottom, side}});
    if (mesh.flag("cap_bottom", true)) outline.insert(outline.end(), {{bottom, down}, {{0, -half, 0}, down}});
  } else if (mesh.type == "CapsuleMesh") {
    const double radius = mesh.number("radius", 0.5);
    const double reach =
        std::max(mesh.isGodot3 ? mesh.number("mid_height", 1) / 2 : mesh.number("height", 2) / 2 - radius, 0.0);
    addArc(outline, {0, reach, 0}, radius, 0, 90);
    addArc(outline, {0, -reach, 0}, radius, 90, 180);
  } else if (mesh.type == "TorusMesh") {
    const double inner = mesh.number("inner_radius", 0.5), outer = mesh.number("outer_radius", 1);
    addArc(outline, {(inner + outer) / 2, 0, 0}, std::abs(outer - inner) / 2, 0, 360);
  }
  return outline;
}

Mesh prismOf(const Object& prism) {
  const Vector size = prism.vector("size", kOnes);
  const std::array<Vector, 3> end = {
      Vector{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {prism.number("left_to_right", 0.5) - 0.5, 0.5, 0}};
  const Vector front = kAxisZ * 0.5;
  Mesh mesh;
  const auto addTriangle = [&](Vector a, Vector b, Vector c) {
    const Vector normal = unitOr(cross((b - a) * size, (c - a) * size), kAxisY);
    for (const Vector corner : {a, b, c}) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      const Vec3 uv = floatsOf({corner.x + 0.5, 0.5 - corner.y, 0});
      mesh.vertices.push_back({floatsOf(corner * size), floatsOf(normal), {uv.x, uv.y}});
    }
  };
  addTriangle(end[0] + front, end[1] + front, end[2] + front);
  addTriangle(end[2] - front, end[1] - front, end[0] - front);
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector a = end[i], b = end[(i + 1) % 3];
    addTriangle(a + front, a - front, b - front);
    addTriangle(a + front, b - front, b + front);
  }
  return mesh;
}

Model planeOf(const Object& mesh, const EmitterDraft& draft) {
  constexpr int kFacesX = 0, kFacesY = 1, kFacesZ = 2;
  const bool isQuad = mesh.type == "QuadMesh";
  const Vector size = mesh.vector("size", kOnes * (isQuad ? 1.0 : 2.0));
  Model model{.size = {size.x, size.y, size.x}, .facing = kAxisZ, .centre = mesh.vector("center_offset")};
  const int orientation = mesh.whole("orientation", isQuad ? kFacesZ : kFacesY);
  if (orientation != kFacesX && orientation != kFacesY) return model;
  const glm::dmat3 axes =
      orientation == kFacesX ? glm::dmat3{-kAxisZ, kAxisY, kAxisX} : glm::dmat3{kAxisX, -kAxisZ, kAxisY};
  if (orientation == kFacesY) model.size = {size.x, size.x, size.y};
  model.facing = axes[2];
  Mesh square{.indices = {0, 2, 3, 0, 3, 1}};
  for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
    square.vertices.push_back({floatsOf(axes * Vector{uv.x - 0.5, 0.5 - uv.y, 0}), floatsOf(axes[2]), uv});
  }
  model.name = draft.conversion.addAsset(draft.name(), ".obj", objOf(square));
  return model;
}

/// Its materials are left behind, so that it is one file.
Mesh meshInFile(const Object& mesh) {
  if (!asciiLowerCase(mesh.path).ends_with(".obj")) throw ImportError("only primitive meshes and OBJ files are read");
  const std::string bytes = mesh.readFile();
  Result<Mesh> loaded = loadMesh("mesh.obj", [&](const std::string& path, std::size_t) -> Result<std::string> {
    if (path == "mesh.obj") return bytes;
    return fileError(path, "is not read");
  });
  if (!loaded) throw ImportError(firstCause(loaded.error()));
  return std::move(*loaded);
}

}  // namespace

Model modelOf(const Object& mesh, bool isTextured, const EmitterDraft& draft) {
  if (mesh.type == "QuadMesh" || mesh.type == "PlaneMesh") return planeOf(mesh, draft);
  const bool isSphere = mesh.type == "SphereMesh";
  if (isTextured && !isSphere && mesh.type != "ArrayMesh" && mesh.type != "Mesh") {
    draft.approximate("the texture on a " + mesh.type, "it wraps in another way");
  }
  if (mesh.type == "BoxMesh") return {"builtin:cube", mesh.vector("size", kOnes)};
  const bool hasFacets = mesh.whole("radial_segments", 64) < 12 || mesh.whole("rings", 32) < 6;
  if (isSphere && !isTextured && !hasFacets && !mesh.flag("is_hemisphere")) {
    const double width = 2 * mesh.number("radius", 0.5);
    return {"builtin:sphere", {width, mesh.number("height", 1), width}};
  }
  try {
    const std::vector<Rim> outline = outlineOf(mesh);
    // Godot 3's capsule lies along z.
    const glm::dmat3 axes =
        mesh.isGodot3 && mesh.type == "CapsuleMesh" ? glm::dmat3{kAxisX, kAxisZ, -kAxisY} : glm::dmat3(1);
    const Mesh built = !outline.empty() ? swept(outline, std::clamp(mesh.whole("radial_segments", 24), 3, 24), axes)
                       : mesh.type == "PrismMesh" ? prismOf(mesh)
                                                  : meshInFile(mesh);
    return {draft.conversion.addAsset(mesh.path.empty() ? draft.name() : mesh.path, ".obj", objOf(built))};
  } catch (const ImportError& error) {
    draft.lose("the " + mesh.type + (mesh.path.empty() ? "" : ' ' + inQuotes(mesh.path)) + " (" + error.what() +
               "); it has a built-in stand-in");
    return {.name = "builtin:rock", .size = kOnes * 0.25, .isKnown = false};
  }
}

std::string objOfOutline(std::span<const Vector> outline, double depth) {
  Mesh mesh;
  const auto count = static_cast<std::uint32_t>(outline.size());
  for (const Vector& corner : outline) {
    for (const double side : {0.5, -0.5})
      mesh.vertices.push_back({floatsOf(corner + kAxisZ * (side * depth)), {0, 0, 1}});
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t here = 2 * i, next = 2 * ((i + 1) % count);
    mesh.indices.insert(mesh.indices.end(), {here, here + 1, next + 1, here, next + 1, next});
    if (here != 0 && next != 0) mesh.indices.insert(mesh.indices.end(), {0, here, next, 1, next + 1, here + 1});
  }
  return objOf(mesh);
}

std::string objOfPoints(std::span<const Vector> positions, std::span<const Vector> normals) {
  Mesh mesh;
  for (std::size_t i = 0; i < positions.size(); ++i)
    mesh.vertices.push_back({floatsOf(positions[i]), floatsOf(normals[i])});
  // A vertex counts only as the corner of a face.
  for (std::size_t i = 0; i < positions.size() || i % 3 != 0; ++i) mesh.indices.push_back(i % positions.size());
  return objOf(mesh);
}

}  // namespace motes::foreign::godot
