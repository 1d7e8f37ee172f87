#include "widgets/asset_thumbnails.h"

#include <QApplication>
#include <QCache>
#include <QDateTime>
#include <QFileInfo>
#include <QPainter>
#include <QPointer>
#include <QThreadPool>
#include <algorithm>

#include "authoring/assets.h"
#include "motes/assets.h"
#include "stage/vectors.h"

namespace motes::editor {
namespace {

constexpr int kSide = 128;

QImage textureThumbnail(const std::string& file) {
  const Result<Image> image = loadImage(file);
  if (!image) return {};
  return QImage(image->pixels.data(), image->width, image->height, QImage::Format_RGBA8888)
      .convertToFormat(QImage::Format_ARGB32_Premultiplied)
      .scaled(kSide, kSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
}

/// Flat-shaded triangles, painted back to front, so that it needs no GL context.
QImage meshThumbnail(const std::string& file) {
  const Result<Mesh> mesh = loadMesh(file);
  if (!mesh) return {};
  const glm::quat turn = glm::quat(glm::radians(glm::vec3(25, 0, 0))) * glm::quat(glm::radians(glm::vec3(0, -35, 0)));
  std::vector<glm::vec3> positions;
  QPolygonF outline;
  positions.reserve(mesh->vertices.size());
  for (const MeshVertex& vertex : mesh->vertices) {
    positions.push_back(turn * toGlm(vertex.position));
    outline << QPointF(positions.back().x, positions.back().y);
  }
  std::vector<std::array<glm::vec3, 3>> triangles;
  triangles.reserve(mesh->indices.size() / 3);
  for (std::size_t i = 0; i + 2 < mesh->indices.size(); i += 3) {
    triangles.push_back(
        {positions[mesh->indices[i]], positions[mesh->indices[i + 1]], positions[mesh->indices[i + 2]]});
  }
  std::ranges::sort(triangles, {}, [](const auto& corners) { return (corners[0] + corners[1] + corners[2]).z; });

  QImage picture(kSide, kSide, QImage::Format_ARGB32_Premultiplied);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF bounds = outline.boundingRect();
  const double scale = kSide * 0.8 / std::max({bounds.width(), bounds.height(), 1e-9});
  painter.translate(kSide / 2.0, kSide / 2.0);
  painter.scale(scale, -scale);
  painter.translate(-bounds.center());
  const glm::vec3 light = glm::normalize(glm::vec3(-0.4F, 0.7F, 0.6F));
  for (const auto& [a, b, c] : triangles) {
    glm::vec3 normal = normalOf(b - a, c - a);
    if (normal.z < 0) normal = -normal;
    const QColor shade = QColor::fromHsvF(0.6F, 0.12F, 0.55F + 0.4F * glm::dot(normal, light));
    painter.setPen(QPen(shade, 0));  // Closes the seams between antialiased triangles.
    painter.setBrush(shade);
    painter.drawPolygon(QPolygonF({{a.x, a.y}, {b.x, b.y}, {c.x, c.y}}));
  }
  painter.end();
  return picture;
}

/// The middle layer of cells from above, as strokes that are brightest at their heads.
QImage vectorFieldThumbnail(const std::string& file) {
  const Result<VectorField> field = loadVectorField(file, {}, FieldAxes::ZUp);
  if (!field) return {};
  constexpr int kStrokes = 7;
  constexpr double kSpacing = static_cast<double>(kSide) / kStrokes;
  const auto [columns, rows, layers] = field->size;
  std::vector<QLineF> strokes;
  double longest = 1e-9;
  for (int i = 0; i < kStrokes * kStrokes; ++i) {
    const int across = i % kStrokes, down = i / kStrokes;
    const int x = (2 * across + 1) * columns / (2 * kStrokes), z = (2 * down + 1) * layers / (2 * kStrokes);
    const Vec3 vector = field->vectors[(z * rows + rows / 2) * columns + x];
    const QPointF middle = QPointF(across + 0.5, down + 0.5) * kSpacing;
    longest = std::max(longest, strokes.emplace_back(middle, middle + QPointF(vector.x, vector.z)).length());
  }
  QImage picture(kSide, kSide, QImage::Format_ARGB32_Premultiplied);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const QLineF& stroke : strokes) {
    const QPointF half = (stroke.p2() - stroke.p1()) * (0.4 * kSpacing / longest);
    painter.setPen(QPen(QColor::fromHsvF(0.6F, 0.3F, 0.7F), 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(stroke.p1() - half, stroke.p1() + half);
    painter.setPen(QPen(Qt::white, 5, Qt::SolidLine, Qt::RoundCap));
    painter.drawPoint(stroke.p1() + half);
  }
  painter.end();
  return picture;
}

/// A child of the application, whose end waits for the work in hand.
class Thumbnailer : public QObject {
 public:
  explicit Thumbnailer(QObject* parent) : QObject(parent) { pool.setMaxThreadCount(1); }
  ~Thumbnailer() override { pool.clear(); }

  QCache<QString, QImage> cache{400};
  QThreadPool pool;
};

}  // namespace

QStringList filePatterns(AssetKind kind) {
  if (kind == AssetKind::Mesh) return {"*.gltf", "*.glb", "*.obj"};
  if (kind == AssetKind::VectorField) return {"*.fga"};
  return {"*.png", "*.jpg", "*.jpeg", "*.webp", "*.tga", "*.bmp", "*.dds", "*.ktx2"};
}

void requestThumbnail(AssetKind kind, const QString& file, QObject* receiver,
                      std::function<void(const QImage&)> deliver) {
  static QPointer<Thumbnailer> shared;
  if (!shared) shared = new Thumbnailer(qApp);
  Thumbnailer* maker = shared;
  const QDateTime modified = QFileInfo(file).lastModified();
  const QString key = QString("%1 %2 ").arg(static_cast<int>(kind)).arg(modified.toMSecsSinceEpoch()) + file;
  if (const QImage* known = maker->cache.object(key)) return deliver(*known);
  const auto draw = kind == AssetKind::Texture ? textureThumbnail
                    : kind == AssetKind::Mesh  ? meshThumbnail
                                               : vectorFieldThumbnail;
  maker->pool.start([=, alive = QPointer(receiver), deliver = std::move(deliver)] {
    const QImage picture = draw(file.toStdString());
    QMetaObject::invokeMethod(maker, [=] {
      maker->cache.insert(key, new QImage(picture));
      if (alive) deliver(picture);
    });
  });
}

}  // namespace motes::editor
