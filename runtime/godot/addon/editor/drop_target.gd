@tool
extends Control
## Covers one of the editor's viewports, and adds a node for each effect that is dropped on it.

const FARTHEST := 100.0
const IN_MID_AIR := 5.0

var _effects: Array[MotesEffect]
var _viewport: SubViewport
var _history: EditorUndoRedoManager


func _init(
	effects: Array[MotesEffect], viewport: SubViewport, history: EditorUndoRedoManager
) -> void:
	_effects = effects
	_viewport = viewport
	_history = history


func _can_drop_data(_at: Vector2, _data: Variant) -> bool:
	return true


func _drop_data(at: Vector2, _data: Variant) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var is_2d := _viewport == EditorInterface.get_editor_viewport_2d()
	var place: Variant = _viewport.global_canvas_transform.affine_inverse() * at
	if not is_2d:
		place = _point_under(at * Vector2(_viewport.size) / size)
	var selection := EditorInterface.get_selection()
	selection.clear()
	_history.create_action("Add Motes Effect", UndoRedo.MERGE_DISABLE, root)
	for effect: MotesEffect in _effects:
		var node: Node = ClassDB.instantiate("MotesEffect2D" if is_2d else "MotesEffect3D")
		node.name = effect.resource_path.get_file().get_basename().to_pascal_case()
		node.set("effect", effect)
		_history.add_do_method(root, "add_child", node, true)
		_history.add_do_property(node, "owner", root)
		_history.add_do_property(node, "global_position", place)
		_history.add_do_method(selection, "add_node", node)
		_history.add_do_reference(node)
		_history.add_undo_method(root, "remove_child", node)
	_history.commit_action()


## On a body, or else on the ground.
func _point_under(pixel: Vector2) -> Vector3:
	var camera := _viewport.get_camera_3d()
	var from := camera.project_ray_origin(pixel)
	var way := camera.project_ray_normal(pixel)
	var query := PhysicsRayQueryParameters3D.create(from, from + way * camera.far)
	var hit := camera.get_world_3d().direct_space_state.intersect_ray(query)
	if not hit.is_empty():
		# Just off the surface, so that the effect's own rays start outside it.
		return hit["position"] + hit["normal"] * 0.005
	var distance := -from.y / way.y if way.y != 0.0 else INF
	var is_near := distance < FARTHEST or camera.projection == Camera3D.PROJECTION_ORTHOGONAL
	return from + way * (distance if distance > 0.0 and distance < INF and is_near else IN_MID_AIR)
