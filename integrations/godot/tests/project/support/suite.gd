extends SubViewport
## The stage of one test: a world of its own, with unlit things in colours that a test can count.

const Log := preload("log.gd")
const Picture := preload("picture.gd")

const SKY: Color = Color.BLACK
const WALL: Color = Color(0.5, 0.5, 0.5)
const FLOOR: Color = Color(0.0, 0.5, 0.5)
const BODY: Color = Color.BLUE
const FILL: Color = Color.RED
const LINE: Color = Color.GREEN
const HIDDEN_LINE: Color = Color.YELLOW

var failures: Array[String] = []
var checks: int = 0
var picture_path: String
var engine_log: Log
var camera: Camera3D = Camera3D.new()
## Where a subject enters the ground, a pixel of that may count as the subject.
var contact_slack: float = 0.0

var _pictures: int = 0


static func unlit(color: Color) -> StandardMaterial3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	return material


static func shader(code: String) -> ShaderMaterial:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type spatial;\n" + code
	return material


func _init() -> void:
	size = Vector2i(200, 150)
	own_world_3d = true
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = SKY
	camera.fov = 45.0
	camera.position = Vector3(0, 0, 5)
	add_child(camera)


func add_mesh(mesh: Mesh, at: Vector3, color: Color, parent: Node = self) -> MeshInstance3D:
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = at
	instance.material_override = unlit(color)
	parent.add_child(instance)
	return instance


func add_box(extents: Vector3, at: Vector3, color: Color, parent: Node = self) -> MeshInstance3D:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = extents
	return add_mesh(mesh, at, color, parent)


func add_ball(radius: float, at: Vector3, color: Color, parent: Node = self) -> MeshInstance3D:
	var mesh: SphereMesh = SphereMesh.new()
	mesh.radius = radius
	mesh.height = 2.0 * radius
	mesh.radial_segments = 32
	mesh.rings = 16
	return add_mesh(mesh, at, color, parent)


## Covers the whole view, between the camera and the origin.
func add_wall() -> MeshInstance3D:
	return add_box(Vector3(20, 20, 0.1), Vector3(0, 0, 2), WALL)


## One pane of a split screen, which shows this world.
func add_pane(eye: Vector3) -> SubViewport:
	var container: SubViewportContainer = SubViewportContainer.new()
	var pane: SubViewport = SubViewport.new()
	var follower: Camera3D = camera.duplicate()
	follower.position = eye
	pane.size = size
	pane.msaa_3d = msaa_3d
	pane.add_child(follower)
	container.add_child(pane)
	add_child(container)
	return pane


func mark(subject: Node, width: float = 3.0) -> DepthFXHighlight:
	var highlight: DepthFXHighlight = DepthFXHighlight.new()
	highlight.style = DepthFXStyle.new()
	highlight.style.fill_color = FILL
	highlight.style.outline_color = LINE
	highlight.style.outline_hidden_color = HIDDEN_LINE
	highlight.style.outline_width = width
	subject.add_child(highlight)
	return highlight


## The very next frame.
func shoot(viewport: Viewport = self) -> Picture:
	await RenderingServer.frame_post_draw
	var image: Image = viewport.get_texture().get_image()
	if picture_path:
		_pictures += 1
		image.save_png("%s-%d.png" % [picture_path, _pictures])
	await get_tree().process_frame
	return Picture.new(image)


func wait_frames(frames: int) -> void:
	for frame: int in frames:
		await get_tree().process_frame


func expect(holds: bool, claim: String) -> void:
	checks += 1
	if not holds:
		failures.append(claim)


func expect_near(found: float, wanted: float, tolerance: float, what: String) -> void:
	expect(absf(found - wanted) <= tolerance, "%s is %s, not %s" % [what, found, wanted])


func expect_color(picture: Picture, point: Vector3, color: Color, what: String) -> void:
	var found: Color = picture.image.get_pixelv(Vector2i(camera.unproject_position(point)))
	expect(Picture.same(found, color), "%s is %s, not %s" % [what, found, color])


func expect_none(picture: Picture, color: Color, what: String) -> void:
	expect_near(picture.count(color), 0, 0, "the number of pixels of " + what)


## The pixels of `line` are exactly those within `width` of the pixels of `body`. The pixels on
## an edge are blends, so a band of one more pixel, 1.5 along a diagonal, may go either way. How well
## they blend is for smoothness.gd.
func expect_outline(picture: Picture, body: Color, line: Color, width: float = 3.0) -> void:
	var slack: float = contact_slack + 1.5
	var distances: Dictionary[Vector2i, float] = picture.distances_from(body, ceili(width) + 3)
	var missing: int = 0
	var stray: int = 0
	for pixel: Vector2i in distances:
		if distances[pixel] > slack and distances[pixel] <= width - slack / 2.0:
			missing += int(not Picture.same(picture.image.get_pixelv(pixel), line))
	for pixel: Vector2i in picture.pixels_of(line):
		stray += int(not distances.has(pixel) or distances[pixel] >= width + 1.0 + slack)
	# Two draws of a mesh may differ by a lone pixel on an edge, and the line then by a few.
	var allowed: float = 3.0 * width
	expect(picture.count(body) > 20, "the subject is not in the picture")
	expect(missing + stray <= allowed, "the line lacks %d pixels and has %d too many" % [missing, stray])
