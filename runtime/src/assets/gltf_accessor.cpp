#include "assets/gltf_accessor.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace motes::assets {
namespace {

template <class T>
double readNumber(const char* bytes, bool normalized) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  if (!normalized || !std::numeric_limits<T>::is_integer) return value;
  return std::max(value / static_cast<double>(std::numeric_limits<T>::max()), -1.0);
}

struct ComponentType {
  std::size_t size;
  double (*read)(const char* bytes, bool normalized);
};

ComponentType componentType(int code, const std::string& owner) {
  switch (code) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return {1, readNumber<std::int8_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return {1, readNumber<std::uint8_t>};
    case TINYGLTF_COMPONENT_TYPE_SHORT: return {2, readNumber<std::int16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return {2, readNumber<std::uint16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return {4, readNumber<std::uint32_t>};
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return {4, readNumber<float>};
    default: throw BadMesh{owner + " has the unknown component type " + std::to_string(code)};
  }
}

struct Layout {
  int view;
  std::size_t offset, count, width;
  int type;
  bool normalized;
};

std::vector<double> readNumbers(const tinygltf::Model& model, const Layout& layout, const std::string& owner) {
  const std::string_view bytes = bufferViewBytes(model, layout.view);
  const ComponentType type = componentType(layout.type, owner);
  const std::size_t size = type.size * layout.width;
  const std::uint64_t stride = std::max(model.bufferViews[layout.view].byteStride, size);
  if (layout.offset > bytes.size() ||
      (layout.count > 0 && (layout.count - 1) * stride + size > bytes.size() - layout.offset)) {
    throw BadMesh{owner + " runs past the end of its buffer view"};
  }
  std::vector<double> numbers(layout.count * layout.width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const char* at = bytes.data() + layout.offset + i / layout.width * stride + i % layout.width * type.size;
    numbers[i] = type.read(at, layout.normalized);
  }
  return numbers;
}

void substituteSparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor, const std::string& owner,
                      AccessorValues& values) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  if (count > values.count) throw BadMesh{owner + " has more sparse values than elements"};
  const auto places = readNumbers(model,
                                  {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                                   count, 1, sparse.indices.componentType, false},
                                  owner);
  const auto numbers = readNumbers(model,
                                   {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
                                    values.width, accessor.componentType, accessor.normalized},
                                   owner);
  for (std::size_t i = 0; i < count; ++i) {
    const bool inside = places[i] >= 0 && places[i] < static_cast<double>(values.count);
    if (!inside) throw BadMesh{owner + " has a sparse index past its end"};
    std::copy_n(&numbers[i * values.width], values.width,
                &values.numbers[static_cast<std::size_t>(places[i]) * values.width]);
  }
}

}  // namespace

std::string_view bufferViewBytes(const tinygltf::Model& model, int index) {
  const auto& view = element(model.bufferViews, index, "buffer view");
  const auto& data = element(model.buffers, view.buffer, "buffer").data;
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    throw BadMesh{"buffer view " + std::to_string(index) + " runs past the end of its buffer"};
  }
  return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
}

AccessorValues readAccessor(const tinygltf::Model& model, int index) {
  const auto& accessor = element(model.accessors, index, "accessor");
  const std::string owner = "accessor " + std::to_string(index);
  const int width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
  if (width < 1 || width > 4) throw BadMesh{owner + " holds neither numbers nor vectors"};
  checkMeshSize(width == 1 ? accessor.count / 3 : accessor.count);

  AccessorValues values{accessor.count, static_cast<std::size_t>(width)};
  if (accessor.bufferView < 0) {
    values.numbers.resize(values.count * values.width);
  } else {
    values.numbers = readNumbers(model,
                                 {accessor.bufferView, accessor.byteOffset, values.count, values.width,
                                  accessor.componentType, accessor.normalized},
                                 owner);
  }
  if (accessor.sparse.isSparse) substituteSparse(model, accessor, owner, values);
  return values;
}

}  // namespace motes::assets
