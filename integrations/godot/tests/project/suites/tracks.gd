extends "../support/snowfield.gd"
## What presses, and that tracks are neither lost nor invented.


func ball_of(radius: float) -> SphereShape3D:
	var ball: SphereShape3D = SphereShape3D.new()
	ball.radius = radius
	return ball


## A ball's print, 0.1 deep.
func press_at(x: float, z: float = 0.0, actor: int = 0) -> void:
	ground.press(ball_of(0.4), Transform3D(Basis.IDENTITY, Vector3(x, DEPTH + 0.3, z)), actor)


func test_a_script_presses_shapes_and_sweeps_an_actor() -> void:
	add_ground()
	var ski: CapsuleShape3D = CapsuleShape3D.new()
	ground.press(BoxShape3D.new(), Transform3D(Basis.IDENTITY, Vector3(-2, DEPTH + 0.35, 0)))
	ground.press(ski, Transform3D(Basis(Vector3.RIGHT, PI / 2.0), Vector3(2, DEPTH + 0.45, 0)))
	press_at(-0.5, 2.0, 5)
	press_at(0.5, 2.0, 5)
	expect_near(dent_at(-2.4, 0.4), 0.15, 0.005, "the box's dent near its corner")
	expect_near(dent_at(2, 0.45), 0.05, 0.005, "the capsule's dent near its cap")
	expect_near(dent_at(0, 2), 0.1, 0.005, "the groove")


func test_a_change_of_settings_keeps_tracks_and_a_save_opens_under_others() -> void:
	add_ground()
	var marker: MeshInstance3D = add_box(Vector3(0.1, 0.002, 0.1), Vector3(1, DEPTH - 0.06, 0), FILL)
	camera.look_at_from_position(Vector3(1, 2, 0.5), marker.position)
	press_at(1.0, 0.0, 9)
	var save: PackedByteArray = ground.save_tracks()
	for change: Array in [[&"depth", 0.45], [&"cell_size", 0.035], [&"preset", 2], [&"storeys", 2]]:
		var key: StringName = change[0]
		ground.set(key, change[1])
		marker.position.y = ground.depth - 0.06
		expect_near(dent_at(1), 0.1, 0.006, "the dent after a change of " + key)
		await wait_frames(3)
		expect_color(await shoot(), marker.position, FILL, "a marker in the dent after a change of " + key)
	press_at(-1.0)
	expect(ground.load_tracks(save) == OK, "the save is refused")
	expect_near(dent_at(1), 0.1, 0.006, "the loaded dent")
	expect_near(dent_at(-1), 0, 0, "a dent that was not saved")
	var actor: int = ground.query(Vector3.RIGHT)["actor"]
	expect(actor == 9, "the actor is forgotten")


func test_a_refused_setting_loses_nothing() -> void:
	add_ground()
	press_at(0.0)
	ground.depth = 500.0
	await wait_frames(2)
	expect(engine_log.take().size() == 1, "no cause is logged")
	ground.depth = DEPTH
	expect_near(dent_at(0), 0.1, 0.005, "the dent")


func test_what_the_budget_takes_is_counted_and_logged_once() -> void:
	add_ground().scale *= 40.0
	ground.memory_budget = 1
	var made: int = 0
	while ground.get_lost_tiles() < 20 and made < 20000:
		press_at(1.3 * (made % 100), 1.3 * floorf(made / 100.0) - 130.0)
		made += 1
	var messages: Array[String] = engine_log.take()
	expect(messages.size() == 1 and messages[0].contains("budget"), "the log has %s" % [messages])
	expect(ground.get_lost_tiles() >= 20, "nothing was lost")
	expect_near(dent_at(0, -130), 0, 0, "the oldest dent")


func test_a_respawn_digs_no_trench() -> void:
	add_ground().scale *= 20.0
	for by_shape: bool in [false, true]:
		var ball: MeshInstance3D = add_ball(0.4, Vector3(-30, DEPTH + 0.3, 3 * int(by_shape)), BODY)
		var collider: CollisionShape3D = CollisionShape3D.new()
		collider.shape = ball_of(0.4)
		ball.add_child(collider)
		var presser: DepthFXPresser = add_presser(ball)
		presser.rigid = true
		presser.use_collision_shapes = by_shape
		for x: float in [-30.0, -29.0, 30.0]:
			ball.position.x = x
			await settle()
		expect_near(dent_at(-29.5, ball.position.z), 0.1, 0.01, "the groove before it")
		expect_near(dent_at(0, ball.position.z), 0, 0, "the dent along the respawn")
		expect_near(dent_at(30, ball.position.z), 0.1, 0.01, "the dent after it")


func test_captures_on_their_way_do_not_press_a_loaded_field() -> void:
	add_ground()
	var clean: PackedByteArray = ground.save_tracks()
	var ball: MeshInstance3D = add_ball(0.4, Vector3(0, DEPTH + 0.3, 0), BODY)
	add_presser(ball)
	await settle()
	await RenderingServer.frame_post_draw
	ball.hide()
	ground.load_tracks(clean)
	await settle()
	expect_near(dent_at(0), 0, 0, "the dent")


func test_a_blob_shadow_digs_no_pit_and_the_mask_picks_what_presses() -> void:
	add_ground()
	var hero: MeshInstance3D = add_box(Vector3.ONE * 0.2, Vector3(0, DEPTH, 0), BODY)
	var blob: MeshInstance3D = add_mesh(PlaneMesh.new(), Vector3(0, -0.25, 0), Color(SKY, 0.5), hero)
	(blob.material_override as BaseMaterial3D).transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	add_box(Vector3.ONE * 0.2, Vector3(2, 0, 0), BODY, hero).layers = 2
	add_presser(hero).mask = 1
	await settle()
	expect_near(dent_at(0), 0.1, 0.005, "the hero's dent")
	expect_near(dent_at(0.8), 0, 0, "the dent under the shadow")
	expect_near(dent_at(2), 0, 0, "the dent of a mesh outside the mask")


func test_each_pane_of_a_split_screen_has_sharp_tracks() -> void:
	add_ground().scale *= 100.0
	var panes: Array[SubViewport] = []
	for x: float in [-200.0, 200.0]:
		panes.append(add_pane(Vector3.ZERO))
		panes[-1].get_camera_3d().look_at_from_position(Vector3(x, 2, 0), Vector3(x, 0, 0), Vector3.FORWARD)
		add_box(Vector3(2, 0.002, 2), Vector3(x, DEPTH - 0.05, 0), FILL)
		press_at(x)
	remove_child(camera)
	await settle()
	# The ball is this wide 5 cm down.
	var radius: float = sqrt(0.4 * 0.4 - 0.35 * 0.35) * 75.0 / tan(deg_to_rad(22.5)) / (2.05 - DEPTH)
	for pane: SubViewport in panes:
		expect_near(sqrt((await shoot(pane)).count(FILL) / PI), radius, 2.0, "the print's radius in pixels")
	add_child(camera)


func test_tracks_are_cleared_in_a_box_or_everywhere() -> void:
	var base: MeshInstance3D = add_ground()
	press_at(-2.0)
	press_at(2.0)
	base.position.x = 10.0
	ground.clear_tracks(AABB(Vector3(11, 0, -1), Vector3.ONE * 2.0))
	expect_near(dent_at(12), 0, 0, "the dent in the box")
	expect_near(dent_at(8), 0.1, 0.005, "the dent outside it")
	ground.clear_tracks()
	expect_near(dent_at(8), 0, 0, "that dent at last")


func test_packets_bring_tracks_to_another_ground() -> void:
	var client: DepthFXGround = DepthFXGround.new()
	add_mesh(add_ground().mesh, Vector3.ZERO, FLOOR).add_child(client)
	for x: float in [-2.0, 0.0, 2.0]:
		press_at(x)
	var packet: Dictionary = {"revision": 0, "changes_left": 1}
	var packets: int = 0
	while packet["changes_left"] > 0 and packets < 50:
		var since: int = packet["revision"]
		packet = ground.write_changes(since, 1200)
		var bytes: PackedByteArray = packet["bytes"]
		expect(bytes.size() <= 1200 and client.apply_changes(bytes) == OK, "a packet is too large, or refused")
		packets += 1
	expect(packets > 1, "the limit split nothing")
	for x: float in [-2.0, 0.0, 2.0]:
		var dent: float = client.query(Vector3(x, 0, 0))["dent"]
		expect_near(dent, 0.1, 0.005, "the client's dent at %s" % x)
	expect(client.apply_changes(PackedByteArray([1, 2, 3])) != OK and engine_log.take().size() == 1, "rubbish is taken")


func test_queued_presses_reach_a_save_and_do_not_outlive_a_restart() -> void:
	add_ground()
	var body: Node3D = Node3D.new()
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = ball_of(0.4)
	body.position.y = DEPTH + 0.3
	body.add_child(collider)
	add_child(body)
	var presser: DepthFXPresser = add_presser(body)
	presser.use_collision_shapes = true
	# The ground has had its step of this frame, and has not handed it to the thread.
	await RenderingServer.frame_pre_draw
	var save: PackedByteArray = ground.save_tracks()
	presser.hide()
	ground.clear_tracks()
	await wait_frames(2)
	expect_near(dent_at(0), 0, 0, "the dent after a restart")
	ground.load_tracks(save)
	expect_near(dent_at(0), 0.1, 0.005, "the saved dent")


func test_a_new_depth_is_left_to_the_thread_unless_it_is_queried() -> void:
	add_ground()
	press_at(0.0)
	var marker: MeshInstance3D = add_box(Vector3(0.2, 0.002, 0.2), Vector3(1, 0.4, 0), FILL)
	expect_color(await shoot(), marker.position, FILL, "a marker over the snow")
	var field: RefCounted = ground.get(&"_field")
	ground.depth = 0.5
	await RenderingServer.frame_pre_draw
	var taken: float = field.get(&"depth")
	expect_near(taken, DEPTH, 0, "the depth that the main thread has waited for")
	for frame: int in 200:
		if field.get(&"depth") == DEPTH:
			await wait_frames(1)
	await settle()
	expect_none(await shoot(), FILL, "that marker under deeper snow")
	ground.depth = 0.2
	await RenderingServer.frame_pre_draw
	var height: float = ground.query(Vector3.ZERO)["height"]
	expect_near(height, 0.2 - 0.1, 0.006, "the height in the dent")
