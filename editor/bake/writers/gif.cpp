// An animated GIF, with a palette for each frame.
#include <gif_lib.h>

#include <cmath>

#include "bake/writers/palette.h"
#include "bake/writers/writer.h"

namespace motes::bake {
namespace {

class GifWriter : public Writer {
 public:
  explicit GifWriter(const Job& job) : plan_(job.plan), file_(job.files[0]), stream_(file_.open()) {
    const auto append = [](GifFileType* gif, const GifByteType* bytes, int count) {
      return static_cast<std::ofstream*>(gif->UserData)->write(reinterpret_cast<const char*>(bytes), count) ? count : 0;
    };
    gif_.reset(EGifOpen(&stream_, append, nullptr));
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), plan_.render.width, plan_.render.height, 8, 0, nullptr));

    constexpr std::string_view kLooping = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForEver{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), kLooping.size(), kLooping.data()));
    check(EGifPutExtensionBlock(gif_.get(), kForEver.size(), kForEver.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
  }

  void add(int frame, const stage::Picture& picture) override {
    // Rounding the moments and not the delays keeps the whole length right.
    const auto hundredths = [&](int at) {
      return static_cast<int>(std::lround(100 * at / plan_.timing.framesPerSecond));
    };
    const bool isTransparent = plan_.settings.isTransparent();
    const GraphicsControlBlock control{
        .DisposalMode = isTransparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = hundredths(frame + 1) - hundredths(frame),
        .TransparentColor = isTransparent ? IndexedPicture::kClear : NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

    IndexedPicture indexed = toIndexed(picture);
    std::array<GifColorType, 256> colors{};
    for (std::size_t i = 0; i < indexed.colors.size(); ++i)
      colors[i] = {indexed.colors[i][0], indexed.colors[i][1], indexed.colors[i][2]};
    const ColorMapObject palette{.ColorCount = colors.size(), .BitsPerPixel = 8, .Colors = colors.data()};
    check(EGifPutImageDesc(gif_.get(), 0, 0, picture.width, picture.height, false, &palette));
    check(EGifPutLine(gif_.get(), indexed.indices.data(), static_cast<int>(indexed.indices.size())));
  }

  void finish() override {
    gif_.reset();
    file_.close(stream_);
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  void check(int status) const {
    if (!stream_) file_.fail();
    if (status != GIF_OK) file_.fail("giflib gave error " + std::to_string(gif_->Error));
  }

  const Plan& plan_;
  StagedFile file_;
  std::ofstream stream_;
  std::unique_ptr<GifFileType, Close> gif_;
};

}  // namespace

std::unique_ptr<Writer> makeGifWriter(const Job& job) { return std::make_unique<GifWriter>(job); }

}  // namespace motes::bake
