extends "../support/suite.gd"
## The overlap include, in a shader of the user's own, and the four ready materials.

const MATERIALS: String = "res://addons/depthfx/materials/%s.tres"
const OWN_SHADER: String = """
render_mode unshaded;
#include "res://addons/depthfx/overlap.gdshaderinc"
uniform vec4 color = vec4(0.0, 0.0, 0.0, 1.0);
void fragment() { ALBEDO = DFX_OVERLAP(color).rgb; }
"""
const GAP_SHADER: String = """
render_mode unshaded;
#include "res://addons/depthfx/overlap.gdshaderinc"
void fragment() {
	float gap = DFX_OVERLAP_GAP;
	ALBEDO = vec3(float(gap == DFX_NO_OVERLAP), float(abs(gap - 0.5) < 0.005), 0.0);
}
"""
const VERTICAL: int = 2
const WATER: int = 1


## A level sheet at height 0, over a bed `depth` below it.
func add_pond(material: Material, depth: float) -> MeshInstance3D:
	add_box(Vector3(40, 1, 40), Vector3(0, -0.5 - depth, 0), FLOOR)
	var pond: MeshInstance3D = add_mesh(PlaneMesh.new(), Vector3.ZERO, SKY)
	pond.scale *= 10.0
	pond.material_override = material
	camera.look_at_from_position(Vector3(0, 4, 4), Vector3.ZERO)
	return pond


func light_at(picture: Picture, point: Vector3) -> Color:
	return picture.image.get_pixelv(Vector2i(camera.unproject_position(point))).srgb_to_linear()


func test_water_half_a_metre_deep_reads_so_from_both_cameras() -> void:
	var material: ShaderMaterial = shader(OWN_SHADER)
	material.set_shader_parameter(&"overlap_measure", VERTICAL)
	material.set_shader_parameter(&"overlap_distance", 2.0)
	await wait_frames(1)
	add_pond(material, 0.5)
	for projection: Camera3D.ProjectionType in [camera.projection, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.projection = projection
		camera.size = 4.0
		var picture: Picture = await shoot()
		for point: Vector3 in [Vector3.ZERO, Vector3(-2, 0, -2), Vector3(1.5, 0, 1.5)]:
			expect_near((1.0 - light_at(picture, point).g) * 2.0, 0.5, 0.03, "the depth")


func test_the_gap_is_in_metres_and_absent_against_the_sky() -> void:
	add_box(Vector3(2, 2, 1), Vector3(0, 0, -0.5), WALL)
	var sheet: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3(0, 0, 0.5), SKY)
	sheet.scale *= 10.0
	sheet.material_override = shader(GAP_SHADER)
	var picture: Picture = await shoot()
	expect_color(picture, Vector3(0.8, -0.8, 0), Color.GREEN, "the gap to the box")
	expect_color(picture, Vector3(2, 0, 0), Color.RED, "the gap to the sky")


func test_a_bar_above_deep_water_gets_no_foam() -> void:
	var material: ShaderMaterial = shader(OWN_SHADER)
	add_pond(material, 5.0)
	add_box(Vector3(0.2, 0.2, 3), Vector3(0, 2, 2), SKY).rotation.y = 0.3
	expect_near((await shoot()).count(SKY), size.x * size.y, 0, "the black area")
	material.set_shader_parameter(&"overlap_look", WATER)
	material.set_shader_parameter(&"overlap_measure", VERTICAL)
	expect_near((await shoot()).count(SKY), size.x * size.y, 0, "the black area with water's look")


func test_ready_water_foams_round_a_rock() -> void:
	var water: Material = load(MATERIALS % "water")
	add_pond(water, 6.0)
	add_ball(1.0, Vector3(0, -0.7, 0), SKY)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	var picture: Picture = await shoot()
	var deep: Color = light_at(picture, Vector3(2.5, 0, 0))
	expect(light_at(picture, Vector3(0, 0, 0.74)).r > 0.6, "there is no foam at the rock")
	expect(deep.b > 3.0 * deep.r and deep.b > deep.g, "deep water is %s" % deep)


func test_ready_night_vision_is_green_within_ten_metres() -> void:
	add_box(Vector3.ONE, Vector3(-0.6, 0, 1), WALL)
	add_box(Vector3(50, 50, 1), Vector3(0, 0, -9), WALL)
	add_mesh(QuadMesh.new(), Vector3(0, 0, 4.5), SKY).material_override = load(MATERIALS % "night_vision")
	var picture: Picture = await shoot()
	var near: Color = light_at(picture, Vector3(-0.5, 0, 1.5))
	expect(near.g > 0.4 and near.r < 0.1, "the near box is %s" % near)
	expect_color(picture, Vector3(3, 0, -8.5), Color.BLACK, "the far wall")


func test_ready_shield_glows_where_it_meets_the_floor() -> void:
	add_box(Vector3(40, 1, 40), Vector3(0, -0.5, 0), SKY)
	add_ball(1.5, Vector3.ZERO, SKY).material_override = load(MATERIALS % "shield")
	camera.look_at_from_position(Vector3(0, 4, 4), Vector3.ZERO)
	var picture: Picture = await shoot()
	expect(light_at(picture, Vector3(0, 0.04, 1.48)).g > 0.5, "the ring is dark")
	expect(light_at(picture, Vector3(0, 1.06, 1.06)).g < 0.4, "the middle is bright")


func test_a_wholly_clear_particle_draws_nothing() -> void:
	add_box(Vector3(9, 9, 1), Vector3(0, 0, -1), WALL)
	var material: ShaderMaterial = load(MATERIALS % "soft_particles").duplicate()
	material.set_shader_parameter(&"base_color", Color(1, 1, 1, 0))
	add_mesh(QuadMesh.new(), Vector3.ZERO, SKY).material_override = material
	expect_near((await shoot()).count(WALL), size.x * size.y, 0, "the wall's area")


func test_ready_soft_particles_fade_into_the_floor() -> void:
	add_box(Vector3(40, 1, 40), Vector3(0, -0.5, 0), SKY)
	var puff: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3.ZERO, SKY)
	puff.scale *= 3.0
	puff.rotation.y = 1.5
	puff.material_override = load(MATERIALS % "soft_particles")
	camera.look_at_from_position(Vector3(0, 4, 4), Vector3.ZERO)
	var picture: Picture = await shoot()
	expect(light_at(picture, camera.basis.y * 0.04).r < 0.05, "it has an edge at the floor")
	expect_color(picture, camera.basis.y * 1.2, Color.WHITE, "its upper part")


func light_from_the_sky() -> void:
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE


func test_a_shallow_pond_has_no_foam_away_from_its_shore() -> void:
	add_pond(load(MATERIALS % "water") as Material, 0.4)
	light_from_the_sky()
	var picture: Picture = await shoot()
	for step: int in 20:
		var found: Color = light_at(picture, Vector3(0.2 * step - 2.0, 0, 0.05 * step))
		expect(found.r < 0.3, "the pond is %s" % found)


func test_water_is_as_bright_from_below_as_from_above() -> void:
	add_pond(load(MATERIALS % "water") as Material, 30.0)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-60, 0, 0)
	add_child(sun)
	var above: Color = light_at(await shoot(), Vector3.ZERO)
	camera.look_at_from_position(Vector3(0, -4, 4), Vector3.ZERO)
	expect_near(light_at(await shoot(), Vector3.ZERO).b, above.b, 0.3 * above.b, "blue from below")
	expect(above.b > 0.15, "the water is %s" % above)


func test_a_dry_volume_keeps_water_out_wherever_it_goes() -> void:
	add_pond(load(MATERIALS % "water") as Material, 30.0)
	var volume: DepthFXVolume = DepthFXVolume.new()
	volume.size = Vector3(2, 1, 1)
	volume.shape = DepthFXVolume.Shape.CYLINDER
	add_child(volume)
	camera.look_at_from_position(Vector3(0, 9, 0), Vector3.ZERO, Vector3.FORWARD)
	camera.set_orthogonal(5.0, 0.1, 100.0)
	# An ellipse, at 30 pixels a metre. The blended pixels on its edge, which is 145 long, may go either way.
	expect_near((await shoot()).count(FLOOR), PI * 30.0 * 15.0, 145 / 2.0, "the dry area")
	volume.position.x = 1.5
	volume.rotation.y = PI / 4.0
	var picture: Picture = await shoot()
	expect_color(picture, Vector3(2.1, 0, -0.6), FLOOR, "the bed under the moved volume")
	expect(light_at(picture, Vector3(2.1, 0, 0.6)).g < 0.15, "the volume has not turned")
	volume.free()
	expect_none(await shoot(), FLOOR, "dry bed")


func test_water_dims_smoke_by_its_depth_and_none_above_it() -> void:
	var pond: MeshInstance3D = add_pond(load(MATERIALS % "water") as Material, 30.0)
	var volume: DepthFXVolume = DepthFXVolume.new()
	volume.kind = DepthFXVolume.Kind.WATER
	pond.add_child(volume)
	var puff: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3.ZERO, SKY)
	puff.material_override = load(MATERIALS % "soft_particles")
	camera.look_at_from_position(Vector3(-3, 9, 0), Vector3(-3, 0, 0), Vector3.FORWARD)
	var reds: Array[float] = []
	for height: float in [0.5, -0.8, -6.0]:
		puff.position = Vector3(-3, height, 0)
		reds.append(light_at(await shoot(), puff.position).r)
	expect_near(reds[0], 1.0, 0.02, "smoke above")
	# Water as thick as its clarity lets 5% through. Compatibility blends that share in sRGB values.
	var through: float = pow(0.05, 0.8 / volume.clarity)
	if not RenderingServer.get_rendering_device():
		through = Color(through, 0, 0).srgb_to_linear().r
	expect_near(reds[1], through, 0.02, "smoke 0.8 m down")
	expect_near(reds[2], 0.0, 0.02, "smoke 6 m down")


func test_soft_particles_fade_before_the_lens() -> void:
	var puff: MeshInstance3D = add_mesh(QuadMesh.new(), Vector3(0, 0, 5.0 - camera.near - 0.03), SKY)
	puff.material_override = load(MATERIALS % "soft_particles")
	expect_near(light_at(await shoot(), Vector3.ZERO).r, 0.0, 0.01, "a puff at the lens")
	puff.position.z = 3.5
	expect_color(await shoot(), Vector3.ZERO, Color.WHITE, "a puff 1.5 m off")
