extends "../support/snowfield.gd"
## How a layer ends, and how it goes on from one surface or storey to the next.

var level: Node3D


func add_level() -> void:
	level = Node3D.new()
	add_child(level)
	level.add_child(ground)
	look_at_snow(Vector3.ZERO)


func look_from(eye: Vector3, at: Vector3, height: float) -> void:
	camera.set_orthogonal(height, 0.05, 100.0)
	camera.look_at_from_position(eye, at, Vector3.FORWARD if eye.x == at.x and eye.z == at.z else Vector3.UP)


## Once all pages of the layer's map have had their turn.
func shoot_laid() -> Picture:
	for frame: int in 8:
		ground.query(Vector3.ZERO)
		await wait_frames(1)
	return await shoot()


func color_at(picture: Picture, point: Vector3) -> Color:
	return picture.image.get_pixelv(Vector2i(camera.unproject_position(point)))


## The layer begins two cells in. `outer` and `inner` lie 1.5 cm and 7 cm from the edge.
func expect_edge(picture: Picture, outer: Array[Vector3], inner: Array[Vector3]) -> void:
	var covered: int = 0
	var bare: int = 0
	for i: int in outer.size():
		covered += int(not Picture.same(color_at(picture, outer[i]), FLOOR))
		bare += int(color_at(picture, inner[i]).r < 0.2)
	expect(covered == 0 and bare == 0, "%d points of the brink are covered, and %d inside it bare" % [covered, bare])


func test_the_layer_ends_along_a_slanted_edge() -> void:
	add_level()
	var slab: MeshInstance3D = add_box(Vector3(3, 1, 3), Vector3(0.03, -0.5, 0.05), FLOOR, level)
	add_box(Vector3(9, 1, 9), Vector3(0, -3, 0), FLOOR, level)
	for angle: float in [0.06, 0.5]:
		slab.rotation.y = angle
		ground.refresh()
		var outer: Array[Vector3] = []
		var inner: Array[Vector3] = []
		for step: int in range(-20, 21):
			outer.append(slab.transform * Vector3(0.04 * step, 0.5, 1.485))
			inner.append(slab.transform * Vector3(0.04 * step, 0.5, 1.43))
		look_from(outer[20] + Vector3.UP * 3.0, outer[20], 1.4)
		expect_edge(await shoot_laid(), outer, inner)


func test_the_layer_ends_along_a_round_edge() -> void:
	var disc: CylinderMesh = CylinderMesh.new()
	disc.top_radius = 0.65
	disc.bottom_radius = 0.65
	add_mesh(disc, Vector3.DOWN, FLOOR).add_child(ground)
	look_at_snow(Vector3.ZERO)
	look_from(Vector3.UP * 3.0, Vector3.ZERO, 1.4)
	var outer: Array[Vector3] = []
	var inner: Array[Vector3] = []
	for step: int in 60:
		outer.append(Vector3(0.635, 0, 0).rotated(Vector3.UP, TAU * step / 60.0))
		inner.append(outer[-1].normalized() * 0.58)
	expect_edge(await shoot_laid(), outer, inner)


func test_the_layer_comes_down_at_a_brink_beside_a_floating_block() -> void:
	add_level()
	add_box(Vector3(3, 1, 3), Vector3(-1.5, -0.5, 0), FLOOR, level)
	add_box(Vector3(1, 0.2, 4), Vector3(0.53, 2, 0), FLOOR, level)
	look_from(Vector3(0, 0.2, 5), Vector3(0, 0.2, 0), 1.4)
	var picture: Picture = await shoot_laid()
	expect(color_at(picture, Vector3(-0.6, DEPTH - 0.03, 0)).r > 0.2, "there is no snow")
	for height: float in [0.1, 0.2, 0.28]:
		expect_color(picture, Vector3(-0.03, height, 0), SKY, "the air at %s over the brink" % height)


func test_steps_lower_than_the_layer_lie_under_one_drift() -> void:
	add_level()
	for step: int in 4:
		add_box(Vector3(4, 1, 0.6), Vector3(0, 0.18 * step - 0.5, -0.6 * step), FLOOR, level)
	look_from(Vector3(0, 2.5, 2), Vector3(0, 0.5, -0.9), 1.0)
	expect_none(await shoot_laid(), FLOOR, "stair that shows through")


func test_a_track_goes_on_under_two_decks() -> void:
	add_level()
	add_box(Vector3(8, 1, 8), Vector3(0, -0.5, 0), FLOOR, level)
	for deck: int in 2:
		add_box(Vector3(2 - deck, 0.2, 3), Vector3(0, 3 + deck, 0), FLOOR, level)
	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = 0.3
	for step: int in 21:
		ground.press(ball, Transform3D(Basis.IDENTITY, Vector3(0.2 * step - 2.0, DEPTH + 0.15, 0)), 1)
	add_box(Vector3(3, 0.002, 0.1), Vector3(0, DEPTH - 0.08, 0), FILL)
	add_box(Vector3(3, 0.002, 0.1), Vector3(0, DEPTH - 0.08, 0.8), LINE)
	look_from(Vector3(0, 2.5, 0.6), Vector3(0, 0, 0.3), 2.5)
	for storeys: int in [0, 3, 4]:
		ground.storeys = storeys
		var picture: Picture = await shoot_laid()
		for step: int in range(-6, 7):
			expect_color(picture, Vector3(0.2 * step, DEPTH - 0.08, 0), FILL, "a marker in the track")
		expect_none(picture, LINE, "a marker under untouched snow")


func test_the_default_line_stands_out_from_sunlit_snow() -> void:
	add_ground()
	(get_child(-1) as DirectionalLight3D).rotation.x = -1.2
	add_box(Vector3.ONE, Vector3(0, 1, 0), BODY).add_child(DepthFXHighlight.new())
	look_from(Vector3.UP * 4.0, Vector3.ZERO, 3.0)
	var picture: Picture = await shoot_laid()
	# The box is 50 pixels wide, so its last column is 124.
	var line: Color = picture.image.get_pixel(125, 75)
	var edge: Color = picture.image.get_pixel(127, 75)
	var snow: Color = picture.image.get_pixel(131, 75)
	expect(Picture.same(line, Color.WHITE), "the line is %s" % line)
	expect(snow.g > 0.8 and snow.g < 0.97, "the snow is %s" % snow)
	expect(edge.g < 0.8 * snow.g, "the line's edge is %s" % edge)
