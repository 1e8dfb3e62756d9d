@tool
extends RefCounted
## Tells what it takes to draw the same shape as a material does. Any doubt selects the material
## itself, which is always right and only costs more.
##
## A kind is OWN_SHAPE, DERIVED, or a BaseMaterial3D.CullMode with or without the CUT_OUT bit.

const DerivedShader := preload("derived_shader.gd")
const Source := preload("../source.gd")

const OWN_SHAPE: int = -1
const CULL_MODE: int = 3
const CUT_OUT: int = 4
const DERIVED: int = 8

const SHAPING: String = (
	r"\b(discard|DEPTH|ALPHA_SCISSOR_THRESHOLD|ALPHA_HASH_SCALE"
	+ r"|depth_prepass_alpha|blend_add)\b|\bvoid\s+vertex\b"
)

## Materials do not signal their changes, so each is asked again, but only once in a frame.
var _of_materials: Dictionary[Material, int] = {}
var _states: Dictionary[Material, int] = {}
var _of_shaders: Dictionary[int, int] = {}


## Whether a material is drawn among the transparent things, with no depth.
static func blends(material: Material) -> bool:
	var standard: BaseMaterial3D = material as BaseMaterial3D
	if standard:
		var mixes: bool = standard.blend_mode == BaseMaterial3D.BLEND_MODE_MIX
		return standard.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA or not mixes
	var custom: ShaderMaterial = material as ShaderMaterial
	var code: String = custom.shader.code if custom and custom.shader else ""
	return code.contains("ALPHA") and not code.contains("ALPHA_") and not code.contains("depth_prepass_alpha")


## Whether what lies behind shows through some of it, as through leaves or water.
static func is_see_through(material: Material) -> bool:
	var standard: BaseMaterial3D = material as BaseMaterial3D
	var custom: ShaderMaterial = material as ShaderMaterial
	if standard and standard.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED:
		return true
	return blends(material) or (custom and custom.shader and custom.shader.code.contains("ALPHA_SCISSOR_THRESHOLD"))


static func fades(material: Material) -> bool:
	var standard: BaseMaterial3D = material as BaseMaterial3D
	return standard and standard.distance_fade_mode != BaseMaterial3D.DISTANCE_FADE_DISABLED


func begin_frame() -> void:
	_of_materials.clear()
	_states.clear()


## A hash of all that a capture takes from a material.
func state_of(material: Material) -> int:
	var known: int = _states.get(material, -1)
	if known >= 0:
		return known
	var plain: BaseMaterial3D = material as BaseMaterial3D
	var state: Array
	if plain:
		state = [
			plain,
			_of_standard(plain),
			plain.get_flag(BaseMaterial3D.FLAG_DISABLE_DEPTH_TEST),
			plain.get_transparency(),
			plain.get_distance_fade(),
			plain.get_distance_fade_min_distance(),
			plain.get_distance_fade_max_distance(),
		]
		if plain.get_transparency() != BaseMaterial3D.TRANSPARENCY_DISABLED:
			state += [plain.albedo_texture, plain.albedo_color.a, plain.alpha_scissor_threshold, plain.texture_filter]
			state += [plain.uv1_scale, plain.uv1_offset, plain.texture_repeat, plain.vertex_color_use_as_albedo]
	else:
		state = [material, of(material)]
	known = state.hash()
	_states[material] = known
	return known


## Whether one stand-in can draw all its surfaces, as a MultiMesh needs.
func has_stand_in(many: MultiMeshInstance3D) -> bool:
	var mesh: Mesh = many.multimesh.mesh
	var needed: Dictionary[Array, bool] = {}
	for surface: int in mesh.get_surface_count() if mesh else 0:
		var material: Material = many.material_override if many.material_override else mesh.surface_get_material(surface)
		if of(material) == OWN_SHAPE:
			return false
		needed[[material] if of(material) > CULL_MODE else [of(material)]] = true
	return needed.size() <= 1


func of(material: Material) -> int:
	if material not in _of_materials:
		var standard: BaseMaterial3D = material as BaseMaterial3D
		var custom: ShaderMaterial = material as ShaderMaterial
		if standard:
			_of_materials[material] = _of_standard(standard)
		elif custom and custom.shader:
			_of_materials[material] = _of_shader(custom.shader)
		else:
			return BaseMaterial3D.CULL_BACK
	return _of_materials[material]


static func _of_standard(material: BaseMaterial3D) -> int:
	if (
		material.get_billboard_mode() != BaseMaterial3D.BILLBOARD_DISABLED
		or material.get_blend_mode() != BaseMaterial3D.BLEND_MODE_MIX
		or material.is_grow_enabled()
		or material.get_flag(BaseMaterial3D.FLAG_FIXED_SIZE)
		or material.get_flag(BaseMaterial3D.FLAG_USE_Z_CLIP_SCALE)
		or material.get_flag(BaseMaterial3D.FLAG_USE_FOV_OVERRIDE)
	):
		return OWN_SHAPE
	if material.get_transparency() == BaseMaterial3D.TRANSPARENCY_DISABLED:
		return material.get_cull_mode()
	if material.uv1_triplanar or material.heightmap_enabled:
		return OWN_SHAPE
	return material.cull_mode | CUT_OUT


func _of_shader(shader: Shader) -> int:
	var id: int = shader.get_instance_id()
	if id not in _of_shaders:
		_of_shaders[id] = _of_code(Source.expand(shader.code, shader.resource_path))
		if _of_shaders[id] == OWN_SHAPE and DerivedShader.of(shader, false).shader:
			_of_shaders[id] = DERIVED
		if not shader.changed.is_connected(_forget_shaders):
			shader.changed.connect(_forget_shaders)
	return _of_shaders[id]


func _forget_shaders() -> void:
	_of_shaders.clear()


static func _of_code(code: String) -> int:
	if DerivedShader.mentions(code, SHAPING):
		return OWN_SHAPE
	if code.contains("cull_disabled"):
		return BaseMaterial3D.CULL_DISABLED
	return BaseMaterial3D.CULL_FRONT if code.contains("cull_front") else BaseMaterial3D.CULL_BACK
