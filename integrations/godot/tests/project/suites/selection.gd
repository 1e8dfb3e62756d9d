extends "../support/suite.gd"
## Which meshes are marked, and in which viewports.

const Models := preload("../support/models.gd")


func add_blob_shadow(parent: Node) -> void:
	var blob: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3(0, -1.2, 0), WALL, parent)
	(blob.material_override as BaseMaterial3D).transparency = BaseMaterial3D.TRANSPARENCY_ALPHA


func add_bar(parent: Node, at: Vector3, color: Color) -> void:
	var bar: MeshInstance3D = add_mesh(QuadMesh.new(), at, color, parent)
	(bar.material_override as BaseMaterial3D).billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED


func test_a_blob_shadow_and_a_health_bar_are_left_out_unless_asked_for() -> void:
	var hero: MeshInstance3D = add_ball(0.4, Vector3.ZERO, BODY)
	add_blob_shadow(hero)
	add_bar(hero, Vector3(0, 1.2, 0), WALL)
	var sprite: Sprite3D = Sprite3D.new()
	sprite.texture = Models.disc()
	sprite.position.x = 1.5
	hero.add_child(sprite)
	var highlight: DepthFXHighlight = mark(hero)
	expect_outline(await shoot(), BODY, LINE)
	highlight.all_meshes = true
	expect((await shoot()).box_of(LINE).size.y > 120, "the shadow and the bar have no line")


func test_a_billboard_character_is_marked_without_its_shadow() -> void:
	var hero: Node3D = Node3D.new()
	add_child(hero)
	add_bar(hero, Vector3.ZERO, BODY)
	add_blob_shadow(hero)
	mark(hero)
	expect_outline(await shoot(), BODY, LINE)


func test_the_mask_picks_meshes_by_layer() -> void:
	var hero: MeshInstance3D = add_ball(0.4, Vector3.ZERO, BODY)
	add_ball(0.4, Vector3.RIGHT * 1.2, Color.MAGENTA, hero).layers = 2
	var highlight: DepthFXHighlight = mark(hero)
	highlight.mask = 1
	expect_outline(await shoot(), BODY, LINE)
	highlight.mask = 2
	expect_outline(await shoot(), Color.MAGENTA, LINE)


func test_the_line_fades_with_distance_fade() -> void:
	var hero: MeshInstance3D = add_box(Vector3(1, 1, 0.1), Vector3.ZERO, BODY)
	var material: BaseMaterial3D = hero.material_override
	material.distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_OBJECT_DITHER
	material.distance_fade_min_distance = 2.0
	material.distance_fade_max_distance = 4.0
	mark(hero)
	expect_outline(await shoot(), BODY, LINE)
	# For Godot's object dither, which adds 1 to the square, that is 3 m; and the next is under 2 m.
	camera.position.z = sqrt(8.0)
	var half: Picture = await shoot()
	expect(half.count(Color(0, 0.5, 0).linear_to_srgb()) > 400, "the line is not half as strong halfway")
	expect_near(half.count(SKY) + half.count(BODY), size.x * size.y, 4 * 70 * 6, "the area that is not line")
	camera.position.z = 1.7
	expect_near((await shoot()).count(SKY), size.x * size.y, 0, "the empty area")


func test_a_split_screen_needs_no_more_nodes() -> void:
	var panes: Array[SubViewport] = [add_pane(Vector3(0.5, 0, 5)), add_pane(Vector3(-0.5, 0.3, 3))]
	remove_child(camera)
	var ball: MeshInstance3D = add_ball(0.6, Vector3.ZERO, BODY)
	mark(ball)
	for holder: Node in [self, panes[0]]:
		ball.reparent(holder)
		for pane: SubViewport in panes:
			expect_outline(await shoot(pane), BODY, LINE)
	add_child(camera)


func test_glass_leaves_the_line_of_a_subject_inside_it() -> void:
	mark(add_ball(0.5, Vector3.ZERO, BODY))
	var case: MeshInstance3D = add_box(Vector3.ONE * 2.0, Vector3.ZERO, Color(BODY, 0.01))
	(case.material_override as BaseMaterial3D).transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	mark(case).style.outline_color = Color.MAGENTA
	var picture: Picture = await shoot()
	expect_outline(picture, BODY, LINE)
	expect(picture.count(Color.MAGENTA) > 600, "the glass has no line")
