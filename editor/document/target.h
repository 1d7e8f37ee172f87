// What the user's game draws with. It is a setting of the editor's, and is not saved with an effect.
#pragma once

#include <QSettings>

namespace motes::editor {

inline constexpr const char* kTrianglesSetting = "check/triangles";

/// Whether the problems include what an effect loses as triangles.
inline bool targetsTriangles() { return QSettings().value(kTrianglesSetting).toBool(); }
inline void setTargetsTriangles(bool isOn) { QSettings().setValue(kTrianglesSetting, isOn); }

}  // namespace motes::editor
