extends "suite.gd"
## Draws each effect of the library as `motes render --plain` would, into the folder SHOTS.
## Beside each picture goes a text with the effect and that command's options.

const SIDE := 160
const BACKGROUND := Color("#202028")
const MOMENTS: Array[float] = [0.05, 0.2, 0.5, 1.5, 3.0]

var _folder := OS.get_environment("SHOTS")
var _chosen := OS.get_environment("EFFECTS").split(" ", false)


func _viewport() -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(SIDE, SIDE)
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	return add(viewport)


## With the sun and the sky of motes::Lighting.
func _lit_camera(viewport: SubViewport) -> Camera3D:
	var camera: Camera3D = add(Camera3D.new(), viewport)
	camera.fov = 45.0
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = BACKGROUND
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.25, 0.28, 0.34).linear_to_srgb()
	var sun: DirectionalLight3D = add(DirectionalLight3D.new(), viewport)
	sun.light_color = Color(0.85, 0.8, 0.72).linear_to_srgb()
	sun.look_at(-Vector3(0.45, 0.8, 0.4))
	return camera


## Goes to the moment with the most particles.
func _freeze(node: Node) -> float:
	for property: String in ["speed_scale", "collision_mask"]:
		node.set(property, 0)
	node.set("use_fixed_seed", true)
	var busiest := 0.0
	var most := 0
	for moment: float in MOMENTS:
		node.call("seek", moment)
		var count: int = node.call("get_particle_count")
		if count >= most:
			most = count
			busiest = moment
	node.call("seek", busiest)
	return busiest


func _save(viewport: SubViewport, shot: String, effect: String, options: String) -> void:
	await frames(2)
	var picture := viewport.get_texture().get_image()
	check(picture.save_png(_folder.path_join(shot + ".png")) == OK, "saving " + shot)
	var background := BACKGROUND.to_html(false)
	var common := "--plain --seed 0 --size %dx%d --background #%s" % [SIDE, SIDE, background]
	write(_folder.path_join(shot + ".txt"), "%s %s %s\n" % [effect, common, options])


func _text(point: Vector3) -> String:
	return "%f,%f,%f" % [point.x, point.y, point.z]


func test_3d() -> void:
	var viewport := _viewport()
	var camera := _lit_camera(viewport)
	var blends_in_gamma := RenderingServer.get_rendering_device() == null
	for effect: String in _chosen if _chosen else library():
		var node := add_3d(from_library(effect), viewport)
		var moment := _freeze(node)
		var box := node.capture_global_aabb()
		var eye := box.get_center() + Vector3(0.25, 0.3, 0.9) * box.get_longest_axis_size()
		camera.look_at_from_position(eye, box.get_center())
		var options := "--time %s --camera %s" % [moment, _text(eye)]
		options += " --look-at " + _text(box.get_center())
		await _save(
			viewport, effect, effect, options + (" --look direct" if blends_in_gamma else "")
		)
		node.free()


func test_2d() -> void:
	var viewport := _viewport()
	var backdrop: ColorRect = add(ColorRect.new(), add(CanvasLayer.new(), viewport))
	(backdrop.get_parent() as CanvasLayer).layer = -1
	backdrop.color = BACKGROUND
	backdrop.size = Vector2(SIDE, SIDE)
	for effect: String in OS.get_environment("EFFECTS_2D").split(" ", false):
		var node := add_2d(from_library(effect), viewport)
		var moment := _freeze(node)
		var box := node.capture_global_rect()
		var side := maxf(box.size.x, box.size.y)
		var corner := box.get_center() - Vector2(side, side) / 2.0
		viewport.canvas_transform = Transform2D.IDENTITY.translated(-corner).scaled(
			Vector2(SIDE, SIDE) / side
		)
		var middle := Vector3(box.get_center().x, -box.get_center().y, 0) / node.pixels_per_meter
		var options := "--look direct --time %s --look-at %s" % [moment, _text(middle)]
		options += " --camera %s" % _text(middle + Vector3(0, 0, 100))
		options += " --ortho %f" % (side / node.pixels_per_meter)
		await _save(viewport, effect + "-in-2d", effect, options)
		node.free()
