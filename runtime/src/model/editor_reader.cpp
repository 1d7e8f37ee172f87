// The "editor" object never changes playback, so nothing in it is an error: what doesn't fit is kept as it is.
#include "model/reading.h"

namespace motes {
namespace {

bool readPair(const Json& json, double& first, double& second) {
  const Json::Array* items = json.array();
  if (!items || items->size() != 2 || !items->front().number() || !items->back().number()) return false;
  first = *items->front().number();
  second = *items->back().number();
  return true;
}

bool readPlaces(const Json& json, std::vector<NodePlace>& result) {
  if (!json.object()) return false;
  std::vector<NodePlace> places;
  for (const auto& [name, value] : *json.object()) {
    NodePlace& place = places.emplace_back(NodePlace{name});
    if (!readPair(value, place.x, place.y)) return false;
  }
  result = std::move(places);
  return true;
}

bool readNote(const Json& json, Note& note) {
  const Json* text = json.find("text");
  if (!text || !text->text()) return false;
  note.text = *text->text();
  for (const auto& [key, value] : *json.object()) {
    if (key == "position" && !readPair(value, note.x, note.y)) return false;
    if (key == "size" && !readPair(value, note.width, note.height)) return false;
    if (key != "text" && key != "position" && key != "size") note.unknown.push_back({key, printJson(value)});
  }
  return true;
}

bool readNotes(const Json& json, std::vector<Note>& result) {
  if (!json.array()) return false;
  std::vector<Note> notes;
  for (const Json& item : *json.array()) {
    if (!readNote(item, notes.emplace_back())) return false;
  }
  result = std::move(notes);
  return true;
}

}  // namespace

std::optional<EditorDesc> readEditor(const Json& json) {
  if (!json.object()) return std::nullopt;
  EditorDesc editor;
  for (const auto& [key, value] : *json.object()) {
    const bool isKnown = (key == "emitters" && readPlaces(value, editor.emitters)) ||
                         (key == "values" && readPlaces(value, editor.values)) ||
                         (key == "parameters" && readPlaces(value, editor.parameters)) ||
                         (key == "notes" && readNotes(value, editor.notes));
    if (!isKnown) editor.unknown.push_back({key, printJson(value)});
  }
  return editor;
}

}  // namespace motes
