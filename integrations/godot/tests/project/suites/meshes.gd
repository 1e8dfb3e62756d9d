extends "../support/suite.gd"
## Highlights follow each kind of mesh as it is drawn.

const Booths := preload("res://addons/depthfx/internal/capture/booths.gd")
const Director := preload("res://addons/depthfx/internal/highlight/director.gd")
const Models := preload("../support/models.gd")

const SWAYING: String = """
render_mode unshaded;
instance uniform float lean = 0.0;
void vertex() { VERTEX.x += lean * VERTEX.y + 0.1 * sin(TIME * 50.0 + MODEL_MATRIX[3].x); }
void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); }
"""


## Both in the open and behind a wall. Returns the picture in the open.
func expect_followed() -> Picture:
	var open: Picture = await shoot()
	expect_outline(open, BODY, LINE)
	expect_none(open, FILL, "fill")
	var wall: MeshInstance3D = add_wall()
	expect_outline(await shoot(), FILL, HIDDEN_LINE)
	wall.free()
	return open


func cut_out(color: Color) -> StandardMaterial3D:
	var material: StandardMaterial3D = unlit(color)
	material.albedo_texture = Models.disc()
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	return material


func test_one_rig_in_two_poses_with_a_bone_attachment() -> void:
	var rigs: Array[Skeleton3D] = [Models.rig(unlit(BODY)), Models.rig(unlit(BODY))]
	for i: int in 2:
		rigs[i].position.x = 1.5 * i - 1.5
		add_child(rigs[i])
		mark(rigs[i])
	(rigs[1].get_child(0) as MeshInstance3D).mesh = (rigs[0].get_child(0) as MeshInstance3D).mesh
	var hand: BoneAttachment3D = BoneAttachment3D.new()
	hand.bone_name = "arm"
	rigs[1].add_child(hand)
	add_ball(0.25, Vector3(0, 1.2, 0), BODY, hand)
	await wait_frames(1)
	rigs[1].set_bone_pose_rotation(1, Quaternion(Vector3.FORWARD, 1.5))
	rigs[0].set_bone_pose_position(1, Vector3(-0.7, 0.5, 0))
	var picture: Picture = await expect_followed()
	expect_color(picture, Vector3(1.3, 0.1, 0), BODY, "the attached ball")
	expect_color(picture, Vector3(-2.2, 1.3, 0), BODY, "the moved arm")


func test_a_blend_shape() -> void:
	var cube: MeshInstance3D = add_mesh(Models.morphing_cube(), Vector3.ZERO, BODY)
	mark(cube)
	await wait_frames(1)
	cube.set_blend_shape_value(0, 1.0)
	expect_color(await expect_followed(), Vector3(1.4, 0, 0), BODY, "the morphed end")


func test_a_mirrored_one_sided_mesh() -> void:
	var prism: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3.ZERO, BODY)
	prism.basis = Basis(Vector3.BACK, 0.3).scaled(Vector3(-2, 1, 1))
	add_mesh(QuadMesh.new(), Vector3(0, 1.2, 0), BODY, prism).rotation.y = PI
	mark(prism)
	await expect_followed()


func test_a_cut_out_disc_as_subject() -> void:
	var quad: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3.ZERO, BODY)
	quad.scale *= 2.0
	quad.material_override = cut_out(BODY)
	mark(quad)
	expect_color(await expect_followed(), Vector3(0.95, 0.95, 0), SKY, "the quad's corner")


func test_a_cut_out_disc_as_occluder() -> void:
	mark(add_box(Vector3(3, 3, 0.1), Vector3.ZERO, BODY))
	add_mesh(QuadMesh.new(), Vector3(0, 0, 2), SKY).material_override = cut_out(SKY)
	var picture: Picture = await shoot()
	var radius: float = 75.0 / tan(deg_to_rad(22.5)) * 0.5 / 3.0
	expect_near(picture.sum_of_red(), PI * radius * radius, 3.0 * radius, "the fill's area")
	expect_color(picture, Vector3(0.45, 0.45, 2), BODY, "what the quad's corner shows")


func test_a_material_that_changes_is_followed_at_once() -> void:
	var quad: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3.ZERO, BODY)
	var other: MeshInstance3D = add_box(Vector3.ONE / 2, Vector3.RIGHT, BODY, quad)
	mark(quad)
	await wait_frames(1)
	other.hide()
	var material: StandardMaterial3D = quad.material_override
	material.albedo_texture = Models.disc()
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	expect_outline(await shoot(), BODY, LINE)
	other.show()
	material.uv1_offset.x = 0.4
	expect_outline(await shoot(), BODY, LINE)
	quad.material_override = shader(SWAYING)
	quad.set_instance_shader_parameter(&"lean", 0.5)
	expect_outline(await shoot(), BODY, LINE)
	quad.mesh = null
	expect_outline(await shoot(), BODY, LINE)


func test_a_multimesh() -> void:
	var many: MultiMeshInstance3D = MultiMeshInstance3D.new()
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.mesh = BoxMesh.new()
	many.multimesh.instance_count = 9
	many.material_override = unlit(BODY)
	for i: int in 9:
		var at: Vector3 = Vector3(i % 3 - 1, floorf(i / 3.0) - 1, 0)
		many.multimesh.set_instance_transform(i, Transform3D(Basis.from_scale(Vector3.ONE / 2), at))
	add_child(many)
	mark(many)
	await expect_followed()


func test_a_vertex_shader_of_the_users_own_beside_a_plain_mesh() -> void:
	var tree: MeshInstance3D = add_box(Vector3(0.4, 2, 0.4), Vector3(0.8, 0.2, 0), BODY)
	tree.material_override = shader(SWAYING)
	tree.set_instance_shader_parameter(&"lean", 0.6)
	add_ball(0.4, Vector3(-0.4, 0, 0.5), BODY, tree)
	mark(tree)
	expect_color(await expect_followed(), Vector3(1.35, 1.1, 0), BODY, "the leaning top")
	camera.set_orthogonal(4.0, 0.05, 100.0)
	await expect_followed()


func test_a_billboard_sprite_and_a_csg_shape() -> void:
	var sprite: Sprite3D = Sprite3D.new()
	sprite.texture = Models.disc()
	sprite.modulate = BODY
	sprite.alpha_cut = SpriteBase3D.ALPHA_CUT_DISCARD
	sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	sprite.transform = Transform3D(Basis(Vector3.UP, 1.3), Vector3.LEFT)
	var ring: CSGTorus3D = CSGTorus3D.new()
	ring.material = unlit(BODY)
	ring.transform = Transform3D(Basis(Vector3.RIGHT, 1.2), Vector3.RIGHT)
	for node: Node3D in [sprite, ring]:
		add_child(node)
		mark(node)
	await wait_frames(2)
	expect_color(await expect_followed(), Vector3(-1.5, 0, 0), BODY, "the sprite")


func test_a_far_mesh_keeps_its_level_of_detail() -> void:
	var arrays: Array = SphereMesh.new().get_mesh_arrays()
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	var mesh: ArrayMesh = ArrayMesh.new()
	var upper_half: PackedInt32Array = indices.slice(0, 3 * floori(indices.size() / 6.0))
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {0.05: upper_half})
	mark(add_mesh(mesh, Vector3.ZERO, BODY))
	var shapes: Dictionary[bool, bool] = {}
	for threshold: float in [0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 12.0]:
		mesh_lod_threshold = threshold
		var picture: Picture = await shoot()
		expect_outline(picture, BODY, LINE)
		shapes[picture.box_of(BODY).size.y > 28] = true
	expect(shapes.size() == 2, "only one level was drawn")


func test_meshes_that_the_camera_skips_are_skipped() -> void:
	var seen: MeshInstance3D = add_ball(0.4, Vector3.ZERO, BODY)
	add_ball(0.4, Vector3.LEFT, BODY, seen).hide()
	add_ball(0.4, Vector3.RIGHT, BODY, seen).layers = 2
	add_ball(0.4, Vector3.UP, BODY, seen).visibility_range_end = 2.0
	var shadow: MeshInstance3D = add_ball(0.4, Vector3.DOWN, BODY, seen)
	shadow.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	camera.cull_mask = 1
	mark(seen)
	expect((await expect_followed()).box_of(LINE).get_area() < 40 * 40, "more than one ball has a line")


func test_shaders_that_move_or_cut_need_no_booth_and_others_share_one() -> void:
	var head: String = "render_mode unshaded, cull_disabled;\nuniform float radius = 9.0;\n"
	var paint: String = "ALBEDO = vec3(0.0, 0.0, 1.0); }"
	var codes: Dictionary[String, int] = {
		SWAYING: 0,
		head + "void fragment() { if (length(UV - 0.5) > radius) { discard; } " + paint: 0,
		head + "void fragment() { ALPHA = radius - length(UV - 0.5); ALPHA_SCISSOR_THRESHOLD = 1e-4; " + paint: 0,
		head + "#ifdef OFF\nvoid vertex() { VERTEX *= 2.0; }\n#endif\nvoid fragment() { " + paint: 0,
		head + "void vertex() { POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.2); }\n"
		+ "void fragment() { " + paint: 1,
	}
	var quads: Array[MeshInstance3D] = []
	for x: float in [-1.9, 0.0, 1.9]:
		quads.append(add_mesh(QuadMesh.new(), Vector3(x, 0, 0), BODY))
		# Small enough that their boxes, which allow for what a shader may do, lie apart.
		quads[-1].scale *= 0.5
		mark(quads[-1])
	await wait_frames(1)
	var booths: Booths = Director.shared()._views[get_instance_id()]._atlas._booths
	for code: String in codes:
		var material: ShaderMaterial = shader(code)
		material.set_shader_parameter(&"radius", 0.45)
		for quad: MeshInstance3D in quads:
			quad.material_override = material
		expect_outline(await shoot(), BODY, LINE)
		expect_near(booths._booths.size(), codes[code], 0, "the number of booths for " + code)
