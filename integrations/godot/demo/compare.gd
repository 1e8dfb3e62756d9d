extends SceneTree
## Godot's own X-Ray and Outline beside depthfx: one picture, then what each costs a frame.
##
##     godot --script compare.gd -- PICTURE [FRAMES]

enum Effect { NONE, X_RAY, OUTLINE, DEPTHFX }

const Walker := preload("walker.gd")

const TITLES: Array[String] = ["no effect", "Godot's X-Ray", "Godot's Outline", "depthfx"]
const PANEL: Vector2i = Vector2i(420, 380)
const COLORS: Array[Color] = [Color(0.1, 0.6, 1.0), Color(1.0, 0.35, 0.1)]

## Shared between figures, as a game would.
var _stencil_materials: Dictionary[Array, Material] = {}
var _coats: Array[Material] = [_plain(COLORS[0].darkened(0.45)), _plain(COLORS[1].darkened(0.45))]


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var frames: int = int(arguments[1]) if arguments.size() > 1 else 60
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	physics_interpolation = false
	await process_frame
	var picture: Image = Image.create_empty(PANEL.x * 3, PANEL.y, false, Image.FORMAT_RGB8)
	for effect: Effect in [Effect.X_RAY, Effect.OUTLINE, Effect.DEPTHFX]:
		var panel: Image = await _draw_panel(effect)
		panel.convert(Image.FORMAT_RGB8)
		picture.blit_rect(panel, Rect2i(0, 0, PANEL.x - 3, PANEL.y), Vector2i(PANEL.x * (effect - 1), 0))
	picture.save_png(arguments[0])
	print("Milliseconds a frame at %s, median" % root.size)
	print("| figures | %s |" % " | ".join(TITLES))
	for figures: int in [1, 8, 64]:
		var cells: PackedStringArray = [str(figures)]
		for effect: Effect in Effect.values():
			cells.append(await _time(effect, figures, frames))
		print("| %s |" % " | ".join(cells))
	quit()


func _draw_panel(effect: Effect) -> Image:
	var view: SubViewport = _new_view(PANEL, Vector3(0.2, 1.6, 4.8), Vector3(0.1, 0.85, 0))
	view.msaa_3d = Viewport.MSAA_4X
	_add_box(view, Vector3(1.7, 2.4, 0.2), Vector3(-0.72, 1.2, 1.0), Color(0.62, 0.58, 0.54))
	_add_figure(view, Vector3(-0.85, -0.05, 0.2), effect, 0)
	_add_figure(view, Vector3(-0.3, -0.05, -0.7), effect, 1)
	_add_figure(view, Vector3(0.7, -0.05, -0.2), effect, 0)
	var crate: MeshInstance3D = _add_box(view, Vector3.ONE * 0.45, Vector3(1.25, 0.2, 1.0), Color.PERU)
	crate.rotation.y = 0.6
	_mark(crate, effect, COLORS[1])
	var label: Label = Label.new()
	label.text = TITLES[effect]
	label.position = Vector2(10, 6)
	label.modulate = Color.BLACK
	view.add_child(label)
	await _wait(3)
	var image: Image = view.get_texture().get_image()
	view.free()
	return image


## Figures are about a ninth of the picture tall, and every other one is behind a wall.
func _time(effect: Effect, figures: int, frames: int) -> String:
	var view: SubViewport = _new_view(root.size, Vector3(0, 11, 16), Vector3.ZERO)
	for i: int in figures:
		var at: Vector3 = Vector3((i % 8 - 3.5) * 2.4, 0, 5.0 - (i >> 3) * 2.2)
		_add_figure(view, at, effect, i % 2)
		if i % 2 == 0:
			_add_box(view, Vector3(1.2, 1.8, 0.1), at + Vector3(0, 0.9, 0.6), Color.GRAY)
	await _wait(mini(frames, 20))
	var times: Array[int] = []
	for frame: int in frames:
		var start: int = Time.get_ticks_usec()
		await RenderingServer.frame_post_draw
		times.append(Time.get_ticks_usec() - start)
	view.free()
	times.sort()
	return "%.2f" % (times[frames >> 1] / 1000.0)


func _wait(frames: int) -> void:
	for frame: int in frames:
		await RenderingServer.frame_post_draw


func _new_view(size: Vector2i, eye: Vector3, target: Vector3) -> SubViewport:
	var view: SubViewport = SubViewport.new()
	view.size = size
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	var camera: Camera3D = Camera3D.new()
	view.add_child(camera)
	camera.fov = 40.0
	camera.look_at_from_position(eye, target)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.7, 0.78, 0.87)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.6, 0.63, 0.7)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation = Vector3(-0.8, 0.5, 0)
	view.add_child(sun)
	_add_box(view, Vector3(80, 1, 80), Vector3(0, -0.5, 0), Color(0.36, 0.45, 0.28))
	return view


func _add_box(view: Node, size: Vector3, at: Vector3, color: Color) -> MeshInstance3D:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = size
	mesh.material = _plain(color)
	var box: MeshInstance3D = MeshInstance3D.new()
	box.mesh = mesh
	box.position = at
	view.add_child(box)
	return box


func _add_figure(view: Node, at: Vector3, effect: Effect, team: int) -> void:
	var figure: Walker = (load("res://walker.tscn") as PackedScene).instantiate()
	figure.coat = _coats[team]
	figure.position = at
	figure.rotation.y = 0.8
	view.add_child(figure)
	figure.set_physics_process(false)
	figure.pose(0.1, 0.8)
	_mark(figure, effect, COLORS[team])


func _mark(subject: Node, effect: Effect, color: Color) -> void:
	if effect == Effect.DEPTHFX:
		var highlight: DepthFXHighlight = DepthFXHighlight.new()
		highlight.style = DepthFXStyle.new()
		highlight.style.fill_color = Color(color, 0.5)
		highlight.style.outline_color = color
		highlight.style.outline_hidden_color = color
		highlight.style.outline_width = 3.0
		subject.add_child(highlight)
	elif effect != Effect.NONE:
		var parts: Array[Node] = subject.find_children("*", "MeshInstance3D")
		if subject is MeshInstance3D:
			parts.append(subject)
		for part: MeshInstance3D in parts:
			part.material_override = _with_stencil(part.get_active_material(0), effect, color)


func _with_stencil(own: Material, effect: Effect, color: Color) -> Material:
	var key: Array = [(own as BaseMaterial3D).albedo_color, effect, color]
	if _stencil_materials.has(key):
		return _stencil_materials[key]
	var material: BaseMaterial3D = own.duplicate()
	_stencil_materials[key] = material
	var x_ray: bool = effect == Effect.X_RAY
	material.stencil_mode = BaseMaterial3D.STENCIL_MODE_XRAY if x_ray else BaseMaterial3D.STENCIL_MODE_OUTLINE
	material.stencil_color = Color(color, 0.5 if x_ray else 1.0)
	material.stencil_outline_thickness = 0.028
	return material


static func _plain(color: Color) -> StandardMaterial3D:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.albedo_color = color
	return material
