#include "library/thumbnails.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDir>

#include <QDateTime>
#include <QStandardPaths>

#include "document/assets.h"
#include "document/storage.h"
#include "preview/canvas.h"
#include "preview/survey.h"

namespace motes::editor {
namespace {

QString cacheFile(const LibraryEntry& entry) {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/thumbnails");
  folder.mkpath(".");
  QByteArray key = entry.bytes + QCoreApplication::applicationVersion().toUtf8();
  const EffectDesc effect = parseEffect(*entry.catalog, entry.bytes, entry.path).effect.value_or(EffectDesc{});
  for (const QString& asset : neededFiles(effect, effectFolder(entry.path), *entry.catalog)) {
    key += QByteArray::number(QFileInfo(asset).lastModified().toMSecsSinceEpoch());
  }
  return folder.filePath(QCryptographicHash::hash(key, QCryptographicHash::Sha1).toHex() + ".png");
}

QImage draw(Canvas& canvas, const LibraryEntry& entry, const Background::Job& job) {
  const Result<Effect> effect = loadWithCatalog(entry.bytes.toStdString(), entry.path.toStdString(), *entry.catalog);
  if (!effect) return {};
  const Scene scene{*effect, effect->seed()};
  const FramingSurvey survey = surveyFraming(scene, [&] { return job.isCancelled(); });
  if (job.isCancelled()) return {};
  Simulation simulation(1, Simulation::Clock::duration::max());
  simulation.load(scene);
  simulation.approach(survey.bestMoment);
  return drawFramed(canvas, simulation.world(), Thumbnails::kSize, job);
}

}  // namespace

QImage drawFramed(Canvas& canvas, World& world, QSize size, const Background::Job& job) {
  stage::Framing framing;
  framing.add(world);
  const float aspect = static_cast<float>(size.width()) / static_cast<float>(size.height());
  DrawList list;
  world.extract(Camera::perspective(framing.viewpoint(aspect), stage::kFieldOfView, aspect), list);
  const Picture picture = canvas.draw(list, size, {.ground = false}, [&](double) { return !job.isCancelled(); });
  return job.isCancelled() ? QImage() : picture.image;
}

Thumbnails::Thumbnails() { surface_.create(); }

void Thumbnails::request(const QList<LibraryEntry>& entries,
                         const std::function<void(const QString&, const QImage&)>& deliver) {
  background_.run([this, entries, deliver](const Background::Job& job) {
    const auto post = [&](const QString& path, const QImage& image) { job.post([=] { deliver(path, image); }); };
    QList<LibraryEntry> missing;
    for (const LibraryEntry& entry : entries) {
      if (const QImage image(cacheFile(entry)); image.isNull()) {
        missing.append(entry);
      } else {
        post(entry.path, image);
      }
    }
    if (missing.isEmpty()) return;
    Canvas canvas(surface_);
    for (const LibraryEntry& entry : missing) {
      if (job.isCancelled()) return;
      const QImage image = draw(canvas, entry, job);
      if (image.isNull()) continue;
      // A failed write is harmless: the thumbnail is drawn again next time.
      if (QBuffer png; image.save(&png, "png")) (void)writeAtomically(cacheFile(entry), png.data());
      post(entry.path, image);
    }
  });
}

}  // namespace motes::editor
