@tool
extends RefCounted
## Copies of one shader that open holes: for its own faces, for its cap and for a soft edge.

enum Pass { FACES, CAP, FADE }

const CutShader := preload("cut_shader.gd")
const DerivedShader := preload("../capture/derived_shader.gd")
const Source := preload("../source.gd")

const CUT: ShaderInclude = preload("cut.gdshaderinc")
const KEPT: StringName = &"_depthfx_cut_shaders"
const ENDING: String = "\n#ifndef DFX_HAS_vertex\nvoid vertex() { DFX_CUT_VERTEX }\n#endif\n"

## Those of the original.
var uniforms: Array[StringName] = []

## Without its shader_type, and with its includes pasted in.
var _code: String
var _prelude: String
var _shaders: Dictionary[Pass, Shader] = {}
var _passes: Array[Pass] = []


## Compiling takes long, so the main loop keeps each. The engine's own code `lacks_line`.
static func of(code: String, path: String, lacks_line: bool) -> CutShader:
	if not Engine.get_main_loop().has_meta(KEPT):
		Engine.get_main_loop().set_meta(KEPT, {})
	var kept: Dictionary = Engine.get_main_loop().get_meta(KEPT)
	if not kept.has([code, path]):
		kept[[code, path]] = CutShader.new(code, path, lacks_line)
	return kept[[code, path]]


func _init(code: String, path: String, lacks_line: bool) -> void:
	var seen: Dictionary[String, bool] = {}
	_prelude = Source.with_own_names(Source.expand(CUT.code, CUT.resource_path, seen))
	_code = RegEx.create_from_string(r"\bshader_type\b[^;]*;").sub(Source.expand(code, path, seen), "")
	if lacks_line:
		_code = Source.end_with(_code, "fragment", "DFX_CUT;", true)
	if not _mentions(r"\bDFX_CUT\s*;"):
		return
	_code = Source.end_with(_code, "vertex", "DFX_CUT_VERTEX", true) + ENDING
	_choose_passes()
	for uniform: Dictionary in shader_for(Pass.FACES).get_shader_uniform_list():
		var key: StringName = uniform["name"]
		if not key.begins_with("dfx_cut_"):
			uniforms.append(key)


## A shader that lacks the line has none.
func has_pass(which: Pass) -> bool:
	return which in _passes


func shader_for(which: Pass) -> Shader:
	if not _shaders.has(which):
		var header: String = "shader_type spatial;\n"
		var code: String = _code
		if which == Pass.CAP:
			header += "render_mode %s;\n#define DFX_CAP_PASS\n" % ", ".join(_cap_modes())
			code = RegEx.create_from_string(r"\b(render|stencil)_mode\b[^;]*;").sub(code, "", true)
		elif which == Pass.FADE:
			header += "#define DFX_FADE_PASS\n"
		_shaders[which] = Shader.new()
		_shaders[which].code = header + _prelude + "\n" + code
	return _shaders[which]


func _choose_passes() -> void:
	var scissors: bool = _mentions(r"\bALPHA_(SCISSOR_THRESHOLD|HASH_SCALE)\b")
	var blends: bool = not scissors and _mentions(r"\b(ALPHA|blend_(add|sub|mul|premul_alpha))\b")
	_passes = [Pass.FACES]
	var leafy: bool = scissors and _mentions(r"\bcull_disabled\b")
	if not blends and not leafy and not _mentions(r"\b(cull_front|depth_test_disabled)\b"):
		_passes.append(Pass.CAP)
	if scissors or blends:
		_prelude = "#define %s\n%s" % ["DFX_SCISSORS" if scissors else "DFX_BLENDS", _prelude]
	else:
		_passes.append(Pass.FADE)
	if _mentions(r"\brender_mode\b[^;]*\bunshaded\b"):
		_prelude = "#define DFX_UNSHADED\n" + _prelude


func _cap_modes() -> PackedStringArray:
	var modes: PackedStringArray = ["unshaded", "cull_front"]
	for mode: String in ["world_vertex_coords", "skip_vertex_transform", "fog_disabled"]:
		if _mentions(r"\brender_mode\b[^;]*\b%s\b" % mode):
			modes.append(mode)
	return modes


func _mentions(pattern: String) -> bool:
	return DerivedShader.mentions(_code, pattern)
