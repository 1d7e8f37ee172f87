#include "viewport/saved_views.h"

#include <QDateTime>
#include <QFileInfo>
#include <QSettings>
#include <algorithm>

#include "files/stamp.h"

namespace motes::editor {
namespace {

constexpr const char* kGroup = "views";
/// The oldest make way for new ones.
constexpr int kMostViews = 500;
enum Part { kSavedAt, kX, kY, kZ, kYaw, kPitch, kDistance, kIsOrthographic, kIs2D, kGroundHeight, kParts };

QString keyOf(const QString& path) {
  const QString real = QFileInfo(path).canonicalFilePath();
  return QString::fromStdString(files::digestOf((real.isEmpty() ? path : real).toStdString()));
}

}  // namespace

std::optional<OrbitCamera> savedView(const QString& path) {
  if (path.isEmpty()) return std::nullopt;
  QSettings settings;
  settings.beginGroup(kGroup);
  std::vector<float> parts;
  for (const QString& text : settings.value(keyOf(path)).toStringList()) parts.push_back(text.toFloat());
  const auto isFinite = [](float part) { return std::isfinite(part); };
  if (parts.size() != kParts || !std::ranges::all_of(parts, isFinite) || parts[kDistance] <= 0) return std::nullopt;
  return OrbitCamera{{parts[kX], parts[kY], parts[kZ]}, parts[kYaw],       parts[kPitch],       parts[kDistance],
                     parts[kIsOrthographic] != 0,       parts[kIs2D] != 0, parts[kGroundHeight]};
}

void saveView(const QString& path, const OrbitCamera& camera) {
  if (path.isEmpty()) return;
  QStringList parts{QString::number(QDateTime::currentSecsSinceEpoch())};
  for (const float part : {camera.target.x, camera.target.y, camera.target.z, camera.yaw, camera.pitch, camera.distance,
                           camera.isOrthographic ? 1.0F : 0.0F, camera.is2D ? 1.0F : 0.0F, camera.groundHeight}) {
    parts.append(QString::number(part, 'g', 9));
  }
  QSettings settings;
  settings.beginGroup(kGroup);
  settings.setValue(keyOf(path), parts);
  const QStringList keys = settings.childKeys();
  const auto savedAt = [&](const QString& key) {
    return settings.value(key).toStringList().value(kSavedAt).toLongLong();
  };
  if (keys.size() > kMostViews) settings.remove(*std::ranges::min_element(keys, {}, savedAt));
}

}  // namespace motes::editor
