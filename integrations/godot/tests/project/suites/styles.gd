extends "../support/suite.gd"
## What styles have beyond a fill and a line. library.gd compares more of it with the library.


## A square that faces an orthographic camera, in which a metre has 50 pixels.
func add_square() -> DepthFXHighlight:
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 3.0
	var highlight: DepthFXHighlight = mark(add_box(Vector3(1.6, 1.6, 0.2), Vector3.ZERO, Color.BLACK))
	highlight.style.outline_color.a = 0.0
	return highlight


func test_an_inner_glow_fades_with_the_distance_from_every_edge() -> void:
	var style: DepthFXStyle = add_square().style
	style.inner_glow_color = Color.RED
	style.inner_glow_width = 20.0
	var image: Image = (await shoot()).image
	for inside: int in [2, 8, 14, 30]:
		var wanted: float = maxf(1.0 - (inside + 0.5) / 20.0, 0.0) ** 2
		for pixel: Vector2i in [Vector2i(60 + inside, 75), Vector2i(139 - inside, 75), Vector2i(100, 35 + inside)]:
			expect_near(image.get_pixelv(pixel).srgb_to_linear().r, wanted, 0.03, "the glow at %s" % pixel)


func test_a_pattern_scrolls_and_spins_with_the_games_time() -> void:
	Engine.time_scale = 0.0
	await wait_frames(2)
	var style: DepthFXStyle = add_square().style
	style.overlay_color = Color.RED
	style.overlay_pattern = DepthFXStyle.Pattern.CHECKER
	style.overlay_pattern_size = 10.0
	style.overlay_pattern_follows = true
	var still: Picture = await shoot()
	Engine.time_scale = 1.0
	var seconds: float = 0.0
	for frame: int in 5:
		await RenderingServer.frame_post_draw
		seconds += get_process_delta_time()
		Engine.time_scale = float(frame < 3)
	for motion: Array in [[Vector2(10, 0), 0.0], [Vector2.ZERO, 90.0]]:
		style.overlay_pattern_scroll = motion[0] / seconds
		style.overlay_pattern_spin = motion[1] / seconds
		# A shift by one cell swaps the cells of a checkerboard, and so does a quarter turn.
		expect_near((await shoot()).differences(still.image, 0.8), 80 * 80, 80, "the number of pixels swapped")
	Engine.time_scale = 1.0


func test_each_of_many_textures_fills_its_cells_and_is_followed() -> void:
	var style: DepthFXStyle = add_square().style
	style.overlay_color = Color.WHITE
	style.overlay_pattern = DepthFXStyle.Pattern.TEXTURE
	style.overlay_pattern_size = 40.0
	var image: Image = Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	var kept: Array[ImageTexture] = []
	for color: Color in [FILL, LINE, WALL, BODY, FLOOR, HIDDEN_LINE]:
		image.fill_rect(Rect2i(0, 0, 8, 8), color)
		kept.append(ImageTexture.create_from_image(image))
		style.overlay_pattern_texture = kept.back()
		var shown: Image = (await shoot()).image
		expect(Picture.same(shown.get_pixel(90, 50), color), "the cell's first quarter is not %s" % color)
		expect(Picture.same(shown.get_pixel(110, 50), Color.BLACK), "the clear part is painted")
	image.fill(LINE)
	kept[-1].update(image)
	expect_color(await shoot(), Vector3(0.2, 0.5, 0), LINE, "the changed texture")


func test_a_flash_and_a_fade_take_one_call_each() -> void:
	var highlight: DepthFXHighlight = add_square()
	highlight.style.overlay_color = LINE
	var fade: Tween = highlight.fade_to(0.0, 1.0)
	fade.pause()
	fade.custom_step(0.5)
	expect_color(await shoot(), Vector3.ZERO, Color(0, 0.5, 0).linear_to_srgb(), "the overlay half faded")
	fade.custom_step(0.6)
	var flash: Tween = highlight.flash(FILL, 1.0)
	flash.pause()
	expect_color(await shoot(), Vector3.ZERO, FILL, "the flash")
	flash.custom_step(1.1)
	expect_near((await shoot()).count(SKY), size.x * size.y, 0, "the number of unpainted pixels")


func test_a_crowds_members_are_measured_each_at_its_own_distance() -> void:
	var many: MultiMeshInstance3D = MultiMeshInstance3D.new()
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.mesh = BoxMesh.new()
	many.multimesh.instance_count = 2
	var places: Array[Vector3] = [Vector3(-1, 0, 0), Vector3(2, 0, -6)]
	for i: int in 2:
		many.multimesh.set_instance_transform(i, Transform3D(Basis(), places[i]))
	var crowd: DepthFXCrowd = DepthFXCrowd.new()
	crowd.style = DepthFXStyle.new()
	crowd.style.fill_color = FILL
	crowd.style.max_distance = 9.0
	crowd.style.inner_glow_hidden_color = LINE
	many.add_child(crowd)
	add_child(many)
	add_wall()
	for follows: bool in [false, true]:
		crowd.style.overlay_pattern = DepthFXStyle.Pattern.DOTS
		crowd.style.overlay_pattern_follows = follows
		var picture: Picture = await shoot()
		expect_color(picture, places[0], FILL, "the near member")
		expect_color(picture, places[1], WALL, "the far member")
		var by_edge: Color = picture.image.get_pixelv(Vector2i(camera.unproject_position(Vector3(-1.45, 0, 0.5))))
		expect(by_edge.g > 0.3, "the near member has no inner glow")
