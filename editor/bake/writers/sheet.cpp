// All the frames in one PNG, read like a page, with an atlas beside it.
#include <algorithm>

#include "bake/writers/png_file.h"
#include "bake/writers/sheet_texts.h"
#include "bake/writers/writer.h"
#include "files/paths.h"

namespace motes::bake {
namespace {

class SheetWriter : public Writer {
 public:
  explicit SheetWriter(const Job& job)
      : plan_(job.plan),
        file_(job.files[0], plan_.columns * plan_.render.width, plan_.rows * plan_.render.height, job.watch),
        band_(std::size_t{4} * plan_.columns * plan_.render.width * plan_.render.height) {
    const std::filesystem::path output = files::pathFromUtf8(plan_.settings.output);
    const std::string image = files::utf8(output.filename()), stem = files::utf8(output.stem());
    job.files[1].write(atlasText(plan_, image, stem));
    if (plan_.settings.writesFlipbook) job.files[2].write(flipbookText(plan_, image, stem));
  }

  void add(int frame, const stage::Picture& picture) override {
    const int column = frame % plan_.columns;
    if (column == 0) std::ranges::fill(band_, 0);
    const std::ptrdiff_t rowBytes = std::ptrdiff_t{4} * picture.width;
    for (std::ptrdiff_t y = 0; y < picture.height; ++y)
      std::copy_n(picture.pixels.begin() + y * rowBytes, rowBytes,
                  band_.begin() + (y * plan_.columns + column) * rowBytes);
    if (column == plan_.columns - 1 || frame == plan_.timing.frames - 1) file_.addRows(band_);
  }

  void finish() override { file_.finish(); }

 private:
  const Plan& plan_;
  PngFile file_;
  std::vector<std::uint8_t> band_;  ///< One row of frames.
};

}  // namespace

std::unique_ptr<Writer> makeSheetWriter(const Job& job) { return std::make_unique<SheetWriter>(job); }

}  // namespace motes::bake
