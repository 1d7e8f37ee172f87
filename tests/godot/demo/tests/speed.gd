extends "suite.gd"
## Prints the main thread's processor time for a frame, over that of an empty scene. It takes in the
## upload, and leaves out the threads of a software GPU. Run it with Forward+, on Linux.

const FRAMES := 40
const PARTICLES := 100_000

var _empty := 0.0


func _microseconds() -> float:
	var fields := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line()
	return fields.get_slice(" ", 0).to_float() / 1000.0


## The median, in milliseconds.
func _frame_time() -> float:
	await frames(10)
	var times: Array[float] = []
	for i: int in FRAMES:
		var start := _microseconds()
		await frames(1)
		times.append((_microseconds() - start) / 1000.0)
	times.sort()
	return times[FRAMES >> 1] - _empty


func _set_up() -> void:
	(add(Camera3D.new()) as Camera3D).position = Vector3(0, 10, 80)
	_empty = 0.0
	_empty = await _frame_time()


func _motes_fountain() -> MotesEffect3D:
	var fading := {"curve": [[0, 1], [1, 0]]}
	var emitter := {
		"spawners": [{"type": "rate", "rate": PARTICLES / 2.0}],
		"initial": {"lifetime": 2, "size": 0.05, "speed": {"min": 8, "max": 12}, "spread": 20},
		"modules":
		[
			{"type": "gravity"},
			{"type": "size", "value": fading},
			{"type": "alpha", "value": fading}
		],
		"renderers": [{"type": "sprite", "blend": "additive"}]
	}
	return add_3d(effect_of(emitter, {"prewarm": 2}))


func _godot_fountain() -> CPUParticles3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.blend_mode = BaseMaterial3D.BLEND_MODE_ADD
	material.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	material.vertex_color_use_as_albedo = true
	var quad := QuadMesh.new()
	quad.size = Vector2(0.05, 0.05)
	quad.material = material
	var node := CPUParticles3D.new()
	node.mesh = quad
	node.amount = PARTICLES
	node.lifetime = 2.0
	node.preprocess = 2.0
	node.direction = Vector3.UP
	node.spread = 20.0
	node.initial_velocity_min = 8.0
	node.initial_velocity_max = 12.0
	node.scale_amount_curve = Curve.new()
	node.scale_amount_curve.add_point(Vector2(0, 1))
	node.scale_amount_curve.add_point(Vector2(1, 0))
	node.color_ramp = Gradient.new()
	node.color_ramp.colors = [Color.WHITE, Color.TRANSPARENT]
	return add(node)


func _report(what: String) -> void:
	var time := await _frame_time()
	var worlds: int = Performance.get_custom_monitor("motes/worlds")
	var draws: int = Performance.get_custom_monitor("motes/draw_calls")
	check(draws > 0, "they are drawn")
	print("  %s: %.2f ms, %d world, %d draw calls" % [what, time, worlds, draws])


func test_fountain() -> void:
	await _set_up()
	var fountain := _motes_fountain()
	var ours := await _frame_time()
	check_near(fountain.get_particle_count(), PARTICLES, 1000, "the count")
	fountain.free()
	_godot_fountain()
	var theirs := await _frame_time()
	print("  Motes %.2f ms, CPUParticles3D %.2f ms: %.3f of it" % [ours, theirs, ours / theirs])


func test_many_nodes_in_2d() -> void:
	await _set_up()
	var torch := from_library("torch")
	for i: int in 500:
		var node := add_2d(torch)
		node.position = Vector2(i % 25 * 2, i * 0.1)
		node.pixels_per_meter = 2.0
		node.preprocess = 2.0
	await _report("500 torches in 2D")


func test_many_nodes() -> void:
	await _set_up()
	var torch := from_library("torch")
	for i: int in 500:
		var node := add_3d(torch)
		node.position = Vector3(i % 25 * 2 - 25, 0, i * -0.1)
		node.preprocess = 2.0
	await _report("500 torches")
