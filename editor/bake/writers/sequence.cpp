// A PNG for each frame.
#include <algorithm>

#include "bake/writers/png_file.h"
#include "bake/writers/writer.h"
#include "model/declaration.h"

namespace motes::bake {
namespace {

bool namesFolder(const Settings& settings) {
  return settings.format == Format::Sequence &&
         !equalIgnoringCase(utf8(pathFromUtf8(settings.output).extension()), ".png");
}

class SequenceWriter : public Writer {
 public:
  explicit SequenceWriter(const Job& job) : job_(job) {
    const std::string stem = utf8(pathFromUtf8(job.effect.path()).stem());
    const std::string pattern =
        namesFolder(job.plan.settings) ? (stem.empty() ? "frame" : stem) + "_####.png" : job.fileName();
    const int count = job.plan.timing.frames;
    for (int frame = 0; frame < count; ++frame) files_.push_back(job.staging.add(numbered(pattern, frame)));

    const std::filesystem::path next = job.staging.folder() / pathFromUtf8(numbered(pattern, count));
    if (std::error_code ignored; std::filesystem::exists(next, ignored)) {
      job.warnings.push_back(
          {.severity = Severity::Warning,
           .file = job.plan.settings.output,
           .cause = "the frames from " + utf8(next.filename()) + " on are left from a longer sequence"});
    }
  }

  void add(int frame, const stage::Picture& picture) override {
    PngFile file(files_[frame], picture.width, picture.height, job_.watch);
    file.addRows(picture.pixels);
    file.finish();
  }

 private:
  Job job_;
  std::vector<StagedFile> files_;
};

}  // namespace

std::filesystem::path folderOf(const Settings& settings) {
  const std::filesystem::path output = pathFromUtf8(settings.output);
  return namesFolder(settings) && output.has_filename() ? output : output.parent_path();
}

std::string numbered(const std::string& pattern, int number) {
  const std::size_t end = pattern.rfind('#') + 1, start = pattern.find_last_not_of('#', end - 1) + 1;
  std::string digits = std::to_string(number);
  digits.insert(0, std::max(end - start, digits.size()) - digits.size(), '0');
  return pattern.substr(0, start) + digits + pattern.substr(end);
}

std::unique_ptr<Writer> makeSequenceWriter(const Job& job) { return std::make_unique<SequenceWriter>(job); }

}  // namespace motes::bake
