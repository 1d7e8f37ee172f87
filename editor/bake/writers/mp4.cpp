// An H.264 video, by way of ffmpeg.
#include <QProcess>
#include <QStandardPaths>

#include "bake/bake.h"
#include "bake/writers/writer.h"
#include "files/paths.h"

namespace motes::bake {
namespace {

constexpr int kPollMilliseconds = 50;

QString findFfmpeg() { return QStandardPaths::findExecutable("ffmpeg"); }

class Mp4Writer : public Writer {
 public:
  explicit Mp4Writer(const Job& job) : watch_(job.watch), file_(job.files[0]) {
    const Plan& plan = job.plan;
    const int rateFactor = 10 + (100 - plan.settings.quality) * 2 / 5;
    // Players guess the colour matrix from the size unless they are told it.
    const QString options =
        QString(
            "-loglevel error -f rawvideo -pixel_format rgba -video_size %1x%2 -framerate %3 -i pipe: "
            "-vf scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_inp -pix_fmt yuv420p -colorspace bt709 "
            "-color_primaries bt709 -color_trc iec61966-2-1 -color_range tv -c:v libx264 -crf %4 "
            "-movflags +faststart -f mp4")
            .arg(plan.render.width)
            .arg(plan.render.height)
            .arg(plan.timing.framesPerSecond, 0, 'f', 6)
            .arg(rateFactor);
    ffmpeg_.setProcessChannelMode(QProcess::MergedChannels);
    ffmpeg_.start(findFfmpeg(), options.split(' ') << QString::fromStdString("file:" + files::utf8(file_.temporary)));
    if (!ffmpeg_.waitForStarted(-1)) file_.fail("ffmpeg didn't start: " + ffmpeg_.errorString().toStdString());
  }

  ~Mp4Writer() override {
    ffmpeg_.kill();
    ffmpeg_.waitForFinished(-1);
  }

  void add(int /*frame*/, const stage::Picture& picture) override {
    if (!isRunning()) fail();
    ffmpeg_.write(reinterpret_cast<const char*>(picture.pixels.data()), std::ssize(picture.pixels));
    while (ffmpeg_.bytesToWrite() > 0) {
      if (!isRunning()) fail();
      if (!ffmpeg_.waitForBytesWritten(kPollMilliseconds)) ffmpeg_.waitForFinished(1);
      watch_.poll();
    }
  }

  void finish() override {
    ffmpeg_.closeWriteChannel();
    while (isRunning() && !ffmpeg_.waitForFinished(kPollMilliseconds)) watch_.poll();
    if (ffmpeg_.exitStatus() != QProcess::NormalExit || ffmpeg_.exitCode() != 0) fail();
  }

 private:
  [[nodiscard]] bool isRunning() const { return ffmpeg_.state() == QProcess::Running; }

  [[noreturn]] void fail() {
    watch_.poll();  // Ctrl+C reaches ffmpeg too, and that is no failure.
    const QString said = QString::fromLocal8Bit(ffmpeg_.readAll()).simplified();
    file_.fail("ffmpeg failed" + (said.isEmpty() ? std::string() : ": " + said.toStdString()));
  }

  const Watch& watch_;
  StagedFile file_;
  QProcess ffmpeg_;
};

}  // namespace

bool canWriteMp4() { return !findFfmpeg().isEmpty(); }

std::unique_ptr<Writer> makeMp4Writer(const Job& job) { return std::make_unique<Mp4Writer>(job); }

}  // namespace motes::bake
