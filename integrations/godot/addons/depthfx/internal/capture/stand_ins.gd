@tool
extends RefCounted
## The materials that draw one shape into its slot, each in place of one of the user's.

const DerivedShader := preload("derived_shader.gd")
const MaterialKinds := preload("material_kinds.gd")

## By BaseMaterial3D.CullMode.
const SHADERS: Array[Shader] = [
	preload("proxy_cull_back.gdshader"),
	preload("proxy_cull_front.gdshader"),
	preload("proxy_cull_disabled.gdshader"),
]

var _both_sides: bool
## Of a crowd.
var _members: Texture2D
var _draws_codes: bool
var _all: Array[RID] = []
var _placed: Basis
## By cull mode, and by the material that they stand in for.
var _solids: Dictionary[int, ShaderMaterial] = {}
var _cutouts: Dictionary[BaseMaterial3D, ShaderMaterial] = {}
var _derived: Dictionary[ShaderMaterial, ShaderMaterial] = {}


func _init(both_sides: bool, members: Texture2D, draws_codes: bool) -> void:
	_both_sides = both_sides
	_members = members
	_draws_codes = draws_codes


## Null for MaterialKinds.OWN_SHAPE.
func find(source: Material, kind: int) -> ShaderMaterial:
	if kind == MaterialKinds.OWN_SHAPE:
		return null
	var material: ShaderMaterial
	if kind == MaterialKinds.DERIVED:
		material = _derived.get_or_add(source, ShaderMaterial.new())
		_copy_uniforms(source as ShaderMaterial, material)
	else:
		if kind & MaterialKinds.CUT_OUT:
			material = _cutouts.get_or_add(source, ShaderMaterial.new())
		else:
			material = _solids.get_or_add(kind, ShaderMaterial.new())
		material.shader = SHADERS[BaseMaterial3D.CULL_DISABLED if _both_sides else kind & MaterialKinds.CULL_MODE]
	if not _all.has(material.get_rid()):
		_all.append(material.get_rid())
		if _members:
			material.set_shader_parameter(&"dfx_members", _members)
			material.set_shader_parameter(&"dfx_is_crowd", true)
			material.set_shader_parameter(&"dfx_draws_codes", _draws_codes)
	return material


## Points them all at a slot.
func place(clip: Vector3, slot: Rect2) -> void:
	var placed: Basis = Basis(clip, Vector3(slot.position.x, slot.position.y, 0), Vector3(slot.end.x, slot.end.y, 0))
	if placed != _placed:
		_placed = placed
		for material: RID in _all:
			RenderingServer.material_set_param(material, &"dfx_place", placed)


func follow_cutouts() -> void:
	for source: BaseMaterial3D in _cutouts:
		_copy_cutout(source, _cutouts[source])


## In every frame, since a uniform may move vertices.
func follow_uniforms() -> void:
	for source: ShaderMaterial in _derived:
		_copy_uniforms(source, _derived[source])


func _copy_uniforms(source: ShaderMaterial, material: ShaderMaterial) -> void:
	var derived: DerivedShader = DerivedShader.of(source.shader, _both_sides) if source.shader else null
	if not derived or not derived.shader:
		return
	if material.shader != derived.shader:
		material.shader = derived.shader
	var from: RID = source.get_rid()
	var to: RID = material.get_rid()
	for key: StringName in derived.uniforms:
		var value: Variant = RenderingServer.material_get_param(from, key)
		if not is_same(value, RenderingServer.material_get_param(to, key)):
			RenderingServer.material_set_param(to, key, value)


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
