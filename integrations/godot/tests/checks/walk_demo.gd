extends SceneTree
## Plays the demo by its keys: through the snow and behind the wall, and then visits the hut.
## Run it with --fixed-fps.
##
##     godot --script walk_demo.gd -- PICTURE


func _initialize() -> void:
	var demo: Node = (load("res://demo.tscn") as PackedScene).instantiate()
	root.add_child(demo)
	root.scaling_3d_scale = 0.25
	var player: Node3D = demo.get_node(^"Player")
	var snow: DepthFXGround = demo.get_node(^"Snowfield/Ground")
	var label: Label = demo.get_node(^"Label")
	var path: Array[Vector3] = []
	for leg: Array in [[KEY_W, 0.85], [KEY_D, 1.1], [KEY_K, 0.1], [KEY_N, 0.1], [KEY_N, 0.1], [KEY_L, 0.1]]:
		var key: Key = leg[0]
		var seconds: float = leg[1]
		_send(key, true)
		for tick: int in roundi(seconds * Engine.physics_ticks_per_second):
			await physics_frame
			path.append(player.global_position)
		_send(key, false)
	await create_timer(0.5).timeout
	root.scaling_3d_scale = 1.0
	await RenderingServer.frame_post_draw
	var dented: int = path.filter(_is_dented.bind(snow)).size()
	if dented < 10 or not label.text.contains("Hidden."):
		push_error("%d places of the path are dented, and the label says: %s" % [dented, label.text])
	var yard: DepthFXGround = demo.get_node(^"Yard/Ground")
	var van: Node3D = demo.get_node(^"Van")
	var rut: float = yard.query(van.to_global(Vector3(0.72, 0, 0.4))).get("dent", 0.0)
	var between: float = yard.query(van.global_position).get("dent", NAN)
	if rut < 0.05 or not between < 0.01:
		push_error("the van's rut is %s deep, and the snow under its middle %s" % [rut, between])
	root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
	await _visit_hut(demo, player)
	print("finished")
	quit()


func _visit_hut(demo: Node, player: Node3D) -> void:
	root.scaling_3d_scale = 0.25
	player.global_position = (demo.get_node(^"Hut") as Node3D).global_position * Vector3(1, 0, 1)
	for frame: int in 10:
		OS.delay_msec(30)
		await process_frame
	var camera: Camera3D = root.get_camera_3d()
	if not DepthFXCuttable.is_cut(camera, (player.global_position + Vector3.UP).lerp(camera.global_position, 0.3)):
		push_error("the hut does not open round the player")


static func _is_dented(point: Vector3, snow: DepthFXGround) -> bool:
	var dent: float = snow.query(point + Vector3.RIGHT * 0.12).get("dent", 0.0)
	return dent > 0.05


static func _send(key: Key, pressed: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)
