#include "assets/gltf_accessor.h"

#include <algorithm>
#include <array>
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

ComponentType componentTypeOf(const GltfObject& owner) {
  // The codes are OpenGL's.
  switch (const std::size_t code = owner.requiredWhole("componentType")) {
    case 5120: return {1, readNumber<std::int8_t>};
    case 5121: return {1, readNumber<std::uint8_t>};
    case 5122: return {2, readNumber<std::int16_t>};
    case 5123: return {2, readNumber<std::uint16_t>};
    case 5125: return {4, readNumber<std::uint32_t>};
    case 5126: return {4, readNumber<float>};
    default: throw BadMesh{owner.name() + " has the unknown component type " + std::to_string(code)};
  }
}

struct Layout {
  std::size_t count, width;
  ComponentType type;
  bool normalized;
};

/// `place` names a buffer view and an offset in it.
std::vector<double> readNumbers(GltfDocument& file, const GltfObject& place, const Layout& layout) {
  const GltfObject view = file.bufferView(place.requiredWhole("bufferView"));
  const std::string_view bytes = file.bytesOf(view);
  const std::size_t offset = place.whole("byteOffset").value_or(0), size = layout.type.size * layout.width;
  const std::uint64_t stride = std::max(view.whole("byteStride").value_or(0), size);
  if (offset > bytes.size() || (layout.count > 0 && (layout.count - 1) * stride + size > bytes.size() - offset)) {
    throw BadMesh{place.name() + " runs past the end of its buffer view"};
  }
  std::vector<double> numbers(layout.count * layout.width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const char* at = bytes.data() + offset + i / layout.width * stride + i % layout.width * layout.type.size;
    numbers[i] = layout.type.read(at, layout.normalized);
  }
  return numbers;
}

void substituteSparse(GltfDocument& file, const GltfObject& sparse, Layout layout, AccessorValues& values) {
  layout.count = sparse.requiredWhole("count");
  if (layout.count > values.count) throw BadMesh{sparse.name() + " has more sparse values than elements"};
  const GltfObject indices = sparse.object("indices");
  const auto places = readNumbers(file, indices, {layout.count, 1, componentTypeOf(indices), false});
  const auto numbers = readNumbers(file, sparse.object("values"), layout);
  for (std::size_t i = 0; i < layout.count; ++i) {
    const bool inside = places[i] >= 0 && places[i] < static_cast<double>(values.count);
    if (!inside) throw BadMesh{sparse.name() + " has a sparse index past its end"};
    std::copy_n(&numbers[i * values.width], values.width,
                &values.numbers[static_cast<std::size_t>(places[i]) * values.width]);
  }
}

}  // namespace

AccessorValues readAccessor(GltfDocument& file, std::size_t index) {
  constexpr std::array<std::string_view, 4> kTypes = {"SCALAR", "VEC2", "VEC3", "VEC4"};
  const GltfObject accessor = file.element("accessors", index, "accessor");
  const auto width = static_cast<std::size_t>(std::ranges::find(kTypes, accessor.text("type")) - kTypes.begin()) + 1;
  if (width > kTypes.size()) throw BadMesh{accessor.name() + " holds neither numbers nor vectors"};
  const Layout layout{accessor.requiredWhole("count"), width, componentTypeOf(accessor), accessor.flag("normalized")};
  checkMeshSize(width == 1 ? layout.count / 3 : layout.count);

  AccessorValues values{layout.count, width};
  values.numbers =
      accessor.whole("bufferView") ? readNumbers(file, accessor, layout) : std::vector<double>(layout.count * width);
  if (const GltfObject sparse = accessor.object("sparse")) substituteSparse(file, sparse, layout, values);
  return values;
}

}  // namespace motes::assets
