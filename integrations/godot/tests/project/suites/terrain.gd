extends "../support/snowfield.gd"
## Ground that a shader displaces, and layers whose depth varies.

const DISPLACED: String = """
render_mode unshaded;
void vertex() { VERTEX.y = 1.0 + 0.25 * VERTEX.x; }
void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); }
"""


## It is drawn at a height of 1 + x / 4.
func add_slope() -> MeshInstance3D:
	var base: MeshInstance3D = add_ground()
	(base.mesh as PlaneMesh).subdivide_width = 15
	(base.mesh as PlaneMesh).subdivide_depth = 15
	base.material_override = shader(DISPLACED)
	base.extra_cull_margin = 2.0
	camera.look_at_from_position(Vector3(1, 5, 3), Vector3(1, 1.25, 0))
	return base


func depth_at(x: float, z: float) -> float:
	var found: Dictionary = ground.query(Vector3(x, 0, z))
	return found.get("height", NAN) - found.get("ground_height", NAN)


## In the base's own space.
func expect_slope(base: Node3D) -> void:
	for at: Vector3 in [Vector3(-2, 0.5, 1), Vector3(1, 1.25, 0), Vector3(2.5, 1.625, -2)]:
		var height: float = ground.query(base.to_global(at)).get("height", NAN)
		expect_near(height, base.to_global(at).y + DEPTH, 0.003, "the height at %s" % at)
	expect(ground.query(base.to_global(Vector3(4.3, 2, 0))).is_empty(), "there is snow beyond the map")
	var top: Vector3 = base.to_global(Vector3(1, 1.25 + DEPTH, 0))
	var marker: MeshInstance3D = add_box(Vector3(0.1, 0.002, 0.1), top + Vector3.DOWN * 0.06, FILL)
	camera.look_at_from_position(top + Vector3(0, 3, 1), top)
	await wait_frames(2)
	var picture: Picture = await shoot()
	expect_none(picture, BODY, "bare ground")
	expect_none(picture, FILL, "a marker under the snow")
	await stamp(top + Vector3.DOWN * DEPTH, 0.15)
	expect_color(await shoot(), marker.position, FILL, "a marker in a dent")


func test_an_image_spans_a_turned_mesh() -> void:
	var base: MeshInstance3D = add_slope()
	base.transform = Transform3D(Basis(Vector3.UP, 0.6), Vector3(3, -2, 1))
	var image: Image = Image.create_empty(16, 4, false, Image.FORMAT_RF)
	for column: int in 16:
		image.fill_rect(Rect2i(column, 0, 1, 4), Color((column + 0.5) / 16.0, 0, 0))
	ground.height_map = image
	ground.height_scale = 2.0
	await expect_slope(base)


func test_a_shape_lies_where_its_collider_does_and_is_followed() -> void:
	var base: MeshInstance3D = add_slope()
	var shape: HeightMapShape3D = HeightMapShape3D.new()
	shape.map_data = [-0.125, 0.125, -0.125, 0.125]
	var collider: CollisionShape3D = CollisionShape3D.new()
	collider.shape = shape
	collider.transform = Transform3D(Basis.from_scale(Vector3.ONE * 8.0), Vector3.UP)
	base.add_child(collider)
	ground.height_map = shape
	await expect_slope(base)
	shape.map_data = [0.25, 0.25, 0.25, 0.25]
	var changed: float = ground.query(Vector3(-2, 3, 1)).get("ground_height", NAN)
	expect_near(changed, 3.0, 0.003, "the ground after a change")
	collider.rotation.x = 0.3
	expect(ground.query(Vector3.ZERO).is_empty() and engine_log.take().size() == 1, "a tilted map is not refused")
	ground.height_map = null
	var plain: float = ground.query(Vector3(-2, 3, 1)).get("ground_height", NAN)
	expect_near(plain, 0.0, 0.003, "the ground with no map")


func test_a_texture_gives_the_depth() -> void:
	add_ground()
	var image: Image = Image.create_empty(8, 8, false, Image.FORMAT_RGB8)
	image.fill_rect(Rect2i(4, 0, 4, 4), Color.WHITE)
	image.fill_rect(Rect2i(4, 4, 4, 4), Color(0.4, 0, 0))
	ground.depth_map = ImageTexture.create_from_image(image)
	expect_near(depth_at(2, -2), DEPTH, 0.003, "the depth under white")
	expect_near(depth_at(2, 2), 0.4 * DEPTH, 0.003, "the depth under grey")
	await wait_frames(2)
	var picture: Picture = await shoot()
	expect_color(picture, Vector3(-1.2, 0, 0), FLOOR, "the ground under black")
	expect(picture.image.get_pixelv(Vector2i(camera.unproject_position(Vector3(1.2, 0, -1)))).r > 0.4, "no snow shows")
	ground.depth_map = null
	expect_near(depth_at(2, 2), DEPTH, 0.003, "the depth with no map")


func test_vertex_colours_give_the_depth() -> void:
	var base: MeshInstance3D = add_ground(Vector3(0, 7, 0))
	var arrays: Array = base.mesh.surface_get_arrays(0)
	var colors: PackedColorArray = []
	for vertex: Vector3 in arrays[Mesh.ARRAY_VERTEX]:
		colors.append(Color(1, 0.5 + vertex.x / 8.0, 1))
	arrays[Mesh.ARRAY_COLOR] = colors
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	base.mesh = mesh
	ground.depth_colors = DepthFXGround.Channel.GREEN
	for x: float in [-2.0, 0.0, 2.0]:
		expect_near(depth_at(x, 1), (0.5 + x / 8.0) * DEPTH, 0.003, "the depth at %s" % x)
	ground.depth_colors = DepthFXGround.Channel.NONE
	expect_near(depth_at(-2, 1), DEPTH, 0.003, "the depth with no channel")
