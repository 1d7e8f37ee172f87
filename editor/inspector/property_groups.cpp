#include "inspector/property_groups.h"

#include <QObject>
#include <QStringList>

namespace motes::editor {
namespace {

struct Heading {
  Family family;
  const char* type;  ///< Null for every type of the family.
  const char* title;
  const char* properties;
};

constexpr Heading kHeadings[] = {
    {Family::Renderer, "ring", "Heights and colours",
     "outerHeight middleHeight innerHeight outerColor middleColor innerColor"},
    {Family::Renderer, nullptr, "Flipbook",
     "flipbook frames animate cycles frameRate startFrame randomStart blendFrames motionVectors"},
    {Family::Renderer, nullptr, "Tiling and scrolling",
     "uvScale uvOffset uvScroll pixelated coordinates wrap uvDistortion flowMap"},
    {Family::Renderer, nullptr, "Gradient map and layers", "gradientMap mask secondLayer"},
    {Family::Renderer, nullptr, "Erosion", "erosion erosionSoftness erosionMap erosionEdge"},
    {Family::Renderer, nullptr, "Lighting and surface",
     "lighting normalMap roughnessMap occlusionMap rim falloff highlight sixWay vertexOffset refraction"},
    {Family::Renderer, "mesh", "Lighting and surface", "roughness"},
    {Family::Renderer, nullptr, "Depth and sorting", "soft order layer sortBias depthTest cameraFade"},
    {Family::Renderer, nullptr, "Pixel colour and shader", "textures pixelColor shader custom"},
    {Family::Module, "chain", "Path and accuracy", "points closed speed start offset response substeps"},
};

}  // namespace

std::vector<PropertyGroup> groupProperties(const BlockDecl& block) {
  std::vector<PropertyGroup> groups(1);
  for (const PropertyDecl& property : block.properties) groups[0].properties.push_back(&property);
  for (const Heading& heading : kHeadings) {
    if (heading.family != block.family || (heading.type && block.type != heading.type)) continue;
    const QString title = QObject::tr(heading.title);
    if (groups.back().title != title) groups.push_back({title});
    for (const QString& name : QString(heading.properties).split(' ')) {
      const PropertyDecl* property = block.find(name.toStdString());
      if (std::erase(groups[0].properties, property) > 0) groups.back().properties.push_back(property);
    }
  }
  return groups;
}

}  // namespace motes::editor
