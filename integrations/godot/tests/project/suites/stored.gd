extends "../support/suite.gd"
## What users have saved with earlier versions of the add-on. Those files never change.


## Each value in the file's text must be that of a property that still exists. `scene` is its instance.
func expect_kept(path: String, scene: Node = null) -> void:
	var owner_of_keys: Object
	var attribute: RegEx = RegEx.create_from_string(r'(\w+)="([^"]*)"')
	for line: String in FileAccess.get_file_as_string(path).split("\n", false):
		if line.begins_with("["):
			var header: Dictionary[String, String] = {}
			for found: RegExMatch in attribute.search_all(line):
				header[found.get_string(1)] = found.get_string(2)
			if line.begins_with("[node"):
				owner_of_keys = scene.get_node(header["parent"].path_join(header["name"])) if header.has("parent") else scene
			elif line.begins_with("[sub_resource") or line == "[resource]":
				owner_of_keys = ResourceLoader.get_cached_ref(path + "::" + header["id"] if header else path)
			continue
		var key: String = line.get_slice(" = ", 0)
		var text: String = line.get_slice(" = ", 1)
		var now: Variant = owner_of_keys.get(key)
		var listed: bool = owner_of_keys.get_property_list().any(func(it: Dictionary) -> bool: return it["name"] == key)
		var kept: bool = now is Object if text.contains("Resource(") or text.begins_with("NodePath") else now == str_to_var(text)
		expect(kept and (listed or key == "script"), "%s is %s, not %s" % [key, now, text])


func test_every_other_setting_of_version_0_1() -> void:
	var packed: PackedScene = load("res://stored/0.1-rest.tscn")
	var scene: Node = packed.instantiate()
	add_child(scene)
	expect_kept("res://stored/0.1-rest.tscn", scene)


func test_a_scene_and_tracks_of_version_0_1() -> void:
	var packed: PackedScene = load("res://stored/0.1.tscn")
	var scene: Node = packed.instantiate()
	add_child(scene)
	expect_kept("res://stored/0.1.tscn", scene)
	expect_kept("res://stored/0.1-style.tres")
	var style: DepthFXStyle = load("res://stored/0.1-style.tres")
	expect(style.fill_color == FILL and style.outline_hidden_color == HIDDEN_LINE, "colours changed")
	expect(style.fill_pattern == DepthFXStyle.Pattern.STRIPES, "the pattern changed")
	var sizes: Array[float] = [style.fill_pattern_size, style.outline_width, style.outline_glow]
	expect(sizes == [5.0, 4.0, 3.0] and style.min_gap == 0.25, "the sizes changed")
	expect(style.contrast and style.through_subjects, "the switches changed")
	var ground: DepthFXGround = scene.get_node(^"Floor/Ground")
	expect(ground.preset == DepthFXGround.Preset.MUD, "the preset changed")
	var tracks: PackedByteArray = FileAccess.get_file_as_bytes("res://stored/0.1.tracks")
	expect(ground.load_tracks(tracks) == OK, "the tracks are refused")
	var found: Dictionary = ground.query(Vector3(-1, 0, 0))
	var dent: float = found["dent"]
	var actor: int = found["actor"]
	expect_near(dent, 0.1, 0.005, "the stored dent")
	expect_near(actor, 12, 0, "the stored actor")
	camera.look_at_from_position(Vector3(0, 4, 3), Vector3.ZERO)
	var picture: Picture = await shoot()
	expect(picture.count(LINE) > 50, "the hero has no line")
	expect_color(picture, Vector3(1.2, 0.7, 0), Color.MAGENTA, "the overlap material")
