@tool
extends RefCounted
## A compute shader, on Forward+ and Mobile. Its source is GLSL in an include file, which Godot loads
## on every renderer, and it shares includes with the shaders in Godot's own language.

const Constants := preload("../generated/addon_constants.gd")
const Program := preload("program.gd")
const Source := preload("../source.gd")

## What Godot's language has built in. A varying becomes a global.
const PRELUDE: String = """#version 450
#define IN_COMPUTE
#define CURRENT_RENDERER 1
#define RENDERER_COMPATIBILITY 0
#define TAU 6.28318530718
#define varying
#define flat
"""

var _device: RenderingDevice = RenderingServer.get_rendering_device()
var _shader: RID
var _pipeline: RID
var _sampler: RID


## Compiling takes long, so the main loop keeps each program for the times when nothing is marked.
static func of(include: ShaderInclude) -> Program:
	var key: StringName = "_depthfx_" + include.resource_path.get_file().get_basename()
	if not Engine.get_main_loop().has_meta(key):
		Engine.get_main_loop().set_meta(key, Program.new(include))
	return Engine.get_main_loop().get_meta(key)


static func is_available() -> bool:
	return RenderingServer.get_rendering_device() != null


func _init(include: ShaderInclude) -> void:
	var source: RDShaderSource = RDShaderSource.new()
	source.source_compute = PRELUDE + Source.expand(include.code, include.resource_path)
	_shader = _device.shader_create_from_spirv(_device.shader_compile_spirv_from_source(source))
	_pipeline = _device.compute_pipeline_create(_shader)
	_sampler = _device.sampler_create(RDSamplerState.new())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_device.free_rid(_shader)
		_device.free_rid(_sampler)


## The textures are the device's, and are bound in order: those that it reads, then those that it writes.
func run(read: Array[RID], written: Array[RID], constants: PackedByteArray, pixels: Vector2i) -> void:
	var uniforms: Array[RDUniform] = []
	for texture: RID in read + written:
		var uniform: RDUniform = RDUniform.new()
		uniform.binding = uniforms.size()
		if uniforms.size() < read.size():
			uniform.uniform_type = RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE
			uniform.add_id(_sampler)
		else:
			uniform.uniform_type = RenderingDevice.UNIFORM_TYPE_IMAGE
		uniform.add_id(texture)
		uniforms.append(uniform)
	var groups: Vector2i = (Vector2(pixels) / Constants.GROUP_SIDE).ceil()
	var list: int = _device.compute_list_begin()
	_device.compute_list_bind_compute_pipeline(list, _pipeline)
	_device.compute_list_bind_uniform_set(list, UniformSetCacheRD.get_cache(_shader, 0, uniforms), 0)
	_device.compute_list_set_push_constant(list, constants, constants.size())
	_device.compute_list_dispatch(list, groups.x, groups.y, 1)
	_device.compute_list_end()
