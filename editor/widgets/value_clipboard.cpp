#include "widgets/value_clipboard.h"

#include <QClipboard>
#include <QGuiApplication>

namespace motes::editor {

void copyValue(const Value& value) { QGuiApplication::clipboard()->setText(QString::fromStdString(writeValue(value))); }

std::optional<Value> copiedValue(const PropertyDecl& property) {
  const Result<Value> value = readValue(QGuiApplication::clipboard()->text().toStdString(), property);
  return value ? std::optional(*value) : std::nullopt;
}

}  // namespace motes::editor
