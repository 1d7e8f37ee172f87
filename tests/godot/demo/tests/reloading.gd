extends "suite.gd"
## Files that change and files that are wrong. This one expects errors in the log.

const PATH := "user://changing.json"


func _stream(rate: int) -> Dictionary:
	return {"spawners": [{"type": "rate", "rate": rate}], "initial": {"lifetime": 1}}


func _save(path: String, text: String, effect: MotesEffect) -> void:
	var changes: Array[bool] = []
	effect.changed.connect(func() -> void: changes.append(true), CONNECT_ONE_SHOT)
	write(path, text)
	var deadline := Time.get_ticks_msec() + 120_000
	while changes.is_empty() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(20)
		await frames(1)
	await frames(70)


func test_a_saved_link_changes_what_plays() -> void:
	write("user://linked.json", text_of(_stream(10)))
	write(PATH, '{"motes": 1, "links": [{"name": "inner", "file": "linked.json"}]}')
	var effect: MotesEffect = load(PATH)
	check("user://linked.json" in ResourceLoader.get_dependencies(PATH), "it is a dependency")
	var node := add_3d(effect)
	var flat := add_2d(effect)
	await frames(120)
	await _save("user://linked.json", text_of(_stream(100)), effect)
	check_near(node.get_particle_count(), 100, 1, "the count after a save")
	check_near(flat.get_particle_count(), 100, 1, "that in 2D")
	check(node.get_time() > 3.0, "it has not started over")

	await _save("user://linked.json", text_of(_stream(-5)), effect)
	check_near(node.get_particle_count(), 100, 1, "the count after a bad save")
	check("/emitters/0/spawners/0/rate" in node.get_problems()[0], "the problem has its place")


func test_a_broken_file_keeps_its_settings_and_plays_once_mended() -> void:
	var declared := {"parameters": {"power": {"type": "float", "default": 1}}}
	var text := text_of(_stream(10), declared)
	write("user://broken.json", text.left(-1))
	var node := add_3d(load("user://broken.json") as MotesEffect)
	node.set("parameters/power", 5.0)
	check(node.get_problems().size() == 1, "the syntax error is a problem")
	await _save("user://broken.json", text, node.effect)
	check(node.get_problems().is_empty() and node.get_particle_count() > 0, "it plays")
	check_same(node.get_parameter("power"), 5.0, "what was set")


func test_an_effect_that_is_moved_is_still_watched() -> void:
	var node := add_3d(effect_of(_stream(10)))
	await frames(2)
	DirAccess.rename_absolute(node.effect.resource_path, "user://moved.json")
	node.effect.take_over_path("user://moved.json")
	await _save("user://moved.json", text_of(_stream(100)), node.effect)
	check(node.get_problems().is_empty(), "there are no problems: %s" % node.get_problems())
	check_near(node.get_particle_count(), 100, 1, "the count after a save")


func test_playing_under_a_parent_that_is_removing_a_child() -> void:
	var effect := effect_of(_stream(60))
	var dying := add(Node.new())
	dying.tree_exiting.connect(effect.play_3d.bind(scene, Vector3.ONE))
	dying.free()
	await frames(3)
	check(scene.get_child_count() == 1, "it plays a little later")


func test_each_problem_has_a_warning() -> void:
	check("Effect is empty" in add_3d(null).get_problems()[0], "no effect")
	var cases := {
		"user://missing.png": {"type": "sprite", "texture": "missing.png"},
		"snippets": {"type": "sprite", "shader": "color.a = 1.0;"},
		"drops": {"type": "liquid"},
		"blned": {"type": "sprite", "blned": "additive"}
	}
	for word: String in cases:
		var problems := add_3d(effect_of({"renderers": [cases[word]]})).get_problems()
		check(problems.size() == 1 and word in problems[0], "%s is in %s" % [word, problems])
