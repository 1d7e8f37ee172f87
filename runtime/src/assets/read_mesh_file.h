// Where what the readers of mesh files throw becomes an error.
#pragma once

#include <exception>
#include <new>

#include "assets/files.h"
#include "assets/mesh_file.h"

namespace motes::assets {

/// Gives `read` the file's bytes, and makes an error of what it throws.
template <class Read>
auto readMeshFile(const std::string& path, const FileReader& files, std::vector<Diagnostic>* warnings, const Read& read)
    -> Result<std::invoke_result_t<Read, const MeshSource&>> {
  const auto bytes = readAsset(path, files);
  if (!bytes) return bytes.error();
  std::vector<Diagnostic> unwanted;
  try {
    return read(MeshSource{path, *bytes, files, warnings ? *warnings : unwanted});
  } catch (const BadMesh& bad) {
    return fileError(path, bad.cause);
  } catch (const std::bad_alloc&) {
    return fileError(path, "there isn't enough memory for the mesh");
  } catch (const std::exception& failure) {
    return fileError(path, std::string("the file is damaged: ") + failure.what());
  }
}

}  // namespace motes::assets
