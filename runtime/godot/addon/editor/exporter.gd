@tool
extends EditorExportPlugin
## Godot exports only its own conversions of textures and models. An effect reads the files
## themselves, so this adds those that it needs.

var _added := {}


func _get_name() -> String:
	return "Motes"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_added.clear()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	var script: Script = get_script()
	if path.get_base_dir() == script.resource_path.get_base_dir():
		skip()
	if type != "MotesEffect":
		return
	var effect := MotesEffect.new()
	effect.source_path = path
	for needed: String in effect.get_dependencies():
		if _added.has(needed):
			continue
		_added[needed] = true
		if not needed.begins_with("res://") or needed.contains("/../"):
			push_error("%s needs %s, which is outside the project." % [path, needed])
		elif not FileAccess.file_exists(needed):
			push_error("%s needs %s, which is missing." % [path, needed])
		elif EditorInterface.get_resource_filesystem().get_file_type(needed) != "MotesEffect":
			add_file(needed, FileAccess.get_file_as_bytes(needed), false)
