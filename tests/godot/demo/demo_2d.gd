extends Node2D
## The torch follows the pointer, and a click throws confetti. Tab goes to the 3D demo.

const CONFETTI: MotesEffect = preload("res://effects/confetti.json")

@onready var _torch: MotesEffect2D = $Torch


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file("res://demo_3d.tscn")
	if event is InputEventMouseMotion:
		_torch.position = get_global_mouse_position()
	elif event is InputEventMouseButton and event.is_pressed():
		CONFETTI.play_2d(self, get_global_mouse_position()).pixels_per_meter = 50.0
