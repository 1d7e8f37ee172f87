extends "suite.gd"
## Has Godot analyse every script, and plays the two demos.


func _check_folder(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			var script: GDScript = load(folder.path_join(file))
			check(script != null and script.get_instance_base_type() != &"", file + " is sound")
	for inner: String in DirAccess.get_directories_at(folder):
		_check_folder(folder.path_join(inner))


func test_every_script() -> void:
	_check_folder("res://")


func test_the_demos_play() -> void:
	for demo: String in ["res://demo_3d.tscn", "res://demo_2d.tscn"]:
		var top := add((load(demo) as PackedScene).instantiate())
		await frames(30)
		for node: Node in top.get_children():
			if node is MotesEffect3D or node is MotesEffect2D:
				var problems: PackedStringArray = node.call("get_problems")
				var count: int = node.call("get_particle_count")
				check(problems.is_empty() and count > 0, "%s plays: %s" % [node, problems])
