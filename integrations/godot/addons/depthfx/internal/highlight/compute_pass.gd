@tool
extends CompositorEffect
## Runs a program over an image that Godot has just drawn, as a step of that camera's frame.

const Program := preload("program.gd")

## Takes the camera's RenderSceneBuffersRD, and returns the device's texture that is read last.
var pick: Callable
## Textures of the RenderingServer.
var read: Array[RID]
var written: Array[RID]
var constants: PackedByteArray
var pixels: Vector2i

var _program: Program


func _init(source: ShaderInclude) -> void:
	_program = Program.of(source)


func _render_callback(_type: int, data: RenderData) -> void:
	var drawn: RID = pick.call(data.get_render_scene_buffers())
	if not drawn.is_valid():
		return
	var inputs: Array[RID] = []
	for texture: RID in read:
		inputs.append(RenderingServer.texture_get_rd_texture(texture))
	inputs.append(drawn)
	_program.run(inputs, written, constants, pixels)
