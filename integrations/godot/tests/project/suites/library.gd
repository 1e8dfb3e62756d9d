extends "../support/suite.gd"
## The add-on draws what the library does. tests/run has the viewer draw each of scenes/ first.

const PATTERNS: Array[String] = ["solid", "checker", "stripes", "dots"]


static func vector(numbers: Variant) -> Vector3:
	var list: Array = numbers
	var parts: PackedFloat32Array = list
	return Vector3(parts[0], parts[1], parts[2])


static func color(text: Variant) -> Color:
	return Color.html(str(text))


static func style_of(given: Dictionary) -> DepthFXStyle:
	var fill: Dictionary = given["fill"]
	var style: DepthFXStyle = DepthFXStyle.new()
	style.fill_color = color(fill["color"])
	style.fill_pattern = PATTERNS.find(fill.get("pattern", "solid")) as DepthFXStyle.Pattern
	style.fill_pattern_size = fill.get("size", 4.0)
	style.outline_color = color(given["outline"]["color"])
	style.outline_hidden_color = color(given["outline"]["hidden_color"])
	style.outline_width = given["outline"]["width"]
	return style


## Only unlit boxes, which both draw alike.
func build(scene: Dictionary) -> void:
	camera.near = 0.1
	camera.look_at_from_position(vector(scene["camera"]["position"]), vector(scene["camera"]["target"]))
	for object: Dictionary in scene["objects"]:
		var box: MeshInstance3D = add_box(vector(object["size"]), vector(object["position"]), color(object["color"]))
		box.basis = Basis.from_euler(vector(object.get("rotation", [0, 0, 0])) * PI / 180.0, EULER_ORDER_ZYX)
		if object.has("style"):
			var given: Dictionary = scene["styles"][object["style"]]
			mark(box).style = style_of(given)
		if object.has("blocks"):
			box.add_child(DepthFXBlocker.new())


func expect_same_as_library(scene_name: String) -> void:
	var path: String = ProjectSettings.globalize_path("res://scenes/" + scene_name)
	var scene: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path + ".json"))
	var wanted: Picture = Picture.new(Image.load_from_file(path + ".png"))
	size = wanted.image.get_size()
	build(scene)
	var found: Picture = await shoot()
	var marked: int = 0
	for paint: Color in [FILL, LINE, HIDDEN_LINE]:
		expect(wanted.count(paint) > 100, "the library's picture lacks %s" % paint)
		marked += wanted.count(paint)
	# The library blends in linear light and Godot's canvas in sRGB, which differ by up to 0.29.
	expect_near(found.differences(wanted.image, 0.4), 0, 0.02 * marked, "the number of pixels that differ")


func test_a_box_behind_a_wall_and_one_sunk_in_the_floor() -> void:
	await expect_same_as_library("wall")


func test_patterns_and_widths() -> void:
	await expect_same_as_library("patterns")


func test_a_blocker() -> void:
	await expect_same_as_library("blocker")
