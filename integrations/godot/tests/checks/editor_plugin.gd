@tool
extends EditorPlugin
## Opens the stored scene in the editor, looks at its 3D view, and saves it again.

const SCENE: String = "res://stored/0.1.tscn"


func _ready() -> void:
	await _wait(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _wait(1)
	await _wait(10)
	var before: String = FileAccess.get_file_as_string(SCENE)
	EditorInterface.open_scene_from_path(SCENE)
	EditorInterface.set_main_screen_editor("3D")
	await _wait(5)
	var scene: Node = EditorInterface.get_edited_scene_root()
	await _check_view(scene)
	_check_warnings(scene)
	EditorInterface.save_scene()
	var after: String = FileAccess.get_file_as_string(SCENE)
	for section: String in ["[node ", "[sub_resource ", "[ext_resource ", "[connection "]:
		_expect(before.count(section) == after.count(section), "saving changed the %s sections" % section)
	_expect(before != after, "the scene was not saved")
	print("finished")
	var editor: Node = EditorInterface.get_base_control().get_parent()
	editor.notification.call_deferred(NOTIFICATION_WM_CLOSE_REQUEST)


func _check_view(scene: Node) -> void:
	var shown: PackedByteArray = await _look()
	get_viewport().get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
	for path: NodePath in [^"Floor/Ground", ^"Pond", ^"Hero/Highlight"]:
		var node: Node3D = scene.get_node(path)
		node.hide()
		var changed: bool = await _look() != shown
		node.show()
		_expect(changed, "%s does not show" % path)


func _check_warnings(scene: Node) -> void:
	for path: NodePath in [^"Floor/Ground", ^"Hero/Highlight", ^"Hero/Presser"]:
		var node: Node = scene.get_node(path)
		var placed: PackedStringArray = node.call(&"_get_configuration_warnings")
		_expect(placed.is_empty(), "%s warns: %s" % [path, placed])
		var empty: Node3D = Node3D.new()
		empty.add_child(node.duplicate())
		var astray: PackedStringArray = empty.get_child(0).call(&"_get_configuration_warnings")
		_expect(astray.size() == 1 and astray[0].contains("child of"), "%s astray warns: %s" % [path, astray])
		empty.free()


func _look() -> PackedByteArray:
	await _wait(3)
	RenderingServer.force_draw()
	return EditorInterface.get_editor_viewport_3d().get_texture().get_image().get_data()


func _wait(frames: int) -> void:
	for frame: int in frames:
		await get_tree().process_frame


func _expect(holds: bool, claim: String) -> void:
	if not holds:
		push_error(claim)
