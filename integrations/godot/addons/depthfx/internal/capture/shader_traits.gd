@tool
extends RefCounted
## Tells from a shader's text whether a plain stand-in would draw the same shape. Any doubt counts
## against that, since the shader itself is always right and only costs more.

const OWN_SHAPE: int = -1

const COMMENTS: String = r"(?s)//[^\n]*|/\*.*?\*/"
const SHAPING: String = (
	r"#include|\b(discard|DEPTH|ALPHA_SCISSOR_THRESHOLD|ALPHA_HASH_SCALE|POSITION|Z_CLIP_SCALE"
	+ r"|skip_vertex_transform|depth_prepass_alpha|blend_add)\b|\bvoid\s+vertex\b"
)

var _known: Dictionary[int, int] = {}


## A BaseMaterial3D.CullMode, or OWN_SHAPE.
func cull_mode_of(shader: Shader) -> int:
	var id: int = shader.get_instance_id()
	if not _known.has(id):
		_known[id] = _read(shader.code)
		if not shader.changed.is_connected(_forget):
			shader.changed.connect(_forget)
	return _known[id]


func _forget() -> void:
	_known.clear()


static func _read(text: String) -> int:
	var code: String = RegEx.create_from_string(COMMENTS).sub(text, " ", true)
	if RegEx.create_from_string(SHAPING).search(code):
		return OWN_SHAPE
	if code.contains("cull_disabled"):
		return BaseMaterial3D.CULL_DISABLED
	return BaseMaterial3D.CULL_FRONT if code.contains("cull_front") else BaseMaterial3D.CULL_BACK
