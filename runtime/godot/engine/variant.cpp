#include "engine/variant.h"

#include <map>
#include <mutex>

namespace motes::godot {
namespace {

using Function = std::function<Variant(std::span<const Variant>)>;

std::mutex namesMutex;
std::map<std::string, Name, std::less<>> keptNames;

}  // namespace

const Name& keepName(std::string_view text) {
  const std::scoped_lock lock(namesMutex);
  return keptNames.try_emplace(std::string(text), text).first->second;
}

void setNamesKept(bool areKept) {
  const std::scoped_lock lock(namesMutex);
  for (auto& [text, name] : keptNames) name = areKept ? Name(text) : Name();
}

Variant::Variant(const std::string& text) {
  String string(text);
  api.toVariant[GDEXTENSION_VARIANT_TYPE_STRING](this, &string);
}

Variant::Variant(const std::vector<std::string>& texts)
    : Variant(array(std::vector<Variant>(texts.begin(), texts.end()))
                  .converted(GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY)) {}

Variant Variant::copyOf(Type type, GDExtensionConstTypePtr value) {
  if (type == GDEXTENSION_VARIANT_TYPE_NIL) return *static_cast<const Variant*>(value);
  Variant copy;
  api.toVariant[type](&copy, const_cast<GDExtensionTypePtr>(value));
  return copy;
}

Variant Variant::empty(Type type) {
  Variant made;
  GDExtensionCallError error{};
  api.variant_construct(type, &made, nullptr, 0, &error);
  return made;
}

Variant Variant::array(std::span<const Variant> items) {
  Variant made = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
  for (const Variant& item : items) made.call("push_back"_n, item);
  return made;
}

Variant Variant::callable(Function function) {
  GDExtensionCallableCustomInfo2 info{.callable_userdata = new Function(std::move(function)), .token = api.library};
  info.call_func = [](void* data, const GDExtensionConstVariantPtr* given, GDExtensionInt count,
                      GDExtensionVariantPtr result, GDExtensionCallError* error) {
    std::vector<Variant> arguments;
    for (const GDExtensionConstVariantPtr each : std::span(given, count))
      arguments.push_back(*static_cast<const Variant*>(each));
    *static_cast<Variant*>(result) = (*static_cast<Function*>(data))(arguments);
    error->error = GDEXTENSION_CALL_OK;
  };
  info.free_func = [](void* data) { delete static_cast<Function*>(data); };
  std::array<std::uint64_t, 2> callable{};
  api.callable_custom_create2(&callable, &info);
  Variant made = copyOf(GDEXTENSION_VARIANT_TYPE_CALLABLE, &callable);
  api.destroy[GDEXTENSION_VARIANT_TYPE_CALLABLE](&callable);
  return made;
}

Variant Variant::converted(Type wanted) const {
  if (type() == wanted || wanted == GDEXTENSION_VARIANT_TYPE_NIL) return *this;
  Variant made;
  GDExtensionCallError error{};
  const GDExtensionConstVariantPtr argument = this;
  api.variant_construct(wanted, &made, &argument, 1, &error);
  return error.error == GDEXTENSION_CALL_OK ? made : Variant();
}

void Variant::read(Type wanted, GDExtensionTypePtr value) const {
  if (type() == wanted) return api.fromVariant[wanted](value, const_cast<Variant*>(this));
  if (isNil()) return;
  if (Variant other = converted(wanted); other.type() == wanted) api.fromVariant[wanted](value, &other);
}

std::string Variant::text() const {
  String string;
  read(GDEXTENSION_VARIANT_TYPE_STRING, &string);
  std::string utf8(api.string_to_utf8_chars(&string, nullptr, 0), '\0');
  api.string_to_utf8_chars(&string, utf8.data(), std::ssize(utf8));
  return utf8;
}

std::vector<Variant> Variant::items() const {
  std::vector<Variant> found;
  if (type() != GDEXTENSION_VARIANT_TYPE_ARRAY) return found;
  for (int i = 0, size = call<int>("size"_n); i < size; ++i) found.push_back((*this)[i]);
  return found;
}

void Variant::readPacked(Type wanted, const std::function<void(std::span<const std::uint8_t>)>& take) const {
  constexpr Type kBytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
  if (type() != wanted) return;
  const Variant bytes = wanted == kBytes ? *this : call<Variant>("to_byte_array"_n);
  const auto size = bytes.call<std::size_t>("size"_n);
  if (size == 0) return;
  std::array<std::uint64_t, 2> held{};
  bytes.read(kBytes, &held);
  take({api.packed_byte_array_operator_index_const(&held, 0), size});
  api.destroy[kBytes](&held);
}

Variant Variant::operator[](const Variant& key) const {
  Variant found;
  GDExtensionBool isValid = false;
  api.variant_get(this, &key, &found, &isValid);
  return isValid ? found : Variant();
}

Variant Variant::callWith(const Name& method, std::span<const Variant> arguments) const {
  std::array<GDExtensionConstVariantPtr, kMostArguments> pointers{};
  std::ranges::transform(arguments, pointers.begin(), [](const Variant& each) { return &each; });
  Variant result;
  GDExtensionCallError error{};
  api.variant_call(const_cast<Variant*>(this), &method, pointers.data(), std::ssize(arguments), &result, &error);
  if (error.error != GDEXTENSION_CALL_OK)
    reportError("Godot refused a call of " + Variant(method).text() + ", with error " + std::to_string(error.error));
  return result;
}

}  // namespace motes::godot
