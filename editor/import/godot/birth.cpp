// Where a Godot particle starts, and how fast.
#include <algorithm>
#include <numeric>

#include "authoring/math.h"
#include "import/core/text.h"
#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

enum class Shape { Point, Sphere, SphereSurface, Box, Points, DirectedPoints, Ring };

constexpr std::size_t kMostPoints = 100'000;
/// The colours of this many still fit in a formula.
constexpr std::size_t kMostListedColors = 32;

class ShapeConverter {
 public:
  explicit ShapeConverter(Particles& particles)
      : particles_(particles),
        process_(particles.process),
        draft_(particles.draft),
        toMetres_(particles.upright(particles.stretch) * Vector{1, 1, particles.isFlat() ? 0.0 : 1.0} * particles.unit),
        scale_(process_.vector("emission_shape_scale", kOnes) * toMetres_),
        offset_(process_.vector("emission_shape_offset") * toMetres_) {}

  bool run() {
    const auto shape = static_cast<Shape>(process_.whole("emission_shape"));
    if (isInTrails() && (shape == Shape::Points || shape == Shape::DirectedPoints)) {
      draft_.approximate("trail_divisor with emission points", "each particle takes a point of its own");
    }
    bool hasNormals = false;
    switch (shape) {
      case Shape::Point: break;
      case Shape::Sphere:
      case Shape::SphereSurface: sphere(shape == Shape::Sphere); break;
      case Shape::Box: box(); break;
      case Shape::Points:
      case Shape::DirectedPoints: hasNormals = points(shape == Shape::DirectedPoints); break;
      case Shape::Ring: ring(); break;
      default: draft_.lose("emission_shape " + std::to_string(static_cast<int>(shape)));
    }
    draft_.setInitial({"offset", offset_});
    return hasNormals;
  }

 private:
  void setShape(std::string type, std::initializer_list<Setting> settings) const {
    draft_.desc().shape = blockOf(std::move(type), settings);
  }

  /// Motes' own shapes draw a place for each particle, which those of a trail have to share.
  [[nodiscard]] bool isInTrails() const { return particles_.trailLength > 1; }

  /// A shape that is its own mirror image on each axis, and is stretched alike on all, has one scale.
  [[nodiscard]] std::optional<double> evenScale(bool inPlane) const {
    const Vector size = abs(scale_);
    return isNear(size, {size.x, size.x, inPlane ? size.z : size.x}) ? std::optional(size.x) : std::nullopt;
  }

  void sphere(bool isFilled) {
    const double radius = std::abs(process_.number("emission_sphere_radius", 1));
    const Term reach = isFilled ? between(0, radius) : radius;
    if (radius == 0) return;
    if (const auto scale = evenScale(false); scale && !isInTrails())
      return setShape("sphere", {{"radius", reach * *scale}, {"from", "surface"}});
    const Term around = headingAt(draft_.share("spawnAngle", particles_.drawn(0, 360)));
    const bool isDisc = isFilled && particles_.is2d && !particles_.isGpu;
    Term direction = around;
    if (!isDisc) {
      const Term height = draft_.share("spawnDepth", particles_.drawn(-1, 1));
      direction = formula("{} * sqrt(1 - {} * {})", {around, height, height});
      if (scale_.z != 0) direction = direction + formula("vec3(0, 0, {})", {height});
    }
    const auto scale = scale_.z == 0 ? evenScale(true) : std::nullopt;
    offset_ =
        offset_ + (scale ? direction * draft_.share("spawnRadius", reach * *scale) : direction * reach * abs(scale_));
  }

  void box() {
    const Vector extents =
        process_.vector(particles_.is2d && !particles_.isGpu ? "emission_rect_extents" : "emission_box_extents", kOnes);
    const Vector half = abs(extents * scale_);
    if (!isInTrails()) return setShape("box", {{"size", half * 2.0}});
    const auto along = [&](double reach) { return particles_.drawn(-reach, reach); };
    offset_ = offset_ + formula("vec3({}, {}, {})", {along(half.x), along(half.y), along(half.z)});
  }

  void ring() {
    const Vector axis = unitOr(process_.vector("emission_ring_axis", kAxisZ), kAxisZ);
    const bool isCpu2d = particles_.is2d && !particles_.isGpu;
    const double outer = std::abs(process_.number("emission_ring_radius", 1));
    const double inner = std::abs(process_.number("emission_ring_inner_radius", isCpu2d ? 0.8 : 0));
    const double height = isCpu2d ? 0 : std::abs(process_.number("emission_ring_height", 1));
    const double cone = std::clamp(process_.number("emission_ring_cone_angle", 90), 0.01, 90.0);
    const double taper = outer > 0 ? std::min(height * std::tan(glm::radians(90 - cone)) / outer, 1.0) : 0;
    if (const auto scale = evenScale(false); scale && taper == 0 && !particles_.isGodot3 && isNear(abs(axis), kAxisY)) {
      setShape("ring", {{"radius", outer * *scale}, {"innerRadius", inner * *scale}});
      offset_ = offset_ + around(0, height * *scale / 2) * kAxisY;
      return;
    }
    const Vector first = unitOr(cross(axis, kAxisY), kAxisX), second = cross(axis, first);
    const Term angle = draft_.share("spawnAngle", particles_.drawn(0, 360));
    // More are born towards the wide end of a cone.
    const Term share =
        taper > 0 ? formula("0.5 - pow(random(), {})", {std::max(1 - taper, 0.5)}) : particles_.drawn(-0.5, 0.5);
    const Term along = height > 0 ? draft_.share("spawnHeight", share) : 0;
    // Godot 3 draws a radius evenly, and Godot 4 a place in the area.
    Term radius = inner == outer || particles_.isGodot3 ? particles_.drawn(inner, outer)
                                                        : formula("sqrt({})", {between(inner * inner, outer * outer)});
    if (taper > 0) radius = radius * (1 - (along + 0.5) * taper);
    const Term spoke =
        formula("{} * cos(radians({})) + {} * sin(radians({}))", {first * scale_, angle, second * scale_, angle});
    offset_ = offset_ + spoke * radius + along * (axis * scale_ * height);
  }

  /// A list on a CPU node, and the texels of a texture in a material.
  [[nodiscard]] std::vector<Rgba> entries(const std::string& name, std::size_t width) const {
    std::vector<Rgba> found;
    if (!particles_.isGpu) {
      const std::vector<double> numbers = process_.numbers("emission_" + name + 's');
      found.resize(numbers.size() / width);
      for (std::size_t i = 0; i < found.size(); ++i) std::copy_n(&numbers[i * width], width, found[i].begin());
    } else if (const Object texture = process_.resource("emission_" + name + "_texture")) {
      try {
        found = texelsOf(texture, std::max(process_.whole("emission_point_count", 1), 1));
      } catch (const ImportError& error) {
        draft_.lose("emission_" + name + "_texture (" + error.what() + ')');
      }
    }
    return found;
  }

  /// Gives whether the points have normals.
  bool points(bool isDirected) {
    const std::size_t width = particles_.is2d ? 2 : 3;
    const std::vector<Rgba> positions = entries("point", width), normals = entries("normal", width),
                            colors = entries("color", 4);
    if (positions.empty()) return false;
    // Motes takes a list in turn, so it is shuffled.
    std::vector<std::size_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [](std::size_t index) { return mix64(index + 1); });
    if (order.size() > kMostPoints) {
      draft_.approximate("more than 100,000 emission points", "that many are kept");
      order.resize(kMostPoints);
    }
    const auto pick = [&](const std::vector<Rgba>& from, Vector scale) {
      std::vector<Vector> picked;
      picked.reserve(order.size());
      for (const std::size_t i : order) picked.push_back(Vector{from[i][0], from[i][1], from[i][2]} * scale);
      return picked;
    };
    const bool hasColors = colors.size() == positions.size();
    if (isDirected && normals.size() == positions.size()) {
      if (hasColors) draft_.lose("the colours of directed emission points");
      const std::vector<Vector> directions = pick(normals, particles_.upright(kOnes));
      if (std::ranges::any_of(directions, [](Vector each) { return std::abs(length(each) - 1) > 0.02; })) {
        draft_.lose("the lengths of emission normals, which scale the speed");
      }
      const std::string obj = objOfPoints(pick(positions, scale_), directions);
      setShape("mesh",
               {{"mesh", draft_.conversion.addAsset(draft_.name() + "-points", ".obj", obj)}, {"from", "vertices"}});
      return true;
    }
    if (hasColors && positions.size() > kMostListedColors && mask(positions, colors)) return false;

    std::vector<Coordinates> list;
    for (const Vector& point : pick(positions, scale_))
      list.push_back({rounded(point.x), rounded(point.y), rounded(point.z)});
    draft_.desc().shape = Block{.type = "points", .properties = {{"points", std::move(list)}}};
    if (hasColors && positions.size() > kMostListedColors) {
      draft_.lose("the colours of more than 32 emission points");
    } else if (hasColors) {
      std::vector<ColorStop>& stops = particles_.pointColors;
      for (const std::size_t i : order) stops.push_back({static_cast<double>(stops.size()), colors[i]});
    }
    return false;
  }

  /// 2D points with colours were captured from a picture, and can be one again.
  bool mask(const std::vector<Rgba>& positions, const std::vector<Rgba>& colors) {
    constexpr double kWidest = 2048;
    const auto scale = evenScale(true);
    if (!particles_.is2d || !scale || scale_.x <= 0 || scale_.y >= 0) return false;
    const auto [left, right] = std::ranges::minmax(positions, {}, [](const Rgba& point) { return point[0]; });
    const auto [top, bottom] = std::ranges::minmax(positions, {}, [](const Rgba& point) { return point[1]; });
    const Vector corner{left[0], top[1], 0}, span{std::round(right[0] - left[0]), std::round(bottom[1] - top[1]), 0};
    if (span.x > kWidest || span.y > kWidest) return false;
    Image image = blankImage(std::lround(span.x) + 1, std::lround(span.y) + 1);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const std::size_t pixel =
          std::lround(positions[i][1] - corner.y) * image.width + std::lround(positions[i][0] - corner.x);
      const Rgba color = particles_.project.isHdr2d ? encoded(colors[i]) : colors[i];
      for (std::size_t part = 0; part < 4; ++part) {
        image.pixels[4 * pixel + part] =
            static_cast<std::uint8_t>(std::lround(std::clamp(color[part], 0.0, 1.0) * 255));
      }
    }
    const Texture texture = draft_.conversion.addTexture(draft_.name() + "-points", {std::move(image)});
    setShape("image", {{"image", texture.name}, {"width", texture.width * *scale}, {"threshold", 0.0}});
    offset_ = offset_ + (corner + span * 0.5) * scale_;
    return true;
  }

  Particles& particles_;
  const Object& process_;
  const EmitterDraft& draft_;
  Vector toMetres_, scale_;  ///< From Godot's axes to the emitter's, without and with the shape's own scale.
  Term offset_;
};

/// In degrees anticlockwise.
Term planarAngle(const Particles& particles, double spread, const std::string& role) {
  const Vector direction = particles.upright(particles.process.vector("direction", kAxisX));
  const double middle = direction.x == 0 && direction.y == 0 ? 0 : glm::degrees(std::atan2(direction.y, direction.x));
  return particles.draft.share(role + "Angle", particles.drawn(middle - spread, middle + spread));
}

/// A patch between two angles, which is no round cone.
Term spatialHeading(const Particles& particles, double spread, const std::string& role) {
  const EmitterDraft& draft = particles.draft;
  const Vector forward = unitOr(particles.process.vector("direction", kAxisX), kAxisZ);
  const Vector side = unitOr(cross(kAxisY, forward), kAxisZ), up = cross(side, forward);
  if (spread == 0) return particles.upright(forward);
  const Term across = draft.share(role + "Across", particles.drawn(-spread, spread));
  const double steepest = spread * (1 - particles.process.number("flatness"));
  const Term rise = draft.share(role + "Up", particles.drawn(-steepest, steepest));
  Term heading = formula("{} * cos(radians({})) + {} * sin(radians({}))",
                         {particles.upright(forward), across, particles.upright(side), across});
  if (rise.is(0)) return heading;
  const Term level = formula("cos(radians({}))", {rise});
  heading = formula("{} * {} + {} * sin(radians({}))",
                    {heading, particles.isGpu ? formula("sign({}) * sqrt(abs({}))", {level, level}) : level,
                     particles.upright(up), rise});
  // Godot 3 leaves it up to 12% too long.
  return particles.isGodot3 ? heading : formula("normalize({})", {heading});
}

/// The launch of a point that has a normal.
Term directedHeading(const Particles& particles, double spread) {
  const EmitterDraft& draft = particles.draft;
  // `normal` has been turned with the emitter, and the heading is about to be.
  const glm::dmat3 axes = rotationOf(particles.transform);
  const Term normal = draft.share(
      "pointNormal", formula("vec3(dot(normal, {}), dot(normal, {}), dot(normal, {}))", {axes[0], axes[1], axes[2]}));
  if (particles.isPlanar) {
    // +x goes to the normal, but +y to its other side: the launch is mirrored as well as turned.
    const Term angle =
        formula("degrees(atan({}.y, {}.x))", {normal, normal}) - planarAngle(particles, spread, "launch");
    return headingAt(draft.share("heading", angle));
  }
  // +z goes to the normal. Turning y up reverses a cross product, and the two across it.
  const Term tangent =
      draft.share("pointTangent",
                  formula("normalize(cross(abs({}.z) < 0.999 ? vec3(0, 0, 1) : vec3(0, 1, 0), {}))", {normal, normal}));
  const Term heading = draft.share(
      "heading", spatialHeading(particles, spread, "launch") * (particles.is2d ? Vector{-1, -1, 1} : Term(1)));
  return formula("{} * {}.x + cross({}, {}) * {}.y + {} * {}.z",
                 {tangent, heading, tangent, normal, heading, normal, heading});
}

}  // namespace

bool convertShape(Particles& particles) { return ShapeConverter(particles).run(); }

Term spreadHeading(const Particles& particles, double spread, const std::string& role) {
  return particles.isPlanar ? headingAt(planarAngle(particles, spread, role)) : spatialHeading(particles, spread, role);
}

void convertLaunch(const Particles& particles, bool hasNormals) {
  const EmitterDraft& draft = particles.draft;
  if (particles.keepsVelocity) return draft.setInitial({"inheritVelocity", 1});
  const double inherited = particles.process.number("inherit_velocity_ratio");
  if (!particles.isChild && !particles.isLocal) {
    draft.setInitial({"inheritVelocity", inherited});
  } else if (inherited != 0) {
    draft.lose("inherit_velocity_ratio, on a sub-emitter or with local_coords");
  }
  const Term speed = particles.range("initial_velocity") * (particles.unit * particles.pace);
  if (speed.is(0)) return;
  const double spread = particles.process.number("spread", 45);
  const Term heading = hasNormals ? directedHeading(particles, spread) : spreadHeading(particles, spread, "launch");
  Vector stretch = particles.stretch;
  if (particles.isFlat()) stretch.z = particles.isPlanar ? stretch.x : 0;
  const bool isUnit = particles.isPlanar || !particles.isGodot3 || !particles.isGpu || spread == 0;
  if (isUnit && stretch.x > 0 && isNear(stretch, kOnes * stretch.x)) {
    draft.setInitial({"speed", speed * stretch.x});
    draft.setInitial({"direction", heading});
  } else {
    draft.setInitial({"velocity", heading * stretch * draft.share("launchSpeed", speed)});
  }
}

}  // namespace motes::foreign::godot
