extends "../support/suite.gd"
## Holes in cuttable things. Unless a test moves it, the camera is 5 m from the subject.

const RIM: Color = Color.MAGENTA
const CAP: Color = Color.CYAN
const ROOM: Color = Color.WHITE
## Both lie on the subject's plane. The first is beside the subject and well inside its hole.
const INSIDE: Vector3 = Vector3(0.55, 0.2, 0)
const OUTSIDE: Vector3 = Vector3(1.6, 0.2, 0)
const OWN_SHADER: String = """render_mode unshaded;
#include "res://addons/depthfx/cutout.gdshaderinc"
uniform vec3 paint : source_color;
void fragment() { ALBEDO = paint; DFX_CUT; }
"""


func add_hero(at: Vector3 = Vector3.ZERO) -> DepthFXStyle:
	var style: DepthFXStyle = mark(add_box(Vector3(0.4, 1, 0.2), at, BODY)).style
	style.cutout_radius = 1.0
	style.cutout_edge_width = 0.02
	style.cutout_floor_slope = 0.0
	style.cutout_cap_color = CAP
	style.cutout_ease = 0.01
	return style


func cuttable(node: Node3D) -> DepthFXCuttable:
	var made: DepthFXCuttable = DepthFXCuttable.new()
	node.add_child(made)
	return made


## Long enough for a measurement to be made and to arrive, for each subject.
func settle(rounds: int = 3) -> Picture:
	for turn: int in rounds:
		OS.delay_msec(100)
		await wait_frames(3)
	return await shoot()


func expect_hole(picture: Picture, what: String) -> void:
	expect_color(picture, Vector3.ZERO, BODY, "the subject behind " + what)
	expect_color(picture, INSIDE, SKY, "the hole in " + what)
	expect_color(picture, OUTSIDE, WALL, "the rest of " + what)


func grid_of(library: MeshLibrary, layer: int) -> GridMap:
	var grid: GridMap = GridMap.new()
	grid.mesh_library = library
	grid.cell_size = Vector3(1, 1, 0.1)
	for cell: int in 36:
		grid.set_cell_item(Vector3i(cell % 6 - 3, floori(cell / 6.0) - 3, layer), 0)
	add_child(grid)
	return grid


func test_the_hole_has_its_radius_and_the_query_agrees_with_the_picture() -> void:
	var style: DepthFXStyle = add_hero()
	for key: String in ["fill_color", "outline_color", "outline_hidden_color"]:
		style.set(key, Color.TRANSPARENT)
	cuttable(add_wall())
	for projection: Camera3D.ProjectionType in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.projection = projection
		camera.size = 4.0
		var picture: Picture = await settle()
		var metre: float = camera.unproject_position(Vector3.RIGHT).x - size.x / 2.0
		expect_hole(picture, "a wall")
		expect_near(picture.box_of(SKY).size.x, 2.0 * metre, 3.0, "the hole's width")
		var wrong: int = 0
		for pixel: int in size.x * size.y:
			var at: Vector2i = Vector2i(pixel % size.x, floori(pixel / float(size.x)))
			var on_wall: Vector3 = camera.project_position(Vector2(at) + Vector2(0.5, 0.5), 2.95)
			wrong += int(DepthFXCuttable.is_cut(camera, on_wall) == Picture.same(picture.image.get_pixelv(at), WALL))
		expect_near(wrong, 0, 40, "the number of pixels at which the query is wrong")


func test_it_opens_only_for_cuttable_cover_and_closes_below_half_the_threshold() -> void:
	add_hero()
	var wall: MeshInstance3D = add_box(Vector3(4, 4, 0.02), Vector3.ZERO, WALL)
	var switch: DepthFXCuttable = cuttable(wall)
	for step: Array in [[0.3, false], [0.6, true], [0.3, true], [0.1, false]]:
		var share: float = step[0]
		# Its left edge hides that share of the subject, from halfway to the camera.
		wall.position = Vector3(2.0 + (0.2 - 0.4 * share) / 2.0, 0, 2.5)
		var color: Color = SKY if step[1] else WALL
		expect_color(await settle(), INSIDE, color, "the wall after %s" % [step])
	wall.position.x = 0.0
	switch.hide()
	expect_color(await settle(), Vector3.ZERO, FILL, "the subject behind a wall that is not cuttable")
	expect(not DepthFXCuttable.covers(wall), "a hidden node covers the wall")


func test_it_eases_by_the_clock_and_then_stays_open() -> void:
	var style: DepthFXStyle = add_hero()
	cuttable(add_wall())
	var open: Picture = await settle()
	for frame: int in 8:
		OS.delay_msec(30)
		expect_near((await shoot()).count(WALL), open.count(WALL), 0, "the wall's area in a later frame")
	style.cutout_ease = 1.0
	style.cutout_radius = 0.0
	var seconds: float = 0.0
	while seconds < 0.3:
		OS.delay_msec(20)
		await RenderingServer.frame_post_draw
		seconds += get_process_delta_time()
	# This point of the wall lies before the subject's plane, at 3/5 of its distance.
	var radius: float = smoothstep(0.0, 1.0, 1.0 - seconds)
	expect(DepthFXCuttable.is_cut(camera, Vector3(0.6 * (radius - 0.04), 0, 2)), "it has closed too fast")
	expect(not DepthFXCuttable.is_cut(camera, Vector3(0.6 * (radius + 0.02), 0, 2)), "it has closed too slowly")


func test_the_hole_of_the_last_subject_eases_shut_when_that_is_freed() -> void:
	var style: DepthFXStyle = add_hero()
	cuttable(add_wall())
	expect_hole(await settle(), "a wall")
	style.cutout_ease = 1000.0
	find_children("", "DepthFXHighlight", true, false)[0].get_parent().free()
	expect_color(await settle(1), INSIDE, SKY, "the hole, which has hardly begun to close,")
	style.cutout_ease = 0.01
	expect_color(await settle(1), INSIDE, WALL, "the wall after that")


func test_a_subject_keeps_its_floor_in_the_hole_of_one_below() -> void:
	add_hero().cutout_radius = 2.0
	add_hero(Vector3(0.7, 1.8, 1.3))
	cuttable(add_box(Vector3(9, 0.2, 9), Vector3(0, 1.2, 0), WALL))
	camera.look_at_from_position(Vector3(0, 5, 5), Vector3.ZERO)
	var picture: Picture = await settle(5)
	expect_color(picture, Vector3(0.7, 1.3, 1.5), WALL, "the floor at the upper one's feet")
	expect_color(picture, Vector3(-0.7, 1.3, 1.5), SKY, "the hole on the other side")
	expect(not DepthFXCuttable.is_cut(camera, Vector3(0.7, 1.3, 1.3)), "the query says that its floor is cut")
	expect(DepthFXCuttable.is_cut(camera, Vector3(-0.7, 1.3, 1.3)), "the query misses the hole")


func test_floor_stairs_and_back_wall_stay_and_a_solid_is_capped() -> void:
	var style: DepthFXStyle = add_hero()
	style.cutout_floor_slope = 40.0
	style.cutout_radius = 1.5
	cuttable(add_box(Vector3(9, 1, 9), Vector3(0, -1, 0), FLOOR))
	cuttable(add_box(Vector3(9, 4, 0.2), Vector3(0, 1.5, -0.8), ROOM))
	var stair: MeshInstance3D = add_box(Vector3(0.4, 0.3, 0.5), Vector3(-0.8, -0.35, 0.1), HIDDEN_LINE)
	cuttable(stair)
	var wall: MeshInstance3D = add_box(Vector3(9, 3, 0.5), Vector3(0, 1, 1.2), WALL)
	cuttable(wall)
	camera.look_at_from_position(Vector3(0, 3, 4), Vector3.ZERO)
	var picture: Picture = await settle()
	expect_color(picture, Vector3.ZERO, BODY, "the subject")
	expect_color(picture, Vector3(0.6, -0.5, 0), FLOOR, "the floor")
	expect_color(picture, Vector3(0.6, 0.2, -0.7), ROOM, "the wall behind")
	expect_color(picture, Vector3(-0.7, -0.2, 0), HIDDEN_LINE, "the stair")
	style.cutout_floor_slope = 0.0
	stair.hide()
	picture = await shoot()
	for x: float in [-0.2, -0.1, 0.0, 0.1, 0.2]:
		expect_color(picture, Vector3(x, -0.5, 1.02), CAP, "the wall's inside, where it stands on the floor,")
	(wall.material_override as BaseMaterial3D).cull_mode = BaseMaterial3D.CULL_DISABLED
	expect_color(await settle(1), Vector3(0, -0.5, 1.02), CAP, "the inside of a two-sided solid")
	var tube: CylinderMesh = CylinderMesh.new()
	tube.cap_top = false
	tube.cap_bottom = false
	wall.mesh = tube
	wall.position = Vector3(0, 0.5, 0.8)
	picture = await settle(1)
	expect(DepthFXCuttable.is_cut(camera, Vector3(0, 0.9, 1.3)), "a tube opens no hole")
	expect_none(picture, CAP, "cap on a two-sided mesh that is open")


func test_a_face_that_is_culled_gets_no_cap_round_the_hole() -> void:
	add_hero().cutout_edge_width = 0.3
	cuttable(add_wall())
	# The camera is inside it, and so sees none of it.
	cuttable(add_box(Vector3(9, 9, 4), Vector3(0, 0, 5), ROOM))
	var picture: Picture = await settle()
	expect_color(picture, INSIDE, SKY, "the hole")
	expect(picture.box_of(CAP).position.y > size.y / 2.0, "a cap shows above the floor's limit")


func test_the_edges_and_the_rim() -> void:
	var style: DepthFXStyle = add_hero()
	style.cutout_edge_width = 0.5
	style.outline_color.a = 0.0
	cuttable(add_wall())
	await settle()
	for edge: DepthFXStyle.Edge in DepthFXStyle.Edge.values():
		style.cutout_edge = edge
		var picture: Picture = await settle(1)
		var ring: PackedFloat32Array = []
		for step: int in 60:
			var at: Vector3 = Vector3(0.75, 0, 0).rotated(Vector3.BACK, step * PI / 60.0)
			ring.append(picture.image.get_pixelv(Vector2i(camera.unproject_position(at))).r / WALL.r)
		var blends: int = Array(ring).filter(func(left: float) -> bool: return left > 0.2 and left < 0.9).size()
		var jumps: int = range(59).filter(func(i: int) -> bool: return absf(ring[i] - ring[i + 1]) > 0.8).size()
		expect_near(blends, 60 if edge == DepthFXStyle.Edge.SOFT else 0, 0, "the blended part of edge %d" % edge)
		var wanted: Vector2i = [Vector2i(19, 59), Vector2i(0, 0), Vector2i(1, 18)][edge]
		expect(jumps >= wanted.x and jumps <= wanted.y, "edge %d comes and goes %d times" % [edge, jumps])
	style.cutout_edge_width = 0.01
	style.cutout_rim_color = RIM
	style.cutout_rim_width = 0.5
	var rimmed: Picture = await shoot()
	var glow: Color = rimmed.image.get_pixelv(Vector2i(camera.unproject_position(Vector3(1.03, 0, 0))))
	expect(glow.r > 0.85 and glow.g < 0.25, "the rim is %s" % glow)
	expect_color(rimmed, OUTSIDE, WALL, "the wall beyond the rim")


func test_a_lit_material_keeps_its_look_and_its_shadow() -> void:
	add_hero()
	var wall: MeshInstance3D = add_box(Vector3(4, 4, 0.1), Vector3(0, 0, 2), WALL)
	var material: StandardMaterial3D = StandardMaterial3D.new()
	var stripes: GradientTexture1D = GradientTexture1D.new()
	stripes.gradient = Gradient.new()
	material.albedo_texture = stripes
	material.uv1_triplanar = true
	material.rim_enabled = true
	wall.material_override = material
	var room: MeshInstance3D = add_box(Vector3(9, 9, 0.1), Vector3(0, 0, -1), ROOM)
	room.material_override = StandardMaterial3D.new()
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 10.0
	add_child(sun)
	var whole: Picture = await shoot()
	cuttable(wall)
	var cut: Picture = await settle()
	expect_color(cut, Vector3.ZERO, BODY, "the subject")
	expect_color(cut, INSIDE, Color.BLACK, "the room, in the wall's shadow,")
	var side: Rect2i = Rect2i(0, 0, 55, size.y)
	expect(cut.sum_of_red() > 3000.0, "the wall is not lit")
	var changed: int = Picture.new(cut.image.get_region(side)).differences(whole.image.get_region(side), 0.01)
	expect_near(changed, 0, 0, "the number of pixels that changed beside the hole")
	sun.shadow_enabled = false
	material.albedo_color = Color.BLACK
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var later: Picture = await settle(1)
	expect(later.image.get_pixelv(Vector2i(camera.unproject_position(INSIDE))).r > 0.5, "the room is dark with no shadow")
	expect_color(later, OUTSIDE, Color.BLACK, "the changed material")


func test_a_grid_map_is_cut_but_not_another_with_its_meshes_and_nothing_is_stored() -> void:
	add_hero()
	var block: BoxMesh = BoxMesh.new()
	block.size = Vector3(1, 1, 0.1)
	block.material = unlit(WALL)
	var library: MeshLibrary = MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, block)
	library.set_item_mesh_transform(0, Transform3D(Basis(), Vector3(0.3, 0, 0)))
	var grid: GridMap = grid_of(library, 20)
	grid.rotation.z = 0.3
	cuttable(grid)
	var before: String = stored(grid)
	expect_hole(await settle(), "a GridMap")
	expect(stored(grid) == before, "the GridMap is stored differently")
	var other: GridMap = grid_of(library, 10)
	other.rotation.z = 0.3
	var picture: Picture = await settle(1)
	expect_color(picture, INSIDE, WALL, "the GridMap that is not cuttable")
	expect_color(picture, Vector3.ZERO, FILL, "the subject behind it")
	other.free()
	grid.clear()
	await settle(5)
	expect(not DepthFXCuttable.is_cut(camera, Vector3(0, 0, 2)), "the hole outlasts the cells")
	expect(RenderingServer.mesh_surface_get_material(block.get_rid(), 0) == block.material.get_rid(), "the stand-in stays")


func stored(node: Node) -> String:
	var scene: PackedScene = PackedScene.new()
	scene.pack(node)
	ResourceSaver.save(scene, "user://cut.tscn")
	var ids: RegEx = RegEx.create_from_string(r'id="[^"]*"|Resource\("[^"]*"|unique_id=\d+')
	return ids.sub(FileAccess.get_file_as_string("user://cut.tscn"), "", true)


func test_csg_multimeshes_and_a_shader_with_the_line_are_cut() -> void:
	add_hero()
	var wall: MeshInstance3D = add_wall()
	var solid: CSGBox3D = CSGBox3D.new()
	solid.size = Vector3(9, 9, 0.1)
	solid.position.z = 1.0
	solid.material = unlit(WALL)
	var pair: ArrayMesh = ArrayMesh.new()
	for surface: int in 2:
		pair.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, wall.mesh.surface_get_arrays(0))
		pair.surface_set_material(surface, unlit(WALL))
	var many: MultiMeshInstance3D = MultiMeshInstance3D.new()
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.mesh = pair
	many.multimesh.instance_count = 1
	many.multimesh.set_instance_transform(0, Transform3D(Basis(), Vector3(0, 0, 1.5)))
	add_child(solid)
	add_child(many)
	var own: ShaderMaterial = shader(OWN_SHADER)
	own.set_shader_parameter(&"paint", WALL)
	wall.material_override = own
	add_child(DepthFXCuttable.new())
	var before: String = stored(wall) + stored(many)
	expect_hole(await settle(), "all three")
	expect(stored(wall) + stored(many) == before, "they are stored differently")
	solid.hide()
	many.hide()
	own.shader.code = own.shader.code.replace("DFX_CUT;", "")
	expect_color(await settle(), Vector3.ZERO, FILL, "the subject behind a shader without the line")
	expect(not DepthFXCuttable.is_cut(camera, Vector3(0, 0, 2)), "such a shader keeps the hole open")


func test_a_fence_counts_for_its_bars_and_glass_and_bare_meshes_are_cut_with_it() -> void:
	add_hero().cutout_edge = DepthFXStyle.Edge.SOFT
	var fence: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3(0, 0, 2), WALL)
	fence.scale = Vector3.ONE * 4.0
	var bars: Image = Image.create_empty(8, 1, false, Image.FORMAT_RGBA8)
	for x: int in 8:
		bars.set_pixel(x, 0, Color(1, 1, 1, (x + 0.5) / 8.0))
	var material: StandardMaterial3D = fence.material_override
	material.albedo_texture = ImageTexture.create_from_image(bars)
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	material.uv1_scale.x = 30.0
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	material.alpha_scissor_threshold = 0.875
	var glass: StandardMaterial3D = add_box(Vector3(0.5, 4, 0.1), Vector3(0.55, 0, 1), Color(ROOM, 0.5)).material_override
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	add_box(Vector3(0.5, 4, 0.1), Vector3(-0.55, 0, 1), WALL).material_override = null
	add_box(Vector3(9, 9, 0.1), Vector3(0, 0, -1), FLOOR)
	add_child(DepthFXCuttable.new())
	await settle()
	expect(not DepthFXCuttable.is_cut(camera, Vector3(0, 0, 2)), "bars that hide an eighth open a hole")
	material.alpha_scissor_threshold = 0.125
	var picture: Picture = await settle()
	expect_color(picture, INSIDE, FLOOR, "the hole in the fence and the glass")
	expect_color(picture, INSIDE * Vector3(-1, 1, 1), FLOOR, "the hole in a mesh with no material")


func test_snow_on_a_roof_is_cut_with_it() -> void:
	add_hero()
	var roof: MeshInstance3D = add_box(Vector3(6, 0.1, 6), Vector3(0, 1.5, 0), WALL)
	roof.add_child(DepthFXGround.new())
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.look_at_from_position(Vector3(0, 5, 1), Vector3.ZERO)
	var beside: Vector2i = camera.unproject_position(OUTSIDE)
	var snow: Color = (await settle(2)).image.get_pixelv(beside)
	expect(snow.b > 0.6, "there is no snow")
	cuttable(roof)
	var picture: Picture = await settle()
	expect_color(picture, Vector3.ZERO, BODY, "the subject")
	expect_color(picture, OUTSIDE, snow, "the snow beside the hole")
	find_children("", "DepthFXHighlight", true, false)[0].free()
	expect((await shoot()).image.get_pixelv(size * 0.5).r > 0.6, "the snow does not come back")


func test_an_occluder_in_the_wall_does_not_cull_the_room() -> void:
	add_hero()
	cuttable(add_wall())
	var occluder: OccluderInstance3D = OccluderInstance3D.new()
	var shape: BoxOccluder3D = BoxOccluder3D.new()
	shape.size = Vector3(20, 20, 0.1)
	occluder.occluder = shape
	occluder.position.z = 2.0
	add_child(occluder)
	use_occlusion_culling = true
	await settle()
	expect_hole(await settle(1), "a wall that occludes")


func test_eight_holes_open_and_neighbours_merge() -> void:
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 6.0
	var places: Array[Vector3] = []
	for i: int in 9:
		places.append(Vector3(2.08 * (i % 3 - 1), 2.0 * (floori(i / 3.0) - 1), 0))
		add_hero(places[i])
	cuttable(add_wall())
	var picture: Picture = await settle(11)
	var opened: Array[Vector3] = places.filter(
		func(at: Vector3) -> bool: return Picture.same(picture.image.get_pixelv(Vector2i(camera.unproject_position(at))), BODY)
	)
	expect_near(opened.size(), 8, 0, "the number of holes")
	expect(picture.count(FILL) > 100, "the ninth has no silhouette")
	# Between two holes, 4 cm beyond the radius of each.
	var row: float = 0.0 if places[3] in opened and places[4] in opened else 2.0
	expect(DepthFXCuttable.is_cut(camera, Vector3(-1.04, row, 2)), "the query keeps a sliver between two holes")
	expect_color(picture, Vector3(-1.04, row, 2), SKY, "the sliver between two holes")


func test_each_pane_of_a_split_screen_has_its_own_holes() -> void:
	add_hero()
	cuttable(add_box(Vector3(2, 4, 0.1), Vector3(0, 0, 2), WALL))
	var panes: Array[SubViewport] = [add_pane(Vector3(0, 0, 5)), add_pane(Vector3(4, 0, 4.1))]
	panes[1].get_camera_3d().look_at(Vector3.ZERO)
	camera.free()
	await settle()
	for i: int in 2:
		camera = panes[i].get_camera_3d()
		expect_color(await shoot(panes[i]), Vector3(0.33, 0.1, 2.05), WALL if i else SKY, "the wall in pane %d" % i)
		expect(DepthFXCuttable.is_cut(camera, Vector3(0.33, 0.1, 2.05)) == (i == 0), "the query of pane %d is wrong" % i)


## Godot logs an error where a viewport outlives the scenario that it last showed.
func test_holes_and_measurements_follow_a_viewport_into_a_new_world() -> void:
	add_hero()
	cuttable(add_wall())
	var other: DepthFXHighlight = mark(add_box(Vector3.ONE * 0.2, Vector3(-1.8, 0, 0), BODY))
	other.hidden_changed.connect(func(_hidden: bool) -> void: pass)
	expect_hole(await settle(), "a wall of the first world")
	own_world_3d = false
	world_3d = World3D.new()
	expect_hole(await settle(), "a wall of the second world")
	expect_near(other.get_hidden_share(), 1.0, 0.0, "the hidden share of a subject far from the hole")
