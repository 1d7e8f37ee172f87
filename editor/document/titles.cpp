#include "document/titles.h"

#include <QHash>
#include <QStringList>

namespace motes::editor {

QString titleOf(std::string_view name) {
  static const QHash<QString, QString> kSpellings = {{"id", "ID"},   {"lod", "LOD"},      {"cpu", "CPU"},
                                                     {"gpu", "GPU"}, {"uv", "UV"},        {"uvs", "UVs"},
                                                     {"hdr", "HDR"}, {"nbody", "N-body"}, {"rgb", "RGB"}};
  QString spaced;
  QChar before;
  for (const QChar c : QString::fromUtf8(QByteArrayView(name))) {
    if (c.isUpper() && before.isLower()) spaced += ' ';
    spaced += c == '_' ? QChar(' ') : c.toLower();
    before = c;
  }
  spaced.replace("color", "colour").replace("neighbor", "neighbour").replace("six way", "six-way");
  QStringList words = spaced.split(' ', Qt::SkipEmptyParts);
  // A letter alone is an axis.
  for (QString& word : words) word = word.size() == 1 ? word.toUpper() : kSpellings.value(word, word);
  const QString title = words.join(' ');
  return title.left(1).toUpper() + title.mid(1);
}

QString midSentence(const QString& title) {
  return title.size() > 1 && title[1].isLower() ? title.left(1).toLower() + title.mid(1) : title;
}

}  // namespace motes::editor
