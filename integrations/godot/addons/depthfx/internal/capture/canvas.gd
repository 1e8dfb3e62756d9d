@tool
extends "../owned.gd"
## Rectangles drawn with one shader, on a canvas of their own in a viewport.

const Owned := preload("../owned.gd")

var material: ShaderMaterial = ShaderMaterial.new()

var _item: Owned = Owned.new(RenderingServer.canvas_item_create())


func _init(viewport: RID, shader: Shader, layer: int = RenderingServer.CANVAS_LAYER_MAX) -> void:
	super(RenderingServer.canvas_create())
	material.shader = shader
	RenderingServer.canvas_item_set_parent(_item.rid, rid)
	RenderingServer.canvas_item_set_material(_item.rid, material.get_rid())
	RenderingServer.viewport_attach_canvas(viewport, rid)
	RenderingServer.viewport_set_canvas_stacking(viewport, rid, layer, -1)


func clear() -> void:
	RenderingServer.canvas_item_clear(_item.rid)


func add(rectangle: Rect2, color: Color = Color.WHITE) -> void:
	RenderingServer.canvas_item_add_rect(_item.rid, rectangle, color)


## A rectangle that is never culled, for a shader that places its corners by their UV.
func add_anywhere() -> void:
	add(Rect2(0, 0, 1, 1))
	RenderingServer.canvas_item_set_custom_rect(_item.rid, true, Rect2(-1e6, -1e6, 2e6, 2e6))
