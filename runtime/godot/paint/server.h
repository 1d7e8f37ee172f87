// Godot's RenderingServer, and what it holds for us.
#pragma once

#include "engine/object.h"

namespace motes::godot {

inline const Object& server() {
  static const Object singleton = Object::singleton("RenderingServer"_n);
  return singleton;
}

/// The Compatibility renderer, which blends sRGB-encoded numbers.
inline bool isCompatibility() {
  static const bool answer = !server().call<Object>("get_rendering_device"_n);
  return answer;
}

inline bool isMobile() {
  // Only Godot 4.4 and later tell what the command line has chosen.
  static const bool answer = !isCompatibility() && (server().call<bool>("has_method"_n, "get_current_rendering_method")
                                                        ? server().call<Variant>("get_current_rendering_method"_n)
                                                        : projectSetting("rendering/renderer/rendering_method"))
                                                           .as<std::string>() == "mobile";
  return answer;
}

class OwnedRid {
 public:
  OwnedRid() = default;
  /// `create` is the server's method that makes it.
  explicit OwnedRid(const Name& create) : rid_(server().call<Rid>(create)) {}
  ~OwnedRid() {
    if (rid_ != Rid::None) server().call("free_rid"_n, rid_);
  }
  OwnedRid(OwnedRid&& other) noexcept : rid_(std::exchange(other.rid_, Rid::None)) {}
  OwnedRid& operator=(OwnedRid&& other) noexcept {
    std::swap(rid_, other.rid_);
    return *this;
  }

  [[nodiscard]] Rid get() const { return rid_; }
  /// Calls a method of the server whose first argument is this.
  template <class... Arguments>
  void call(const Name& method, const Arguments&... arguments) const {
    server().call(method, rid_, arguments...);
  }

 private:
  Rid rid_ = Rid::None;
};

/// An Image that is written in place, and the texture that shows it.
class WritableTexture {
 public:
  /// Godot's Image.Format.
  enum class Format : std::uint8_t { Rgba8 = 5, RgbaFloat = 11 };

  /// It starts as zeros. The texture keeps its RID.
  void allocate(int width, int height, Format format, bool hasMipmaps = false);
  /// Valid until the next upload or allocation.
  [[nodiscard]] std::uint8_t* bytes(int level = 0) const;
  void upload();
  [[nodiscard]] const Object& image() const { return image_; }
  [[nodiscard]] Rid rid() const { return rid_; }

 private:
  Object image_, texture_ = Object::create("ImageTexture"_n);
  Rid rid_ = texture_.call<Rid>("get_rid"_n);
  bool hasNewSize_ = false;
};

}  // namespace motes::godot
