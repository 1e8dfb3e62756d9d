extends "../support/suite.gd"
## Highlights are right on the first frame after anything changes.

const Models := preload("../support/models.gd")

var _driven: Array[Node3D] = []


func _physics_process(_delta: float) -> void:
	for i: int in _driven.size():
		_driven[i].position.x = 0.6 * sin(Engine.get_physics_frames() * 2.0 + i * 2.0)


func test_a_resize_and_a_display_scale() -> void:
	mark(add_ball(0.8, Vector3(0.3, 0.2, 0), BODY), 6.0)
	expect_outline(await shoot(), BODY, LINE, 6.0)
	size = Vector2i(317, 233)
	var wall: MeshInstance3D = add_wall()
	expect_outline(await shoot(), FILL, HIDDEN_LINE, 6.0)
	wall.free()
	size = Vector2i(240, 320)
	size_2d_override = Vector2i(120, 160)
	size_2d_override_stretch = true
	expect_outline(await shoot(), BODY, LINE, 12.0)


func test_the_window_itself_with_a_content_scale() -> void:
	var window: Window = get_tree().root
	var stage: Node3D = Node3D.new()
	window.add_child(stage)
	window.msaa_3d = msaa_3d
	camera.reparent(stage)
	mark(add_ball(0.8, Vector3(0.3, 0.2, 0), BODY, stage), 4.0)
	expect_outline(await shoot(window), BODY, LINE, 4.0)
	window.content_scale_factor = 2.0
	window.size += Vector2i(21, 10)
	expect_outline(await shoot(window), BODY, LINE, 8.0)
	window.content_scale_factor = 1.0
	stage.free()


func test_render_scaling_keeps_the_line_in_place() -> void:
	mark(add_ball(0.8, Vector3(0.9, 0.5, 0), BODY), 8.0)
	var whole: Rect2i = (await shoot()).box_of(LINE)
	for scaling: float in [0.77, 2.0]:
		scaling_3d_scale = scaling
		var picture: Picture = await shoot()
		var box: Rect2i = picture.box_of(LINE)
		expect(whole.grow(1).encloses(box) and box.grow(2).encloses(whole), "the line is in %s" % box)
		expect_none(picture, FILL, "fill")


func test_a_moving_camera_and_a_playing_animation_leave_no_lag() -> void:
	var rig: Skeleton3D = Models.rig(unlit(BODY))
	rig.name = "Rig"
	add_child(rig)
	mark(rig)
	var swing: Animation = Animation.new()
	swing.track_set_path(swing.add_track(Animation.TYPE_ROTATION_3D), ^"Rig:arm")
	for key: int in 3:
		swing.rotation_track_insert_key(0, key * 0.04, Quaternion(Vector3.BACK, key % 2 * 2.0 - 1.0))
	swing.length = 0.08
	swing.loop_mode = Animation.LOOP_LINEAR
	var player: AnimationPlayer = AnimationPlayer.new()
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"swing", swing)
	add_child(player)
	player.play(&"swing")
	for frame: int in 4:
		camera.position.x = 0.3 * frame
		camera.h_offset = -0.1 * frame
		expect_outline(await shoot(), BODY, LINE)


func test_physics_interpolation_leaves_no_lag() -> void:
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 17
	var ball: MeshInstance3D = add_ball(0.6, Vector3.ZERO, BODY)
	mark(ball)
	_driven = [ball, camera]
	camera.reset_physics_interpolation()
	await get_tree().physics_frame
	var places: Dictionary[int, bool] = {}
	for frame: int in 10:
		var picture: Picture = await shoot()
		expect_outline(picture, BODY, LINE)
		places[picture.box_of(BODY).position.x] = true
	expect(places.size() > 5, "the ball hardly moved")
	Engine.physics_ticks_per_second = 60
	get_tree().physics_interpolation = false


func test_cameras_can_be_switched_and_removed() -> void:
	mark(add_ball(0.6, Vector3.ZERO, BODY))
	var other: Camera3D = camera.duplicate()
	add_child(other)
	other.look_at_from_position(Vector3(3, 2, 1), Vector3(0, 0.5, 0))
	other.keep_aspect = Camera3D.KEEP_WIDTH
	other.make_current()
	expect_outline(await shoot(), BODY, LINE)
	other.set_frustum(0.1, Vector2(0.02, -0.01), 0.1, 50.0)
	expect_outline(await shoot(), BODY, LINE)
	other.free()
	remove_child(camera)
	expect_none(await shoot(), LINE, "line with no camera")
	add_child(camera)
	expect_outline(await shoot(), BODY, LINE)


func test_nodes_can_be_hidden_reparented_and_freed() -> void:
	var left: MeshInstance3D = add_ball(0.5, Vector3.LEFT, BODY)
	var right: MeshInstance3D = add_ball(0.5, Vector3.RIGHT, Color.MAGENTA)
	var highlight: DepthFXHighlight = mark(left)
	await wait_frames(1)
	var hat: MeshInstance3D = add_box(Vector3.ONE / 2, Vector3.UP, BODY, left)
	expect_outline(await shoot(), BODY, LINE)
	hat.mesh = TorusMesh.new()
	hat.scale /= 2.0
	expect_outline(await shoot(), BODY, LINE)
	(hat.mesh as TorusMesh).inner_radius = 0.2
	expect_outline(await shoot(), BODY, LINE)
	hat.free()
	expect_outline(await shoot(), BODY, LINE)
	highlight.hide()
	expect_none(await shoot(), LINE, "line when hidden")
	highlight.show()
	highlight.reparent(right)
	expect_outline(await shoot(), Color.MAGENTA, LINE)
	right.queue_free()
	expect_none(await shoot(), LINE, "line when freed")


func test_split_screen_keeps_each_view_to_itself() -> void:
	var ball: MeshInstance3D = add_ball(0.6, Vector3.ZERO, BODY)
	mark(ball)
	var second: SubViewport = SubViewport.new()
	second.size = size
	second.msaa_3d = msaa_3d
	second.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var follower: Camera3D = camera.duplicate()
	follower.position += Vector3(0.5, 0, 1)
	second.add_child(follower)
	add_child(second)
	expect_none(await shoot(second), LINE, "line in a view that asked for none")
	var highlight: DepthFXHighlight = mark(ball, 5.0)
	highlight.viewport = second
	expect_outline(await shoot(second), BODY, LINE, 5.0)
	expect_outline(await shoot(), BODY, LINE)
	second.free()
	expect_outline(await shoot(), BODY, LINE, 5.0)


func test_nothing_of_the_users_changes_and_nothing_stays() -> void:
	var ball: MeshInstance3D = add_ball(0.6, Vector3.ZERO, BODY)
	var before: String = var_to_str(ball)
	var objects: Array[float] = []
	for repeat: int in 3:
		var highlight: DepthFXHighlight = mark(ball)
		await RenderingServer.frame_post_draw
		expect(var_to_str(ball) == before, "the mesh or its material changed")
		expect(ball.get_children() == [highlight], "the mesh has other children")
		highlight.free()
		await get_tree().process_frame
		await get_tree().process_frame
		expect(ball.get_children(true).is_empty(), "the mesh keeps %s" % [ball.get_children(true)])
		objects.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	expect(objects[1] == objects[2], "the number of objects goes %s" % [objects])


func test_the_debug_switch_shows_the_atlas() -> void:
	var highlight: DepthFXHighlight = mark(add_ball(0.5, Vector3.RIGHT, BODY))
	var plain: Picture = await shoot()
	highlight.debug_captures = true
	expect((await shoot()).differences(plain.image, 0.2) > 300, "the ball's capture does not show")
	highlight.debug_captures = false
	expect_near((await shoot()).differences(plain.image), 0, 0, "what is left of the debug view")
