// An animated WebP.
#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>

#include "bake/writers/writer.h"

namespace motes::bake {
namespace {

class WebPWriter : public Writer {
 public:
  explicit WebPWriter(const Job& job) : timing_(job.plan.timing), file_(job.files[0]) {
    const Settings& settings = job.plan.settings;
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options) == 0 || WebPConfigInit(&config_) == 0) {
      file_.fail("the installed libwebp is of another version");
    }
    config_.lossless = settings.quality == 100 ? 1 : 0;
    // A lossy frame that patches the last one leaves faint glows behind.
    if (config_.lossless == 0) options.kmax = 1;
    if (config_.lossless == 0) config_.quality = static_cast<float>(settings.quality);
    config_.use_sharp_yuv = 1;  // Keeps the colour of sparks a pixel wide.
    options.anim_params.bgcolor = 0;
    encoder_.reset(WebPAnimEncoderNew(job.plan.render.width, job.plan.render.height, &options));
    if (!encoder_) throw std::bad_alloc();
  }

  void add(int frame, const stage::Picture& picture) override {
    WebPPicture source;
    WebPPictureInit(&source);
    source.use_argb = 1;
    source.width = picture.width;
    source.height = picture.height;
    if (WebPPictureImportRGBA(&source, picture.pixels.data(), 4 * picture.width) == 0) throw std::bad_alloc();
    const int added = WebPAnimEncoderAdd(encoder_.get(), &source, millisecondsAt(frame), &config_);
    WebPPictureFree(&source);
    check(added);
  }

  void finish() override {
    check(WebPAnimEncoderAdd(encoder_.get(), nullptr, millisecondsAt(timing_.frames), nullptr));
    WebPData data{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> freed(&data, WebPDataClear);
    check(WebPAnimEncoderAssemble(encoder_.get(), &data));
    file_.write({reinterpret_cast<const char*>(data.bytes), data.size});
  }

 private:
  [[nodiscard]] int millisecondsAt(int frame) const {
    return static_cast<int>(std::lround(1000 * frame / timing_.framesPerSecond));
  }

  void check(int succeeded) const {
    if (succeeded == 0) file_.fail(std::string("libwebp: ") + WebPAnimEncoderGetError(encoder_.get()));
  }

  const Timing& timing_;
  StagedFile file_;
  WebPConfig config_{};
  std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_{nullptr, WebPAnimEncoderDelete};
};

}  // namespace

std::unique_ptr<Writer> makeWebPWriter(const Job& job) { return std::make_unique<WebPWriter>(job); }

}  // namespace motes::bake
