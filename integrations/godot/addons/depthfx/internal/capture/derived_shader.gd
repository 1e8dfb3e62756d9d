@tool
extends RefCounted
## A copy of one of the user's shaders that draws the same shape into a slot of the atlas. It keeps the
## vertex function, and the fragment function if that cuts holes.

const DerivedShader := preload("derived_shader.gd")
const Source := preload("../source.gd")

const SLOT: ShaderInclude = preload("slot.gdshaderinc")
const KEPT: StringName = &"_depthfx_derived_shaders"
const CUTS: String = r"\b(discard|ALPHA_SCISSOR_THRESHOLD)\b"
## What a copy cannot do; and what it cannot do while it cuts holes.
const BEYOND: String = (
	r"\b(POSITION|DEPTH|ALPHA_HASH_SCALE|ALPHA_ANTIALIASING_EDGE|depth_prepass_alpha|blend_add|stencil_mode)\b"
)
const BY_SCREEN: String = r"\b(FRAGCOORD|SCREEN_UV|hint_(screen|depth|normal_roughness)_texture|PREMUL_ALPHA_FACTOR)\b"
const CONDITIONAL_MODES: String = r"#\s*(if|ifdef|ifndef|else|elif)\b[^#]*\brender_mode\b|\brender_mode[^;]*#"
const KEPT_MODES: Array[String] = [
	"cull_back", "cull_front", "cull_disabled", "world_vertex_coords", "skip_vertex_transform", "wireframe"
]
## The preprocessor may leave a function of the user's out, and then one of these stands in.
const ENDING: String = """
#ifndef DFX_HAS_vertex
void vertex() { %s }
#endif
#ifndef DFX_HAS_fragment
void fragment() { %s }
#endif
"""
const VERTEX_STEP: String = "DFX_FIND_MEMBER; PROJECTION_MATRIX = dfx_to_slot(dfx_member) * PROJECTION_MATRIX;"
const FRAGMENT_STEP: String = "DFX_WRITE_SLOT(FRAGCOORD.z);"

## Null if there can be no such copy.
var shader: Shader
## Those of the original.
var uniforms: Array[StringName] = []
var outdated: bool = false


## Compiling takes long, so the main loop keeps each copy until its original changes or goes.
static func of(original: Shader, both_sides: bool) -> DerivedShader:
	if not Engine.get_main_loop().has_meta(KEPT):
		Engine.get_main_loop().set_meta(KEPT, {})
	var kept: Dictionary = Engine.get_main_loop().get_meta(KEPT)
	var key: Array = [original.get_instance_id(), both_sides]
	var copy: DerivedShader = kept.get(key)
	if not copy or copy.outdated:
		for other: Array in kept.keys():
			var id: int = other[0]
			if not is_instance_id_valid(id):
				kept.erase(other)
		copy = DerivedShader.new(original, both_sides)
		kept[key] = copy
	return copy


static func mentions(code: String, pattern: String) -> bool:
	return RegEx.create_from_string(pattern).search(code) != null


func _init(original: Shader, both_sides: bool) -> void:
	original.changed.connect(_on_changed)
	var seen: Dictionary[String, bool] = {}
	var prelude: String = Source.with_own_names(Source.expand(SLOT.code, SLOT.resource_path, seen))
	var code: String = Source.expand(original.code, original.resource_path, seen)
	if not _can_copy(code):
		return
	var header: String = "shader_type spatial;\nrender_mode %s;\n" % ", ".join(_modes_of(code, both_sides))
	code = RegEx.create_from_string(r"\b(shader_type|render_mode)\b[^;]*;").sub(code, "", true)
	code = Source.end_with(code, "fragment", FRAGMENT_STEP, mentions(code, CUTS))
	code = Source.end_with(Source.end_with(code, "vertex", VERTEX_STEP, true), "light", "", false)
	var copy: Shader = Shader.new()
	copy.code = header + prelude + "\n" + code + ENDING % [VERTEX_STEP, FRAGMENT_STEP]
	for uniform: Dictionary in original.get_shader_uniform_list():
		var key: StringName = uniform["name"]
		uniforms.append(key)
		if original.get_default_texture_parameter(key):
			copy.set_default_texture_parameter(key, original.get_default_texture_parameter(key))
	# One that does not compile has no uniforms.
	shader = copy if copy.get_shader_uniform_list() else null


static func _can_copy(code: String) -> bool:
	for part: String in [r"\brender_mode\b", r"\bvoid\s+vertex\b", r"\bvoid\s+fragment\b", r"\bvoid\s+light\b"]:
		# Which of several counts is for the preprocessor to say, and so is what a macro makes of one.
		if RegEx.create_from_string(part).search_all(code).size() > 1 or mentions(code, r"#\s*define(.|\\\n)*" + part):
			return false
	var blends: bool = mentions(code, r"\bALPHA\b") and not code.contains("ALPHA_SCISSOR_THRESHOLD")
	if mentions(code, CUTS) and (blends or mentions(code, BY_SCREEN)):
		return false
	return not mentions(code, BEYOND) and not mentions(code, CONDITIONAL_MODES)


static func _modes_of(code: String, both_sides: bool) -> PackedStringArray:
	var modes: PackedStringArray = ["unshaded", "fog_disabled"]
	var found: RegExMatch = RegEx.create_from_string(r"\brender_mode\b[^;]*;").search(code)
	for mode: String in KEPT_MODES:
		var own: bool = found and found.get_string().contains(mode)
		if mode == "cull_disabled" if both_sides and mode.begins_with("cull") else own:
			modes.append(mode)
	return modes


func _on_changed() -> void:
	outdated = true
