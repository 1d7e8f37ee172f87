// Keeps the stage's model in OpenGL, and draws it in any pose.
#pragma once

#include "gl/authoring/gl.h"
#include "stage/model.h"

namespace motes::stage {

/// Make and use it within a gl::StateGuard.
class ModelPainter {
 public:
  ModelPainter(const gl::Api& api, const gl::GetProcAddress& getProcAddress, std::shared_ptr<const Model> model);

  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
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
  std::shared_ptr<const Model> model_;
  Part still_, moving_;
  gl::Texture baseColor_;
  std::vector<MeshVertex> posed_;
  std::optional<float> posedSeconds_;
};

}  // namespace motes::stage
