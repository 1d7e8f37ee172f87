// A PNG for each frame.
#include "bake/outputs.h"
#include "bake/writers/png_file.h"
#include "bake/writers/writer.h"
#include "files/paths.h"

namespace motes::bake {
namespace {

class SequenceWriter : public Writer {
 public:
  explicit SequenceWriter(const Job& job) : job_(job) {
    const Plan& plan = job.plan;
    const std::filesystem::path next = files::pathFromUtf8(framePath(job.effect, plan.settings, plan.timing.frames));
    if (std::error_code ignored; std::filesystem::exists(next, ignored)) {
      job.warnings.push_back(
          {.severity = Severity::Warning,
           .file = plan.settings.output,
           .cause = "the frames from " + files::utf8(next.filename()) + " on are left from a longer sequence"});
    }
  }

  void add(int frame, const stage::Picture& picture) override {
    PngFile file(job_.files[frame], picture.width, picture.height, job_.watch);
    file.addRows(picture.pixels);
    file.finish();
  }

 private:
  Job job_;
};

}  // namespace

std::unique_ptr<Writer> makeSequenceWriter(const Job& job) { return std::make_unique<SequenceWriter>(job); }

}  // namespace motes::bake
