@tool
extends RefCounted
## The materials that draw a field: one pass for each camera, with the sharpest tracks round what
## that camera looks at.

const Constants := preload("../generated/addon_constants.gd")
const Field := preload("field.gd")

var _passes: Array[ShaderMaterial] = [ShaderMaterial.new()]
## What each was last told, so that an idle editor is not made to draw again and again.
var _told: Array[Dictionary] = [{}]
## Under each camera.
var _ground_heights: Dictionary[int, float] = {}


## The settings of a material of the user's own, but for those of ground.gdshaderinc.
static func uniforms_of(material: ShaderMaterial) -> Dictionary[StringName, Variant]:
	var uniforms: Dictionary[StringName, Variant] = {}
	for uniform: Dictionary in material.shader.get_shader_uniform_list():
		var key: StringName = uniform["name"]
		if not key.begins_with("dfx_"):
			uniforms[key] = material.get_shader_parameter(key)
	return uniforms


## Where the view's axis meets the ground, or for a level view a little way ahead.
func _focus_of(view: int, eye: Transform3D, field: Field, middle: Vector3) -> Vector3:
	if not field.is_busy():
		_ground_heights[view] = field.query(eye.origin).get("height", middle.y)
	var ground_height: float = _ground_heights.get(view, middle.y)
	var forward: Vector3 = -eye.basis.z.normalized()
	return eye.origin + forward * absf(eye.origin.y - ground_height) / maxf(-forward.y, 0.33)


## With no `eyes`, tracks are sharpest round `middle`.
func update(field: Field, shader: Shader, uniforms: Dictionary, eyes: Array[Transform3D], middle: Vector3) -> Material:
	_resize(clampi(eyes.size(), 1, Constants.GROUND_VIEWS))
	var places: PackedVector3Array = []
	for view: int in _passes.size() if _passes.size() > 1 else 0:
		places.append(eyes[view].origin)
	for view: int in _passes.size():
		if _passes[view].shader != shader:
			_passes[view].shader = shader
		var values: Dictionary = field.upload(view, _focus_of(view, eyes[view], field, middle) if eyes else middle)
		values.merge(uniforms)
		values.merge({&"dfx_eyes": places, &"dfx_eye_count": places.size(), &"dfx_own_eye": view})
		for key: StringName in values:
			if not _told[view].has(key) or not _is_equal(_told[view][key], values[key]):
				_passes[view].set_shader_parameter(key, values[key])
		_told[view] = values
	return _passes[0]


static func _is_equal(first: Variant, second: Variant) -> bool:
	return typeof(first) == typeof(second) and first == second


func _resize(count: int) -> void:
	if count == _passes.size():
		return
	_passes.resize(count)
	_told.resize(count)
	for view: int in range(1, count):
		if not _passes[view]:
			_passes[view] = ShaderMaterial.new()
			_passes[view - 1].next_pass = _passes[view]
	_passes[-1].next_pass = null
