#include "c_api/hooks.h"

#include <new>

#include "assets/files.h"
#include "c_api/bridge.h"

struct MotesFileContents {
  std::size_t maxBytes = 0;
  std::string bytes{};
  bool isTooLarge = false, isCutShort = false;
};

bool motes_file_append(MotesFileContents* contents, const void* bytes, size_t size) {
  if (!contents || contents->isCutShort) return false;
  contents->isTooLarge = size > contents->maxBytes - contents->bytes.size();
  const auto append = [&] { contents->bytes.append(static_cast<const char*>(bytes), size); };
  contents->isCutShort = contents->isTooLarge || (size > 0 && !motes::c_api::completes(append, bytes));
  return !contents->isCutShort;
}

bool motes_file_append_from_disk(MotesFileContents* contents, const char* path) {
  const auto append = [&] {
    const motes::Result<std::string> bytes = motes::readFile(path, contents->maxBytes);
    return bytes && motes_file_append(contents, bytes->data(), bytes->size());
  };
  return motes::c_api::guarded(append, contents, path);
}

namespace motes::c_api {
namespace {

class HookedMemory : public std::pmr::memory_resource {
 public:
  explicit HookedMemory(const MotesMemory& hooks) : hooks_(hooks) {}

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override {
    void* block = hooks_.allocate(hooks_.user, size, alignment);
    if (!block) throw std::bad_alloc();
    return block;
  }
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
    hooks_.deallocate(hooks_.user, block, size, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  MotesMemory hooks_;
};

}  // namespace

FileReader readerOf(const MotesFiles* files) {
  if (!files || !files->read) return {};
  return [hooks = *files](const std::string& path, std::size_t maxBytes) -> Result<std::string> {
    MotesFileContents contents{maxBytes};
    const bool isFound = hooks.read(hooks.user, path.c_str(), &contents);
    if (contents.isTooLarge) {
      return fileError(path, "the file is too large: the limit is " + std::to_string(maxBytes) + " bytes");
    }
    if (!isFound || contents.isCutShort) return fileError(path, "the game's file hook couldn't read it");
    return std::move(contents.bytes);
  };
}

JobRunner runnerOf(const MotesJobs& jobs) {
  if (!jobs.run) return {};
  return [jobs](int count, const std::function<void(int)>& job) {
    using Job = const std::function<void(int)>*;
    Job context = &job;
    jobs.run(
        jobs.user, count, [](void* given, int32_t index) { (**static_cast<Job*>(given))(index); },
        static_cast<void*>(&context));
  };
}

RayCaster casterOf(const MotesRays& rays) {
  if (!rays.cast) return {};
  return [rays](std::span<const Ray> cast, std::span<RayHit> hits) {
    rays.cast(rays.user, mirror<const MotesRay>(cast), mirror<MotesRayHit>(hits), cast.size());
  };
}

ObjectLocator locatorOf(const MotesObjects& objects) {
  if (!objects.locate) return {};
  return [objects](ObjectId object) {
    MotesTransform transform = toC(Transform{});
    const bool exists = objects.locate(objects.user, static_cast<std::uint64_t>(object), &transform);
    return exists ? std::optional(fromC(transform)) : std::nullopt;
  };
}

std::unique_ptr<std::pmr::memory_resource> resourceOf(const MotesMemory& memory) {
  return memory.allocate ? std::make_unique<HookedMemory>(memory) : nullptr;
}

}  // namespace motes::c_api
