extends Node3D
## Looks for each effect in the exported game's own picture, which is from straight above.

var _picture: Image


func _ready() -> void:
	var ground: DepthFXGround = $Floor/Ground
	var ball: Node3D = $Ball
	var dent_at: Vector3 = ball.position
	await _wait(12)
	ball.position = Vector3(3, 3, -1.5)
	await _wait(12)
	_picture = get_viewport().get_texture().get_image()
	_picture.save_png(OS.get_cmdline_user_args()[0])
	var dent: float = ground.query(dent_at).get("dent", 0.0)
	var sunny_wall: float = _color_at(dent_at + Vector3(-0.25, 0, 0)).get_luminance()
	var shaded_wall: float = _color_at(dent_at + Vector3(0.25, 0, 0)).get_luminance()
	var found: Dictionary[String, bool] = {
		"a release build": OS.has_feature("template_release"),
		"the fill under the roof": _is(Vector3(-2.25, 0, 1.5), Color.RED),
		"no fill in the open": not _is(Vector3(-1.75, 0, 1.5), Color.RED),
		"the outline": _is(Vector3(-1.44, 0, 1.5), Color.GREEN),
		"the hole in the awning": _is(Vector3(-2.5, 0, -1.5), Color.YELLOW),
		"the rest of the awning": _is(Vector3(-3.2, 0, -1.5), Color.CYAN),
		"overlap over the rock": _is(Vector3(1.5, 0, 1.5), Color.MAGENTA),
		"no overlap beside it": _is(Vector3(2.5, 0, 1.5), Color.BLUE),
		"the ball's dent": absf(dent - 0.2) < 0.01,
		"its light and shade": sunny_wall > shaded_wall + 0.1,
	}
	for what: String in found:
		print("found " if found[what] else "MISSING ", what)
	print("finished")
	get_tree().quit(1 if false in found.values() else 0)


func _wait(frames: int) -> void:
	for frame: int in frames:
		await RenderingServer.frame_post_draw


func _color_at(point: Vector3) -> Color:
	return _picture.get_pixelv(get_viewport().get_camera_3d().unproject_position(point))


func _is(point: Vector3, expected: Color) -> bool:
	var off: Color = _color_at(point) - expected
	return Vector3(off.r, off.g, off.b).length() < 0.1
