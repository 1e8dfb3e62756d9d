extends SceneTree
## Godot's own X-Ray and Outline beside depthfx: one picture, then what each costs a frame.
##
##     godot --script compare/compare.gd -- PICTURE [SECONDS A CASE [PIXELS HIGH [MOST FIGURES]]]

const Stage := preload("stage.gd")

const TITLES: Array[String] = ["no effect", "Godot's X-Ray", "Godot's Outline", "depthfx"]
const MOTIONS: Array[String] = ["still", "under a moving camera", "walking"]
const PANEL: Vector2i = Vector2i(420, 380)

var _seconds: float = 1.0
var _size: Vector2i = Vector2i(1920, 1080)
var _crowds: Array[int] = [1, 8, 64, 256]


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	if arguments.size() > 1:
		_seconds = float(arguments[1])
	if arguments.size() > 2:
		_size = Vector2i(Vector2(16.0 / 9.0, 1.0) * int(arguments[2]))
	if arguments.size() > 3:
		_crowds = _crowds.filter(func(figures: int) -> bool: return figures <= int(arguments[3]))
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	physics_interpolation = false
	# A tick would take the deferred calls that belong to a frame's time.
	Engine.physics_ticks_per_second = 1
	Engine.max_physics_steps_per_frame = 1
	await process_frame
	root.disable_3d = true
	await _draw_picture(arguments[0])
	if _seconds > 0.0:
		await _warm_up()
		await _time_highlights()
		await _time_instances()
		await _time_readbacks()
	print("finished")
	quit()


func _draw_picture(path: String) -> void:
	var picture: Image = Image.create_empty(PANEL.x * 3, PANEL.y, false, Image.FORMAT_RGB8)
	for effect: Stage.Effect in [Stage.Effect.X_RAY, Stage.Effect.OUTLINE, Stage.Effect.DEPTHFX]:
		var stage: Stage = Stage.new(effect, PANEL, Vector3(0.2, 1.6, 4.8), Vector3(0.1, 0.85, 0))
		root.add_child(stage)
		stage.msaa_3d = Viewport.MSAA_4X
		stage.add_box(Vector3(1.7, 2.4, 0.2), Vector3(-0.72, 1.2, 1.0), Color(0.62, 0.58, 0.54))
		stage.add_figure(Vector3(-0.85, -0.05, 0.0), 0)
		stage.add_figure(Vector3(-0.45, -0.05, -0.9), 1)
		stage.add_figure(Vector3(0.7, -0.05, -0.2), 0)
		var crate: Node3D = stage.add_box(Vector3.ONE * 0.45, Vector3(1.25, 0.2, 1.0), Color.PERU)
		crate.rotation.y = 0.6
		stage.mark(crate, Stage.COLORS[1])
		var label: Label = Label.new()
		label.text = TITLES[effect]
		label.position = Vector2(10, 6)
		label.modulate = Color.BLACK
		stage.add_child(label)
		var panel: Image = await _finish_frames(stage, 3)
		panel.convert(Image.FORMAT_RGB8)
		picture.blit_rect(panel, Rect2i(0, 0, PANEL.x - 3, PANEL.y), Vector2i(PANEL.x * (effect - 1), 0))
		stage.free()
	picture.save_png(path)


## Godot compiles shaders in the background, which would slow the first case of each kind.
func _warm_up() -> void:
	for effect: Stage.Effect in [Stage.Effect.NONE, Stage.Effect.X_RAY, Stage.Effect.DEPTHFX]:
		var stage: Stage = _new_crowd(effect, 1)
		stage.add_army(2, 2)
		await create_timer(2.0 * _seconds).timeout
		await _finish_frames(stage, 1)
		stage.free()


func _time_highlights() -> void:
	print("Mean milliseconds added to a frame at %s, and in brackets to the main thread's work before drawing" % _size)
	print("| figures | the frame with no effect | Godot's X-Ray | depthfx |")
	for motion: Stage.Motion in Stage.Motion.values():
		for figures: int in _crowds:
			var times: Array[Vector2] = []
			for effect: Stage.Effect in [Stage.Effect.NONE, Stage.Effect.X_RAY, Stage.Effect.DEPTHFX]:
				var stage: Stage = _new_crowd(effect, figures)
				stage.motion = motion
				times.append(await _time(stage))
				stage.free()
			_print_row("%d %s" % [figures, MOTIONS[motion]], times)


func _time_instances() -> void:
	for motion: Stage.Motion in [Stage.Motion.NONE, Stage.Motion.CAMERA]:
		var times: Array[Vector2] = []
		for effect: Stage.Effect in [Stage.Effect.NONE, Stage.Effect.X_RAY, Stage.Effect.DEPTHFX]:
			var stage: Stage = Stage.new(effect, _size, Vector3(0, 33, 48), Vector3.ZERO)
			root.add_child(stage)
			stage.motion = motion
			stage.add_army(40, 25)
			for row: int in 5:
				stage.add_box(Vector3(56, 1.8, 0.1), Vector3(0, 0.9, 7.0 * row - 13.3), Color.GRAY)
			times.append(await _time(stage))
			stage.free()
		_print_row("1,000 instances %s, a style each" % MOTIONS[motion], times)


func _time_readbacks() -> void:
	var stage: Stage = _new_crowd(Stage.Effect.DEPTHFX, 8)
	var times: Array[Vector2] = [await _time(stage)]
	for highlight: DepthFXHighlight in stage.highlights:
		highlight.hidden_changed.connect(func(_is_hidden: bool) -> void: pass)
	_print_row("hidden_changed on 8 highlights", times + [await _time(stage)])
	stage.free()
	var figures: int = mini(50, _crowds[-1])
	stage = _new_crowd(Stage.Effect.NONE, figures)
	stage.motion = Stage.Motion.WALKING
	times = [await _time(stage)]
	stage.meadow.add_child(DepthFXGround.new())
	times.append(await _time(stage))
	_print_row("snow that fills the view", times)
	var pressers: Array[DepthFXPresser] = []
	for figure: Node3D in stage.figures:
		pressers.append(DepthFXPresser.new())
		figure.add_child(pressers[-1])
	# Captures come 60 times a second, so in a faster frame they would look cheaper than they are.
	Engine.max_fps = 60
	times = [times[1], await _time(stage)]
	print("| %d walking pressers, at 60 frames a second | (%.2f) |" % [figures, times[1].y - times[0].y])
	for presser: DepthFXPresser in pressers:
		var collider: CollisionShape3D = CollisionShape3D.new()
		collider.shape = SphereShape3D.new()
		(collider.shape as SphereShape3D).radius = 0.3
		collider.position.y = 0.3
		presser.add_sibling(collider)
		presser.use_collision_shapes = true
	print("| the same with collision shapes | (%.2f) |" % ((await _time(stage)).y - times[0].y))
	Engine.max_fps = 0
	stage.free()


## The first time is printed as it is, and the others less that.
static func _print_row(title: String, times: Array) -> void:
	var plain: Vector2 = times[0]
	var cells: PackedStringArray = [title, "%.2f (%.2f)" % [plain.x, plain.y]]
	for time: Vector2 in times.slice(1):
		cells.append("%.2f (%.2f)" % [time.x - plain.x, time.y - plain.y])
	print("| %s |" % " | ".join(cells))


## Up to 64 figures are about a ninth of the picture tall, and more half that. Every other one is behind a wall.
func _new_crowd(effect: Stage.Effect, figures: int) -> Stage:
	var side: int = 8 if figures <= 64 else 16
	var stage: Stage = Stage.new(effect, _size, Vector3(0, 11, 16) * side / 8.0, Vector3.ZERO)
	root.add_child(stage)
	for i: int in figures:
		var at: Vector3 = Vector3((i % side - (side - 1) / 2.0) * 2.1, 0, side / 2.0 - floorf(i / float(side)) * 2.2)
		stage.add_figure(at, i % 2)
		if i % 2 == 0:
			stage.add_box(Vector3(1.2, 1.8, 0.1), at + Vector3(0, 0.9, 0.6), Color.GRAY)
	return stage


## Milliseconds a frame: in all, and from the start of its processing to that of its drawing.
func _time(stage: Stage) -> Vector2:
	# A frame that is held to 60 a second must run longer to give as good a mean.
	var seconds: float = _seconds * (5.0 if Engine.max_fps > 0 else 1.0)
	await _finish_frames(stage, 2)
	await create_timer(0.25 * seconds).timeout
	# Until the GPU's queue is full, frames look free.
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	var start: int = Time.get_ticks_usec()
	var scripts: int = 0
	var frames: int = 0
	while Time.get_ticks_usec() - start < seconds * 1e6:
		# A limit on the frame rate sleeps before this.
		await process_frame
		scripts -= Time.get_ticks_usec()
		# The add-on listens to this too, and was first.
		await RenderingServer.frame_pre_draw
		scripts += Time.get_ticks_usec()
		await RenderingServer.frame_post_draw
		frames += 1
	return Vector2(Time.get_ticks_usec() - start, scripts) / (1000.0 * frames)


## Reading the picture waits for the GPU.
func _finish_frames(stage: Stage, frames: int) -> Image:
	for frame: int in frames:
		await RenderingServer.frame_post_draw
	return stage.get_texture().get_image()
