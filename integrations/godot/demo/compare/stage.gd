extends SubViewport
## A meadow on which figures and boxes are marked with one effect.

enum Effect { NONE, X_RAY, OUTLINE, DEPTHFX }
enum Motion { NONE, CAMERA, WALKING }

const Walker := preload("../walker.gd")

const COLORS: Array[Color] = [Color(0.1, 0.6, 1.0), Color(1.0, 0.35, 0.1)]

var effect: Effect = Effect.NONE
var motion: Motion = Motion.NONE
var meadow: MeshInstance3D
var figures: Array[Walker] = []
var highlights: Array[DepthFXHighlight] = []

## Shared between figures, as in a game.
var _stencil_materials: Dictionary[Array, Material] = {}
var _coats: Array[Material] = [_plain(COLORS[0].darkened(0.45)), _plain(COLORS[1].darkened(0.45))]


func _init(shown: Effect, pixels: Vector2i, eye: Vector3, target: Vector3) -> void:
	effect = shown
	size = pixels
	own_world_3d = true
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var camera: Camera3D = Camera3D.new()
	add_child(camera)
	camera.fov = 40.0
	camera.transform = Transform3D(Basis.looking_at(target - eye), eye)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.7, 0.78, 0.87)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.6, 0.63, 0.7)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation = Vector3(-0.8, 0.5, 0)
	add_child(sun)
	meadow = add_box(Vector3(80, 1, 80), Vector3(0, -0.5, 0), Color(0.36, 0.45, 0.28))


## The camera sways, or each figure walks round a small circle.
func _process(delta: float) -> void:
	if motion == Motion.CAMERA:
		get_camera_3d().h_offset = 0.5 * sin(Time.get_ticks_msec() / 500.0) + 1e-4 * (Engine.get_process_frames() % 2)
	if motion != Motion.WALKING:
		return
	for figure: Walker in figures:
		figure.rotate_y(4.0 * delta)
		figure.translate_object_local(Vector3.BACK * delta)
		figure.pose(figure.rotation.y / TAU, 1.0)


func add_box(extents: Vector3, at: Vector3, color: Color) -> MeshInstance3D:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = extents
	mesh.material = _plain(color)
	var box: MeshInstance3D = MeshInstance3D.new()
	box.mesh = mesh
	box.position = at
	add_child(box)
	return box


func add_figure(at: Vector3, team: int) -> void:
	var figure: Walker = (load("res://walker.tscn") as PackedScene).instantiate()
	figure.coat = _coats[team]
	figure.position = at
	figure.rotation.y = 0.8
	add_child(figure)
	figure.set_physics_process(false)
	figure.pose(0.1, 0.8)
	figures.append(figure)
	mark(figure, COLORS[team])


## Capsules in one MultiMesh.
func add_army(columns: int, rows: int) -> void:
	var body: CapsuleMesh = CapsuleMesh.new()
	body.radius = 0.35
	body.radial_segments = 12
	body.rings = 2
	body.material = _coats[0]
	var army: MultiMeshInstance3D = MultiMeshInstance3D.new()
	army.multimesh = MultiMesh.new()
	army.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	army.multimesh.mesh = body
	army.multimesh.instance_count = columns * rows
	for i: int in columns * rows:
		var cell: Vector3 = Vector3(i % columns - (columns - 1) / 2.0, 0, floorf(i / float(columns)) - (rows - 1) / 2.0)
		army.multimesh.set_instance_transform(i, Transform3D(Basis.IDENTITY, cell * 1.4 + Vector3.UP))
	add_child(army)
	if effect == Effect.DEPTHFX:
		var crowd: DepthFXCrowd = DepthFXCrowd.new()
		army.add_child(crowd)
		for i: int in columns * rows:
			crowd.set_instance_style(i, _style_in(Color.from_hsv(fmod(i * 0.618, 1.0), 0.8, 1.0)))
	elif effect != Effect.NONE:
		army.material_override = _with_stencil(body.material, COLORS[0])


func mark(subject: Node, color: Color) -> void:
	if effect == Effect.DEPTHFX:
		var highlight: DepthFXHighlight = DepthFXHighlight.new()
		highlight.style = _style_in(color)
		subject.add_child(highlight)
		highlights.append(highlight)
	elif effect != Effect.NONE:
		var parts: Array[Node] = subject.find_children("*", "MeshInstance3D")
		if subject is MeshInstance3D:
			parts.append(subject)
		for part: MeshInstance3D in parts:
			part.material_override = _with_stencil(part.get_active_material(0), color)


func _with_stencil(own: Material, color: Color) -> Material:
	var key: Array = [(own as BaseMaterial3D).albedo_color, color]
	if _stencil_materials.has(key):
		return _stencil_materials[key]
	var material: BaseMaterial3D = own.duplicate()
	_stencil_materials[key] = material
	var x_ray: bool = effect == Effect.X_RAY
	material.stencil_mode = BaseMaterial3D.STENCIL_MODE_XRAY if x_ray else BaseMaterial3D.STENCIL_MODE_OUTLINE
	material.stencil_color = Color(color, 0.5 if x_ray else 1.0)
	material.stencil_outline_thickness = 0.028
	return material


static func _style_in(color: Color) -> DepthFXStyle:
	var style: DepthFXStyle = DepthFXStyle.new()
	style.fill_color = Color(color, 0.5)
	style.outline_color = color
	style.outline_hidden_color = color
	style.outline_width = 3.0
	return style


static func _plain(color: Color) -> StandardMaterial3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = color
	return material
