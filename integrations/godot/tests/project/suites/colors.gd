extends "../support/suite.gd"
## A style's colour is the colour shown.

const TAN: Color = Color(0.8, 0.65, 0.5)


class Counter:
	extends CompositorEffect

	var frames: int = 0

	func _render_callback(_type: int, _data: RenderData) -> void:
		frames += 1


func has_compositor() -> bool:
	return RenderingServer.get_rendering_device() != null


func test_no_tone_mapper_changes_it() -> void:
	var style: DepthFXStyle = mark(add_ball(0.8, Vector3.ZERO, SKY), 4.0).style
	camera.environment.tonemap_exposure = 1.3
	camera.environment.tonemap_white = 3.0
	for color: Color in [Color.WHITE, TAN, Color(0.3, 0.35, 0.4)]:
		style.outline_color = color
		for mode: int in Environment.TONE_MAPPER_AGX + 1:
			camera.environment.tonemap_mode = mode as Environment.ToneMapper
			# A ring 29 pixels in radius, whose three middle pixels are whole.
			expect((await shoot()).count(color) > TAU * 29 * 3, "tone mapper %d changes %s" % [mode, color])


func test_depth_of_field_and_taa_leave_the_line_alone() -> void:
	var ball: MeshInstance3D = add_ball(0.6, Vector3.LEFT, SKY)
	mark(ball)
	if has_compositor():
		var attributes: CameraAttributesPractical = CameraAttributesPractical.new()
		attributes.dof_blur_far_enabled = true
		camera.attributes = attributes
		use_taa = RenderingServer.get_current_rendering_method() == "forward_plus"
	await wait_frames(3)
	ball.position = Vector3.RIGHT
	var picture: Picture = await shoot()
	var left: Picture = Picture.new(picture.image.get_region(Rect2i(0, 0, 100, 150)))
	expect_near(left.count(SKY), 100 * 150, 0, "the empty area where the ball was")
	expect(picture.count(LINE) > TAU * 22 * 2, "the line is blurred")


func test_a_colour_brighter_than_white_glows_and_white_does_not() -> void:
	var style: DepthFXStyle = mark(add_ball(0.6, Vector3.ZERO, SKY), 6.0).style
	camera.environment.glow_enabled = true
	camera.environment.glow_intensity = 2.0
	style.outline_color = Color.WHITE
	expect_color(await shoot(), Vector3.RIGHT, SKY, "the sky beside a white line")
	style.outline_color = Color(2, 2, 2)
	var picture: Picture = await shoot()
	expect(picture.image.get_pixel(134, 75).g > 0.1, "a bright line does not glow")


func test_the_users_compositor_effects_still_run() -> void:
	var holder: WorldEnvironment = WorldEnvironment.new()
	var counters: Array[Counter] = [Counter.new(), Counter.new()]
	holder.compositor = Compositor.new()
	holder.compositor.compositor_effects = [counters[0]]
	add_child(holder)
	var highlight: DepthFXHighlight = mark(add_ball(0.6, Vector3.ZERO, BODY))
	expect_outline(await shoot(), BODY, LINE)
	camera.compositor = Compositor.new()
	camera.compositor.compositor_effects = [counters[1]]
	expect_outline(await shoot(), BODY, LINE)
	highlight.free()
	expect_none(await shoot(), LINE, "line")
	expect_near(counters[0].frames, int(has_compositor()), 0, "the frames of the world's effect")
	expect_near(counters[1].frames, 2 * int(has_compositor()), 0, "the frames of the camera's effect")


func test_the_node_has_a_colour_and_an_opacity() -> void:
	var highlight: DepthFXHighlight = mark(add_ball(0.8, Vector3.ZERO, BODY))
	highlight.color = Color.MAGENTA
	expect_outline(await shoot(), BODY, Color.MAGENTA)
	add_wall().material_override = unlit(SKY)
	highlight.opacity = 0.5
	expect_color(await shoot(), Vector3.ZERO, Color(0.5, 0, 0.5).linear_to_srgb(), "the faded fill")
	expect(highlight.style.fill_color == FILL, "the style changed")


func test_the_users_2d_lies_over_it_and_does_not_move_it() -> void:
	mark(add_ball(0.8, Vector3.ZERO, BODY))
	canvas_transform = Transform2D(0.3, Vector2(20, 5))
	global_canvas_transform = Transform2D(0.0, Vector2(-7, 9))
	use_hdr_2d = true
	expect_outline(await shoot(), BODY, LINE)
	var menu: ColorRect = ColorRect.new()
	menu.position = Vector2(-500, -500)
	menu.size = Vector2(1000, 1000)
	add_child(menu)
	expect_none(await shoot(), LINE, "line over a menu")


func test_a_faint_colour_blends_in_linear_light() -> void:
	var style: DepthFXStyle = mark(add_ball(0.5, Vector3(1.2, 0.6, 0), BODY)).style
	var wall: MeshInstance3D = add_wall()
	global_canvas_transform = Transform2D(0.2, Vector2(1.5, 1.5), 0.0, Vector2(-30, 9))
	style.fill_color = Color(1.0, 0.6, 0.0, 0.2)
	for behind: Color in [Color(0.1, 0.1, 0.1), Color(0.3, 0.6, 0.9), Color.WHITE]:
		wall.material_override = unlit(behind)
		var light: Color = behind.srgb_to_linear().lerp(style.fill_color.srgb_to_linear(), 0.2)
		expect_color(await shoot(), Vector3(1.2, 0.6, 0), light.linear_to_srgb(), "the fill on %s" % behind)


func test_a_faint_colour_keeps_its_alpha_on_a_clear_background() -> void:
	transparent_bg = true
	camera.environment.background_mode = Environment.BG_CLEAR_COLOR
	mark(add_ball(0.5, Vector3.ZERO, BODY), 12.0).style.outline_color = Color(LINE, 0.25)
	var picture: Picture = await shoot()
	expect_near(picture.image.get_pixel(124, 75).a, 0.25, 0.1, "the line's alpha")


func test_the_users_2d_reads_the_screen_with_the_highlights_on_it() -> void:
	mark(add_ball(0.8, Vector3.ZERO, BODY))
	var filter: ColorRect = ColorRect.new()
	var swapping: ShaderMaterial = ShaderMaterial.new()
	swapping.shader = Shader.new()
	swapping.shader.code = """
shader_type canvas_item;
uniform sampler2D screen : hint_screen_texture, filter_nearest;
void fragment() { COLOR = vec4(texture(screen, SCREEN_UV).grb, 1.0); }
"""
	filter.material = swapping
	filter.size = size
	add_child(filter)
	expect_outline(await shoot(), BODY, Color.RED)
