// Line drawings of shapes, colliders and fields.
#pragma once

#include <QVector3D>
#include <vector>

#include "viewport/subject.h"

namespace motes::editor {

using Polyline = std::vector<QVector3D>;

/// In the world.
std::vector<Polyline> outlineOf(const EffectDesc& effect, const Subject& subject);
std::vector<Polyline> boxOutline(const QVector3D& low, const QVector3D& high);
/// A closed circle about the axis 0, 1 or 2.
Polyline circleAbout(int axis, float radius, const QVector3D& centre = {});

}  // namespace motes::editor
