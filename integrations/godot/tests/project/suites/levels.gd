extends "../support/snowfield.gd"
## What a ground lies on.

const OWN_SHADER: String = """
render_mode unshaded;
#define DFX_GROUND_CHEAP
#include "res://addons/depthfx/ground.gdshaderinc"
uniform vec3 deep : source_color;
void vertex() { DFX_GROUND_RAISE; }
void fragment() {
	DFX_GROUND_TRACE(point);
	ALBEDO = point.dent > 0.05 ? deep : vec3(0.0, 0.0, 1.0);
}
"""

var level: Node3D


func add_level() -> void:
	level = Node3D.new()
	add_child(level)
	level.add_child(ground)
	look_at_snow(Vector3.ZERO)


func height_at(point: Vector3) -> float:
	return ground.query(point).get("height", NAN)


func shows_snow(picture: Picture, point: Vector3) -> bool:
	return picture.image.get_pixelv(Vector2i(camera.unproject_position(point))).r > 0.4


func test_one_ground_covers_a_grid_map_and_the_meshes_of_a_level() -> void:
	add_level()
	var grid: GridMap = GridMap.new()
	var block: BoxMesh = BoxMesh.new()
	block.size = grid.cell_size
	block.material = unlit(FLOOR)
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, block)
	for x: int in [-2, -1]:
		grid.set_cell_item(Vector3i(x, -1, 0), 0)
	var wall: StaticBody3D = StaticBody3D.new()
	var hero: CharacterBody3D = CharacterBody3D.new()
	for node: Node3D in [grid, wall, hero]:
		level.add_child(node)
	var ledge: MeshInstance3D = add_box(Vector3(2, 1, 2), Vector3(2, 0, 1), FLOOR, wall)
	ledge.scale.x = -1.0
	add_box(Vector3(2, 1, 2), Vector3(0, 0, -3), BODY, hero)
	camera.look_at_from_position(Vector3(0, 9, 3), Vector3.ZERO)
	await wait_frames(2)
	expect_near(height_at(Vector3(-2, 0, 1)), DEPTH, 0.002, "the height where two cells meet")
	expect_near(height_at(Vector3(2, 1, 1)), 0.5 + DEPTH, 0.002, "the height on the ledge")
	expect(is_nan(height_at(Vector3(0, 1, -3))), "the hero is covered")
	var picture: Picture = await shoot()
	expect(shows_snow(picture, Vector3(-2, DEPTH, 1)) and shows_snow(picture, Vector3(2, 0.8, 1)), "snow is missing")
	expect_color(picture, Vector3(2, 0, 2), FLOOR, "the ledge's side")
	ledge.free()
	grid.set_cell_item(Vector3i(0, -1, -1), 0)
	ground.refresh()
	expect(is_nan(height_at(Vector3(2, 1, 1))), "a ledge that is gone has snow")
	expect_near(height_at(Vector3(1, 0, -1)), DEPTH, 0.002, "the height on a new cell")


func test_a_bridge_and_the_road_under_it_keep_their_own_tracks() -> void:
	add_level()
	add_box(Vector3(8, 1, 8), Vector3(0, -0.5, 0), FLOOR, level)
	add_box(Vector3(8, 0.2, 3), Vector3(0, 2.9, 0), FLOOR, level)
	await stamp(Vector3(-1, 0, 0), 0.1)
	await stamp(Vector3(1, 3, 0), 0.2)
	for place: Vector3 in [Vector3(-1, 0, 0.1), Vector3(1, 0, 0), Vector3(-1, 3, 0), Vector3(1, 3, 0.2)]:
		expect_near(height_at(Vector3(place.x, place.y + 0.1, 0)), place.y + DEPTH - place.z, 0.006, "the height")


func test_tracks_ride_on_a_moving_platform() -> void:
	var platform: MeshInstance3D = add_ground()
	var marker: MeshInstance3D = add_box(Vector3(0.1, 0.002, 0.1), Vector3(1, DEPTH - 0.06, 0), FILL, platform)
	await stamp(Vector3.RIGHT, 0.1)
	platform.transform = Transform3D(Basis(Vector3.UP, PI / 2.0), Vector3(5, 2, 0))
	camera.look_at_from_position(Vector3(5, 4, -0.5), marker.global_position)
	expect_color(await shoot(), marker.global_position, FILL, "a marker in the dent")
	expect_near(height_at(Vector3(5, 2, -1)), 2.0 + DEPTH - 0.1, 0.006, "the height in the dent")
	await stamp(Vector3(6, 2, 1), 0.2)
	expect_near(height_at(Vector3(6, 2, 1)), 2.0 + DEPTH - 0.2, 0.006, "the height in a new dent")


func test_the_layer_thins_out_at_a_brink_and_on_a_cliff() -> void:
	var base: MeshInstance3D = add_ground()
	expect_near(height_at(Vector3(3.2, 0, 0)), DEPTH, 0.002, "the height two edge widths in")
	expect(height_at(Vector3(3.95, 0, 0)) < DEPTH / 3.0, "the layer stands at the brink")
	ground.steepest = 40.0
	base.scale.x = 0.9
	base.rotation.z = PI / 4.0
	expect_near(height_at(Vector3.ZERO), 0, 0.002, "the height on a slope that is too steep")
	await settle()
	expect_color(await shoot(), Vector3.ZERO, FLOOR, "that slope")


func test_a_large_mesh_is_laid_over_several_frames_unless_it_is_queried() -> void:
	var plane: PlaneMesh = add_ground().mesh
	plane.subdivide_width = 127
	plane.subdivide_depth = 127
	camera.look_at(Vector3(0, 9, 0))
	await wait_frames(2)
	var layer: RefCounted = ground.get(&"_layer")
	var laid: bool = layer.call(&"is_laid")
	expect(not laid, "32,768 faces were laid in two frames")
	for corner: float in [-3.0, 3.0]:
		expect_near(height_at(Vector3(corner, 0, corner)), DEPTH, 0.002, "the height")


func test_a_ground_with_nothing_to_cover_says_so_once() -> void:
	add_level()
	await wait_frames(25)
	var messages: Array[String] = engine_log.take()
	expect(messages.size() == 1 and messages[0].contains("nothing to cover"), "the log has %s" % [messages])


func test_a_shader_of_the_users_own_draws_the_tracks() -> void:
	add_ground()
	ground.material = shader(OWN_SHADER)
	ground.material.set_shader_parameter(&"deep", FILL)
	await stamp(Vector3.ZERO, 0.15)
	var picture: Picture = await shoot()
	expect_color(picture, Vector3(0, DEPTH - 0.15, 0), FILL, "the dent")
	expect_color(picture, Vector3(1.5, DEPTH, 0), BODY, "untouched snow")
	ground.material.set_shader_parameter(&"deep", LINE)
	expect_color(await shoot(), Vector3(0, DEPTH - 0.15, 0), LINE, "the dent in a new colour")


func test_snow_stands_up_on_a_slab_and_none_floats_over_a_stud() -> void:
	add_level()
	add_box(Vector3(3, 0.5, 3), Vector3(0, -0.25, 0), FLOOR, level)
	add_box(Vector3(0.2, 0.5, 0.2), Vector3(0.4, 0.25, 0), FLOOR, level)
	camera.set_orthogonal(2.0, 0.05, 100.0)
	camera.look_at_from_position(Vector3(0, 0.5, 5), Vector3(0, 0.25, 0))
	await wait_frames(4)
	var picture: Picture = await shoot()
	expect(shows_snow(picture, Vector3(-0.5, DEPTH - 0.05, 0)), "the snow does not rise over the slab's outline")
	expect_color(picture, Vector3(-0.5, DEPTH + 0.12, 0), SKY, "the air over the snow")
	for height: float in [0.6, 0.7, 0.78, 0.79, 0.8, 0.81]:
		expect_color(picture, Vector3(0.4, height, 0), SKY, "the air at %s over the stud" % height)


func test_from_below_a_platform_hides_what_stands_in_its_snow() -> void:
	add_level()
	add_box(Vector3(3, 0.5, 3), Vector3(0, -0.25, 0), FLOOR, level)
	mark(add_box(Vector3(0.5, 1, 0.5), Vector3(0, 0.5, 1), BODY))
	camera.look_at_from_position(Vector3(0, -3, 4), Vector3(0, 0, 1))
	await wait_frames(4)
	expect_color(await shoot(), Vector3(0, 0.1, 1.25), FILL, "the hidden foot")


func test_leaves_and_water_in_a_level_stay_bare() -> void:
	add_level()
	add_box(Vector3(8, 1, 8), Vector3(0, -0.5, 0), FLOOR, level)
	var modes: Array[BaseMaterial3D.Transparency] = [
		BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR, BaseMaterial3D.TRANSPARENCY_ALPHA
	]
	for i: int in 2:
		var sheet: MeshInstance3D = add_mesh(PlaneMesh.new(), Vector3(2.2 * i - 1.1, 1, 0), BODY, level)
		(sheet.material_override as BaseMaterial3D).transparency = modes[i]
	await wait_frames(3)
	var picture: Picture = await shoot()
	for x: float in [-1.1, 1.1]:
		expect_near(height_at(Vector3(x, 1, 0)), DEPTH, 0.002, "the height of the snow at %s" % x)
		expect_color(picture, Vector3(x, 1, 0), BODY, "the sheet at %s" % x)


func test_a_ground_of_many_parts_shows_up_without_being_waited_for() -> void:
	add_level()
	for i: int in 25:
		add_box(Vector3.ONE, Vector3(i % 5 - 2, -0.5, floorf(i / 5.0) - 2), FLOOR, level)
	var marker: MeshInstance3D = add_box(Vector3(0.1, 0.002, 0.1), Vector3(0, DEPTH - 0.06, 0), FILL)
	camera.look_at_from_position(Vector3(0, 2, 0.5), marker.position)
	await settle()
	expect_none(await shoot(), FILL, "a marker under the snow")
	await stamp(Vector3.ZERO, 0.15)
	for frame: int in 4:
		# A query waits for the thread.
		expect_near(dent_at(0), 0.15, 0.01, "the dent")
		await wait_frames(1)
	expect_color(await shoot(), marker.position, FILL, "a marker in the dent")


## Beyond the ledge's brink, its storey's number belongs to the floor, where the snow is deep.
func test_a_ledge_over_two_floors_tapers_once() -> void:
	add_level()
	add_box(Vector3(12, 0.2, 12), Vector3(0, -6, 0), BODY, level)
	add_box(Vector3(12, 0.2, 12), Vector3(0, -3, 0), BODY, level)
	add_box(Vector3(4, 0.2, 8), Vector3(2.13, -0.1, 0), FLOOR, level)
	camera.set_orthogonal(2.0, 0.05, 100.0)
	camera.look_at_from_position(Vector3(0, 3, 0.5), Vector3.ZERO)
	await wait_frames(4)
	var picture: Picture = await shoot()
	expect_color(picture, Vector3(0.15, 0, 0), FLOOR, "the brink")
	for step: int in 20:
		expect(shows_snow(picture, Vector3(0.45 + 0.03 * step, DEPTH, 0)), "there is no snow at step %d" % step)
