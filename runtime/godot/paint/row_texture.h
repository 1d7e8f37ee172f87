// Rows of four floats for shaders to look up. A texture is the one large buffer that all of Godot's renderers have.
#pragma once

#include "paint/server.h"
#include "render/material_rows.h"

namespace motes::godot {

using render::Row;

class RowTexture {
 public:
  /// As rowOf in shaders/godot/rows.gdshaderinc has it.
  static constexpr std::size_t kWidth = 1024;
  /// As many as the tallest texture holds, and as a float can count.
  static constexpr std::size_t kMostRows = std::size_t{1} << 24U;

  /// The index of the next row.
  [[nodiscard]] float end() const { return static_cast<float>(used_); }
  /// The rows are valid until the next call, and hold anything. Past kMostRows it throws std::bad_alloc.
  std::span<Row> allocate(std::size_t count);
  /// Gives the index of the first row.
  template <class Record>
  float append(std::span<const Record> records) {
    static_assert(sizeof(Record) % sizeof(Row) == 0);
    const float first = end();
    const std::span<Row> rows = allocate(records.size_bytes() / sizeof(Row));
    if (!records.empty()) std::memcpy(rows.data(), records.data(), records.size_bytes());
    return first;
  }
  float append(std::initializer_list<Row> rows) { return append(std::span(rows)); }
  /// Sends the rows, and starts again with none.
  void upload();
  [[nodiscard]] Rid rid() const { return texture_.rid(); }

 private:
  void resize(std::size_t rows);

  WritableTexture texture_;
  Row* rows_ = nullptr;
  std::size_t used_ = 0, capacity_ = 0;
  int sparseUploads_ = 0;
};

inline Row rowOf(Vec3 vector, float last = 0) { return {vector.x, vector.y, vector.z, last}; }

}  // namespace motes::godot
