#include "files/files.h"

#include <QSaveFile>
#include <filesystem>

namespace motes::files {

QString replace(const QString& path, QByteArrayView bytes) {
  QSaveFile file(path);
  // Unbuffered, because commit doesn't notice when the last of a buffer finds the disk full. And a write that stops
  // short gives no reason, but the one after it does.
  bool isGood = file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
  for (qint64 done = 0; isGood && done < bytes.size();) {
    const qint64 written = file.write(bytes.constData() + done, bytes.size() - done);
    isGood = written > 0;
    done += written;
  }
  return isGood && file.commit() ? QString() : file.errorString();
}

bool isSame(const QString& a, const QString& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a.toStdU16String(), b.toStdU16String(), ignored);
}

}  // namespace motes::files
