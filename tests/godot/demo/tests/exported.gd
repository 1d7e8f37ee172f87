extends "suite.gd"
## Runs from a pack that has only exported.tscn, and what that needs.


func test_an_effect_has_its_link_and_texture() -> void:
	check(not FileAccess.file_exists("res://effects/torch.json"), "this is the pack")
	var packed: PackedScene = load("res://tests/exported/exported.tscn")
	var node: MotesEffect3D = add(packed.instantiate())
	await frames(3)
	check(node.get_problems().is_empty(), "there are no problems: %s" % node.get_problems())
	var color := root.get_texture().get_image().get_pixelv(Vector2i(root.size * 0.5))
	check(color.g > 0.95 and color.r < 0.05, "the green texture shows, and not %s" % color)
