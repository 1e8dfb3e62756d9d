extends "../support/suite.gd"
## What lets no highlight through.


func block(parent: Node) -> DepthFXBlocker:
	var blocker: DepthFXBlocker = DepthFXBlocker.new()
	parent.add_child(blocker)
	return blocker


func expect_only_left(picture: Picture, colors: Array[Color]) -> void:
	for color: Color in colors:
		var box: Rect2i = picture.box_of(color)
		expect(box.size.x > 20 and box.end.x <= size.x >> 1, "%s is in %s" % [color, box])


func test_a_blocking_wall_beside_a_plain_one() -> void:
	var ball: MeshInstance3D = add_ball(0.8, Vector3.ZERO, BODY)
	mark(ball)
	add_box(Vector3(4, 4, 0.01), Vector3(-2, 0, 2), WALL)
	var blocker: DepthFXBlocker = block(add_box(Vector3(4, 4, 0.01), Vector3(2, 0, 2), WALL))
	expect_only_left(await shoot(), [FILL, HIDDEN_LINE])
	for place: Vector3 in [Vector3(1.5, 1, 0), Vector3(1.5, -1, 0)]:
		ball.position = place
		expect_near((await shoot()).count(WALL), size.x * size.y, 0, "the bare wall's area")
	ball.position = Vector3.ZERO
	blocker.hide()
	expect_outline(await shoot(), FILL, HIDDEN_LINE)


func test_fog_that_the_camera_does_not_see() -> void:
	mark(add_ball(0.8, Vector3.ZERO, BODY))
	var fog: MeshInstance3D = add_box(Vector3(4, 4, 0.01), Vector3(2, 0, 2), WALL)
	fog.layers = 2
	camera.cull_mask = 1
	var blocker: DepthFXBlocker = block(fog)
	expect_only_left(await shoot(), [LINE])
	fog.position.z = -2.0
	expect_outline(await shoot(), BODY, LINE)
	fog.position.z = 2.0
	blocker.mask = 1
	expect_outline(await shoot(), BODY, LINE)


func test_the_hill_that_a_subject_stands_on_leaves_its_line() -> void:
	camera.look_at_from_position(Vector3(1, 3, 4), Vector3.ZERO)
	mark(add_box(Vector3.ONE, Vector3(0, 0.5, 0), BODY))
	var hill: MeshInstance3D = add_box(Vector3(20, 1, 20), Vector3(0, -0.5, 0), FLOOR)
	var plain: Picture = await shoot()
	block(hill)
	expect(plain.count(LINE) > 400, "there is no line")
	expect_near((await shoot()).differences(plain.image), 0, 0, "the pixels that the blocker changes")


func test_a_grid_map_blocks_and_is_followed() -> void:
	mark(add_ball(0.8, Vector3.ZERO, BODY))
	add_wall()
	var panel: BoxMesh = BoxMesh.new()
	panel.size = Vector3(2, 2, 0.01)
	panel.material = unlit(WALL)
	var grid: GridMap = GridMap.new()
	grid.cell_center_z = false
	grid.position.z = 1.5
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, panel)
	for y: int in [-1, 0]:
		grid.set_cell_item(Vector3i(0, y, 0), 0)
	add_child(grid)
	var blocker: DepthFXBlocker = block(grid)
	expect_only_left(await shoot(), [FILL, HIDDEN_LINE])
	var warnings: PackedStringArray = blocker.call(&"_get_configuration_warnings")
	expect(warnings.is_empty() and grid.get_child_count() == 1, "the editor would show more")
	var cell: AABB = AABB(Vector3(1, 0, 1.4), Vector3.ONE / 4.0)
	var drawn: PackedInt64Array = RenderingServer.instances_cull_aabb(cell, find_world_3d().scenario)
	expect(Array(drawn).all(func(id: int) -> bool: return instance_from_id(id) is not MultiMeshInstance3D), "a twin shows")
	grid.position.x = -1.0
	expect_near((await shoot()).count(WALL), size.x * size.y, 0, "the bare wall's area behind the moved cells")
	grid.position.x = 0.0
	grid.set_cell_item(Vector3i(0, 0, 0), GridMap.INVALID_CELL_ITEM)
	OS.delay_msec(250)
	await wait_frames(3)
	var picture: Picture = await shoot()
	expect_color(picture, Vector3(0.4, 0.4, 0), FILL, "the ball behind a cell that is gone")
	expect_color(picture, Vector3(0.4, -0.4, 0), WALL, "the ball behind the other")
	grid.hide()
	expect_outline(await shoot(), FILL, HIDDEN_LINE)
	grid.free()
	expect_outline(await shoot(), FILL, HIDDEN_LINE)
