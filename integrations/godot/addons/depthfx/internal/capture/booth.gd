@tool
extends RefCounted
## A view of its own for the meshes of one shape that only their own materials can draw. Such a
## material cannot be told about slots, so its depth is taken here and then copied into the atlas.

const DepthView := preload("depth_view.gd")
const Lens := preload("lens.gd")
const Sheet := preload("sheet.gd")

## The window moves by multiples of this, so that an ordered dither lands as it does in the scene.
const DITHER_SIDE: int = 8

var view: DepthView

var _depth: Sheet = Sheet.new(preload("booth_depth.gdshader"))
var _copy: Sheet = Sheet.new(preload("booth_copy.gdshader"))


func _init(atlas: DepthView) -> void:
	view = DepthView.new(atlas.rid)
	_depth.fill(view.scenario.rid)
	_copy.fill(atlas.scenario.rid)
	_copy.material.set_shader_parameter(&"booth", view.texture)


func render(lens: Lens, body: Rect2i, slot: Vector4) -> void:
	var inset: Vector2i = Vector2i(body.position.x % DITHER_SIDE, body.position.y % DITHER_SIDE)
	view.reserve(body.size + inset)
	view.render_window(lens, Rect2(body.position - inset, view.size))
	_copy.material.set_shader_parameter(&"inset", inset)
	_copy.material.set_shader_parameter(&"slot", slot)
	_copy.set_visible(true)


func rest() -> void:
	_copy.set_visible(false)
