#include "check/shader_log.h"

#include <QRegularExpression>
#include <algorithm>

namespace motes::check {

std::string explainShaderLog(const std::string& log, const std::string& snippet) {
  // Mesa writes "0:2(7): error: TEXT", NVIDIA "0(2) : error C1008: TEXT", and others "ERROR: 0:2: TEXT".
  static const QRegularExpression kEntry(
      R"((?|\d+[:(](\d+)[\d()]* ?: [a-z ]*(error|warning)[^:]*|(?=[A-Z]+: \d+:(\d+))(ERROR|WARNING): \d+:\d+): )");
  const QString text = QString::fromStdString(log).simplified();
  QString place, line, message;
  QStringList listed;
  for (QRegularExpressionMatchIterator entries = kEntry.globalMatch(text); entries.hasNext();) {
    const QRegularExpressionMatch entry = entries.next();
    const qsizetype end = entries.hasNext() ? entries.peekNext().capturedStart() : text.size();
    const QString words = text.mid(entry.capturedEnd(), end - entry.capturedEnd()).trimmed();
    if (!place.isEmpty()) {
      // Mesa gives each item of a list, such as a function's forms, as another error at the same place.
      if (!message.endsWith(':') || entry.captured() != place) break;
      listed.append(words);
    } else if (entry.captured(2).toLower() == "error") {
      place = entry.captured();
      line = entry.captured(1);
      message = words;
    }
  }
  if (place.isEmpty()) return text.toStdString();
  // An unclosed bracket is only noticed in the text that follows the snippet.
  const bool isWithin = line.toInt() <= std::ranges::count(snippet, '\n') + 1;
  return QString("the shader doesn't compile: %1: %2 %3")
      .arg(isWithin ? "line " + line : "at its end", message, listed.join("; "))
      .trimmed()
      .toStdString();
}

}  // namespace motes::check
