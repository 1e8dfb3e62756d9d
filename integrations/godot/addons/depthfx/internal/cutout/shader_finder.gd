@tool
@static_unload
extends Node
## Finds the shader that Godot has written for a BaseMaterial3D. No method returns it, but
## inspect_native_shader_code hands it to the nodes of a group, in a deferred call. In the editor that
## would open a window.

const ShaderFinder := preload("shader_finder.gd")

const GROUP: StringName = &"_native_shader_source_visualizer"

static var _shared_id: int = 0

var _receiver: Callable


## `receiver` takes the shader's RID, before the next frame.
static func find(material: BaseMaterial3D, receiver: Callable) -> void:
	if not is_instance_id_valid(_shared_id):
		var made: ShaderFinder = ShaderFinder.new()
		(Engine.get_main_loop() as SceneTree).root.add_child(made, false, Node.INTERNAL_MODE_BACK)
		_shared_id = made.get_instance_id()
	var finder: ShaderFinder = instance_from_id(_shared_id)
	finder.expect.call_deferred(receiver)
	finder.add_to_group(GROUP)
	material.inspect_native_shader_code()
	finder.remove_from_group(GROUP)


func expect(receiver: Callable) -> void:
	_receiver = receiver


func _inspect_shader(shader: RID) -> void:
	if _receiver.is_valid():
		_receiver.call(shader)
