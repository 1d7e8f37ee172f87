#include "assets/gltf/accessor.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace motes::assets::gltf {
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
  std::string owner;
  std::size_t count, width;
  ComponentType type;
  bool normalized;
};

std::vector<double> readNumbers(Document& file, int view, std::size_t offset, const Layout& layout) {
  const std::string_view bytes = file.bufferView(view);
  const std::size_t size = layout.type.size * layout.width;
  const std::uint64_t stride = std::max(file.model().bufferViews[view].byteStride, size);
  if (offset > bytes.size() || (layout.count > 0 && (layout.count - 1) * stride + size > bytes.size() - offset)) {
    throw BadMesh{layout.owner + " runs past the end of its buffer view"};
  }
  std::vector<double> numbers(layout.count * layout.width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const char* at = bytes.data() + offset + i / layout.width * stride + i % layout.width * layout.type.size;
    numbers[i] = layout.type.read(at, layout.normalized);
  }
  return numbers;
}

void substituteSparse(Document& file, const tinygltf::Accessor& accessor, Layout layout, AccessorValues& values) {
  const auto& sparse = accessor.sparse;
  layout.count = sparse.count;
  if (layout.count > values.count) throw BadMesh{layout.owner + " has more sparse values than elements"};
  const Layout indexLayout{layout.owner, layout.count, 1, componentType(sparse.indices.componentType, layout.owner),
                           false};
  const auto indices = readNumbers(file, sparse.indices.bufferView, sparse.indices.byteOffset, indexLayout);
  const auto numbers = readNumbers(file, sparse.values.bufferView, sparse.values.byteOffset, layout);
  for (std::size_t i = 0; i < layout.count; ++i) {
    const bool inside = indices[i] >= 0 && indices[i] < static_cast<double>(values.count);
    if (!inside) throw BadMesh{layout.owner + " has a sparse index past its end"};
    std::copy_n(&numbers[i * values.width], values.width,
                &values.numbers[static_cast<std::size_t>(indices[i]) * values.width]);
  }
}

}  // namespace

AccessorValues readAccessor(Document& file, int index) {
  if (index == -1) return {};
  const tinygltf::Accessor& accessor = element(file.model().accessors, index, "accessor");
  const std::string name = nameOf("accessor", index);
  if (accessor.type == TINYGLTF_TYPE_MAT2 || accessor.type == TINYGLTF_TYPE_MAT3) {
    throw BadMesh{name + " holds neither numbers nor vectors"};
  }
  const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
  checkMeshSize(width == 1 ? accessor.count / 3 : accessor.count);
  file.countWork(accessor.count * width + kWorkOfALookUp);

  const Layout layout{name, accessor.count, width, componentType(accessor.componentType, name), accessor.normalized};
  AccessorValues values{layout.count, width};
  values.numbers = accessor.bufferView == -1 ? std::vector<double>(layout.count * width)
                                             : readNumbers(file, accessor.bufferView, accessor.byteOffset, layout);
  if (accessor.sparse.isSparse) substituteSparse(file, accessor, layout, values);
  return values;
}

AccessorValues readAttribute(Document& file, const std::map<std::string, int>& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  return readAccessor(file, found == attributes.end() ? -1 : found->second);
}

}  // namespace motes::assets::gltf
