// Writing a user's files without harming them.
#pragma once

#include <QByteArrayView>
#include <QString>

namespace motes::files {

/// Replaces the file whole or not at all. Returns the cause of a failure, or nothing.
[[nodiscard]] QString replace(const QString& path, QByteArrayView bytes);

/// Whether two paths lead to one file that exists.
bool isSame(const QString& a, const QString& b);

}  // namespace motes::files
