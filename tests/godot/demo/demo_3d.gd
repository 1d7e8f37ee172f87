extends Node3D
## A click sets off an explosion on whatever is under the pointer. Tab goes to the 2D demo.

const EXPLOSION: MotesEffect = preload("res://effects/explosion.json")

@onready var _camera: Camera3D = $Camera
@onready var _target: Node3D = $Target


func _process(delta: float) -> void:
	_target.position = _target.position.rotated(Vector3.UP, 0.4 * delta)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file("res://demo_2d.tscn")
	var click := event as InputEventMouseButton
	if click == null or not click.pressed:
		return
	var from := _camera.project_ray_origin(click.position)
	var to := from + _camera.project_ray_normal(click.position) * 100.0
	var query := PhysicsRayQueryParameters3D.create(from, to)
	var hit := get_world_3d().direct_space_state.intersect_ray(query)
	if not hit.is_empty():
		var place: Vector3 = hit["position"] + hit["normal"] * 0.005
		EXPLOSION.play_3d(self, place).scale = Vector3.ONE * 0.4
