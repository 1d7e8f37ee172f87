#include "assets/vector_field.h"

#include <algorithm>

#include "assets/files.h"
#include "assets/paths.h"
#include "base/out_of_memory.h"
#include "base/vector_math.h"
#include "model/file_format.h"
#include "model/json.h"
#include "model/suggest.h"

namespace motes {
namespace {

constexpr BuiltinAsset kBuiltins[] = {{"builtin:whirl", "Turns about Y, draws inward and rises in the middle."},
                                      {"builtin:roll", "Rises in the middle and sinks round it, like a smoke ring."}};

Vec3 whirl(Vec3 p) { return Vec3{4 * p.z - p.x, 1, -4 * p.x - p.z} * (1 / (1 + 4 * (p.x * p.x + p.z * p.z))); }

Vec3 roll(Vec3 p) {
  const float fade = 1 / (1 + dot(p, p));
  return Vec3{4 * p.x * p.y, 1 + 2 * p.y * p.y - 4 * (p.x * p.x + p.z * p.z), 4 * p.z * p.y} * (fade * fade);
}

/// `flow` takes a position from -1 to 1.
VectorField makeField(Vec3 (*flow)(Vec3)) {
  constexpr int kSide = 16;
  VectorField field{{kSide, kSide, kSide}, {}};
  const auto middleOf = [](int cell) { return static_cast<float>(2 * (cell % kSide) + 1) / kSide - 1; };
  for (int cell = 0; cell < kSide * kSide * kSide; ++cell)
    field.vectors.push_back(flow({middleOf(cell), middleOf(cell / kSide), middleOf(cell / (kSide * kSide))}));
  return field;
}

/// An FGA file is numbers between commas: three counts of cells, two corners, and a vector for each cell.
class FgaReader {
 public:
  FgaReader(std::string_view text, const std::string& path) : text_(text), path_(path) {}

  Result<VectorField> read(FieldAxes axes) {
    std::array<float, 9> header{};
    for (float& number : header) {
      if (!take(number)) return failure("the file ends within its first nine numbers, the size and the bounds");
    }
    double cells = 1;
    for (const float count : std::span(header).first(3)) {
      if (count < 1 || count != std::floor(count)) return failure("its first three numbers must be counts of cells");
      cells *= count;
    }
    if (cells > kMaxVectorFieldCells)
      return failure("it has more than the limit of " + std::to_string(kMaxVectorFieldCells) + " cells");

    const auto columns = static_cast<std::size_t>(header[0]), rows = static_cast<std::size_t>(header[1]),
               layers = static_cast<std::size_t>(header[2]);
    VectorField field{{static_cast<int>(columns), static_cast<int>(rows), static_cast<int>(layers)},
                      std::vector<Vec3>(columns * rows * layers)};
    if (axes != FieldAxes::YUp) std::swap(field.size[1], field.size[2]);
    const std::string wanted = " the " + std::to_string(field.vectors.size()) + " vectors that its size asks for";
    for (std::size_t i = 0; i < field.vectors.size(); ++i) {
      Vec3 v;
      if (!take(v.x) || !take(v.y) || !take(v.z)) return failure("it has only " + std::to_string(i) + " of" + wanted);
      const std::size_t x = i % columns, y = i / columns % rows, z = i / columns / rows;
      if (axes == FieldAxes::YUp) field.vectors[i] = v;
      if (axes == FieldAxes::Unreal) field.vectors[(y * layers + z) * columns + x] = {v.x, v.z, v.y};
      if (axes == FieldAxes::ZUp) field.vectors[((rows - 1 - y) * layers + z) * columns + x] = {v.x, v.z, -v.y};
    }
    if (float spare = 0; take(spare) || fault_) return failure("it has more than" + wanted);
    return field;
  }

 private:
  /// False at the end of the text, and after a fault.
  bool take(float& number) {
    constexpr std::string_view kSeparators = ", \t\r\n";
    constexpr double kLargest = 1e9;
    const std::size_t start = text_.find_first_not_of(kSeparators, next_);
    if (start == std::string_view::npos) return false;
    next_ = std::min(text_.find_first_of(kSeparators, start), text_.size());
    const std::string_view word = text_.substr(start, next_ - start);
    const std::optional<double> parsed = parseDouble(word.substr(word.starts_with('+') ? 1 : 0));
    if (parsed && std::abs(*parsed) <= kLargest) {
      number = static_cast<float>(*parsed);
      return true;
    }
    fault_ = "at line " + std::to_string(errorAt(text_, start, {}).line) + ", " + inQuotes(replaceInvalidUtf8(word)) +
             " isn't a number from -1e9 to 1e9";
    return false;
  }

  [[nodiscard]] Error failure(const std::string& cause) const {
    return fileError(path_, "this isn't a valid FGA file: " + fault_.value_or(cause));
  }

  std::string_view text_;
  const std::string& path_;
  std::size_t next_ = 0;
  std::optional<std::string> fault_;
};

}  // namespace

std::span<const BuiltinAsset> builtinVectorFields() { return kBuiltins; }

Result<VectorField> loadVectorField(const std::string& path, const FileReader& files, FieldAxes axes) {
  return resultIfItFits([&]() -> Result<VectorField> {
    if (equalIgnoringCase(path, kBuiltins[0].path)) return makeField(whirl);
    if (equalIgnoringCase(path, kBuiltins[1].path)) return makeField(roll);
    if (isBuiltinPath(path))
      return fileError(path, "there is no such built-in vector field" +
                                 suggestion(path, std::array{kBuiltins[0].path, kBuiltins[1].path}));
    const Result<std::string> bytes = readAsset(path, files);
    if (!bytes) return bytes.error();
    if (auto cause = wrongFormatCause(*bytes, "an FGA vector field")) return fileError(path, std::move(*cause));
    const DecodedText decoded = toUtf8(*bytes);
    if (decoded.error) return fileError(path, decoded.error->cause);
    return FgaReader(decoded.text, path).read(axes);
  });
}

VectorField flowOf(const Image& image) {
  const auto width = static_cast<std::size_t>(image.width), height = static_cast<std::size_t>(image.height);
  std::size_t stride = 1;
  while (width * height > kMaxVectorFieldCells * stride * stride) ++stride;
  const std::size_t columns = std::max<std::size_t>(width / stride, 1),
                    rows = std::max<std::size_t>(height / stride, 1);
  // Tools disagree on whether still water is 127 or 128.
  const auto flow = [](int byte) { return static_cast<float>(byte - (byte < 128 ? 127 : 128)) / 127; };
  VectorField field{{static_cast<int>(columns), static_cast<int>(rows), 1}, {}};
  field.vectors.reserve(columns * rows);
  for (std::size_t y = rows; y-- > 0;) {
    for (std::size_t x = 0; x < columns; ++x) {
      const std::size_t row = (2 * y + 1) * height / (2 * rows), column = (2 * x + 1) * width / (2 * columns);
      const std::uint8_t* pixel = &image.pixels[4 * (row * width + column)];
      field.vectors.push_back(Vec3{flow(pixel[0]), flow(pixel[1]), 0} * (static_cast<float>(pixel[3]) / 255));
    }
  }
  return field;
}

}  // namespace motes
