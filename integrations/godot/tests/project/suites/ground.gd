extends "../support/snowfield.gd"
## Snow, sand and mud, as queries and pictures see them.

const Models := preload("../support/models.gd")


func test_a_ball_a_box_a_ski_and_a_boot_have_their_own_cross_sections() -> void:
	add_ground()
	var floor_height: float = DEPTH - 0.1
	var shapes: Node3D = Node3D.new()
	add_child(shapes)
	add_presser(add_ball(0.4, Vector3(-1.5, floor_height + 0.4, 0), BODY, shapes))
	add_presser(add_box(Vector3.ONE * 0.6, Vector3(-0.4, floor_height + 0.3, 0), BODY, shapes))
	add_presser(add_box(Vector3(0.12, 0.04, 1.6), Vector3(0.5, floor_height + 0.02, 0), BODY, shapes))
	var heel: MeshInstance3D = add_box(Vector3.ONE * 0.2, Vector3(1.3, floor_height + 0.1, 0), BODY, shapes)
	add_box(Vector3(0.4, 0.2, 0.2), Vector3(0.2, 0.05, 0), BODY, heel)
	add_presser(heel)
	await settle()
	for aside: float in [0.0, 0.1, 0.2]:
		var curve: float = sqrt(0.16 - aside * aside) - 0.3
		expect_near(dent_at(-1.5 + aside), curve, 0.012, "the ball's dent at %s" % aside)
		expect_near(dent_at(-0.4 + aside), 0.1, 0.005, "the box's dent at %s" % aside)
	expect_near(dent_at(0.5, 0.7), 0.1, 0.005, "the ski's dent near its tip")
	expect(dent_at(0.66) < 0.02, "the ski's groove is too wide")
	expect_near(dent_at(1.3), 0.1, 0.005, "the heel's dent")
	expect_near(dent_at(1.6), 0.05, 0.005, "the sole's dent")
	shapes.free()
	await expect_widths_at(0.08, {-1.5: 2.0 * sqrt(0.4 * 0.4 - 0.38 * 0.38), -0.4: 0.6, 0.5: 0.12, 1.4: 0.2})


## A sheet inside the layer shows only where dents reach it. `widths` has one along Z = 0 for each X.
func expect_widths_at(dent: float, widths: Dictionary[float, float]) -> void:
	const PIXEL: float = 0.01
	add_box(Vector3(5, 0.002, 0.1), Vector3(0, DEPTH - dent, 0), FILL)
	size = Vector2i(400, 40)
	camera.set_orthogonal(size.y * PIXEL, 0.1, 10.0)
	camera.look_at_from_position(Vector3(0, 3, 0), Vector3.ZERO, Vector3.FORWARD)
	await settle()
	var picture: Picture = await shoot()
	for x: float in widths:
		var middle: Vector2i = Vector2i(camera.unproject_position(Vector3(x, 0, 0)))
		var row: Picture = Picture.new(picture.image.get_region(Rect2i(middle.x - 45, middle.y, 90, 1)))
		expect_near(row.count(FILL) * PIXEL, widths[x], 0.03, "the drawn width at %s" % x)


func test_a_dent_is_drawn_at_its_true_depth() -> void:
	add_ground()
	var marker: MeshInstance3D = add_box(Vector3(0.1, 0.01, 0.1), Vector3(0.5, DEPTH - 0.18, -0.7), FILL)
	add_box(Vector3(0.1, 0.01, 0.1), Vector3(0.7, DEPTH - 0.23, -0.7), LINE)
	camera.look_at_from_position(Vector3(0.5, 2, 0), marker.position)
	var untouched: Picture = await shoot()
	expect(untouched.count(FILL) + untouched.count(FLOOR) == 0, "the layer does not cover the ground")
	await stamp(Vector3(0.5, 0, -0.7), 0.2)
	for cheap: bool in [false, true]:
		ground.cheap_shading = cheap
		var picture: Picture = await shoot()
		expect_color(picture, marker.position, FILL, "a marker just above the dent's floor")
		expect_none(picture, LINE, "a marker under it")


func test_a_wide_dent_grows_the_atlas() -> void:
	add_ground()
	var marker: MeshInstance3D = add_box(Vector3(7, 0.01, 7), Vector3(0, DEPTH - 0.05, 0), FILL)
	var slab: MeshInstance3D = add_box(Vector3(7.4, 1, 7.4), Vector3(0, DEPTH + 0.4, 0), BODY)
	camera.look_at_from_position(Vector3(0, 9, 0), Vector3.ZERO, Vector3.FORWARD)
	add_presser(slab)
	await settle()
	slab.free()
	await settle()
	size = Vector2i(400, 400)
	var picture: Picture = await shoot()
	var side: float = size.y * 3.5 / (9.0 - marker.position.y) / tan(deg_to_rad(22.5))
	expect_near(picture.count(FILL), side * side, 4.0 * side, "the marker's area")


func test_refill_takes_the_same_from_every_dent() -> void:
	var dents: Array[float] = [0.05, 0.2, 0.5]
	add_ground()
	ground.depth = 0.6
	var untouched: Picture = await shoot()
	var boxes: Node3D = Node3D.new()
	add_child(boxes)
	for i: int in 3:
		add_presser(add_box(Vector3.ONE * 0.7, Vector3(1.3 * (i - 1), 0.95 - dents[i], 0), BODY, boxes))
	await settle()
	boxes.free()
	await settle()
	expect((await shoot()).differences(untouched.image) > 1000, "the dents do not show")
	var fallen: float = await let_fall(0.1)
	for i: int in 3:
		expect_near(dent_at(1.3 * (i - 1)), maxf(dents[i] - fallen, 0), 0.004, "dent %d" % i)
	await let_fall(1.0)
	expect_near((await shoot()).differences(untouched.image), 0, 0, "what shows of filled dents")


## Returns how much fell, which is at least `amount`.
func let_fall(amount: float) -> float:
	var fallen: float = 0.0
	while fallen < amount:
		# This resumes before nodes are processed, so the ground sees this frame's rate and delta.
		await get_tree().process_frame
		ground.refill = minf(amount / 3.0 / get_process_delta_time(), 10.0)
		fallen += ground.refill * get_process_delta_time()
	await get_tree().process_frame
	ground.refill = 0.0
	return fallen


func test_a_rigid_ball_ploughs_a_groove_but_not_along_a_teleport() -> void:
	add_ground()
	var ball: MeshInstance3D = add_ball(0.3, Vector3(-2, DEPTH + 0.2, 0), BODY)
	var presser: DepthFXPresser = add_presser(ball)
	presser.rigid = true
	await settle()
	for x: float in [-1.0, 0.0]:
		ball.position.x = x
		await settle()
	ball.position.x = 1.4
	presser.teleport()
	await settle()
	for x: float in [-1.5, -1.0, -0.5, 1.4]:
		expect_near(dent_at(x), 0.1, 0.01, "the dent at %s" % x)
	expect_near(dent_at(0.7), 0, 0, "the dent along the teleport")


func test_a_posed_rig_presses_and_a_jumping_or_hidden_one_does_not() -> void:
	add_ground()
	var rig: Skeleton3D = Models.rig(unlit(BODY))
	rig.position.y = 1.5
	add_child(rig)
	var presser: DepthFXPresser = add_presser(rig)
	presser.actor = 7
	await settle()
	expect_near(dent_at(0), 0, 0, "the dent under a jump")
	presser.hide()
	rig.set_bone_pose(1, Transform3D(Basis(Vector3.BACK, PI), Vector3(1, -0.3, 0)))
	await settle()
	expect_near(dent_at(1), 0, 0, "the dent of a hidden presser")
	presser.show()
	await settle()
	expect_near(dent_at(1), 0.1, 0.005, "the dent of the posed limb")
	var actor: int = ground.query(Vector3.RIGHT)["actor"]
	expect_near(actor, 7, 0, "the actor that pressed")


func test_a_print_has_its_depth_on_a_ramp_far_from_the_origin() -> void:
	var far: Vector3 = Vector3(-900, 40, 1300)
	add_ground(far).rotation.z = deg_to_rad(30)
	var normal: Vector3 = Vector3.UP.rotated(Vector3.BACK, deg_to_rad(30))
	var lowest: Vector3 = far + Vector3.UP * DEPTH - normal * 0.1
	add_presser(add_ball(0.4, lowest + normal * 0.4, BODY))
	await settle()
	var found: Dictionary = ground.query(lowest)
	var height: float = found["height"]
	expect_near(height, lowest.y, 0.015, "the print's height")
	expect(ground.query(far + Vector3.RIGHT * 9).is_empty(), "there is a layer beyond the mesh")


func test_tracks_survive_a_save_and_a_damaged_save_is_refused() -> void:
	add_ground()
	var clean: PackedByteArray = ground.save_tracks()
	var untouched: Picture = await shoot()
	await stamp(Vector3.ZERO, 0.15)
	var save: PackedByteArray = ground.save_tracks()
	var printed: Picture = await shoot()
	expect(ground.load_tracks(clean) == OK and dent_at(0) == 0.0, "a clean save leaves a dent")
	expect_near((await shoot()).differences(untouched.image), 0, 0, "what shows of a clean save")
	expect(ground.load_tracks(save) == OK, "the save is refused")
	expect_near((await shoot()).differences(printed.image), 0, 10, "the change through a save")
	for damaged: PackedByteArray in [save.slice(0, -9), PackedByteArray()]:
		expect(ground.load_tracks(damaged) == ERR_INVALID_DATA, "a damaged save is taken")
		expect(engine_log.take().size() == 1, "no cause is logged")
	expect_near(dent_at(0), 0.15, 0.005, "the dent after all that")


func test_sand_slides_wider_than_mud() -> void:
	add_ground()
	var slopes: Array[float] = []
	var clean: PackedByteArray = ground.save_tracks()
	for preset: DepthFXGround.Preset in [DepthFXGround.Preset.SAND, DepthFXGround.Preset.MUD]:
		ground.preset = preset
		ground.load_tracks(clean)
		var box: MeshInstance3D = add_box(Vector3.ONE * 0.6, Vector3(0, DEPTH + 0.15, 0), BODY)
		add_presser(box)
		await settle()
		box.free()
		await get_tree().create_timer(1.0).timeout
		var steepest: float = 0.0
		for step: int in 20:
			steepest = maxf(steepest, absf(dent_at(0.04 * step) - dent_at(0.04 * step + 0.04)) / 0.04)
		slopes.append(steepest)
	expect(slopes[0] > 0.3 and slopes[0] < 0.7 * slopes[1], "their steepest slopes are %s" % [slopes])


func test_nodes_can_come_and_go_with_captures_on_their_way() -> void:
	var base: MeshInstance3D = add_ground()
	await stamp(Vector3.ZERO, 0.15)
	var printed: Picture = await shoot()
	ground.hide()
	expect_color(await shoot(), Vector3.ZERO, FLOOR, "the ground under a hidden layer")
	ground.show()
	var slab: CSGBox3D = CSGBox3D.new()
	slab.size = Vector3(8, 1, 8)
	slab.position.y = -0.5
	add_child(slab)
	ground.reparent(slab)
	base.free()
	await wait_frames(2)
	expect_near((await shoot()).differences(printed.image), 0, 60, "the change on a new parent")
	add_presser(add_ball(0.4, Vector3(1, DEPTH, 0), BODY))
	ground.debug_captures = true
	await settle()
	expect((await shoot()).differences(printed.image, 0.3) > 2000, "the debug view does not show")
	ground.free()
	await settle()


func test_bad_settings_and_huge_pressers_are_named() -> void:
	add_ground()
	ground.cell_size = 0.01
	add_presser(add_box(Vector3(7, 1, 1), Vector3(0, 0.5, 0), BODY))
	await settle()
	expect("".join(engine_log.take()).contains("512 cells across"), "the presser is not named")
	ground.depth = 500.0
	expect(ground.query(Vector3.ZERO).is_empty(), "a refused ground answers")
	await settle()
	var messages: Array[String] = engine_log.take()
	expect(messages.size() == 1 and messages[0].contains("depth"), "the log has %s" % [messages])


func test_legs_in_snow_stay_unlit_and_a_wall_still_hides_them() -> void:
	add_ground()
	var hero: MeshInstance3D = add_box(Vector3(0.5, 0.7, 0.3), Vector3(0, 1.15, 0), BODY)
	for x: float in [-0.15, 0.15]:
		add_box(Vector3(0.16, 0.8, 0.25), Vector3(x, -0.75, 0), BODY, hero)
	mark(hero)
	add_presser(hero)
	await settle()
	for eye: Vector3 in [Vector3(1.5, 3, 2), Vector3(0, 1.2, 3)]:
		camera.look_at_from_position(eye, Vector3(0, 0.6, 0))
		var picture: Picture = await shoot()
		expect(picture.count(LINE) > 200, "there is no line from %s" % eye)
		expect_none(picture, FILL, "fill from %s" % eye)
		expect_none(picture, HIDDEN_LINE, "hidden line from %s" % eye)
	add_box(Vector3(2, 2, 0.1), Vector3(0, 1, 0.5), WALL)
	expect_color(await shoot(), Vector3(0.15, 0.5, 0), FILL, "a leg behind a wall")
