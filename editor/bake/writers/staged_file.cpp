#include "bake/writers/staged_file.h"

#include <cerrno>

#include "files/policy.h"

namespace motes::bake {

void StagedFile::fail(const std::string& cause) const {
  throw files::systemError(target, cause.empty() ? std::generic_category().message(errno) : cause);
}

std::ofstream StagedFile::open() const {
  std::ofstream stream(temporary, std::ios::binary);
  if (!stream) fail();
  return stream;
}

void StagedFile::close(std::ofstream& stream) const {
  stream.close();
  if (!stream) fail();
}

void StagedFile::write(std::string_view bytes) const {
  std::ofstream stream = open();
  stream << bytes;
  close(stream);
}

}  // namespace motes::bake
