#include "import/core/xml.h"

#include <QXmlStreamReader>
#include <algorithm>

#include "import/core/text.h"

namespace motes::foreign {

void checkTreeSize(int depth, int elements, int line) {
  constexpr int kMostElements = 200'000;
  if (depth >= kMaxNesting) throw ImportError("it is nested deeper than the limit of 64 levels", line);
  if (elements > kMostElements) throw ImportError("it has more than the limit of 200,000 elements", line);
}

XmlElement readXml(std::string_view bytes) {
  const std::string text = decodeText(bytes);
  // Blank lines before the declaration are not XML, but the players allow them.
  const std::size_t start = std::min(text.find('<'), text.size());
  const auto skipped = static_cast<int>(std::ranges::count(text.substr(0, start), '\n'));
  QXmlStreamReader reader(QString::fromStdString(text.substr(start)));
  reader.setNamespaceProcessing(false);
  const auto line = [&] { return static_cast<int>(reader.lineNumber()) + skipped; };

  std::vector<XmlElement> open;
  for (int count = 0; !reader.atEnd();) {
    reader.readNext();
    if (reader.isDTD() && reader.text().contains(u"<!ENTITY")) {
      throw ImportError("it declares an XML entity, which is never resolved; remove the DOCTYPE", line());
    }
    if (reader.isStartElement()) {
      checkTreeSize(static_cast<int>(open.size()), ++count, line());
      open.push_back({.name = reader.qualifiedName().toString().toStdString(), .line = line()});
      for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        open.back().attributes[attribute.qualifiedName().toString().toLower().toStdString()] =
            attribute.value().toString().toStdString();
      }
    } else if (reader.isCharacters() && !open.empty()) {
      open.back().text += reader.text().toString().toStdString();
    } else if (reader.isEndElement()) {
      XmlElement closed = std::move(open.back());
      open.pop_back();
      if (open.empty()) return closed;
      open.back().children.push_back(std::move(closed));
    }
  }
  if (reader.error() == QXmlStreamReader::PrematureEndOfDocumentError)
    throw ImportError("the file is cut short", line());
  throw ImportError("invalid XML: " + reader.errorString().toStdString(), line());
}

}  // namespace motes::foreign
