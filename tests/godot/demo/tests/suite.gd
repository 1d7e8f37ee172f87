extends SceneTree
## Runs each method whose name starts with "test_", in a scene of its own.
## Arguments after `--` choose some.

var scene: Node3D

var _failures := 0
var _checks := 0
var _files := 0


func _initialize() -> void:
	await process_frame
	var chosen := OS.get_cmdline_user_args()
	for method: Dictionary in get_method_list():
		var test: String = method["name"]
		if not test.begins_with("test_") or not (chosen.is_empty() or test in chosen):
			continue
		print(test)
		scene = Node3D.new()
		root.add_child(scene)
		await call(test)
		scene.free()
		await frames(1)
	print("%d checks, of which %d failed" % [_checks, _failures])
	quit(1 if _failures > 0 or _checks == 0 else 0)


func check(holds: bool, what: String) -> void:
	_checks += 1
	if not holds:
		_failures += 1
		printerr("FAILED: ", what)


func check_same(found: Variant, wanted: Variant, what: String) -> void:
	check(is_same(found, wanted), "%s is %s, not %s" % [what, found, wanted])


func check_near(found: float, wanted: float, tolerance: float, what: String) -> void:
	check(absf(found - wanted) <= tolerance, "%s is %s, not %s" % [what, found, wanted])


func frames(count: int) -> void:
	for i: int in count:
		await process_frame


func add(node: Node, parent: Node = null) -> Node:
	(parent if parent else scene as Node).add_child(node)
	return node


func add_3d(effect: MotesEffect, parent: Node = null) -> MotesEffect3D:
	var node := MotesEffect3D.new()
	node.effect = effect
	return add(node, parent)


func add_2d(effect: MotesEffect, parent: Node = null) -> MotesEffect2D:
	var node := MotesEffect2D.new()
	node.effect = effect
	return add(node, parent)


func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func text_of(emitter: Dictionary, rest: Dictionary = {}) -> String:
	return JSON.stringify(rest.merged({"motes": 1, "emitters": [emitter.merged({"name": "a"})]}))


## An effect of one emitter, which is called "a".
func effect_of(emitter: Dictionary, rest: Dictionary = {}) -> MotesEffect:
	_files += 1
	var path := "user://effect_%d.json" % _files
	write(path, text_of(emitter, rest))
	return load(path)


func library() -> PackedStringArray:
	var names := PackedStringArray()
	for file: String in DirAccess.get_files_at("res://effects"):
		if file.ends_with(".json"):
			names.append(file.get_basename())
	return names


func from_library(effect: String) -> MotesEffect:
	return load("res://effects/%s.json" % effect)
