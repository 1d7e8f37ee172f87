extends "suite.gd"
## Compares each picture in the folder SHOTS with the one that `motes render` has put beside it, and
## lays the pairs out in sheet.png.

## In steps of 255, over the blocks of 4 by 4 pixels in which either shows anything.
const MOST_FOR_ONE := 12.0
const MOST_ON_AVERAGE := 4.0
const PAIRS_IN_ROW := 5

var _folder := OS.get_environment("SHOTS")


func _read(file: String) -> Image:
	var picture := Image.load_from_file(_folder.path_join(file))
	picture.convert(Image.FORMAT_RGB8)
	return picture


func _gap(a: Color, b: Color) -> float:
	return (absf(a.r - b.r) + absf(a.g - b.g) + absf(a.b - b.b)) * 255.0 / 3.0


## It shrinks both.
func _difference(ours: Image, wanted: Image) -> float:
	for picture: Image in [ours, wanted]:
		picture.shrink_x2()
		picture.shrink_x2()
	var background := Color("#202028")
	var sum := 0.0
	var shown := 0
	for y: int in ours.get_height():
		for x: int in ours.get_width():
			var a := ours.get_pixel(x, y)
			var b := wanted.get_pixel(x, y)
			if maxf(_gap(a, background), _gap(b, background)) > 3.0:
				sum += _gap(a, b)
				shown += 1
	return sum / shown if shown > 0 else INF


func test_likeness() -> void:
	var shots: Array[String] = []
	for file: String in DirAccess.get_files_at(_folder):
		if file.ends_with(".txt"):
			shots.append(file.get_basename())
	var whole := _read(shots[0] + ".png").get_used_rect()
	var rows := ceili(float(shots.size()) / PAIRS_IN_ROW)
	var size := whole.size * Vector2i(2 * PAIRS_IN_ROW, rows)
	var sheet := Image.create(size.x, size.y, false, Image.FORMAT_RGB8)
	var sum := 0.0
	for index: int in shots.size():
		var ours := _read(shots[index] + ".png")
		var wanted := _read(shots[index] + ".wanted.png")
		var cell := Vector2i(2 * (index % PAIRS_IN_ROW), floori(float(index) / PAIRS_IN_ROW))
		sheet.blit_rect(ours, whole, cell * whole.size)
		sheet.blit_rect(wanted, whole, (cell + Vector2i.RIGHT) * whole.size)
		var difference := _difference(ours, wanted)
		print("  %-28s %.1f" % [shots[index], difference])
		check_near(difference, 0.0, MOST_FOR_ONE, "the difference of " + shots[index])
		sum += difference
	print("  %-28s %.1f" % ["on average", sum / shots.size()])
	check_near(sum / shots.size(), 0.0, MOST_ON_AVERAGE, "the mean difference")
	sheet.save_png(_folder.path_join("sheet.png"))
