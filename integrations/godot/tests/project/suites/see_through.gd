extends "../support/suite.gd"
## What counts as hidden.


func test_an_arm_across_the_torso_hides_nothing() -> void:
	var torso: MeshInstance3D = add_box(Vector3(1, 1.6, 0.4), Vector3.ZERO, BODY)
	add_box(Vector3(2.2, 0.3, 0.3), Vector3(0, 0.2, 0.7), BODY, torso).rotation.z = 0.4
	mark(torso).style.fill_color.a = 0.5
	var open: Picture = await shoot()
	expect_outline(open, BODY, LINE)
	expect_color(open, Vector3(0, 0.2, 0.85), BODY, "the arm")
	expect_none(open, HIDDEN_LINE, "hidden line")
	add_wall()
	var behind: Picture = await shoot()
	var tint: Color = behind.image.get_pixelv(Vector2i(camera.unproject_position(Vector3.DOWN / 2)))
	expect(tint.r > WALL.r + 0.2 and tint.g > 0.2 and tint.g < 0.4, "the tint is %s" % tint)
	expect_outline(behind, tint, HIDDEN_LINE)
	# In the open, MSAA gives the line the body's outermost pixels.
	var with_rim: int = open.distances_from(BODY, 1).values().filter(func(away: float) -> bool: return away <= 1.0).size()
	var tinted: int = behind.count(tint)
	expect(tinted >= open.count(BODY) and tinted <= with_rim, "%d pixels are tinted, of %d" % [tinted, with_rim])


func test_sunk_feet_are_not_tinted_or_traced() -> void:
	contact_slack = 1.0
	add_box(Vector3(600, 1, 600), Vector3(0, -0.5, 0), FLOOR)
	var foot: MeshInstance3D = add_box(Vector3(0.4, 0.6, 0.3), Vector3(0, 0.27, 0), BODY)
	foot.rotation.y = 0.5
	mark(foot)
	var wall: MeshInstance3D = add_box(Vector3(2, 2, 0.1), Vector3(0, 1, 1.2), WALL)
	for eye: Vector2 in [Vector2(2, 20), Vector2(20, 20), Vector2(200, 20), Vector2(20, 4)]:
		var toward: Vector3 = Vector3.BACK.rotated(Vector3.LEFT, deg_to_rad(eye.y))
		camera.look_at_from_position(Vector3(0, 0.3, 0) + toward * eye.x, Vector3(0, 0.3, 0))
		camera.fov = maxf(rad_to_deg(2.0 * atan(0.5 / eye.x)), 1.0)
		camera.near = eye.x / 40.0
		wall.hide()
		var open: Picture = await shoot()
		expect_none(open, FILL, "fill from %s" % eye)
		expect_none(open, HIDDEN_LINE, "hidden line from %s" % eye)
		expect_outline(open, BODY, LINE)
		wall.show()
		expect_color(await shoot(), Vector3(0, 0.3, 0), FILL, "the wall from %s" % eye)


func test_a_wide_line_follows_the_ground_round_a_sunk_post() -> void:
	contact_slack = 1.0
	add_box(Vector3(20, 1, 20), Vector3(0, -0.5, 0), FLOOR)
	var post: MeshInstance3D = add_box(Vector3(0.3, 0.4, 0.3), Vector3(0, 0.11, 0), BODY)
	post.rotation.y = 0.5
	mark(post, 14.0)
	camera.look_at_from_position(Vector3(0, 0.7, 1.2), Vector3(0, 0.1, 0))
	expect_outline(await shoot(), BODY, LINE, 14.0)


func test_a_strap_across_the_body_gets_no_line() -> void:
	var style: DepthFXStyle = mark(add_box(Vector3(2, 2, 0.1), Vector3.ZERO, BODY)).style
	var strap: MeshInstance3D = add_box(Vector3(1.5, 0.3, 0.02), Vector3(0, 0, 0.08), WALL)
	# One as wide as a fence's plank takes a least gap. One half as wide is told by its shape.
	for gap_and_scale: Vector2 in [Vector2(0.1, 1.0), Vector2(-1.0, 0.5)]:
		style.min_gap = gap_and_scale.x
		strap.scale.y = gap_and_scale.y
		var picture: Picture = await shoot()
		expect_color(picture, Vector3(0, 0.15 * strap.scale.y - 0.05, 0.09), WALL, "the strap near its edge")
		expect_none(picture, FILL, "fill")


func test_a_thin_door_hides_all_of_one_who_stands_against_it() -> void:
	var body: MeshInstance3D = add_box(Vector3(0.5, 1.1, 0.3), Vector3.ZERO, BODY)
	add_ball(0.15, Vector3(0, 0.7, 0), BODY, body)
	var style: DepthFXStyle = mark(body).style
	var door: MeshInstance3D = add_box(Vector3(3, 2.4, 0.04), Vector3(0, 0, 0.18), WALL)
	for eye: Vector3 in [Vector3(0, 0.2, 3), Vector3(1.8, 1.2, 2.4)]:
		camera.look_at_from_position(eye, Vector3.ZERO)
		door.hide()
		var open: Picture = await shoot()
		door.show()
		var behind: Picture = await shoot()
		var unfilled: Callable = func(at: Vector2i) -> bool: return not Picture.same(behind.image.get_pixelv(at), FILL, 0.5)
		expect_near(open.pixels_of(BODY).filter(unfilled).size(), 0, 0, "the unfilled area from %s" % eye)
		expect_outline(behind, FILL, HIDDEN_LINE)
	style.min_gap = 0.1
	expect_color(await shoot(), Vector3(0, 0, 0.15), WALL, "the door, within a least gap")


func test_a_transparent_pane_hides_nothing() -> void:
	mark(add_ball(0.8, Vector3.ZERO, BODY))
	var glass: StandardMaterial3D = unlit(Color(BODY, 0.3))
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	add_wall().material_override = glass
	var picture: Picture = await shoot()
	expect_color(picture, Vector3(1.5, 0, 0), Color.BLUE * picture.image.get_pixel(0, 0), "the pane")
	expect(picture.image.get_pixel(0, 0).b > 0.2, "the pane is not drawn")
	expect_none(picture, FILL, "fill")
	expect_outline(picture, BODY, LINE)


func test_an_orthographic_camera_tells_behind_from_in_front() -> void:
	camera.set_orthogonal(4.0, 0.05, 100.0)
	mark(add_ball(0.8, Vector3(0.7, 0.4, 0), BODY))
	var wall: MeshInstance3D = add_wall()
	expect_outline(await shoot(), FILL, HIDDEN_LINE)
	wall.position.z = -1.0
	var picture: Picture = await shoot()
	expect_none(picture, FILL, "fill")
	expect_outline(picture, BODY, LINE)


func test_a_wall_cuts_fill_and_line_at_its_edge() -> void:
	mark(add_ball(1.0, Vector3.ZERO, BODY), 6.0)
	add_box(Vector3(4, 8, 0.1), Vector3(2, 0, 2), WALL)
	var picture: Picture = await shoot()
	expect_near(picture.box_of(FILL).position.x, 100, 1, "the fill's first column")
	expect_near(picture.box_of(HIDDEN_LINE).position.x, 100, 1, "the hidden line's first column")
	expect_near(picture.box_of(LINE).end.x, 100, 1, "the line's end")


func test_a_torus_and_a_steep_plane_never_hide_themselves() -> void:
	var torus: MeshInstance3D = add_mesh(TorusMesh.new(), Vector3(-1, 0, 0), BODY)
	var plane: MeshInstance3D = add_mesh(PlaneMesh.new(), Vector3(1.3, -0.4, 0), BODY)
	mark(torus)
	mark(plane)
	for turn: int in 4:
		torus.rotation = Vector3(0.4, 0.0, 0.7) * turn
		plane.rotation.x = 0.03 * turn
		var picture: Picture = await shoot()
		expect(picture.count(LINE) > 300, "there is no line")
		expect_none(picture, FILL, "fill")


func test_the_nearer_subject_wins_unless_the_other_shows_through() -> void:
	var far: DepthFXHighlight = mark(add_ball(0.7, Vector3(0.5, 0, -1), BODY))
	mark(add_ball(0.6, Vector3(0, 0, 0.5), Color.MAGENTA)).style.fill_color = Color.CYAN
	var shared: Vector3 = Vector3(0.2, 0, 0)
	expect_none(await shoot(), FILL, "the far one's fill")
	var wall: MeshInstance3D = add_wall()
	var behind: Picture = await shoot()
	expect_color(behind, shared, Color.CYAN, "where both are hidden")
	expect_color(behind, Vector3(1.0, 0, -1), FILL, "the far one beside the near one")
	wall.hide()
	far.style.through_subjects = true
	expect_color(await shoot(), shared, FILL, "the far one, through the near one")


func test_the_signal_tells_hidden_and_seen() -> void:
	var highlight: DepthFXHighlight = mark(add_box(Vector3(2, 1, 0.01), Vector3.ZERO, BODY))
	camera.cull_mask = 0xFFFFFFFF
	var heard: Array[bool] = []
	highlight.hidden_changed.connect(heard.append)
	# The wall is halfway to the camera, so its edge covers the subject up to twice as far out.
	var wall: MeshInstance3D = add_box(Vector3(4, 8, 0.01), Vector3(0, 0, 2.5), WALL)
	for share: float in [0.25, 0.75, 1.0, 0.0]:
		wall.position.x = (2.0 * share - 1.0) / 2.0 - 2.0
		var deadline: int = Time.get_ticks_msec() + 20000
		while absf(highlight.get_hidden_share() - share) > 0.04 and Time.get_ticks_msec() < deadline:
			await wait_frames(1)
		expect_near(highlight.get_hidden_share(), share, 0.04, "the hidden share")
	expect(heard == [true, false], "the signals were %s" % [heard])
	wall.hide()
	expect_outline(await shoot(), BODY, LINE)


func test_a_plane_that_is_a_pixel_thick_never_hides_itself() -> void:
	var plane: MeshInstance3D = add_mesh(PlaneMesh.new(), Vector3.ZERO, BODY)
	mark(plane)
	var line: int = 0
	for turn: int in range(32, 72):
		plane.transform = Transform3D(Basis(Vector3.RIGHT, 0.001 * turn - 0.1), Vector3(1.3, 0.0003 * turn - 0.4, 0))
		plane.transform = plane.transform.rotated(Vector3.BACK, PI / 2.0 * (turn % 4))
		var picture: Picture = await shoot()
		expect_none(picture, FILL, "fill in turn %d" % turn)
		expect_none(picture, HIDDEN_LINE, "hidden line in turn %d" % turn)
		line += picture.count(LINE)
	expect(line > 40 * 100, "there is no line")
