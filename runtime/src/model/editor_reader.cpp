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

/// This and readNotes give what they could not read, if anything.
std::optional<Json> readPositions(const Json& json, std::vector<NodePosition>& nodes) {
  if (!json.object()) return json;
  Json::Object rest;
  for (const JsonMember& member : *json.object()) {
    NodePosition node{member.key};
    readPair(member.value, node.x, node.y) ? nodes.push_back(node) : rest.push_back(member);
  }
  return rest.empty() ? std::nullopt : std::optional(Json(std::move(rest)));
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

std::optional<Json> readNotes(const Json& json, std::vector<Note>& notes) {
  if (!json.array()) return json;
  Json::Array rest;
  for (const Json& item : *json.array()) {
    Note note;
    readNote(item, note) ? notes.push_back(note) : rest.push_back(item);
  }
  return rest.empty() ? std::nullopt : std::optional(Json(std::move(rest)));
}

}  // namespace

std::optional<EditorDesc> readEditor(const Json& json) {
  if (!json.object()) return std::nullopt;
  EditorDesc editor;
  for (const auto& [key, value] : *json.object()) {
    std::optional<Json> rest = value;
    if (key == "emitters") rest = readPositions(value, editor.emitters);
    if (key == "values") rest = readPositions(value, editor.values);
    if (key == "parameters") rest = readPositions(value, editor.parameters);
    if (key == "grids") rest = readPositions(value, editor.grids);
    if (key == "links") rest = readPositions(value, editor.links);
    if (key == "notes") rest = readNotes(value, editor.notes);
    if (rest) editor.unknown.push_back({key, printJson(*rest)});
  }
  return editor;
}

}  // namespace motes
