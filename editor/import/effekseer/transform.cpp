// Where an instance is born, and its position, rotation and scale from then on.
#include <algorithm>

#include "import/core/text.h"
#include "import/effekseer/models.h"
#include "import/effekseer/values.h"

namespace motes::foreign::effekseer {
namespace {

constexpr Parts kUnit{1, 1, 1, 1};

/// Whether one part of a vector can be other than 0.
bool uses(const Term& term, std::size_t part) {
  if (const auto* constant = term.as<Constant>()) return constant->parts[constant->width == 1 ? 0 : part] != 0;
  const auto usedBy = [&](const Value& value) { return uses(Term(value), part); };
  if (const auto* range = term.as<Range>()) return std::ranges::any_of(range->ends, usedBy);
  if (const auto* curve = term.as<Curve>()) return std::ranges::any_of(curve->keys, usedBy, &Key::y);
  const auto* math = term.as<Math>();
  return !math || std::ranges::any_of(math->operands, usedBy);
}

/// One part of a vector that `uses` can see through.
Term partOf(Term term, std::size_t part) {
  const auto narrow = [&](Value& value) { value = partOf(Term(value), part).value; };
  if (const auto* constant = term.as<Constant>()) return constant->parts[constant->width == 1 ? 0 : part];
  if (auto* range = std::get_if<Range>(&term.value.form)) {
    std::ranges::for_each(range->ends, narrow);
    if (range->ends[0] == range->ends[1]) return Term(range->ends[0]);
  }
  if (auto* curve = std::get_if<Curve>(&term.value.form)) std::ranges::for_each(curve->keys, narrow, &Key::y);
  if (auto* math = std::get_if<Math>(&term.value.form)) std::ranges::for_each(math->operands, narrow);
  return term;
}

/// Whether it stays as it was at birth.
bool isSteady(const Term& term) {
  const auto* range = term.as<Range>();
  return term.as<Constant>() || (range && !Term(range->ends[0]).hasCurve());
}

Term readMotion(const Node& node, const std::string& role, Element setting, const Term& start, int width) {
  return motionOf(node, role, start, readRandom(node, setting["Velocity"], width),
                  readRandom(node, setting["Acceleration"], width));
}

std::string orderOf(Element shape) {
  const int type = shape["Type"].whole();
  return type == 1 ? "forward" : type == 2 ? "backward" : "random";
}

std::optional<Block> shapeOf(const Node& node, Element place) {
  const auto random = [&](Element setting, double byDefault = 0) { return readRandom(node, setting, 1, {byDefault}); };
  const Element sphere = place["Sphere"], circle = place["Circle"], line = place["Line"];
  switch (place["Type"].whole()) {
    case 1:
      return blockOf("polar", {{"radius", random(sphere["Radius"])},
                               {"tilt", random(sphere["RotationX"])},
                               {"turn", random(sphere["RotationY"])}});
    case 2: return shapeOfModel(node, place["Model"]);
    case 3:
      return blockOf("spokes", {{"axis", std::string(1, "xyz"[std::clamp(circle["AxisDirection"].whole(2), 0, 2)])},
                                {"radius", random(circle["Radius"])},
                                {"count", circle["Division"].whole(8)},
                                {"order", orderOf(circle)},
                                {"start", random(circle["AngleStart"])},
                                {"end", random(circle["AngleEnd"], 360)},
                                {"jitter", random(circle["AngleNoize"])}});
    case 4: {
      const Term from = readRandom(node, line["PositionStart"], 3), to = readRandom(node, line["PositionEnd"], 3);
      // Effekseer puts a line of no length at the origin.
      if (from.as<Constant>() && from.value == to.value) return std::nullopt;
      return blockOf("segment", {{"from", from},
                                 {"to", to},
                                 {"count", line["Division"].whole(8)},
                                 {"order", orderOf(line)},
                                 {"jitter", random(line["PositionNoize"])}});
    }
    default: return std::nullopt;
  }
}

/// Gives whether the shape turns the instance.
bool addShape(const Node& node) {
  const Element place = node["GenerationLocationValues"];
  std::optional<Block> shape = shapeOf(node, place);
  const bool turns = shape && place["EffectsRotation"].flag();
  if (turns) node.draft.setInitial({"align", shape->type == "mesh" ? "face" : "up"});
  if (turns && shape->type == "mesh")
    node.draft.approximate("the turn that a model gives", "Z follows its normal, but X and Y not its tangents");
  if (shape && shape->type == "mesh" && place["Model/Coordinate"].whole() == 1)
    node.draft.approximate("spawning on a model in the world", "the model moves with the parent");
  node.draft.desc().shape = std::move(shape);
  return turns;
}

void addPosition(Node& node, bool isAligned) {
  const EmitterDraft& draft = node.draft;
  const Element position = node["LocationValues"], place = node["GenerationLocationValues"];
  Term offset = Vector(0), path = Vector(0);
  switch (position["Type"].whole()) {
    case 0:
      (hasEquation(position["Fixed/Location"]) ? path : offset) = readFixed(node, position["Fixed/Location"], 3);
      break;
    case 1:
      offset = readRandom(node, position["PVA/Location"], 3);
      node.own.moves = !readRandom(node, position["PVA/Velocity"], 3).is(0);
      draft.setInitial({"velocity", readRandom(node, position["PVA/Velocity"], 3) * kRate});
      draft.addModule("force", {{"acceleration", readRandom(node, position["PVA/Acceleration"], 3) * (kRate * kRate)},
                                {"space", isAligned ? "aligned" : "effect"}});
      break;
    case 2: path = readEasing(node, node.timeline, "position", position["Easing"], 3); break;
    case 3: {
      const FCurve curve = readFCurve(node, position["LocationFCurve/FCurve"], "XYZ");
      std::tie(offset, path) = std::pair(curve.offset(), curve.curve(node, node.timeline));
      break;
    }
    case 4: path = readNurbsPath(node, position["NurbsCurve"]); break;
    default: draft.lose("View Offset, a position in front of the camera");
  }
  if (path.as<Constant>()) offset = offset + std::exchange(path, Vector(0));
  const Term point = place["Type"].whole() == 0 ? readRandom(node, place["Point/Location"], 3) : Vector(0);
  // The emitter can hold a fixed part, which leaves a range as a range.
  if (point.as<Constant>() || offset.as<Constant>()) {
    const bool keepsPoint = !point.as<Constant>();
    draft.set({"position", keepsPoint ? offset : point});
    draft.setInitial({"offset", keepsPoint ? point : offset});
  } else {
    draft.setInitial({"offset", Term(Value{Math{MathOp::Add, {point.value, offset.value}}})});
  }
  // One that follows a parameter changes with no change of age, which `move` wouldn't notice.
  if (position["Type"].whole() == 0 && path.as<Formula>() && point.is(0) && !draft.desc().shape &&
      givenText(draft.desc().settings, "space") == "local") {
    draft.setInitial({"offset", path});
    return draft.addAssignment("position", path);
  }
  draft.addModule("move", {{"offset", path}});
}

struct Angles {
  Term start = Vector(0), speed = Vector(0), overLife = Vector(0);

  [[nodiscard]] bool turnAbout(std::size_t axis) const {
    return uses(start, axis) || uses(speed, axis) || uses(overLife, axis);
  }
};

Angles readAngles(const Node& node, Element rotation) {
  Angles angles;
  switch (rotation["Type"].whole()) {
    case 0: angles.overLife = readFixed(node, rotation["Fixed/Rotation"], 3); break;
    case 1: {
      angles.start = readRandom(node, rotation["PVA/Rotation"], 3);
      angles.speed = readRandom(node, rotation["PVA/Velocity"], 3) * kRate;
      const Term half = readRandom(node, rotation["PVA/Acceleration"], 3) * (kRate * kRate / 2);
      if (!half.is(0)) angles.overLife = formula("age * age * {}", {node.draft.share("spinGain", half)});
      break;
    }
    case 2: angles.overLife = readEasing(node, node.timeline, "rotation", rotation["Easing"], 3); break;
    case 5: {
      const FCurve curve = readFCurve(node, rotation["RotationFCurve/FCurve"], "XYZ");
      angles = {.start = curve.offset(), .overLife = curve.curve(node, node.timeline)};
      break;
    }
    default: break;
  }
  if (angles.overLife.as<Constant>()) angles.start = angles.start + std::exchange(angles.overLife, Vector(0));
  return angles;
}

/// Gives whether it turns the instance.
bool addRotation(const Node& node, bool isAligned) {
  const EmitterDraft& draft = node.draft;
  const Element rotation = node["RotationValues"];
  const bool isHandedOn = node.handsOn(kBindRotation);
  if (!isHandedOn && (!node.isDrawn() || node.billboard() == Billboard::Screen)) return false;
  const int type = rotation["Type"].whole();
  if (type == 3 || type == 4) {
    const Element about = rotation[type == 3 ? "AxisPVA" : "AxisEasing"];
    const Term angle = type == 3 ? readMotion(node, "angle", about, readRandom(node, about["Rotation"]), 1)
                                 : readEasing(node, node.timeline, "angle", about["Easing"]);
    draft.addModule("turn", {{"angle", angle}, {"axis", readRandom(node, about["Axis"], 3, {0, 1, 0})}});
    return !angle.is(0);
  }
  if (type == 6 && isHandedOn) draft.lose("turning its children towards the viewer");
  if (type == 7 && isHandedOn) draft.lose("turning its children along its velocity");

  const Angles angles = readAngles(node, rotation);
  const bool tilts = angles.turnAbout(0) || angles.turnAbout(1);
  const bool onlyRolls = !tilts && !isHandedOn && !isAligned && !node.inherited.isTurned &&
                         node.drawing() == Drawing::Sprite && node.billboard() == Billboard::RolledScreen;
  if (onlyRolls) {
    draft.setInitial({"rotation", partOf(angles.start, 2)});
    draft.addModule("spin", {{"speed", partOf(angles.speed, 2)}});
    draft.addModule("turn", {{"rotation", partOf(angles.overLife, 2)}});
    return false;
  }
  draft.setInitial({"orientation", angles.start});
  if (tilts && angles.turnAbout(2)) draft.setInitial({"orientationOrder", "zxy"});
  draft.addModule("spin", {{"tumble", angles.speed}});
  draft.addModule("turn", {{"orientation", angles.overLife}});
  return tilts || angles.turnAbout(2);
}

/// A number for a scale that is the same on every axis, and otherwise a vector.
Term readScale(const Node& node, bool& isUniform) {
  const Element scale = node["ScalingValues"];
  const int type = scale["Type"].whole();
  isUniform = type == 3 || type == 4 || type == 6;
  const int width = isUniform ? 1 : 3;
  switch (type) {
    case 1:
    case 3: {
      const Element motion = scale[isUniform ? "SinglePVA" : "PVA"];
      return readMotion(node, "scale", motion, readRandom(node, motion["Scale"], width, kUnit), width);
    }
    case 2:
    case 4: return readEasing(node, node.timeline, "scale", scale[isUniform ? "SingleEasing" : "Easing"], width, kUnit);
    case 5: return readFCurve(node, scale["FCurve/FCurve"], "XYZ", 1).term(node, node.timeline);
    case 6: return readFCurve(node, scale["SingleFCurve"], "S", 1).term(node, node.timeline);
    default: return readFixed(node, scale["Fixed/Scale"], 3, kUnit);
  }
}

void addScale(Node& node) {
  const EmitterDraft& draft = node.draft;
  if (!node.isDrawn() && !node.handsOn(kBindScale)) return;
  draft.setInitial({"size", 1});
  bool isUniform = false;
  Term scale = readScale(node, isUniform);
  if (const auto [low, high] = scale.bounds(); scale.as<Constant>() && low == high)
    std::tie(scale, isUniform) = std::pair(Term(low), true);
  const bool isSize = isUniform && scale.bounds().first >= 0;
  if (isSteady(scale)) {
    draft.setInitial({isSize ? "size" : "scale", scale});
  } else {
    draft.addFactor(isSize ? "size" : "scale", scale);
  }
  node.own.isScaled = !scale.is(1);
  node.own.isSkewed = !isSize;
  node.mayMirror = scale.bounds().first < 0;
}

}  // namespace

void addTransform(Node& node) {
  const bool isAligned = addShape(node);
  addPosition(node, isAligned);
  node.own.isTurned = addRotation(node, isAligned) || isAligned;
  addScale(node);
}

}  // namespace motes::foreign::effekseer
