extends "../support/suite.gd"
## Many subjects, most of which stand still.

const Field := preload("res://addons/depthfx/internal/ground/field.gd")
const Layers := preload("res://addons/depthfx/internal/ground/layers.gd")
const Shape := preload("res://addons/depthfx/internal/capture/shape.gd")

var units: Array[MeshInstance3D] = []
var highlights: Array[DepthFXHighlight] = []


## A view asks this once for each subject that it works on.
class Tally:
	extends Field

	var subjects: int = 0

	func level_round(_box: AABB) -> Plane:
		subjects += 1
		return Plane()


## Twenty to a row, each 8 pixels across and 16 from the next.
func add_units(count: int) -> void:
	size = Vector2i(320, 240)
	camera.set_orthogonal(15.0, 0.05, 100.0)
	for i: int in count:
		units.append(add_box(Vector3.ONE * 0.5, Vector3(i % 20 - 9.5, floorf(i / 20.0) - 7.0, 0), BODY))
		highlights.append(mark(units[i], 2.0))


func test_three_hundred_each_get_their_line() -> void:
	add_units(300)
	var picture: Picture = await shoot()
	expect_outline(picture, BODY, LINE, 2.0)
	for unit: MeshInstance3D in units:
		expect_color(picture, unit.position + Vector3.RIGHT * 0.28, LINE, "the line at %s" % unit.position)


func test_those_that_stand_still_take_no_work() -> void:
	var tally: Tally = Tally.new()
	add_units(200)
	await wait_frames(3)
	Layers.show_in(tally, find_world_3d())
	for frame: int in 10:
		units[7].position.y += 0.01
		await wait_frames(1)
	Layers.show_in(tally, null)
	expect(tally.subjects >= 10, "the one that moves is not followed")
	expect(tally.subjects <= 10 * (Shape.INSPECTED_MESHES + 1), "%d were worked on in ten frames" % tally.subjects)


func test_a_frame_is_the_same_whatever_came_before() -> void:
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 12
	add_units(100)
	add_box(Vector3(6, 30, 0.1), Vector3(0, 0, 2), WALL)
	for frame: int in 24:
		for change: int in 6:
			var i: int = random.randi_range(0, 99)
			var at: Vector3 = Vector3(random.randf_range(-11, 11), random.randf_range(-8, 8), random.randf_range(-3, 1))
			match change:
				0:
					units[i].visible = not units[i].visible
				1:
					highlights[i].style.outline_width = random.randi_range(1, 9)
				2:
					units[i].mesh = TorusMesh.new()
				_:
					units[i].transform = Transform3D(Basis(Vector3.BACK, at.x).scaled(Vector3.ONE * (at.z + 3.5)), at)
		camera.position.x += float(frame % 10 == 3)
		await wait_frames(int(frame % 8 != 7))
		if frame % 8 == 7:
			await expect_same_afresh()


func expect_same_afresh() -> void:
	var picture: Picture = await shoot()
	for i: int in units.size():
		units[i].remove_child(highlights[i])
	for i: int in units.size():
		units[i].add_child(highlights[i])
	# Two draws of a mesh may differ by a lone pixel on an edge, and its line then by a few. A scrap has scores.
	expect_near((await shoot()).differences(picture.image, 0.5), 0, 8, "the change on a fresh start")
