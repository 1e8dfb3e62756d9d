@tool
extends RefCounted
## Draws as one of the user's materials does, but with holes. Only the RenderingServer ever has it, so
## no scene can store it.

const CutShader := preload("cut_shader.gd")
const ShaderFinder := preload("shader_finder.gd")

## What stand-ins of GridMaps add to the uniforms.
var extra: Dictionary[StringName, Variant] = {}
var last_used_msec: int = 0

var _source: Material
var _capped: bool
var _cut: CutShader
## The shader's RID or its code, to tell when there is another.
var _made_from: Variant
var _materials: Dictionary[CutShader.Pass, ShaderMaterial] = {}
var _chain: Array[ShaderMaterial] = []
## What the RenderingServer was last told of the passes' order.
var _linked: Array[RID] = []
var _followed_frame: int = -1


## Whether it is Godot's own kind, or has the line.
static func can_cut(material: Material) -> bool:
	var custom: ShaderMaterial = material as ShaderMaterial
	if not custom:
		return not material or material is BaseMaterial3D
	return custom.shader and CutShader.of(custom.shader.code, custom.shader.resource_path, false).has_pass(CutShader.Pass.FACES)


func _init(source: Material, capped: bool) -> void:
	_source = source
	_capped = capped


## Has the shader made. That of a BaseMaterial3D comes a frame later.
func prepare() -> void:
	var custom: ShaderMaterial = _source as ShaderMaterial
	if _source is BaseMaterial3D:
		ShaderFinder.find(_source as BaseMaterial3D, _on_found)
	elif custom and custom.shader and not is_same(_made_from, custom.shader.code):
		_made_from = custom.shader.code
		_cut = CutShader.of(custom.shader.code, custom.shader.resource_path, false)


## The material to draw with in this frame, which is the source if it cannot be cut. `next` is what
## stands in for the source's next pass.
func follow(views: PackedVector4Array, fades: bool, next: RID) -> RID:
	if _followed_frame != Engine.get_frames_drawn():
		_followed_frame = Engine.get_frames_drawn()
		prepare()
		_link(fades, next)
		for material: ShaderMaterial in _chain:
			_copy_uniforms(material.get_rid(), views)
	return _chain[0].get_rid() if _chain else _source.get_rid()


func _link(fades: bool, next: RID) -> void:
	_chain.clear()
	for which: CutShader.Pass in CutShader.Pass.values():
		if not _cut or not _cut.has_pass(which) or not [true, _capped, fades][which]:
			continue
		if not _materials.has(which):
			_materials[which] = ShaderMaterial.new()
		var material: ShaderMaterial = _materials[which]
		if material.shader != _cut.shader_for(which):
			material.shader = _cut.shader_for(which)
			_copy_default_textures(material.shader)
		if material.render_priority != _source.render_priority:
			material.render_priority = _source.render_priority
		_chain.append(material)
	var order: Array[RID] = []
	for material: ShaderMaterial in _chain:
		order.append(material.get_rid())
	order.append(next)
	for i: int in _chain.size() if order != _linked else 0:
		RenderingServer.material_set_next_pass(order[i], order[i + 1])
	_linked = order


func _copy_default_textures(copy: Shader) -> void:
	var custom: ShaderMaterial = _source as ShaderMaterial
	for key: StringName in _cut.uniforms:
		if custom and custom.shader.get_default_texture_parameter(key):
			copy.set_default_texture_parameter(key, custom.shader.get_default_texture_parameter(key))


## Materials have no signal for a change.
func _copy_uniforms(to: RID, views: PackedVector4Array) -> void:
	var from: RID = _source.get_rid()
	for key: StringName in _cut.uniforms:
		var value: Variant = RenderingServer.material_get_param(from, key)
		if not is_same(value, RenderingServer.material_get_param(to, key)):
			RenderingServer.material_set_param(to, key, value)
	for key: StringName in extra:
		if not is_same(extra[key], RenderingServer.material_get_param(to, key)):
			RenderingServer.material_set_param(to, key, extra[key])
	RenderingServer.material_set_param(to, &"dfx_cut_views", views)
	RenderingServer.material_set_param(to, &"dfx_cut_vectors", views.size())


func _on_found(shader: RID) -> void:
	if not is_same(_made_from, shader):
		_made_from = shader
		_cut = CutShader.of(RenderingServer.shader_get_code(shader), "", true)
