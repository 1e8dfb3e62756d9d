extends "../support/suite.gd"
## Instances of a MultiMesh, marked alone or as a crowd.

const SHIFTED: String = """
render_mode unshaded;
uniform float shift = 0.0;
void vertex() { VERTEX.y += shift * INSTANCE_CUSTOM.x; }
void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); }
"""

var many: MultiMeshInstance3D = MultiMeshInstance3D.new()
var crowd: DepthFXCrowd


## Cubes, seen square on at 16 pixels a metre.
func add_cubes(places: Array[Vector3], side: float) -> void:
	camera.set_orthogonal(size.y / 16.0, 0.05, 100.0)
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.use_custom_data = true
	many.multimesh.mesh = BoxMesh.new()
	many.multimesh.instance_count = places.size()
	many.material_override = unlit(BODY)
	for i: int in places.size():
		many.multimesh.set_instance_transform(i, Transform3D(Basis.from_scale(Vector3.ONE * side), places[i]))
	add_child(many)


func add_crowd() -> void:
	crowd = DepthFXCrowd.new()
	crowd.style = lined(LINE)
	many.add_child(crowd)


static func lined(color: Color, width: float = 3.0) -> DepthFXStyle:
	var style: DepthFXStyle = DepthFXStyle.new()
	style.fill_color = FILL
	style.outline_color = color
	style.outline_hidden_color = HIDDEN_LINE
	style.outline_width = width
	return style


## The line's box is that of a square of this side, in pixels, round a point.
func expect_square(picture: Picture, color: Color, centre: Vector3, side: int, what: String) -> void:
	var corner: Vector2i = camera.unproject_position(centre).round() - Vector2.ONE * side / 2.0
	var wanted: Rect2i = Rect2i(corner, Vector2i.ONE * side)
	expect(picture.box_of(color) == wanted, "%s is in %s, not %s" % [what, picture.box_of(color), wanted])


func test_one_instance_is_marked_and_followed() -> void:
	add_cubes([Vector3(-3, 0, 0), Vector3.ZERO, Vector3(3, 0, 0)], 1.0)
	var highlight: DepthFXHighlight = mark(many)
	highlight.instance = 2
	expect_square(await shoot(), LINE, Vector3(3, 0, 0), 22, "the third's line")
	many.multimesh.set_instance_transform(2, Transform3D(Basis.from_scale(Vector3.ONE * 2.0), Vector3(2, 2, 0)))
	expect_square(await shoot(), LINE, Vector3(2, 2, 0), 38, "its line after a move")
	highlight.instance = 0
	expect_square(await shoot(), LINE, Vector3(-3, 0, 0), 22, "the first's line")
	many.multimesh.visible_instance_count = 0
	expect_none(await shoot(), LINE, "line of an instance that is not drawn")
	many.multimesh.visible_instance_count = -1
	highlight.instance = 3
	expect_none(await shoot(), LINE, "line of an instance that there is not")


func test_a_thousand_instances_have_a_style_each() -> void:
	size = Vector2i(480, 304)
	var places: Array[Vector3] = []
	for i: int in 1000:
		places.append(Vector3(i % 40 - 19.5, floorf(i / 40.0) - 12.0, 0) * 0.75)
	add_cubes(places, 0.25)
	add_crowd()
	var colors: Array[Color] = []
	for i: int in 1000:
		colors.append(Color(i % 10, floori(i / 10.0) % 10, floori(i / 100.0), 10) / 10.0)
		crowd.set_instance_style(i, lined(colors[i], 2.0))
	var picture: Picture = await shoot()
	for i: int in 1000:
		expect_color(picture, places[i] + Vector3.RIGHT * 0.16, colors[i], "the line of %d" % i)


func test_the_nearer_member_draws_its_line_over_the_farther() -> void:
	add_cubes([Vector3(0, 0, -3), Vector3(1, 1, 0)], 2.0)
	add_crowd()
	crowd.set_instance_style(1, lined(Color.MAGENTA, 5.0))
	var picture: Picture = await shoot()
	expect_square(picture, Color.MAGENTA, Vector3(1, 1, 0), 42, "the nearer's line")
	expect_square(picture, LINE, Vector3.ZERO, 38, "the farther's line")
	expect_color(picture, Vector3(-0.15, 0.5, 0), Color.MAGENTA, "the line across the farther")
	expect_color(picture, Vector3(0.1, 0.5, 0), BODY, "the nearer's edge")
	expect_none(picture, FILL, "fill")
	crowd.set_instance_style(1, null)
	expect_color(await shoot(), Vector3(-0.1, 0.5, 0), LINE, "the line between two of one style")


func test_a_crowd_looks_like_a_highlight_on_each() -> void:
	add_cubes([Vector3(-1.6, 0.3, 0), Vector3(0, -0.7, -1), Vector3(1.5, 0.5, 0.5)], 1.0)
	camera.set_perspective(45.0, 0.05, 100.0)
	many.multimesh.mesh = SphereMesh.new()
	add_box(Vector3(5, 2, 0.1), Vector3(0, -0.8, 2), WALL)
	add_crowd()
	var together: Picture = await shoot()
	crowd.free()
	for i: int in 3:
		mark(many).instance = i
	expect(together.count(FILL) > 500 and together.count(LINE) > 300, "fill or line is missing")
	expect_near((await shoot()).differences(together.image, 0.3), 0, 12, "the pixels that differ")


func test_a_selection_marks_only_those_with_a_style() -> void:
	add_cubes([Vector3(-3, 0, 0), Vector3.ZERO, Vector3(3, 0, 0)], 1.0)
	add_crowd()
	crowd.marks_all = false
	expect_none(await shoot(), LINE, "line with none selected")
	var style: DepthFXStyle = lined(LINE)
	crowd.set_instance_style(1, style)
	expect_square(await shoot(), LINE, Vector3.ZERO, 22, "the selected one's line")
	style.outline_width = 6.0
	many.multimesh.set_instance_transform(1, Transform3D(Basis.IDENTITY, Vector3(0, 3, 0)))
	expect_square(await shoot(), LINE, Vector3(0, 3, 0), 28, "its line after changes")
	crowd.set_instance_style(-1, style)
	expect(engine_log.take().size() == 1, "a negative instance is not refused")
	crowd.clear_instance_styles()
	expect_none(await shoot(), LINE, "line after clearing")


func test_a_crowd_that_its_own_shader_moves() -> void:
	add_cubes([Vector3(-3, 0, 0), Vector3(3, 0, 0)], 1.0)
	var material: ShaderMaterial = shader(SHIFTED)
	many.material_override = material
	many.multimesh.set_instance_custom_data(1, Color(1, 0, 0, 0))
	add_crowd()
	crowd.set_instance_style(1, lined(Color.MAGENTA))
	for shift: float in [0.25, -0.375]:
		material.set_shader_parameter(&"shift", shift)
		var picture: Picture = await shoot()
		expect_square(picture, LINE, Vector3(-3, 0, 0), 22, "the first's line")
		expect_square(picture, Color.MAGENTA, Vector3(3, shift, 0), 22, "the second's line")


func test_a_crowd_of_billboards() -> void:
	add_cubes([Vector3(0, 0, -3), Vector3(0.5, 0.5, 0), Vector3(3, 0, 0)], 1.0)
	(many.material_override as BaseMaterial3D).billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED
	add_crowd()
	crowd.set_instance_style(0, lined(Color.CYAN))
	crowd.set_instance_style(1, lined(Color.MAGENTA))
	var picture: Picture = await shoot()
	expect_square(picture, Color.CYAN, Vector3.ZERO, 22, "the first's line")
	expect_square(picture, Color.MAGENTA, Vector3(0.5, 0.5, 0), 22, "the second's line")
	expect_square(picture, LINE, Vector3(3, 0, 0), 22, "the third's line")
	crowd.free()
	expect_none(await shoot(), LINE, "line when the node is gone")
