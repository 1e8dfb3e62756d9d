@tool
extends "canvas.gd"
## The debug view of an atlas.

const Lens := preload("lens.gd")

## The most of the viewport's width and height that it covers.
const SHARE: float = 0.4

var viewport: Viewport


func _init(shown_in: Viewport, atlas: RID) -> void:
	super(shown_in.get_viewport_rid(), preload("display.gdshader"))
	viewport = shown_in
	material.set_shader_parameter(&"atlas", atlas)


func update(atlas_size: Vector2, lens: Lens, at_right: bool) -> void:
	var screen: Vector2 = viewport.get_visible_rect().size
	var fit: Vector2 = screen * SHARE / atlas_size
	var size: Vector2 = atlas_size * minf(fit.x, fit.y)
	material.set_shader_parameter(&"pixel_to_view", lens.unproject())
	clear()
	add(Rect2(Vector2(screen.x - size.x if at_right else 0.0, screen.y - size.y), size))
