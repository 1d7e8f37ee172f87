// Quantities as the editor shows them.
#pragma once

#include <QLocale>
#include <QString>
#include <cstdint>

namespace motes::editor {

inline QString formatCount(std::uint64_t count) { return QLocale().toString(static_cast<qulonglong>(count)); }

inline QString formatBytes(std::size_t bytes) {
  return QLocale().formattedDataSize(static_cast<qint64>(bytes), 1).replace("bytes", "B");
}

inline QString formatSeconds(double seconds) { return QLocale().toString(seconds, 'f', 2) + " s"; }

inline QString formatMilliseconds(double seconds) {
  return QLocale().toString(seconds * 1000, 'f', seconds < 0.001 ? 3 : (seconds < 0.01 ? 2 : 1)) + " ms";
}

}  // namespace motes::editor
