@tool
extends EditorPlugin
## What Motes adds to the editor. The extension starts it, so it needs no enabling.

const Exporter := preload("exporter.gd")
const DropTarget := preload("drop_target.gd")

var _exporter := Exporter.new()
var _targets: Array[DropTarget] = []


func _enter_tree() -> void:
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAG_BEGIN:
		_offer_targets(_effects_in(get_viewport().gui_get_drag_data()))
	elif what == NOTIFICATION_DRAG_END:
		for target: DropTarget in _targets:
			target.queue_free()
		_targets.clear()


## Empty unless all that is dragged is effects.
func _effects_in(dragged: Variant) -> Array[MotesEffect]:
	if dragged is not Dictionary:
		return []
	var fields: Dictionary = dragged
	var effects: Array[MotesEffect] = []
	for path: String in fields.get("files", []):
		if EditorInterface.get_resource_filesystem().get_file_type(path) != "MotesEffect":
			return []
		effects.append(load(path))
	return effects


## The editor's viewports take only Godot's own kinds of file, so they are covered during the drag.
func _offer_targets(effects: Array[MotesEffect]) -> void:
	if effects.is_empty() or EditorInterface.get_edited_scene_root() == null:
		return
	var viewports: Array[SubViewport] = [EditorInterface.get_editor_viewport_2d()]
	for index: int in 4:
		viewports.append(EditorInterface.get_editor_viewport_3d(index))
	for viewport: SubViewport in viewports:
		var frame := viewport.get_parent() as Control
		if frame.is_visible_in_tree():
			var target := DropTarget.new(effects, viewport, get_undo_redo())
			frame.get_parent().add_child(target)
			target.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
			_targets.append(target)
