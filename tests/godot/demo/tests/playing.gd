extends "suite.gd"
## What nodes do, with no display. Run it at a fixed 60 frames a second.

const STREAM := {"spawners": [{"type": "rate", "rate": 60}], "initial": {"lifetime": 0.25}}
const BURST := {"spawners": [{"type": "burst", "count": 10}], "initial": {"lifetime": 0.1}}
const BEACON := {"events": [{"on": "birth", "signal": "born"}]}

var _heard: Array[Dictionary] = []


func _note(signal_name: StringName, at: Variant, velocity: Variant, normal: Variant) -> void:
	_heard.append({"name": signal_name, "at": at, "velocity": velocity, "normal": normal})


func _listen(node: Node) -> void:
	_heard.clear()
	node.connect("signaled", _note)


func _count_finishes(node: Node) -> Array[bool]:
	var finishes: Array[bool] = []
	node.connect("finished", func() -> void: finishes.append(true))
	return finishes


func _last_place() -> Vector3:
	return _heard[-1]["at"] if _heard else Vector3.INF


## The file HASHES has each effect's name and what `motes simulate` prints for it after 0.3 s.
func test_hashes_equal_the_commands() -> void:
	var nodes := {}
	for line: String in FileAccess.get_file_as_string(OS.get_environment("HASHES")).split(
		"\n", false
	):
		var effect := from_library(line.get_slice(" ", 0))
		var flat := add_2d(effect)
		flat.pixels_per_meter = 1.0
		for node: Node in [add_3d(effect), flat]:
			node.set("use_fixed_seed", true)
			node.set("seed", 7)
			node.set("collision_mask", 0)
			# A costly prewarm is otherwise spread over the first frames.
			node.call("seek", 0.0)
			nodes[node] = line
	check(nodes.size() == 2 * library().size(), "every effect has a hash")
	await frames(18)
	for node: Node in nodes:
		var line: String = nodes[node]
		var found: String = node.call("get_state_hash")
		check(found == line.get_slice(" ", 1), "%s has %s, not %s" % [node, found, line])


func test_other_json_is_left_alone() -> void:
	for text: String in ['{"level": 3}', '{"motes": 12, "coins": 3}', '["motes", "emitters"]']:
		write("user://other.json", text)
		check(ResourceLoader.load("user://other.json", "", 0) is JSON, text + " is JSON")


func test_one_shot_finishes_once() -> void:
	var node := add_3d(effect_of(BURST))
	node.one_shot = true
	var finishes := _count_finishes(node)
	await frames(3)
	check(node.get_particle_count() == 10 and node.emitting, "it plays")
	await frames(20)
	check(finishes.size() == 1 and not node.emitting, "it has finished once")
	node.restart()
	await frames(3)
	check(node.get_particle_count() == 10 and node.emitting, "it plays again")


func test_otherwise_it_repeats() -> void:
	var node := add_2d(effect_of(BURST.merged(BEACON)))
	var finishes := _count_finishes(node)
	_listen(node)
	await frames(24)
	check(_heard.size() >= 30 and finishes.is_empty(), "it has repeated")


func test_emitting_stops_and_resumes() -> void:
	var node := add_3d(effect_of(STREAM))
	var finishes := _count_finishes(node)
	await frames(20)
	node.emitting = false
	await frames(5)
	check_near(node.get_particle_count(), 10, 1, "the count of those that live on")
	await frames(15)
	check(finishes.size() == 1 and node.get_particle_count() == 0, "it has finished")
	node.emit_particles("a", 7)
	await frames(3)
	check(node.get_particle_count() == 7, "only those that were asked for are born")
	node.emitting = true
	await frames(30)
	check_near(node.get_particle_count(), 15, 1, "the count after resuming")


func test_emitting_by_hand_fires_no_burst() -> void:
	var node := add_3d(effect_of(BURST))
	node.emitting = false
	node.emit_particles("a", 7)
	await frames(3)
	check(node.get_particle_count() == 7, "only those that were asked for are born")


func test_play_and_forget() -> void:
	var effect := effect_of(BURST.merged(BEACON))
	scene.position = Vector3(5, 0, 0)
	_listen(effect.play_3d(scene, Vector3(1, 2, 3)))
	await frames(3)
	check(_last_place().is_equal_approx(Vector3(1, 2, 3)), "it plays at the global position")
	_listen(effect.play_2d(scene, Vector2(30, 40)))
	await frames(3)
	var flat: Vector2 = _heard[0]["at"]
	check(flat.is_equal_approx(Vector2(30, 40)), "and in 2D")
	check_same(_heard[0]["name"], &"born", "the signal's name")
	await frames(15)
	check(scene.get_child_count() == 0, "both have freed themselves")


func test_play_and_forget_while_the_parent_is_getting_ready() -> void:
	var effect := effect_of(BURST.merged(BEACON))
	var level := Node3D.new()
	level.position.x = 5
	var play := func() -> void: _listen(effect.play_3d(level, Vector3(1, 2, 3)))
	add(Node.new(), level).ready.connect(play)
	add(level)
	await frames(3)
	check(_last_place().is_equal_approx(Vector3(1, 2, 3)), "it plays at the global position")


func test_stopping_at_any_moment_finishes() -> void:
	var effect := effect_of(BURST)
	effect.play_3d(scene, Vector3.ZERO).emitting = false
	await frames(5)
	check(scene.get_child_count() == 0, "one that is stopped at once frees itself")
	# One of these waits ends between two repeats.
	for wait: int in range(2, 12):
		var node := add_3d(effect)
		var finishes := _count_finishes(node)
		await frames(wait)
		node.emitting = false
		await frames(12)
		check_same(finishes.size(), 1, "the count of finishes after %d frames" % wait)


func test_particles_emitted_as_it_finishes_live() -> void:
	var effect := effect_of({"spawners": [], "initial": {"lifetime": 0.1}})
	for wait: int in range(2, 12):
		var node := add_3d(effect)
		node.emitting = false
		var finishes := _count_finishes(node)
		node.emit_particles("a", 1)
		await frames(wait)
		await physics_frame
		node.emit_particles("a", 7)
		await frames(3)
		check(node.get_particle_count() >= 7, "they live when emitted after %d frames" % wait)
		finishes.clear()
		await frames(10)
		check_same(finishes.size(), 1, "the count of finishes")


func test_a_copy_plays_at_any_scale() -> void:
	var first := add_3d(effect_of(STREAM))
	var flat := add_2d(first.effect)
	for scale: float in [0.0, -2.0]:
		flat.scale = Vector2(1, scale)
		first.basis = Basis.from_scale(Vector3(scale, 1, 1))
		for copy: Node in [add(first.duplicate()), add(flat.duplicate())]:
			await frames(20)
			var count: int = copy.call("get_particle_count")
			check_near(count, 15, 1, "the count at a scale of %s" % scale)


func test_time_follows_the_tree() -> void:
	var node := add_3d(effect_of(STREAM))
	var always := add_2d(node.effect)
	always.process_mode = Node.PROCESS_MODE_ALWAYS
	await frames(6)
	paused = true
	await frames(6)
	paused = false
	check_near(node.get_time(), 0.1, 1e-6, "the time of a paused node")
	check_near(always.get_time(), 0.2, 1e-6, "that of one that always processes")
	node.speed_scale = 3.0
	Engine.time_scale = 0.5
	await frames(1)
	var before := node.get_time()
	await frames(6)
	Engine.time_scale = 1.0
	check_near(node.get_time() - before, 0.15, 1e-6, "the scaled time")


func test_parameters_are_properties() -> void:
	var declared := {
		"power": {"type": "float", "default": 2, "min": 0, "max": 9},
		"tint": {"type": "color", "default": "#804020"}
	}
	var emitter := {"initial": {"speed": {"param": "power"}, "color": {"param": "tint"}}}
	var node := add_3d(effect_of(emitter.merged(STREAM).merged(BEACON), {"parameters": declared}))
	var tint: Color = node.get("parameters/tint")
	check(tint.to_html(false) == "804020", "a colour is sRGB")
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ".:parameters/power")
	animation.track_insert_key(0, 0.0, 2.0)
	animation.track_insert_key(0, 0.1, 8.0)
	var player: AnimationPlayer = add(AnimationPlayer.new(), node)
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("rise", animation)
	player.play("rise")
	_listen(node)
	await frames(12)
	var velocity: Vector3 = _heard[-1]["velocity"]
	check_near(velocity.y, 8.0, 1e-4, "the animated speed")

	var packed := PackedScene.new()
	packed.pack(node)
	var saved := PackedStringArray()
	for index: int in packed.get_state().get_node_property_count(0):
		saved.append(packed.get_state().get_node_property_name(0, index))
	check(saved == PackedStringArray(["effect", "parameters/power"]), "it saves %s" % saved)
	check_same(add(packed.instantiate()).get("parameters/power"), 8.0, "what comes back")

	ResourceSaver.save(packed, "user://strong.tscn")
	var weak := add((load("user://strong.tscn") as PackedScene).instantiate())
	weak.owner = scene
	weak.set("parameters/power", 2.0)
	packed.pack(scene)
	var level := add(packed.instantiate())
	check_same(level.get_child(0).get("parameters/power"), 2.0, "the default, set on an instance")


func test_a_point_follows_a_node() -> void:
	var missile := {
		"initial": {"lifetime": 5},
		"modules": [{"type": "homing", "target": {"param": "aim"}, "speed": 50, "radius": 0.1}],
		"events": [{"on": "arrive", "signal": "hit"}]
	}
	var aim := {"parameters": {"aim": {"type": "point", "default": [1, 0, 0]}}}
	var node := add_3d(effect_of(missile.merged(STREAM), aim))
	var target: Node3D = add(Node3D.new())
	node.set("follow/aim", NodePath("../Nobody"))
	check(node.get_problems().size() == 1, "a path to nothing is a problem")
	node.set("follow/aim", node.get_path_to(target))
	check(node.get_problems().is_empty(), "and one to a node is none")
	_listen(node)
	for place: Vector3 in [Vector3(0, 4, 0), Vector3(-3, 0, 2)]:
		target.position = place
		await frames(25)
		check_near(_last_place().distance_to(place), 0.1, 0.01, "the distance of a hit")
	target.free()
	await frames(3)


func test_particles_hit_bodies_in_the_mask() -> void:
	var drop := {
		"initial": {"lifetime": 1, "velocity": [0, -10, 0]},
		"modules": [{"type": "collide", "shape": {"type": "world"}, "kill": true}],
		"events": [{"on": "collision", "signal": "splash"}]
	}
	var effect := effect_of(drop.merged(STREAM))
	for level: int in [1, 2]:
		var body: StaticBody3D = add(StaticBody3D.new())
		body.collision_layer = level
		body.position.y = -level - 0.5
		(add(CollisionShape3D.new(), body) as CollisionShape3D).shape = BoxShape3D.new()
		var flat: StaticBody2D = add(StaticBody2D.new())
		flat.collision_layer = level
		flat.position.y = 100 * level + 10
		(add(CollisionShape2D.new(), flat) as CollisionShape2D).shape = RectangleShape2D.new()
	var node := add_3d(effect)
	_listen(node)
	for mask: int in [1, 2]:
		node.collision_mask = mask
		await frames(20)
		check_near(_last_place().y, -mask, 0.01, "the height of a hit")
		check_same(_heard[-1]["normal"], Vector3.UP, "its normal")
	node.free()
	var flat_node := add_2d(effect)
	_listen(flat_node)
	for mask: int in [1, 2]:
		flat_node.collision_mask = mask
		await frames(20)
		var at: Vector2 = _heard[-1]["at"]
		check_near(at.y, 100 * mask, 1, "the height of a hit in 2D")
		check_same(_heard[-1]["normal"], Vector2.UP, "its normal")


## A triangle that faces up, whose corners follow the skeleton's one bone.
func _skinned_triangle(skeleton: Skeleton3D) -> MeshInstance3D:
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	tool.set_bones([0, 0, 0, 0])
	tool.set_weights([1, 0, 0, 0])
	for corner: Vector3 in [Vector3.ZERO, Vector3(0.01, 0, 0), Vector3(0, 0, 0.01)]:
		tool.add_vertex(corner)
	skeleton.add_bone("only")
	var triangle: MeshInstance3D = add(MeshInstance3D.new(), skeleton)
	triangle.mesh = tool.commit()
	triangle.skeleton = ".."
	return triangle


func test_particles_are_born_on_a_mesh() -> void:
	var emitter := {"shape": {"type": "supplied", "name": "body"}, "initial": {"normalSpeed": 1}}
	var node := add_3d(effect_of(emitter.merged(STREAM).merged(BEACON)))
	var ball: MeshInstance3D = add(MeshInstance3D.new())
	ball.mesh = SphereMesh.new()
	ball.position = Vector3(7, 0, 0)
	node.set("meshes/body", node.get_path_to(ball))
	check(node.get_problems().is_empty(), "the effect names that mesh")
	_listen(node)
	await frames(5)
	check_near(_last_place().distance_to(ball.position), 0.5, 0.01, "the distance from its middle")
	(ball.mesh as SphereMesh).radius = 2.0
	(ball.mesh as SphereMesh).height = 4.0
	await frames(5)
	check_near(_last_place().distance_to(ball.position), 2.0, 0.04, "that after an edit")

	var skeleton: Skeleton3D = add(Skeleton3D.new())
	skeleton.position = Vector3(0, 0, 2)
	node.set("meshes/body", node.get_path_to(_skinned_triangle(skeleton)))
	skeleton.set_bone_pose_position(0, Vector3(0, 3, 0))
	await frames(5)
	check_near(_last_place().distance_to(Vector3(0, 3, 2)), 0, 0.02, "the distance from the bone")
	var velocity: Vector3 = _heard[-1]["velocity"]
	check(velocity.is_equal_approx(Vector3.UP), "they leave its front")


func test_a_new_parent_keeps_the_particles() -> void:
	var node := add_3d(effect_of(STREAM))
	await frames(6)
	node.reparent(add(Node3D.new()))
	await frames(6)
	check_near(node.get_time(), 0.2, 1e-6, "the time")


func test_nodes_can_go_in_mid_play() -> void:
	for effect: String in ["explosion", "fireworks", "sandbox"]:
		var nodes: Array[Node] = []
		for i: int in 3:
			nodes.append_array([add_3d(from_library(effect)), add_2d(from_library(effect))])
		await frames(5)
		for i: int in 2:
			nodes[i].free()
			nodes[i + 2].queue_free()
			scene.remove_child(nodes[i + 4])
		await frames(2)
		nodes[4].free()
		nodes[5].free()
	var first := add_3d(effect_of(BURST.merged(BEACON)))
	var second := add_3d(first.effect)
	first.signaled.connect(second.free.unbind(4), CONNECT_ONE_SHOT)
	await frames(3)
	check(not is_instance_valid(second), "a signal may free a node that has signals waiting")
	first.free()
	await frames(2)
	check_same(Performance.get_custom_monitor("motes/worlds"), 0, "the count of worlds")
