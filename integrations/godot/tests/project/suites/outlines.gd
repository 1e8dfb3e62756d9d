extends "../support/suite.gd"
## How lines and fills look.


func test_two_balls_keep_whole_lines_with_the_nearer_on_top() -> void:
	var small: DepthFXHighlight = mark(add_ball(0.3, Vector3(0.75, 0, 1.5), Color.MAGENTA), 2.0)
	small.style.outline_color = Color.CYAN
	mark(add_ball(1.0, Vector3.ZERO, BODY), 16.0)
	var picture: Picture = await shoot()
	expect_outline(picture, Color.MAGENTA, Color.CYAN, 2.0)
	expect_none(picture, FILL, "fill")
	expect_none(picture, HIDDEN_LINE, "hidden line")
	var radius: float = 75.0 / tan(deg_to_rad(22.5)) * tan(asin(1.0 / 5.0))
	expect_near(picture.box_of(LINE).size.y, 2.0 * (radius + 16.0), 2.0, "the wide line's height")
	var ball: Node = small.get_parent()
	remove_child(ball)
	add_child(ball)
	expect_near((await shoot()).differences(picture.image), 0, 0, "the change with the order")


func test_a_flat_shaded_cube_has_a_closed_line() -> void:
	var cube: MeshInstance3D = add_box(Vector3.ONE * 1.5, Vector3.ZERO, BODY)
	cube.rotation = Vector3(0.5, 0.7, 0.2)
	mark(cube, 8.0)
	expect_outline(await shoot(), BODY, LINE, 8.0)


func test_touching_tiles_under_one_node_have_no_seam() -> void:
	var group: Node3D = Node3D.new()
	add_child(group)
	add_box(Vector3.ONE, Vector3(-0.5, 0, 0), BODY, group)
	add_box(Vector3.ONE, Vector3(0.5, 0, 0), BODY, group)
	mark(group)
	var picture: Picture = await shoot()
	expect_outline(picture, BODY, LINE)
	expect_near(picture.count(BODY), picture.box_of(BODY).get_area(), 0, "the body's area")


func test_patterns_follow_the_screen() -> void:
	var style: DepthFXStyle = mark(add_box(Vector3(3, 3, 0.1), Vector3.ZERO, BODY)).style
	style.fill_pattern = DepthFXStyle.Pattern.CHECKER
	style.fill_pattern_size = 8.0
	add_wall()
	var image: Image = (await shoot()).image
	var wrong: int = 0
	for y: int in range(50, 100):
		for x: int in range(70, 130):
			var wanted: Color = FILL if ((x >> 3) + (y >> 3)) % 2 == 0 else WALL
			wrong += int(not Picture.same(image.get_pixel(x, y), wanted))
	expect_near(wrong, 0, 0, "the number of wrong pixels")


func test_contrast_stands_out_from_a_wall_of_its_own_colour() -> void:
	var style: DepthFXStyle = mark(add_ball(1.0, Vector3.ZERO, BODY)).style
	style.fill_color = WALL
	style.outline_hidden_color = WALL
	add_wall()
	expect_near((await shoot()).count(WALL), size.x * size.y, 0, "the plain wall's area")
	style.contrast = true
	expect((await shoot()).count(Color.BLACK) > 1500, "there is no dark tone")


func test_a_glow_fades_out_over_its_width() -> void:
	mark(add_box(Vector3(1, 2, 0.01), Vector3.ZERO, BODY), 2.0).style.outline_glow = 20.0
	var picture: Picture = await shoot()
	var edge: int = picture.box_of(LINE).end.x
	var levels: Array[float] = []
	for away: int in [1, 6, 12, 22]:
		levels.append(picture.image.get_pixel(edge + away, 75).g)
	expect(levels[0] > levels[1] and levels[1] > levels[2], "the glow is %s" % [levels])
	expect(levels[2] > 0.0 and levels[3] == 0.0, "the glow ends as %s" % [levels])


func test_a_black_line_shows_on_a_transparent_target() -> void:
	transparent_bg = true
	mark(add_box(Vector3(1, 1, 0.01), Vector3.ZERO, BODY), 4.0).style.outline_color = Color.BLACK
	var picture: Picture = await shoot()
	var edge: int = picture.box_of(BODY).end.x
	expect(picture.image.get_pixel(edge + 2, 75).is_equal_approx(Color.BLACK), "the line is not black")
	expect_near(picture.image.get_pixel(edge + 8, 75).a, 0, 0, "the alpha beyond it")


## Half floats would round places past 2,048. tests/run repeats this where float textures cannot be filtered.
func test_the_far_side_of_a_wide_view() -> void:
	size = Vector2i(2400, 40)
	camera.set_orthogonal(2.5, 0.05, 100.0)
	mark(add_box(Vector3.ONE, Vector3(1101.0 / 16.0, 0, 0), BODY))
	var box: Rect2i = (await shoot()).box_of(LINE)
	expect(box == Rect2i(2290, 9, 22, 22), "the line is in %s" % box)
