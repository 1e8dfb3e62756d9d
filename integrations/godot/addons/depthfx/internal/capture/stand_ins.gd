@tool
extends RefCounted
## The materials that draw one shape into its slot, each in place of one of the user's.

const ShaderTraits := preload("shader_traits.gd")

## By BaseMaterial3D.CullMode.
const SHADERS: Array[Shader] = [
	preload("proxy_cull_back.gdshader"),
	preload("proxy_cull_front.gdshader"),
	preload("proxy_cull_disabled.gdshader"),
]

var both_sides: bool = false

## By cull mode for solid materials, and by the material's instance id for cut-outs.
var _materials: Dictionary[int, ShaderMaterial] = {}
var _in_use: Dictionary[int, ShaderMaterial] = {}
var _traits: ShaderTraits = ShaderTraits.new()


## Null where only `source` itself can tell its shape.
func find(source: Material) -> ShaderMaterial:
	var standard: BaseMaterial3D = source as BaseMaterial3D
	if standard:
		return _for_standard(standard)
	var custom: ShaderMaterial = source as ShaderMaterial
	if not custom or not custom.shader:
		return _take(BaseMaterial3D.CULL_BACK, BaseMaterial3D.CULL_BACK)
	var cull_mode: int = _traits.cull_mode_of(custom.shader)
	return null if cull_mode == ShaderTraits.OWN_SHAPE else _take(cull_mode, cull_mode)


## Points the materials found since the last call at a slot, and drops the others.
func place(clip: Vector3, slot: Vector4) -> void:
	_materials = _in_use
	_in_use = {}
	for material: ShaderMaterial in _materials.values():
		material.set_shader_parameter(&"place", clip)
		material.set_shader_parameter(&"slot", slot)


func _take(key: int, cull_mode: int) -> ShaderMaterial:
	var material: ShaderMaterial = _materials.get(key)
	if not material:
		material = ShaderMaterial.new()
		_materials[key] = material
	var shader: Shader = SHADERS[BaseMaterial3D.CULL_DISABLED if both_sides else cull_mode]
	if material.shader != shader:
		material.shader = shader
	_in_use[key] = material
	return material


func _for_standard(source: BaseMaterial3D) -> ShaderMaterial:
	if (
		source.billboard_mode != BaseMaterial3D.BILLBOARD_DISABLED
		or source.blend_mode != BaseMaterial3D.BLEND_MODE_MIX
		or source.grow
		or source.fixed_size
		or source.use_z_clip_scale
		or source.use_fov_override
	):
		return null
	if source.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED:
		return _take(source.cull_mode, source.cull_mode)
	if source.uv1_triplanar or source.heightmap_enabled:
		return null
	var material: ShaderMaterial = _take(source.get_instance_id(), source.cull_mode)
	_copy_cutout(source, material)
	return material


## A blended material is cut where its texture is half clear, and keeps its shape as it fades out.
static func _copy_cutout(source: BaseMaterial3D, material: ShaderMaterial) -> void:
	var cutout: Vector3 = Vector3(0.5, 0.0, float(source.texture_repeat))
	if source.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		cutout.x = source.alpha_scissor_threshold / maxf(source.albedo_color.a, 1e-6)
		cutout.y = float(source.vertex_color_use_as_albedo)
	# The even filters are the nearest ones.
	var blocky: bool = source.texture_filter % 2 == 0
	material.set_shader_parameter(&"albedo_texture", null if blocky else source.albedo_texture)
	material.set_shader_parameter(&"pixel_texture", source.albedo_texture if blocky else null)
	material.set_shader_parameter(&"cutout", cutout)
	var scale: Vector3 = source.uv1_scale
	var offset: Vector3 = source.uv1_offset
	material.set_shader_parameter(&"uv_transform", Vector4(scale.x, scale.y, offset.x, offset.y))
