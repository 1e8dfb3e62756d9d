extends "../support/suite.gd"
## The add-on draws what the library does. tests/run has the viewer draw each of scenes/ first.

const SceneStyles := preload("../support/scene_styles.gd")


static func vector(numbers: Variant) -> Vector3:
	var list: Array = numbers
	var parts: PackedFloat32Array = list
	return Vector3(parts[0], parts[1], parts[2])


static func color(text: Variant) -> Color:
	return Color.html(str(text))


## Only unlit boxes, which both draw alike.
func build(scene: Dictionary) -> void:
	camera.near = 0.1
	camera.look_at_from_position(vector(scene["camera"]["position"]), vector(scene["camera"]["target"]))
	for object: Dictionary in scene["objects"]:
		var box: MeshInstance3D = add_box(vector(object["size"]), vector(object["position"]), color(object["color"]))
		box.basis = Basis.from_euler(vector(object.get("rotation", [0, 0, 0])) * PI / 180.0, EULER_ORDER_ZYX)
		if object.has("style"):
			var given: Dictionary = scene["styles"][object["style"]]
			mark(box).style = SceneStyles.read(given)
		if object.has("blocks"):
			box.add_child(DepthFXBlocker.new())


## Returns the library's picture, at the time 0.
func build_from(scene_name: String) -> Picture:
	var path: String = ProjectSettings.globalize_path("res://scenes/" + scene_name)
	var scene: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path + ".json"))
	var wanted: Picture = Picture.new(Image.load_from_file(path + ".png"))
	size = wanted.image.get_size()
	build(scene)
	return wanted


func expect_same_as_library(scene_name: String) -> void:
	var wanted: Picture = build_from(scene_name)
	var found: Picture = await shoot()
	var marked: int = 0
	for paint: Color in [FILL, LINE, HIDDEN_LINE]:
		expect(wanted.count(paint) > 100, "the library's picture lacks %s" % paint)
		marked += wanted.count(paint)
	expect_near(found.differences(wanted.image, 0.3), 0, 0.02 * marked, "the number of pixels that differ")


func test_a_box_behind_a_wall_and_one_sunk_in_the_floor() -> void:
	await expect_same_as_library("wall")


func test_patterns_and_widths() -> void:
	await expect_same_as_library("patterns")


func test_a_blocker() -> void:
	await expect_same_as_library("blocker")


func test_a_gap_a_world_width_a_distance_and_laid_patterns() -> void:
	await expect_same_as_library("rich")


func test_the_styles_folder_holds_the_gallery() -> void:
	var looks: Dictionary = SceneStyles.gallery()
	expect_near(ResourceLoader.list_directory("res://addons/depthfx/styles").size(), looks.size(), 0, "the number of files")
	for look: String in looks:
		var given: Dictionary = looks[look]
		var wanted: DepthFXStyle = SceneStyles.read(given)
		var found: DepthFXStyle = load("res://addons/depthfx/styles/%s.tres" % look)
		for property: Dictionary in wanted.get_property_list():
			var key: String = property["name"]
			var same: bool = found.get(key) == wanted.get(key)
			if wanted.get(key) is Color:
				var pair: Array[Color] = [found.get(key), wanted.get(key)]
				same = Picture.same(pair[0], pair[1], 1e-4) and absf(pair[0].a - pair[1].a) < 1e-4
			if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE:
				expect(same, "%s has %s = %s, not %s" % [look, key, found.get(key), wanted.get(key)])


func test_the_gallery_looks_as_in_the_viewer() -> void:
	await expect_the_gallery(false)


## Compatibility has no HDR 2D.
func test_the_gallery_looks_the_same_with_hdr_2d() -> void:
	await expect_the_gallery(RenderingServer.get_rendering_device() != null)


func expect_the_gallery(linear: bool) -> void:
	use_hdr_2d = linear
	Engine.time_scale = 0.0
	await wait_frames(2)
	var wanted: Picture = build_from("looks")
	var found: Picture = await shoot()
	for highlight: Node3D in find_children("", "DepthFXHighlight", true, false):
		highlight.hide()
	var bare: Picture = await shoot()
	Engine.time_scale = 1.0
	for picture: Picture in [found, bare] if linear else []:
		picture.encode()
	var tolerance: float = 0.1
	var marked: int = bare.differences(wanted.image, tolerance)
	expect(marked > 3000, "the looks change only %d pixels" % marked)
	expect_near(found.differences(wanted.image, tolerance), 0, 0.05 * marked, "the number of pixels that differ")
