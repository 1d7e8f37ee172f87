#include "gl/renderer/asset_cache.h"

#include <algorithm>
#include <system_error>
#include <thread>

#include "assets/files.h"
#include "assets/paths.h"

namespace motes::gl {
namespace {

template <class T>
std::size_t fill(const Api& gl, Enum target, Name buffer, const std::vector<T>& values) {
  const std::size_t bytes = values.size() * sizeof(T);
  gl.BindBuffer(target, buffer);
  gl.BufferData(target, static_cast<Size>(bytes), values.data(), kStaticDraw);
  return bytes;
}

/// What a job gave or, with the reason in `problems`, nothing.
template <class Value>
std::optional<Value> take(render::Pending<Value>& pending, const std::string& path, std::vector<Diagnostic>& problems) {
  try {
    Value value = pending.take();
    problems = std::move(value.problems);
    return value;
  } catch (const std::bad_alloc&) {
    problems = fileError(path, "there isn't enough memory to load it").diagnostics;
  } catch (const std::future_error&) {
    problems = fileError(path, "AssetOptions::runJob dropped the job that loads it").diagnostics;
  }
  return std::nullopt;
}

}  // namespace

void runOnNewThread(const std::function<void()>& job) {
  try {
    std::thread(job).detach();
  } catch (const std::system_error&) {
    job();
  }
}

void AssetCache::begin(render::AssetHolders::Effects effects) {
  ++lists_;
  isListing_ = true;
  if (holders_.track(effects)) mayHaveUnheld_ = true;
  pageSets_.clear();
  crowded_.clear();
  // Those of effects that have been prepared and aren't playing arrive too.
  for (auto& [key, entry] : textures_) uploadIfArrived(entry);
  for (auto& [key, entry] : meshes_) uploadIfArrived(entry);
}

void AssetCache::end() {
  isListing_ = false;
  if (std::exchange(mayHaveUnheld_, false)) freeUnheld();
}

void AssetCache::use(Entry& entry, const std::string& path) {
  if (entry.lastUse == 0) entry.path = normalizePath(path);
  if (std::exchange(entry.lastUse, lists_) != lists_) holders_.hold(entry.path);
}

void AssetCache::uploadIfArrived(TextureEntry& entry) {
  if (!entry.pending.hasArrived()) return;
  std::optional<DecodedTexture> decoded = take(entry.pending, entry.path, entry.problems);
  const render::TextureSheet sheet =
      decoded ? std::move(decoded->sheet)
              : render::makeSheet(placeholderImage(), entry.use, pages_.limits(), entry.path, entry.problems);
  entry.stored.emplace(pages_.upload(sheet));
  for (const std::vector<std::uint8_t>& level : sheet.levels) entry.bytes += level.size();
  uploadedBytes_ += entry.bytes;
}

void AssetCache::uploadIfArrived(MeshEntry& entry) {
  if (!entry.pending.hasArrived()) return;
  std::optional<render::DrawnMesh> decoded = take(entry.pending, entry.path, entry.mesh.problems);
  Mesh mesh = decoded ? std::move(decoded->mesh) : placeholderMesh();
  // WebGL takes indices only through their own target, whose binding belongs to a vertex array.
  gl_.BindVertexArray(forIndices_);
  entry.bytes = fill(gl_, kArrayBuffer, entry.mesh.vertices, mesh.vertices) +
                fill(gl_, kElementArrayBuffer, entry.mesh.indices, mesh.indices);
  gl_.BindBuffer(kElementArrayBuffer, 0);
  entry.mesh.indexCount = static_cast<int>(mesh.indices.size());
  entry.hasBaseColor = mesh.baseColor.has_value();
  entry.baseColor = std::move(mesh.baseColor);
  uploadedBytes_ += entry.bytes;
}

template <class MakeReader>
FoundTexture AssetCache::find(const std::string& path, bool isInMesh, const render::Sampling& sampling,
                              MakeReader makeReader) {
  const render::TextureUse& wanted = sampling;
  auto found = textures_.find(std::tie(path, isInMesh, wanted));
  if (found == textures_.end()) found = textures_.try_emplace({path, isInMesh, wanted}).first;
  TextureEntry& entry = found->second;
  use(entry, path);
  if (!entry.stored && !entry.pending) {
    entry.use = wanted;
    if (const auto supplied = supplied_.find(entry.path); supplied != supplied_.end() && !isInMesh) {
      entry.stored.emplace(pages_.borrow(supplied->second, wanted));
    } else {
      entry.pending = jobs_.start([read = makeReader(), path, wanted, limits = pages_.limits()]() mutable {
        Result<assets::StoredImage> image = read();
        DecodedTexture decoded{.problems = image.error().diagnostics};
        decoded.sheet =
            render::makeSheet(image ? std::move(*image) : placeholderImage(), wanted, limits, path, decoded.problems);
        return decoded;
      });
      uploadIfArrived(entry);
    }
  }
  if (!entry.stored) {
    pageSets_.markNotReady();
    return {};
  }
  if (pageSets_.need(entry.stored->page(), entry.stored->needsConverting()))
    return {entry.stored->descriptor(sampling), entry.problems};
  const std::string cause =
      "one material can read at most " + std::to_string(render::kPagesInDraw) +
      " pages, and a texture that is compressed, the game's own or over 1,024 pixels a side takes a whole one";
  return {entry.stored->descriptor(sampling), crowded_.emplace_back(fileError(path, cause).diagnostics)};
}

FoundTexture AssetCache::texture(const std::string& path, const render::Sampling& sampling) {
  static const std::string white = "builtin:square";
  if (path.empty()) return texture(white, {});
  return find(path, false, sampling,
              [&] { return [path, files = files_] { return assets::loadStoredImage(path, files); }; });
}

FoundTexture AssetCache::meshTexture(const Material& material, const render::Sampling& sampling) {
  MeshEntry& entry = meshEntry(material);
  if (!entry.hasBaseColor) return texture({}, {});
  return find(material.mesh, true, sampling, [&] {
    return [image = std::exchange(entry.baseColor, std::nullopt), path = material.mesh,
            files = files_]() mutable -> Result<assets::StoredImage> {
      if (image) return assets::StoredImage(std::move(*image));
      Result<Mesh> again = loadMesh(path, files);
      if (!again) return again.error();
      return assets::StoredImage(std::move(again->baseColor).value_or(placeholderImage()));
    };
  });
}

AssetCache::MeshEntry& AssetCache::meshEntry(const Material& material) {
  const bool usesOwnTexture = material.texture.empty();
  const std::string& path = material.mesh;
  auto found = meshes_.find(std::tie(path, usesOwnTexture));
  const bool isNew = found == meshes_.end();
  if (isNew) found = meshes_.try_emplace({path, usesOwnTexture}, gl_).first;
  MeshEntry& entry = found->second;
  use(entry, path);
  if (isNew) {
    entry.pending = jobs_.start(
        [path, usesOwnTexture, files = files_] { return render::loadDrawnMesh(path, usesOwnTexture, files); });
    uploadIfArrived(entry);
  }
  if (entry.pending && isListing_) pageSets_.markNotReady();
  return entry;
}

void AssetCache::freeUnheld() {
  std::vector<const Entry*> unheld;
  const auto collect = [&](const auto& entries) {
    for (const auto& [key, entry] : entries) {
      if (entry.lastUse != lists_ && !holders_.isHeld(entry.path)) unheld.push_back(&entry);
    }
  };
  collect(textures_);
  collect(meshes_);
  std::ranges::sort(unheld, std::greater{}, &Entry::lastUse);
  std::set<const Entry*> freed;
  for (std::size_t kept = 0; const Entry* entry : unheld) {
    kept += entry->bytes;
    if (kept > spareBytes_ || entry->bytes == 0) freed.insert(entry);
  }
  const auto isFreed = [&](const auto& item) { return freed.contains(&item.second); };
  std::erase_if(textures_, isFreed);
  std::erase_if(meshes_, isFreed);
}

bool AssetCache::bind(const Program& program, std::uint32_t material) {
  if (!pageSets_.isReady(material)) return false;
  pages_.bind(program, pageSets_.pagesOf(material));
  return true;
}

render::SpriteRun AssetCache::bind(const Program& program, std::span<const Sprite> sprites) {
  render::PageSet set;
  const render::SpriteRun run = pageSets_.firstRun(sprites, set);
  if (run.isReady) pages_.bind(program, set);
  return run;
}

void AssetCache::setOptions(AssetOptions options) {
  jobs_.setRunner(std::move(options.runJob));
  spareBytes_ = options.spareBytes;
  mayHaveUnheld_ = true;
}

void AssetCache::supply(std::string_view path, const GameTexture& texture) {
  const std::string normalized = normalizePath(path);
  if (texture.name != 0 && texture.width > 0 && texture.height > 0) {
    supplied_[normalized] = texture;
  } else {
    supplied_.erase(normalized);
  }
  std::erase_if(textures_, [&](const auto& item) { return item.second.path == normalized; });
}

void AssetCache::forget(std::string_view path) {
  const auto matches = [wanted = normalizePath(path)](const auto& item) {
    return wanted.empty() || item.second.path == wanted;
  };
  std::erase_if(textures_, matches);
  std::erase_if(meshes_, matches);
}

AssetStats AssetCache::stats() const {
  AssetStats stats{.residentBytes = pages_.residentBytes(), .uploadedBytes = uploadedBytes_};
  for (const auto& [key, entry] : textures_) stats.pending += entry.pending ? 1 : 0;
  for (const auto& [key, entry] : meshes_) {
    stats.pending += entry.pending ? 1 : 0;
    stats.residentBytes += entry.bytes;
  }
  return stats;
}

}  // namespace motes::gl
