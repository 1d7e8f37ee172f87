extends "suite.gd"
## How particles take their place in a scene. Run it with each renderer.

const SIDE := 32
const TOLERANCE := 0.04

var _viewport: SubViewport
var _camera: Camera3D


func _add_viewport() -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(SIDE, SIDE)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	return add(viewport)


func _add_camera(viewport: SubViewport, eye: Vector3) -> Camera3D:
	var camera: Camera3D = add(Camera3D.new(), viewport)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	camera.look_at_from_position(eye, Vector3.ZERO)
	return camera


func _set_up() -> void:
	RenderingServer.set_default_clear_color(Color.BLACK)
	_viewport = _add_viewport()
	_camera = _add_camera(_viewport, Vector3(0, 0, 4))


func _particle(color: String, renderer: Dictionary = {}, position: Array = [0, 0, 0]) -> Dictionary:
	return {
		"name": color,
		"position": position,
		"space": "local",
		"spawners": [{"type": "burst", "count": 1}],
		"initial": {"lifetime": 1000, "size": 2, "color": color},
		"renderers": [renderer.merged({"type": "sprite", "texture": "builtin:square"})]
	}


func _square(color: String, renderer: Dictionary = {}) -> MotesEffect:
	return effect_of(_particle(color, renderer))


func _wall(color: Color, z: float, is_glass: bool = false) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	if is_glass:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	var wall: MeshInstance3D = add(MeshInstance3D.new())
	wall.mesh = QuadMesh.new()
	wall.material_override = material
	wall.position.z = z
	wall.scale = Vector3.ONE * 10.0
	return wall


func _middle(viewport: SubViewport = null) -> Color:
	await frames(2)
	return (viewport if viewport else _viewport).get_texture().get_image().get_pixel(16, 16)


func _expect(wanted: Color, what: String, viewport: SubViewport = null) -> void:
	var found := await _middle(viewport)
	var gap := Vector3(found.r - wanted.r, found.g - wanted.g, found.b - wanted.b)
	check(gap.length() < TOLERANCE, "%s: %s, not %s" % [what, found, wanted])


func test_visibility_and_layers() -> void:
	_set_up()
	var red := add_3d(_square("#ff0000"))
	await _expect(Color.RED, "shown")
	scene.visible = false
	await _expect(Color.BLACK, "under a hidden parent")
	scene.visible = true
	red.layers = 2
	add_3d(_square("#0000ff")).position.z = -1
	await _expect(Color.RED, "on another layer")
	_camera.cull_mask = 1
	await _expect(Color.BLUE, "on a layer that the camera doesn't see")


func test_each_viewport_has_its_own_order() -> void:
	_set_up()
	var behind := _add_viewport()
	_add_camera(behind, Vector3(0, 0, -4))
	var twin := _add_viewport()
	_add_camera(twin, _camera.position).fov = 30.0
	var elsewhere := _add_viewport()
	elsewhere.own_world_3d = true
	_add_camera(elsewhere, _camera.position)
	var pair := [_particle("#ff0000", {}, [0, 0, 1]), _particle("#0000ff", {}, [0, 0, -1])]
	add_3d(effect_of({}, {"emitters": pair}))
	await _expect(Color.RED, "from the front")
	await _expect(Color.RED, "from the same place", twin)
	await _expect(Color.BLUE, "from behind", behind)
	await _expect(Color.BLACK, "in another world", elsewhere)


func test_sorting_against_godots_transparent_objects() -> void:
	_set_up()
	add_3d(_square("#0000ff")).position.z = -1
	var near := add_3d(_square("#ff0000"))
	near.position.z = 1
	var glass := _wall(Color.GREEN, 0, true)
	await _expect(Color.RED, "in front of glass")
	near.position.x = 3
	await _expect(Color.GREEN, "behind it")
	glass.position.z = -2
	await _expect(Color.BLUE, "both in front")


func test_depth() -> void:
	_set_up()
	var wall := _wall(Color.BLUE, 1)
	add_3d(_square("#ff0000", {"soft": 1}))
	await _expect(Color.BLUE, "behind a wall")
	wall.position.z = -0.01
	await _expect(Color.BLUE, "soft against it")
	wall.position.z = -1.5
	await _expect(Color.RED, "well in front")


func test_a_decal_marks_the_scene() -> void:
	_set_up()
	var wall := _wall(Color.BLUE, 0.2)
	add_3d(_square("#ff0000", {"type": "decal", "depth": 0.5})).rotation.x = PI / 2
	await _expect(Color.RED, "on a wall in its box")
	wall.position.z = 1.5
	await _expect(Color.BLUE, "behind a wall")
	wall.free()
	await _expect(Color.RED, "with nothing to mark")


func test_blends() -> void:
	_set_up()
	_wall(Color.YELLOW, -1)
	var cases := {"additive": Color.WHITE, "subtract": Color.RED, "multiply": Color.GREEN}
	for blend: String in cases:
		var node := add_3d(_square("#00ffff", {"blend": blend}))
		var wanted: Color = cases[blend]
		await _expect(wanted, blend)
		node.free()


func test_distortion_bends_the_scene() -> void:
	_set_up()
	_wall(Color.BLUE, -1).position.x = -5.2
	_wall(Color.BLUE, -1).position.x = 5.4
	await _expect(Color.BLACK, "through a gap")
	var bend := {"blend": "distort", "texture": "builtin:dot", "distortion": 2}
	var node := add_3d(_square("#ffffff", bend))
	node.position.x = 0.5
	await _expect(Color.BLUE, "bent")
	_wall(Color(0.3, 0.4, 0.5), -0.5)
	for curve: Environment.ToneMapper in [1, 2, 3]:
		_camera.environment.tonemap_mode = curve
		node.visible = false
		var plain := await _middle()
		node.visible = true
		await _expect(plain, "a plain wall, bent and tone mapped")


func test_fog() -> void:
	_set_up()
	_camera.environment.fog_enabled = true
	_camera.environment.fog_density = 5.0
	_camera.environment.fog_light_color = Color(0, 0, 0.5)
	var fog := await _middle()
	for blend: String in ["alpha", "additive"]:
		var node := add_3d(_square("#ff0000", {"blend": blend}))
		await _expect(fog, blend + " is lost in it")
		node.free()


func test_lights_both_ways() -> void:
	_set_up()
	var smoke := add_3d(_square("#ffffff", {"lighting": 1}))
	await _expect(Color.BLACK, "in the dark")
	var sun: DirectionalLight3D = add(DirectionalLight3D.new())
	sun.light_color = Color.GREEN
	await _expect(Color.GREEN, "in the sun")
	sun.free()
	smoke.free()
	_wall(Color.WHITE, -0.5).material_override = StandardMaterial3D.new()
	var lamp := _particle("#ff0000")
	lamp["renderers"] = [{"type": "light", "radius": 5, "intensity": 1}]
	var node := add_3d(effect_of(lamp))
	await _expect(Color.RED, "a wall in an effect's light")
	node.visible = false
	await _expect(Color.BLACK, "and once that is hidden")


func test_glow() -> void:
	_set_up()
	_viewport.size *= 4
	_camera.environment.glow_enabled = true
	_camera.environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_ADDITIVE
	_camera.environment.glow_hdr_threshold = 0.9
	_camera.environment.glow_intensity = 2.0
	add_3d(_square("#ff0000", {"blend": "additive", "intensity": 8})).position = Vector3(-1, 2, 0)
	check((await _middle()).r > 0.05, "a bright particle glows past its edge")


func test_texture_and_gradient_parameters() -> void:
	_set_up()
	var declared := {
		"skin": {"type": "texture", "default": "builtin:square"},
		"ramp": {"type": "gradient", "default": {"gradient": [[0, "#ffffff"]]}}
	}
	var emitter := _particle("#ffffff", {"texture": {"param": "skin"}, "tint": {"param": "ramp"}})
	var node := add_3d(effect_of(emitter, {"parameters": declared}))
	var image := Image.create(4, 4, false, Image.FORMAT_RGB8)
	image.fill(Color(1, 0.5, 0))
	node.set_parameter("skin", ImageTexture.create_from_image(image))
	await _expect(Color(1, 0.5, 0), "a Texture2D")
	var gradient := Gradient.new()
	node.set_parameter("ramp", gradient)
	await _expect(Color.BLACK, "a Gradient")
	gradient.colors = [Color.GREEN, Color.GREEN]
	await _expect(Color(0, 0.5, 0), "that, changed")
	node.set_parameter("skin", null)
	await _expect(Color.GREEN, "the default again")


func test_a_canvas() -> void:
	_set_up()
	var lens: Camera2D = add(Camera2D.new(), _viewport)
	lens.position = Vector2(5000, 300)
	var node := add_2d(_square("#ffff00"), _viewport)
	node.position = lens.position
	await _expect(Color.YELLOW, "through a Camera2D")
	node.modulate = Color.RED
	await _expect(Color.RED, "modulated")
	var cover: ColorRect = add(ColorRect.new(), _viewport)
	cover.color = Color.BLUE
	cover.size = Vector2(9000, 9000)
	await _expect(Color.BLUE, "under a later node")
	node.z_index = 1
	await _expect(Color.RED, "above it")
	node.self_modulate.a = 0.0
	await _expect(Color.BLUE, "faded out")
	node.self_modulate.a = 1.0
	var other := _add_viewport()
	other.world_2d = _viewport.world_2d
	(add(Camera2D.new(), other) as Camera2D).position = Vector2(500, 500)
	node.position = Vector2(500, 500)
	node.restart()
	await _expect(Color.RED, "in a second viewport", other)
	node.visibility_layer = 2
	other.canvas_cull_mask = 1
	await _expect(Color.BLUE, "on a layer that it doesn't see", other)


func _draw_calls() -> int:
	return Performance.get_custom_monitor("motes/draw_calls")


func test_siblings_on_a_canvas_share_a_draw_in_order() -> void:
	_set_up()
	var parent: Node2D = add(Node2D.new(), _viewport)
	var red := add_2d(_square("#ff0000"), parent)
	add_2d(red.effect, parent).visible = false
	# Its depth doesn't put it behind an earlier sibling.
	var blue := add_2d(effect_of(_particle("#0000ff", {}, [0, 0, -1])), parent)
	await _expect(Color.BLUE, "the later sibling")
	check_same(_draw_calls(), 1, "the count of draw calls")
	parent.move_child(blue, 0)
	await _expect(Color.RED, "after moving them")
	blue.z_index = 1
	await _expect(Color.BLUE, "a higher z_index")
	blue.z_index = 0
	red.modulate = Color.BLACK
	await _expect(Color.BLACK, "its own modulate")
	red.modulate = Color.WHITE
	var cover: ColorRect = add(ColorRect.new(), blue)
	cover.color = Color.GREEN
	cover.size = Vector2(SIDE, SIDE)
	await _expect(Color.RED, "over an earlier sibling's child")
	cover.reparent(parent)
	parent.move_child(cover, 1)
	await _expect(Color.RED, "over a sibling between them")
	cover.free()
	parent.y_sort_enabled = true
	blue.position.y = 10
	await _expect(Color.BLUE, "sorted by Y")
	parent.y_sort_enabled = false
	await _expect(Color.RED, "and no longer")
	blue.free()
	await _expect(Color.RED, "once the first has gone")


func test_sharing_draws_on_a_canvas_changes_no_pixel() -> void:
	_set_up()
	_viewport.size *= 4
	var parent: Node2D = add(Node2D.new(), _viewport)
	var names := ["torch", "torch", "poof-2d", "sword-slash", "fireworks", "fireworks"]
	for effect: String in names:
		var node := add_2d(from_library(effect), parent)
		node.pixels_per_meter = 8.0 if effect == "fireworks" else 50.0
		node.position = Vector2(16 * parent.get_child_count(), 100)
		node.speed_scale = 0.0
		node.use_fixed_seed = true
		node.seed = parent.get_child_count()
		node.seek(2.0 if effect in ["torch", "fireworks"] else 0.15)
	await frames(2)
	var shared := _viewport.get_texture().get_image().get_data()
	var draws := _draw_calls()
	for node: Node in parent.get_children():
		add(Node.new(), node)
	await frames(2)
	check(draws < _draw_calls(), "%d draw calls are fewer than %d" % [draws, _draw_calls()])
	check(shared == _viewport.get_texture().get_image().get_data(), "the pictures are the same")


func test_canvas_modulate_darkens_all_but_light() -> void:
	_set_up()
	var night: CanvasModulate = add(CanvasModulate.new(), _viewport)
	night.color = Color(0.5, 0, 1)
	var node := add_2d(_square("#ffffff"), _viewport)
	await _expect(night.color, "smoke")
	night.visible = false
	await _expect(Color.WHITE, "by day")
	night.visible = true
	var unshaded := CanvasItemMaterial.new()
	unshaded.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	node.material = unshaded
	await _expect(Color.WHITE, "unshaded")
	node.material = null
	node.reparent(add(CanvasLayer.new(), _viewport))
	await _expect(Color.WHITE, "on another canvas")
	node.free()
	add_2d(_square("#ffffff", {"blend": "additive"}), _viewport)
	await _expect(Color.WHITE, "fire")


func test_lights_and_distortion_on_a_canvas() -> void:
	_set_up()
	# Compatibility makes no copy of a canvas that is smaller.
	_viewport.size *= 2
	var ground: ColorRect = add(ColorRect.new(), _viewport)
	ground.color = Color(0.5, 0.5, 0.5)
	ground.size = Vector2(SIDE, SIDE)
	var lamp := _particle("#ff0000")
	lamp["renderers"] = [{"type": "light", "radius": 5, "intensity": 1}]
	var node := add_2d(effect_of(lamp), _viewport)
	var lit := await _middle()
	check(lit.r > lit.g + 0.1, "the light reddens the ground: %s" % lit)
	ground.color = Color.BLUE
	ground.position.x = 20
	node.effect = _square(
		"#ffffff", {"blend": "distort", "texture": "builtin:dot", "distortion": 2}
	)
	node.pixels_per_meter = 6.0
	node.position = Vector2(19, 16)
	await _expect(Color.BLUE, "bent")


func test_many_nodes_share_a_world_and_a_few_draws() -> void:
	_set_up()
	_camera.position.z = 60
	var effects: Array[MotesEffect] = [from_library("torch"), from_library("smoke-column")]
	for i: int in 500:
		add_3d(effects[i % 2]).position = Vector3(i % 25 * 2 - 25, 0, i * -0.1)
	await frames(3)
	var draws := _draw_calls()
	check(draws > 0 and draws <= 8, "they take %d draw calls" % draws)
	check_same(Performance.get_custom_monitor("motes/worlds"), 1, "the count of worlds")


func test_many_nodes_on_a_canvas_share_a_few_draws() -> void:
	_set_up()
	var torch := from_library("torch")
	for i: int in 500:
		add_2d(torch, _viewport).pixels_per_meter = 2.0
	await frames(10)
	var draws := _draw_calls()
	check(draws > 0 and draws <= 8, "they take %d draw calls" % draws)
