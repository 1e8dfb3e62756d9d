extends "../support/suite.gd"
## What users have saved with earlier versions of the add-on. Those files never change.


## Each property of the file that a script or shader declares must still exist, and keep its value.
func expect_kept(path: String) -> void:
	var state: SceneState = (load(path) as PackedScene).get_state()
	var scene: Node = get_child(-1)
	for node: int in state.get_node_count():
		for i: int in state.get_node_property_count(node):
			var key: StringName = state.get_node_property_name(node, i)
			var now: Variant = scene.get_node(state.get_node_path(node)).get(key)
			var stored: Variant = state.get_node_property_value(node, i)
			expect(is_same(now, stored), "%s is %s, not %s" % [key, now, stored])


func test_a_scene_and_tracks_of_version_0_1() -> void:
	var scene: Node = (load("res://stored/0.1.tscn") as PackedScene).instantiate()
	add_child(scene)
	expect_kept("res://stored/0.1.tscn")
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
