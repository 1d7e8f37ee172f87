// Keeps the stage's model in OpenGL, and draws it in any pose.
#include <cstddef>

#include "gl/authoring/gl.h"
#include "stage/model.h"

namespace motes::stage {
namespace {

template <class Item>
void upload(const gl::Api& api, gl::Enum target, gl::Name buffer, const std::vector<Item>& items, gl::Enum usage) {
  api.BindBuffer(target, buffer);
  api.BufferData(target, static_cast<gl::Size>(items.size() * sizeof(Item)), items.data(), usage);
}

gl::Texture makeBaseColor(const gl::Api& api, const gl::GetProcAddress& getProcAddress,
                          const std::optional<Image>& given) {
  const Image white{1, 1, {255, 255, 255, 255}};
  const Image& image = given ? *given : white;
  gl::Texture texture = gl::makeTexture(api, gl::kSrgb8Alpha8, image.width, image.height, image.pixels.data());
  // Not in gl::Api, since the renderer makes its own mipmaps.
  reinterpret_cast<gl::Entry<void(gl::Enum)>::Pointer>(getProcAddress("glGenerateMipmap"))(gl::kTexture2D);
  constexpr int kRepeat = 0x2901;
  api.TexParameteri(gl::kTexture2D, gl::kTextureMinFilter, gl::kLinearMipmapLinear);
  for (const gl::Enum side : {gl::kTextureWrapS, gl::kTextureWrapT}) api.TexParameteri(gl::kTexture2D, side, kRepeat);
  return texture;
}

/// Make and use it within a gl::StateGuard.
class ModelPainter {
 public:
  ModelPainter(const gl::Api& api, const gl::GetProcAddress& getProcAddress, const Model& model);

  /// With the program that is in use.
  void draw(float seconds);

 private:
  struct Part {
    Part(const gl::Api& api, const Mesh& mesh);

    gl::VertexArray array;
    gl::Buffer vertices, indices;
    int corners;
  };

  const gl::Api& api_;
  const Model& model_;
  Part still_, moving_;
  gl::Texture baseColor_;
  std::vector<MeshVertex> posed_;
  std::optional<float> posedSeconds_;
};

ModelPainter::Part::Part(const gl::Api& api, const Mesh& mesh)
    : array(api), vertices(api), indices(api), corners(static_cast<int>(mesh.indices.size())) {
  api.BindVertexArray(array);
  upload(api, gl::kElementArrayBuffer, indices, mesh.indices, gl::kStaticDraw);
  upload(api, gl::kArrayBuffer, vertices, mesh.vertices, gl::kStaticDraw);
  const std::pair<int, std::size_t> attributes[] = {{3, offsetof(MeshVertex, position)},
                                                    {3, offsetof(MeshVertex, normal)},
                                                    {2, offsetof(MeshVertex, uv)},
                                                    {4, offsetof(MeshVertex, color)}};
  for (gl::Name index = 0; const auto& [width, offset] : attributes) {
    api.EnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    api.VertexAttribPointer(index++, width, gl::kFloat, 0, sizeof(MeshVertex), reinterpret_cast<const void*>(offset));
  }
}

ModelPainter::ModelPainter(const gl::Api& api, const gl::GetProcAddress& getProcAddress, const Model& model)
    : api_(api),
      model_(model),
      still_(api, model_.still()),
      moving_(api, model_.moving()),
      baseColor_(makeBaseColor(api, getProcAddress, model_.still().baseColor)) {}

void ModelPainter::draw(float seconds) {
  if (std::exchange(posedSeconds_, seconds) != seconds) {
    model_.pose(seconds, posed_);
    upload(api_, gl::kArrayBuffer, moving_.vertices, posed_, gl::kStreamDraw);
  }
  gl::bindTexture(api_, 0, gl::kTexture2D, baseColor_);
  for (const Part* part : {&still_, &moving_}) {
    api_.BindVertexArray(part->array);
    api_.DrawElementsInstanced(gl::kTriangles, part->corners, gl::kUnsignedInt, nullptr, 1);
  }
}

}  // namespace

Drawable::Painter Model::upload(const gl::Api& api, const gl::GetProcAddress& getProcAddress) const {
  return
      [painter = std::make_shared<ModelPainter>(api, getProcAddress, *this)](float seconds) { painter->draw(seconds); };
}

}  // namespace motes::stage
