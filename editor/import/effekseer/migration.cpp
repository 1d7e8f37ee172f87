// Moves the settings of older versions to where 1.8 has them. What has only another default is left to its reader.
#include <algorithm>

#include "import/core/text.h"
#include "import/effekseer/project.h"

namespace motes::foreign::effekseer {
namespace {

/// Makes whatever is missing along the path.
XmlElement& reach(XmlElement& from, std::string_view path) {
  const std::size_t slash = path.find('/');
  const std::string name(path.substr(0, slash));
  const auto found = std::ranges::find(from.children, name, &XmlElement::name);
  XmlElement& next = found == from.children.end() ? from.children.emplace_back(XmlElement{.name = name}) : *found;
  return slash == std::string_view::npos ? next : reach(next, path.substr(slash + 1));
}

/// The settings of one element, to read and to change.
class Settings {
 public:
  explicit Settings(XmlElement& xml) : xml_(xml) {}

  Element operator[](const std::string& path) const { return Element(&xml_)[path]; }

  void set(const std::string& path, std::string text) const {
    XmlElement& element = reach(xml_, path);
    element.text = std::move(text);
    element.children.clear();
  }
  void set(const std::string& path, double number) const { set(path, numberText(number)); }

  /// Leaves the old one empty. It does nothing if that is absent.
  void move(const std::string& from, const std::string& to) const {
    if (!(*this)[from]) return;
    XmlElement& old = reach(xml_, from);
    XmlElement moved = std::exchange(old, XmlElement{.name = old.name});
    XmlElement& target = reach(xml_, to);
    moved.name = target.name;
    target = std::move(moved);
  }

 private:
  XmlElement& xml_;
};

const std::string kCommon = "RendererCommonValues/", kAdvanced = "AdvancedRendererCommonValuesValues/";

void moveTextureOutOfShape(const Settings& node) {
  const int type = node["DrawingValues/Type"].whole(2);
  const std::string shape = type == 2 ? "Sprite/" : type == 3 ? "Ribbon/" : "Ring/";
  for (const char* name : {"ColorTexture", "AlphaBlend"}) node.move("DrawingValues/" + shape + name, kCommon + name);
}

void chooseMaterial(const Settings& node) {
  if (!node["RendererCommonValues"]) return;
  if (node["DrawingValues/Type"].whole() == 5) {
    if (node["DrawingValues/Model/Lighting"].flag(true)) node.set(kCommon + "Material", 7);
    node.move("DrawingValues/Model/NormalTexture", kCommon + "NormalTexture");
  }
  if (node[kCommon + "Distortion"].flag()) node.set(kCommon + "Material", 6);
}

void gatherForceFields(const Settings& node) {
  for (const char* number : {"1", "2", "3"}) {
    const std::string field = std::string("LocationAbsValues/LocalForceField") + number + '/';
    if (node[field + "Type"].whole() == 1) {
      node.set(field + "Power", 10 * node[field + "Power"].number(node[field + "Turbulence/Strength"].number(0.1)));
      node.set(field + "Turbulence/TurbulenceType", 1);
    } else if (node[field + "Type"].whole() == 4) {
      node.set(field + "Power", node[field + "Power"].number(1) / 5);
      node.set(field + "Vortex/VortexType", 1);
    }
  }
  const int type = node["LocationAbsValues/Type"].whole();
  if (type != 1 && type != 2) return;
  const std::string last = "LocationAbsValues/LocalForceField4/";
  node.set(last + "Type", 7 + type);
  node.move("LocationAbsValues/Gravity", last + "Gravity");
  node.move("LocationAbsValues/AttractiveForce", last + "AttractiveForce");
  node.move(last + "AttractiveForce/Force", last + "Power");
}

void moveSwitchesIntoLayers(const Settings& node) {
  node.move("DrawingValues/FalloffParam", kAdvanced + "FalloffParam");
  node.move("DrawingValues/EnableFalloff", kAdvanced + "EnableFalloff");
  node.move(kAdvanced + "EnableFalloff", kAdvanced + "FalloffParam/Enabled");
  node.move(kAdvanced + "EnableAlphaTexture", kAdvanced + "AlphaTextureParam/Enabled");
  node.move(kAdvanced + "EnableUVDistortionTexture", kAdvanced + "UVDistortionTextureParam/Enabled");
  node.move("AdvancedRendererCommonValues2Values/BlendTextureParams", kAdvanced + "BlendTextureParams");
  node.move("AdvancedRendererCommonValues2Values/EnableBlendTexture", kAdvanced + "BlendTextureParams/Enabled");
  if (node[kAdvanced + "AlphaCutoffParam"]) node.set(kAdvanced + "AlphaCutoffParam/Enabled", "True");
  if (node[kAdvanced + "SoftParticleDistance"].number() != 0)
    node.set(kAdvanced + "SoftParticleParams/Enabled", "True");
  for (const char* name : {"Distance", "DistanceNear", "DistanceNearOffset"})
    node.move(kAdvanced + "SoftParticle" + name, kAdvanced + "SoftParticleParams/" + name);
}

/// From NAME, NAME_Fixed, NAME_Random and so on, to one element that holds them all.
void gatherColor(const Settings& node, const std::string& from, const std::string& to) {
  node.move("DrawingValues/" + from, "DrawingValues/" + to + "/Type");
  for (const char* mode : {"Fixed", "Random", "Easing", "FCurve"})
    node.move("DrawingValues/" + from + '_' + mode, "DrawingValues/" + to + '/' + mode);
}

void gatherColors(const Settings& node, int version) {
  const int type = node["DrawingValues/Type"].whole(2);
  if (version < toolVersion(1700, 1)) {
    if (type == 2 || type == 5) gatherColor(node, type == 2 ? "Sprite/ColorAll" : "Model/Color", "ColorAll");
    if (type == 3 || type == 6) node.set("DrawingValues/TrailTimeSource", 0);
  }
  if (version < toolVersion(1700, 2) && type == 6) {
    for (const std::string part : {"Left", "LeftMiddle", "Center", "CenterMiddle", "Right", "RightMiddle"})
      gatherColor(node, "Track/Color" + part, "TrailColor" + part);
  }
  // No version has gathered these. Doing so here lets one reader take every colour.
  if (type == 3) gatherColor(node, "Ribbon/ColorAll", "RibbonColor");
  if (type != 4) return;
  for (const char* circle : {"OuterColor", "CenterColor", "InnerColor"})
    gatherColor(node, std::string("Ring/") + circle, circle);
}

void groupCommonValues(const Settings& node) {
  constexpr std::pair<const char*, const char*> kMoves[] = {
      {"GenerationTime", "Generation/GenerationTime"},
      {"GenerationTimeOffset", "Generation/GenerationTimeOffset"},
      {"TriggerParam/ToStartGeneration", "Generation/ToStartGeneration"},
      {"TriggerParam/ToStopGeneration", "Generation/ToStopGeneration"},
      {"TriggerParam/ToRemove", "Removal/TriggerToRemove"},
      {"RemoveWhenLifeIsExtinct", "Removal/WhenLifeIsExtinct"},
      {"RemoveWhenParentIsRemoved", "Removal/WhenParentIsRemoved"},
      {"RemoveWhenAllChildrenAreRemoved", "Removal/WhenAllChildrenAreRemoved"}};
  for (const auto& [from, to] : kMoves)
    node.move(std::string("CommonValues/") + from, std::string("CommonValues/") + to);
}

void migrateChildren(XmlElement& parent, int version, bool hasTextureInShape) {
  for (XmlElement& child : reach(parent, "Children").children) {
    const Settings node(child);
    node.move("DrawingValues/Stripe", "DrawingValues/Ribbon");
    if (version < toolVersion(1500, 13)) chooseMaterial(node);
    if (hasTextureInShape) moveTextureOutOfShape(node);
    if (version < toolVersion(1600, 1) && !node[kCommon + "UVAnimation/AnimationParams"])
      node.move(kCommon + "UVAnimation", kCommon + "UVAnimation/AnimationParams");
    if (version <= toolVersion(1600, 2)) gatherForceFields(node);
    if (version < toolVersion(1600, 6)) moveSwitchesIntoLayers(node);
    gatherColors(node, version);
    if (version < toolVersion(1800, 12)) groupCommonValues(node);
    migrateChildren(child, version, hasTextureInShape);
  }
}

void groupProceduralSettings(XmlElement& project) {
  Settings(project).move("ProcedualModel/ProcedualModels", "ProceduralModel/ProceduralModels");
  for (XmlElement& each : reach(project, "ProceduralModel/ProceduralModels").children) {
    const Settings model(each);
    const auto group = [&](const std::string& into, std::initializer_list<const char*> names) {
      for (const char* name : names) model.move(name, into + '/' + name);
    };
    group("Mesh", {"AngleBeginEnd", "Divisions"});
    group("Ribbon", {"CrossSection", "Rotate", "Vertices", "RibbonScales", "RibbonAngles", "RibbonNoises", "Count"});
    group("Shape", {"PrimitiveType", "Radius", "Radius2", "Depth", "DepthMin", "DepthMax", "Point1", "Point2", "Point3",
                    "Point4", "AxisType"});
    group("ShapeNoise", {"TiltNoiseFrequency", "TiltNoiseOffset", "TiltNoisePower", "WaveNoiseFrequency",
                         "WaveNoiseOffset", "WaveNoisePower", "CurlNoisePower"});
    group("VertexColor", {"ColorCenterArea"});
    for (const std::string side : {"Left", "Center", "Right"}) {
      model.move("Color" + side, "VertexColor/ColorUpper" + side);
      model.move("Color" + side + "Middle", "VertexColor/ColorMiddle" + side);
    }
  }
}

}  // namespace

void migrate(Project& project) {
  if (project.version < toolVersion(1600, 9)) groupProceduralSettings(project.xml);
  const bool hasTextureInShape = project["Version"].whole() < 3;
  migrateChildren(reach(project.xml, "Root"), project.version, hasTextureInShape);
}

}  // namespace motes::foreign::effekseer
