extends CompositorEffect
## Copies the depth that Godot hands to materials, which it has resolved if the view is multisampled.

const SOURCE: ShaderInclude = preload("depth_copy.gdshaderinc")
const GROUP_SIDE: float = 8.0

var _device: RenderingDevice = RenderingServer.get_rendering_device()
var _shader: RID
var _pipeline: RID
var _sampler: RID
var _image: RID
var _texture: RID
var _size: Vector2i


func _init() -> void:
	effect_callback_type = EFFECT_CALLBACK_TYPE_POST_TRANSPARENT
	var source: RDShaderSource = RDShaderSource.new()
	source.source_compute = "#version 450\n" + SOURCE.code
	_shader = _device.shader_create_from_spirv(_device.shader_compile_spirv_from_source(source))
	_pipeline = _device.compute_pipeline_create(_shader)
	_sampler = _device.sampler_create(RDSamplerState.new())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		if _texture.is_valid():
			RenderingServer.free_rid(_texture)
			_device.free_rid(_image)
		_device.free_rid(_shader)
		_device.free_rid(_sampler)


## Returns the copy, as a texture of the RenderingServer.
func resize(size: Vector2i) -> RID:
	if size == _size:
		return _texture
	if _texture.is_valid():
		RenderingServer.free_rid(_texture)
		_device.free_rid(_image)
	var format: RDTextureFormat = RDTextureFormat.new()
	format.format = RenderingDevice.DATA_FORMAT_R32_SFLOAT
	format.width = size.x
	format.height = size.y
	format.usage_bits = RenderingDevice.TEXTURE_USAGE_STORAGE_BIT | RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
	_size = size
	_image = _device.texture_create(format, RDTextureView.new())
	_texture = RenderingServer.texture_rd_create(_image)
	return _texture


func _render_callback(_type: int, data: RenderData) -> void:
	var buffers: RenderSceneBuffersRD = data.get_render_scene_buffers()
	if not buffers.has_texture(&"render_buffers", &"back_depth"):
		return
	var from: RDUniform = RDUniform.new()
	from.uniform_type = RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE
	from.add_id(_sampler)
	from.add_id(buffers.get_texture(&"render_buffers", &"back_depth"))
	var to: RDUniform = RDUniform.new()
	to.uniform_type = RenderingDevice.UNIFORM_TYPE_IMAGE
	to.binding = 1
	to.add_id(_image)
	var list: int = _device.compute_list_begin()
	_device.compute_list_bind_compute_pipeline(list, _pipeline)
	_device.compute_list_bind_uniform_set(list, UniformSetCacheRD.get_cache(_shader, 0, [from, to]), 0)
	_device.compute_list_dispatch(list, ceili(_size.x / GROUP_SIDE), ceili(_size.y / GROUP_SIDE), 1)
	_device.compute_list_end()
