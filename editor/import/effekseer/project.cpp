#include "import/effekseer/project.h"

#include <algorithm>
#include <map>

#include "import/core/pictures.h"
#include "import/effekseer/bytes.h"
#include "import/import.h"

namespace motes::foreign::effekseer {
namespace {

constexpr double kLargest = 1e9;

/// The XML tree as an .efkefc packs it: tables of names and texts, and then elements that refer to those.
class PackedTree {
 public:
  explicit PackedTree(std::string_view bytes) : reader_(bytes), names_(readTable()), texts_(readTable()) {}

  std::vector<XmlElement> readList(int depth) {
    std::vector<XmlElement> list;
    for (auto left = reader_.read<std::uint16_t>(); left > 0; --left) {
      checkTreeSize(depth, ++count_, 0);
      XmlElement element{.name = lookUp(names_)};
      if (reader_.read<std::int32_t>() != 0) element.text = lookUp(texts_);
      if (reader_.read<std::int32_t>() != 0) element.children = readList(depth + 1);
      list.push_back(std::move(element));
    }
    return list;
  }

 private:
  using Table = std::map<std::uint16_t, std::string_view>;

  Table readTable() {
    Table table;
    for (auto left = reader_.read<std::uint16_t>(); left > 0; --left) {
      const std::string_view entry = reader_.take(reader_.read<std::uint16_t>());
      table[reader_.read<std::uint16_t>()] = entry;
    }
    return table;
  }

  std::string lookUp(const Table& table) {
    const auto found = table.find(reader_.read<std::uint16_t>());
    if (found == table.end()) throw ImportError("it is damaged: an element names a text that the file doesn't hold");
    // Many elements can name one long text.
    textBytes_ += found->second.size();
    if (textBytes_ > kMaxSourceBytes) throw ImportError("it unpacks to more than the limit of 64 MiB");
    return replaceInvalidUtf8(found->second);
  }

  ByteReader reader_;
  Table names_, texts_;
  int count_ = 0;
  std::size_t textBytes_ = 0;
};

XmlElement readEfkefc(std::string_view bytes) {
  ByteReader reader(bytes);
  reader.take(kEfkefcMark.size() + sizeof(std::int32_t));
  const std::optional<std::string_view> packed = reader.findChunk("EDIT");
  if (!packed)
    throw ImportError("it has no EDIT chunk, which holds the settings: it is cut short, or was saved without");
  const std::string tree = inflated(*packed);
  std::vector<XmlElement> roots = PackedTree(tree).readList(0);
  const auto root = std::ranges::find(roots, "EffekseerProject", &XmlElement::name);
  return root == roots.end() ? XmlElement{} : std::move(*root);
}

/// Such as "1.43", "1.70e", "1.6α7" or "1.80.2". What has no number is the oldest.
int parseVersion(std::string_view text) {
  std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  std::erase(digits, '.');
  digits.resize(4, '0');
  const auto release = static_cast<int>(parseNumber(digits).value_or(0));
  int stage = 0;
  for (const std::string_view mark : {"α", "β", "RC"}) {
    if (const std::size_t at = text.find(mark); at != std::string_view::npos) {
      const double turn = parseNumber(text.substr(at + mark.size())).value_or(0);
      return toolVersion(release, stage + static_cast<int>(std::clamp(turn, 0.0, 9.0)));
    }
    stage += 10;
  }
  return toolVersion(release);
}

}  // namespace

Element Element::operator[](std::string_view path) const {
  if (!xml_) return {};
  const std::size_t slash = path.find('/');
  const auto found = std::ranges::find(xml_->children, path.substr(0, slash), &XmlElement::name);
  if (found == xml_->children.end()) return {};
  return slash == std::string_view::npos ? Element(&*found) : Element(&*found)[path.substr(slash + 1)];
}

std::vector<Element> Element::children() const {
  std::vector<Element> all;
  if (!xml_) return all;
  for (const XmlElement& child : xml_->children) all.emplace_back(&child);
  return all;
}

bool Element::isLike(Element other) const {
  return text() == other.text() && std::ranges::equal(children(), other.children(), [](Element a, Element b) {
           return a.name() == b.name() && a.isLike(b);
         });
}

std::string Element::text() const { return xml_ ? std::string(trimmed(xml_->text)) : std::string(); }

double Element::number(double byDefault) const {
  // One that can follow an equation keeps its number a level down.
  if (xml_ && !xml_->children.empty()) return (*this)["Value"].number(byDefault);
  std::string given = text();
  if (given.empty()) return byDefault;
  // Early versions wrote numbers in the user's locale.
  std::ranges::replace(given, ',', '.');
  const std::optional<double> parsed = parseNumber(given);
  if (!parsed) throw ImportError(inQuotes(name()) + " should be a number, not " + inQuotes(text()), xml_->line);
  return std::clamp(*parsed, -kLargest, kLargest);
}

int Element::whole(int byDefault) const { return static_cast<int>(number(byDefault)); }

bool Element::flag(bool byDefault) const {
  const std::string given = asciiLowerCase(text());
  if (given.empty()) return byDefault;
  if (given == "true" || given == "false") return given == "true";
  throw ImportError(inQuotes(name()) + " should be True or False, not " + inQuotes(text()), xml_->line);
}

Bounds Element::bounds(double byDefault) const {
  if (!xml_ || xml_->children.empty()) return {number(byDefault), number(byDefault)};
  const double low = (*this)["Min"].number(byDefault), high = (*this)["Max"].number(byDefault);
  return {std::min(low, high), std::max(low, high)};
}

Vector Element::vector(Vector byDefault) const {
  return {(*this)["X"].number(byDefault.x), (*this)["Y"].number(byDefault.y), (*this)["Z"].number(byDefault.z)};
}

Project readProject(std::string_view bytes) {
  Project project{bytes.starts_with(kEfkefcMark) ? readEfkefc(bytes) : readXml(bytes)};
  if (project.xml.name != "EffekseerProject" || !project["Root"])
    throw ImportError("it holds no EffekseerProject with a Root", project.xml.line);
  project.version = parseVersion(project["ToolVersion"].text());
  migrate(project);
  return project;
}

}  // namespace motes::foreign::effekseer
