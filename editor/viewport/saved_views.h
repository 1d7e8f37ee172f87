// Where the user last looked at each effect from. It is a setting of the editor's, so looking round edits no file.
#pragma once

#include <QString>
#include <optional>

#include "preview/orbit_camera.h"

namespace motes::editor {

/// Both take the path of an effect's file, and do nothing for an empty one.
std::optional<OrbitCamera> savedView(const QString& path);
void saveView(const QString& path, const OrbitCamera& camera);

}  // namespace motes::editor
